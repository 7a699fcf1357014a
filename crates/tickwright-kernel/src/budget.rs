//! The work that a tick's crash groups may take between them, from the setting `world_budget`. The setting `budget`
//! bounds each group by itself: see `Group::steps_left`.
//!
//! Work is counted, never timed, so that every machine decides alike. Its unit is one awake body's share of a plain step.

use std::ops::{Add, Sub};

use crate::constants::*;
use crate::parameters::StepParameters;
use crate::settings::TickSettings;

/// What a step with these parameters costs, in steps with the world's `own`.
pub(crate) fn step_cost(own: &StepParameters, step: &StepParameters, is_planned: bool) -> f32 {
    let passes = |parameters: &StepParameters| {
        let each = SOLVER_SUBSTEP_COST + parameters.passes + parameters.relax_passes;
        (parameters.solver_substeps.max(1) * each) as f32
    };
    let is_calm = step.dt == own.dt && passes(step) == passes(own);
    let planning = if is_planned && !is_calm { PLANNING_COST } else { 0.0 };
    1.0 + SOLVER_SHARE * (passes(step) / passes(own) - 1.0) + planning
}

/// The work of copying some bodies to a side world, and of substeps there that `cost` so many plain steps.
pub(crate) fn side_work(bodies: usize, cost: f32) -> f32 {
    (bodies as u64 + SIDE_WORLD_BODIES) as f32 * (1.0 + cost)
}

/// What planning some crashes is expected to take.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimate {
    work: u64,
    /// Their bodies, and `SIDE_WORLD_BODIES` more for each side world.
    bodies: u64,
}

impl Estimate {
    /// For one crash. `pair_weight` counts its fast pairs, and one with a mesh as several.
    pub(crate) fn for_crash(bodies: usize, pair_weight: usize) -> Self {
        let bodies = bodies as u64 + SIDE_WORLD_BODIES;
        Self { work: bodies * (CRASH_STEPS + PAIR_STEPS * pair_weight as u64) * PLANNED_STEP_COST, bodies }
    }
}

impl Add for Estimate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { work: self.work + other.work, bodies: self.bodies + other.bodies }
    }
}

impl Sub for Estimate {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { work: self.work - other.work, bodies: self.bodies - other.bodies }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// What is left after the main world's one step.
    work: u64,
    awake: u64,
    /// Whether the crashes of ragdolls and chains are planned, whatever they cost. If not, they take equal substeps.
    pub(crate) plans_limbs: bool,
}

impl Budget {
    pub(crate) fn new(settings: &TickSettings, awake: usize, joints: usize) -> Self {
        let (awake, joints) = (awake as u64, joints as u64);
        let work = u64::from(settings.world_budget - 1) * awake.max(SMALLEST_WORLD);
        let is_small = awake <= SMALLEST_WORLD && joints <= FEW_JOINTS;
        Self { work, awake, plans_limbs: is_small || joints * PLANNED_JOINT_COST <= work }
    }

    /// What is left once the main world has taken so many substeps.
    pub(crate) fn after(self, steps: u32) -> Self {
        let taken = u64::from(steps.saturating_sub(1)) * self.awake;
        Self { work: self.work.saturating_sub(taken), ..self }
    }

    /// What each of so many bodies in side worlds may cost, in plain steps of its own.
    pub(crate) fn share(self, bodies: usize) -> f32 {
        self.work as f32 / side_work(bodies, 0.0)
    }

    /// Never true for crashes of only a few bodies in all, whatever their work.
    pub(crate) fn is_exceeded_by(self, estimate: Estimate) -> bool {
        estimate.bodies > ALWAYS_PLANNED + SIDE_WORLD_BODIES && estimate.work > self.work
    }

    /// Whether equal substeps for these crashes cost less in side worlds than in the whole world.
    pub(crate) fn affords_equal_steps(self, estimate: Estimate) -> bool {
        estimate.bodies * EQUAL_STEP_COST <= self.awake
    }

    /// Whether one crash costs too much to plan even if there were no other.
    pub(crate) fn is_heap(self, bodies: usize, pair_weight: usize) -> bool {
        self.is_exceeded_by(Estimate::for_crash(bodies, pair_weight))
    }

    /// The most bodies that a crash group may grow to.
    pub(crate) fn largest_group(self) -> usize {
        let affordable = self.work / ((CRASH_STEPS + PAIR_STEPS) * PLANNED_STEP_COST);
        usize::try_from(affordable.max(SMALLEST_GROUP_LIMIT)).unwrap_or(usize::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_cars_are_planned_with_no_budget_and_a_heap_is_not_with_the_usual_one() {
        let none = TickSettings { world_budget: 1, ..TickSettings::USUAL };
        assert!(!Budget::new(&none, 2, 0).is_heap(2, 1));
        assert!(Budget::new(&TickSettings::USUAL, 500, 0).is_heap(500, 1));
        assert!(!Budget::new(&TickSettings::USUAL, 10_000, 0).is_heap(500, 1));
    }

    #[test]
    fn the_worlds_own_step_costs_one_and_a_planned_one_more() {
        let own = StepParameters::USUAL;
        assert_eq!(step_cost(&own, &own, true), 1.0);
        let short = StepParameters { dt: own.dt / 4.0, solver_substeps: 1, ..own };
        assert!(step_cost(&own, &short, false) < 1.0);
        assert_eq!(step_cost(&own, &short, true), step_cost(&own, &short, false) + PLANNING_COST);
    }
}
