//! The work that a tick's crash groups may take between them.
//!
//! Work is counted, never timed. Its unit is one awake body's share of a plain step.

use std::ops::{Add, Sub};

use super::dim::rapier::prelude::*;
use super::rules::Rules;
use super::world::View;
use crate::Settings;

/// A world counts as no smaller than this many bodies, so that a small one can afford its few crashes.
const SMALLEST_WORLD: u64 = 250;

/// Crashes between this many bodies in all are planned however small the world is.
const FEW: u64 = 24;

/// What a body's step costs in a side world, with its planning and its solver passes.
const PLANNED_STEP: u64 = 3;
/// A side world itself, with its copy of the level, costs as much as this many more bodies.
const SIDE_WORLD: u64 = 2;
/// The steps that a crash is expected to take, and those that each fast pair adds.
const CRASH_STEPS: u64 = 4;
const PAIR_STEPS: u64 = 2;

/// A pair with a mesh of the level costs as much as this many others.
const MESH_PAIR: usize = 6;

/// What planning some crashes is expected to take.
#[derive(Clone, Copy, Default)]
pub(super) struct Spending {
    work: u64,
    /// With each side world counted as some more.
    bodies: u64,
}

impl Spending {
    /// For one crash, whose fast pairs weigh so much in all.
    pub(super) fn on(bodies: usize, pair_weight: usize) -> Self {
        let bodies = bodies as u64 + SIDE_WORLD;
        Self { work: bodies * (CRASH_STEPS + PAIR_STEPS * pair_weight as u64) * PLANNED_STEP, bodies }
    }
}

impl Add for Spending {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { work: self.work + other.work, bodies: self.bodies + other.bodies }
    }
}

impl Sub for Spending {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { work: self.work - other.work, bodies: self.bodies - other.bodies }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// What is left after the main world's one step.
    work: u64,
}

impl Budget {
    pub(super) fn of(settings: &Settings, awake: usize) -> Self {
        Self { work: u64::from(settings.world_budget - 1) * (awake as u64).max(SMALLEST_WORLD) }
    }

    pub(super) fn is_over(self, spending: Spending) -> bool {
        spending.bodies > FEW + SIDE_WORLD && spending.work > self.work
    }

    /// Whether one crash is too dear to plan even if there were no other.
    pub(super) fn is_heap(self, bodies: usize, pair_weight: usize) -> bool {
        self.is_over(Spending::on(bodies, pair_weight))
    }

    /// The most bodies that a group may grow to. It takes in more than touch each other.
    pub(super) fn largest_group(self) -> usize {
        let affordable = self.work / ((CRASH_STEPS + PAIR_STEPS) * PLANNED_STEP);
        usize::try_from(affordable.max(2 * FEW)).unwrap_or(usize::MAX)
    }
}

/// What a pair costs to plan, in pairs of convex shapes.
pub(super) fn pair_weight(world: View, pair: [ColliderHandle; 2]) -> usize {
    if pair.iter().any(|&one| world.is_level_mesh(one)) { MESH_PAIR } else { 1 }
}

/// Whether a body's crashes are planned whatever they cost. A heap's steps can't hold a joint against a car.
pub(super) fn is_exempt(world: View, rules: Rules, body: RigidBodyHandle) -> bool {
    rules.overrides.body(Some(body)).important || world.live_joints(body).next().is_some()
}
