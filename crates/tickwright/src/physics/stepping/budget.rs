//! The work that a tick's crash groups may take between them.
//!
//! Work is counted, never timed. Its unit is one awake body's share of a plain step.

use std::ops::{Add, Sub};

use super::assemblies::{has_limb, is_jointed};
use super::dim::rapier::prelude::*;
use super::rules::Rules;
use super::strain::Joints;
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

/// A body's equal steps cost this many times as much in a side world, which is copied and starts cold.
const APART: u64 = 2;

/// A pair with a mesh of the level costs as much as this many others.
const MESH_PAIR: usize = 6;

/// A ragdoll's crash is dear to plan: this much for each of its joints. A small world with few joints pays that anyway.
const PLANNED_JOINT: u64 = 100;
const FEW_JOINTS: u64 = 48;

/// The share of a plain step that is spent in the solver, and what a substep costs besides its passes, in passes.
const SOLVER_SHARE: f32 = 0.5;
const SUBSTEP_PASSES: usize = 6;
/// What planning and checking a step costs, in plain steps.
const PLANNING: f32 = 1.0;

/// What a step with these parameters costs, in steps with the world's `own`.
pub(super) fn step_cost(own: &IntegrationParameters, step: &IntegrationParameters, is_planned: bool) -> f32 {
    let passes = |parameters: &IntegrationParameters| {
        let each = parameters.num_internal_pgs_iterations + parameters.num_internal_stabilization_iterations;
        (parameters.num_solver_iterations.max(1) * (SUBSTEP_PASSES + each)) as f32
    };
    let planning =
        if is_planned && (step.dt != own.dt || passes(step) != passes(own)) { PLANNING } else { 0.0 };
    1.0 + SOLVER_SHARE * (passes(step) / passes(own) - 1.0) + planning
}

/// The work of copying some bodies to a side world, and of steps there that `cost` so many plain ones.
pub(super) fn side_work(bodies: usize, cost: f32) -> f32 {
    (bodies as u64 + SIDE_WORLD) as f32 * (1.0 + cost)
}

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
    awake: u64,
    /// Whether the crashes of ragdolls and chains are planned, whatever they cost. If not, they take equal steps.
    pub(super) plans_limbs: bool,
}

impl Budget {
    pub(super) fn of(settings: &Settings, world: View, awake: usize) -> Self {
        let (awake, joints) = (awake as u64, world.impulse_joints.len() as u64);
        let work = u64::from(settings.world_budget - 1) * awake.max(SMALLEST_WORLD);
        let is_small = awake <= SMALLEST_WORLD && joints <= FEW_JOINTS;
        Self { work, awake, plans_limbs: is_small || joints * PLANNED_JOINT <= work }
    }

    /// What is left once the main world has taken so many steps.
    pub(super) fn after(self, steps: u32) -> Self {
        let taken = u64::from(steps.saturating_sub(1)) * self.awake;
        Self { work: self.work.saturating_sub(taken), ..self }
    }

    /// The joints that the main world's step is checked for.
    pub(super) fn joints(self) -> Joints {
        if self.plans_limbs { Joints::Flung } else { Joints::FlungWithoutLimbs }
    }

    /// What each of so many bodies in side worlds may cost, in plain steps of its own.
    pub(super) fn share(self, bodies: usize) -> f32 {
        self.work as f32 / side_work(bodies, 0.0)
    }

    /// Whether a body's crashes are planned whatever they cost. A heap's steps can't hold a joint against a car.
    pub(super) fn exempts(self, world: View, rules: Rules, body: RigidBodyHandle) -> bool {
        rules.is_important(world, body) || (self.plans_limbs && is_jointed(world, body))
    }

    /// Whether a pair is left to equal steps, since it has a limb.
    pub(super) fn is_rough(self, world: View, rules: Rules, pair: [ColliderHandle; 2]) -> bool {
        !self.plans_limbs && is_rough(world, rules, pair)
    }

    pub(super) fn is_over(self, spending: Spending) -> bool {
        spending.bodies > FEW + SIDE_WORLD && spending.work > self.work
    }

    /// Whether equal steps for these crashes cost less in side worlds than in the whole world.
    pub(super) fn affords_equal_steps(self, spending: Spending) -> bool {
        spending.bodies * APART <= self.awake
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

/// Whether a pair is left to equal steps in a world whose budget does not cover limbs.
pub(super) fn is_rough(world: View, rules: Rules, pair: [ColliderHandle; 2]) -> bool {
    has_limb(world, pair) && !rules.has_important(world, pair)
}
