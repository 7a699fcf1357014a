//! The laws that hold the ticker to Rapier's own step, in a walled world. `docs/architecture.md` lists them.

mod runs;

use std::cell::LazyCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::api::{self, rapier::prelude::*};
use runs::{Outcome, Runner, run};
use tickwright::Policy;

/// The walls stand this far from the middle.
pub(super) const WALL: f32 = 7.0;
/// The floor and the walls reach this far each way.
pub(super) const REACH: f32 = 24.0;
/// The reference's steps in a second.
pub(super) const SMALL_STEPS: u32 = 1920;
/// The overlap that the ticker promises, in metres. A figure may be off by what that much amounts to.
pub(super) const SOLID: f32 = 0.02;
/// A bystander's velocity may be off by this much, in metres a second.
pub(super) const UNDISTURBED: f32 = 0.1;
/// And each figure by this factor, since it is one sample of a chaotic run.
pub(super) const CHAOS: f32 = 1.25;

/// What the game does at some moment.
pub(super) type Action = Box<dyn Fn(&mut PhysicsWorld)>;

/// A world at its start, and what will be done to it.
pub(super) struct Game {
    pub(super) world: PhysicsWorld,
    pub(super) hooks: &'static dyn PhysicsHooks,
    pub(super) hz: u32,
    pub(super) ticks: u32,
    /// The whole world is turned by this, so that nothing lies along an axis.
    pub(super) frame: Pose,
    pub(super) has_voxels: bool,
    /// For the ticker. Rapier's own runs never do.
    pub(super) smooths_seams: bool,
    /// Each with the tick that it comes before. The first tick is 0.
    pub(super) script: Vec<(u32, Action)>,
    /// The first and last ticks of each stretch in which motors and kinematic bodies do work.
    pub(super) driven: Vec<(u32, u32)>,
    /// The bodies that nothing reaches.
    pub(super) bystanders: Vec<RigidBodyHandle>,
    /// What it is made of, in words.
    pub(super) contents: String,
}

/// A name for messages, a policy, and the game that the policy plays.
pub(super) type Contender<'a> = (&'a str, Policy, &'a dyn Fn() -> Game);

/// The laws that the contenders break, against Rapier in `game`. Rapier's runs are made only if a law needs them.
pub(super) fn broken(game: &dyn Fn() -> Game, contenders: &[Contender]) -> Vec<String> {
    let rapier = run(game(), Runner::Rapier);
    let reference = LazyCell::new(|| run(game(), Runner::SmallSteps));
    let flagged = LazyCell::new(|| run(game(), Runner::RapierWithCcdFlags));
    let mut broken = Vec::new();
    for &(contender, policy, game) in contenders {
        let Ok(ours) = catch_unwind(AssertUnwindSafe(|| run(game(), Runner::Ticker(policy)))) else {
            broken.push(format!("{contender}: a panic"));
            continue;
        };
        let mut law = |name: &str, figure: &dyn Fn(&Outcome) -> f32, slack: f32| {
            let found = figure(&ours);
            let bound = |other: &Outcome| figure(other) * CHAOS + slack;
            if found.is_nan() || (found > bound(&rapier) && found > bound(&reference)) {
                let most = bound(&rapier).max(bound(&reference));
                let (rapier, reference) = (figure(&rapier), figure(&reference));
                broken.push(format!(
                    "{contender}: {name} is {found}, over {most} (Rapier's step has {rapier}, the reference {reference})"
                ));
            }
        };
        law("energy gained", &|run| run.energy_gained, ours.weight * SOLID);
        law("joint stretch", &|run| run.stretch, SOLID);
        law("bystanders' shift", &|run| run.bystanders_apart_from(&rapier).0, SOLID / 2.0);
        law("bystanders' change of velocity", &|run| run.bystanders_apart_from(&rapier).1, UNDISTURBED);
        if let Some(leak) = &ours.leak
            && ((rapier.leak.is_none() && reference.leak.is_none()) || flagged.leak.is_none())
        {
            broken.push(format!("{contender}: {leak}"));
        }
    }
    broken
}
