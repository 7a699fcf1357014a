//! `TICKWRIGHT_CASES` sets the number of worlds, and `TICKWRIGHT_SEED` the first one's seed.

mod arena;
mod props;
mod runs;

use super::{about_z, api, cells, field, heading, hinge, sheet, socket, spin, v};
use arena::Arena;
use runs::{Outcome, Runner};
use std::cell::LazyCell;
use tickwright::Policy;

/// The overlap that the ticker promises, in metres. A figure may be off by what that much amounts to.
const SOLID: f32 = 0.02;
/// And by this factor, since each is one sample of a chaotic run.
const CHAOS: f32 = 1.25;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().unwrap())
}

/// The laws that the ticker breaks in one world. Rapier's runs are made only if a law needs them.
fn broken_laws(seed: u64) -> Vec<String> {
    let run = |runner| runs::run(Arena::new(seed), runner);
    let rapier = run(Runner::Rapier);
    let reference = LazyCell::new(|| run(Runner::SmallSteps));
    let flagged = LazyCell::new(|| run(Runner::RapierWithCcdFlags));
    let mut broken = Vec::new();
    for policy in [Policy::Local, Policy::Adaptive] {
        let Ok(ours) = std::panic::catch_unwind(|| run(Runner::Ticker(policy))) else {
            broken.push(format!("seed {seed}, {policy}: a panic"));
            continue;
        };
        let mut law = |name: &str, figure: &dyn Fn(&Outcome) -> f32, slack: f32| {
            let found = figure(&ours);
            let is_worse = |other: &Outcome| found > figure(other) * CHAOS + slack;
            if found.is_nan() || (is_worse(&rapier) && is_worse(&reference)) {
                let (rapier, reference) = (figure(&rapier), figure(&reference));
                broken
                    .push(format!("seed {seed}, {policy}: {name} {found}, against {rapier} and {reference}"));
            }
        };
        law("energy gained", &|run| run.energy_gained, ours.weight * SOLID);
        law("joint stretch", &|run| run.stretch, SOLID);
        law("bystanders' shift", &|run| run.bystanders_apart_from(&rapier).0, SOLID / 2.0);
        law("bystanders' change of velocity", &|run| run.bystanders_apart_from(&rapier).1, 0.1);
        if let Some(leak) = &ours.leak
            && ((rapier.leak.is_none() && reference.leak.is_none()) || flagged.leak.is_none())
        {
            broken.push(format!("seed {seed}, {policy}: {leak}"));
        }
    }
    broken
}

#[test]
fn the_ticker_is_never_worse_than_rapiers_own_step() {
    let first = setting("TICKWRIGHT_SEED", 0);
    let seeds = first..first + setting("TICKWRIGHT_CASES", 40);
    let broken: Vec<_> = seeds.flat_map(broken_laws).inspect(|law| println!("{law}")).collect();
    assert!(broken.is_empty(), "{} laws were broken", broken.len());
}
