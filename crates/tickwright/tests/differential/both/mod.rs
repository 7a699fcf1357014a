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
    let has_limbs =
        Arena::new(seed).contents.iter().any(|prop| prop.ends_with("ragdoll") || *prop == "chain");
    let contenders: [(&str, &dyn Fn() -> Outcome); 3] = [
        ("local", &|| run(Runner::Ticker(Policy::Local))),
        ("adaptive", &|| run(Runner::Ticker(Policy::Adaptive))),
        ("local among many joints", &|| {
            runs::run(Arena::new(seed).with_many_joints(), Runner::Ticker(Policy::Local))
        }),
    ];
    for (policy, run) in contenders.into_iter().take(2 + usize::from(has_limbs)) {
        let Ok(ours) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)) else {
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

#[test]
fn impulses_of_a_step_that_was_taken_back_are_not_given_again() {
    assert_eq!([1447, 1559, 1644, 3170].map(broken_laws).concat(), [""; 0]);
}

#[test]
fn a_sleeper_whose_motor_starts_beside_a_heap_keeps_its_joint() {
    assert_eq!(broken_laws(1833), [""; 0]);
}

#[test]
fn a_car_is_not_thrown_back_by_what_it_has_crushed() {
    assert_eq!([1714, 2013, 5607].map(broken_laws).concat(), [""; 0]);
}

#[test]
fn equal_steps_do_not_tear_limbs_off() {
    assert_eq!([1327, 5281].map(broken_laws).concat(), [""; 0]);
}
