//! Plans the few equal substeps of a heap.
//!
//! They share out the world's own solver substeps, so that all which rests or hangs elsewhere is warm started from
//! impulses that fit.

use super::step::retry_length;
use crate::constants::*;
use crate::parameters::StepParameters;
use crate::settings::TickContext;
use crate::tolerances::FastPair;

pub(crate) fn most_heap_steps(tick: TickContext) -> u32 {
    HEAP_STEPS.min(tick.settings.world_budget).min(tick.settings.max_steps)
}

/// The substeps that a pair needs in a heap, if it closes `distance` in the tick. A thin shape closes no more than its
/// width in one. A half width of zero means that it is not known.
#[inline]
pub(crate) fn heap_steps_for(tick: TickContext, half_widths: [f32; 2], distance: f32) -> u32 {
    let widths = half_widths.map(|half| 2.0 * half).into_iter().filter(|&width| width > 0.0);
    let travel = widths.fold(HEAP_TRAVEL * tick.tolerance(), f32::min);
    ((distance / travel).ceil() as u32).clamp(1, HEAP_STEPS).next_power_of_two().min(most_heap_steps(tick))
}

/// The equal substeps of a side world, where each of its bodies may `cost` so many plain steps.
pub(crate) fn side_heap_steps(tick: TickContext, fast: &[FastPair], cost: f32) -> u32 {
    let distance = fast.iter().map(|fast| fast.limit.closing_speed * tick.dt).fold(0.0, f32::max);
    let needed = distance / (HEAP_TRAVEL * tick.tolerance());
    (needed.min(cost).ceil() as u32).clamp(SIDE_HEAP_STEPS.0, SIDE_HEAP_STEPS.1).min(tick.settings.max_steps)
}

/// Whether a pair is too fast for even a side world's equal substeps.
pub(crate) fn outruns_equal_steps(tick: TickContext, fast: &FastPair) -> bool {
    fast.limit.closing_speed * tick.dt > SIDE_HEAP_STEPS.1 as f32 * HEAP_TRAVEL * tick.tolerance()
}

/// What one plan hands on to the next.
#[derive(Clone, Copy)]
pub(crate) struct HeapState {
    steps: u32,
    /// Whether the world is a side world, whose contacts start from no impulses.
    pub(crate) is_side_world: bool,
    /// The longest that the next substep may be, since a longer one took a body through the level.
    longest: f32,
    /// How many solver substeps stand for each usual one, since a step with fewer tore a joint.
    refinement: usize,
    /// Whether the last substep was taken back for that.
    tore_a_joint: bool,
}

/// What is known of the world before a substep.
#[derive(Clone, Copy, Default)]
pub(crate) struct HeapInput {
    pub(crate) time_left: f32,
    pub(crate) steps_taken: u32,
    /// A soft body can't be put back, so a step of a world with one is never taken again.
    pub(crate) has_soft_bodies: bool,
    /// Where the heap gets extra solver passes: the speed of the fastest kinematic body, which may be pressing it.
    pub(crate) pressing_speed: Option<f32>,
}

#[derive(Clone, Copy)]
pub(crate) struct HeapPlan {
    pub(crate) parameters: StepParameters,
    pub(crate) checked: bool,
    /// Whether its solver substeps differ from those that the joints have settled under.
    pub(crate) damps_joints: bool,
}

impl HeapState {
    pub(crate) fn new(steps: u32, is_side_world: bool) -> Self {
        debug_assert!(steps > 0);
        Self { steps, is_side_world, longest: f32::INFINITY, refinement: 1, tore_a_joint: false }
    }

    /// The main world's joints are left as Rapier has them, and a side world's are refined once.
    pub(crate) fn checks_joints(&self) -> bool {
        self.is_side_world && self.refinement == 1
    }

    /// Takes in what the check of a substep of `length` found. Gives whether to take it back.
    pub(crate) fn retries(&mut self, missed: &[FastPair], strained: bool, length: f32) -> bool {
        self.longest = retry_length(missed, length).unwrap_or(self.longest);
        if strained {
            (self.refinement, self.tore_a_joint) = (REFINEMENT as usize, true);
        }
        strained || !missed.is_empty()
    }
}

/// Plans the next substep of a heap. `own` is the world's own parameters.
pub(crate) fn plan_heap_step(
    tick: TickContext,
    own: &StepParameters,
    mut state: HeapState,
    input: HeapInput,
) -> (HeapPlan, HeapState) {
    let (HeapInput { time_left, steps_taken, .. }, steps) = (input, state.steps);
    let solver_substeps =
        ((own.solver_substeps + steps as usize / 2) / steps as usize).max(1) * state.refinement;
    let usual = tick.dt / steps as f32;
    let checked = steps_taken < steps + STEPS_FOR_THE_LEVEL && !input.has_soft_bodies;
    let longest = if checked { state.longest.min(usual) } else { usual };
    let dt = time_left / (time_left / longest - STEP_ROUNDING).ceil().max(1.0);
    state.longest *= HEAP_STEP_REGROWTH;

    let mut parameters = StepParameters { dt, solver_substeps, ccd_substeps: 1, ..*own };
    if let Some(speed) = input.pressing_speed {
        parameters.passes = own.passes.max(HEAP_PASSES);
        parameters.relax_passes = own.relax_passes.max(HEAP_RELAX_PASSES);
        parameters.recovery_speed = own.recovery_speed.min(HEAP_RECOVERY + speed / own.length_unit);
    }
    let is_retaken = dt < usual * NEARLY_ALL || std::mem::take(&mut state.tore_a_joint);
    if is_retaken || (state.is_side_world && steps_taken == 0) {
        // The contacts have no impulses, or those of a step that was taken back.
        parameters.solver_substeps = (dt / usual * solver_substeps as f32).ceil() as usize;
        parameters.warm_start = 0.0;
        parameters.passes = own.passes.max(CAPPED_PASSES);
        parameters.relax_passes = own.relax_passes.max(CAPPED_PASSES);
    }
    (HeapPlan { parameters, checked, damps_joints: is_retaken || state.is_side_world }, state)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::ColliderId;
    use crate::settings::TickSettings;
    use crate::tolerances::StepLimit;

    const OWN: StepParameters = StepParameters::USUAL;

    fn tick() -> TickContext<'static> {
        TickContext::new(&TickSettings::USUAL, &OWN, OWN.dt)
    }

    #[test]
    fn substeps_go_up_with_speed_and_thinness_to_a_cap() {
        let steps = |half_width, distance| heap_steps_for(tick(), [half_width, 0.0], distance);
        assert_eq!([0.05, 0.1, 0.2, 9.0].map(|distance| steps(0.5, distance)), [1, 2, 4, 4]);
        assert_eq!(steps(0.01, 0.05), 4);
    }

    #[test]
    fn a_heaps_solver_substeps_are_as_long_as_a_calm_ticks_and_stay_warm() {
        for steps in [1, 2, 4] {
            let input = HeapInput { time_left: OWN.dt, pressing_speed: Some(0.0), ..HeapInput::default() };
            let step = plan_heap_step(tick(), &OWN, HeapState::new(steps, false), input).0.parameters;
            assert_eq!((step.solver_substep(), step.warm_start), (OWN.solver_substep(), 1.0));
        }
    }

    #[test]
    fn a_leak_is_retried_with_a_shorter_cold_step() {
        let (mut state, length) = (HeapState::new(4, false), OWN.dt / 4.0);
        let limit = StepLimit { length, is_impact: true, gap: 0.0, closing_speed: 50.0 };
        assert!(state.retries(&[FastPair { pair: [0, 1].map(ColliderId::at), limit }], false, length));
        let input = HeapInput { time_left: OWN.dt, steps_taken: 1, ..HeapInput::default() };
        let step = plan_heap_step(tick(), &OWN, state, input).0.parameters;
        assert_eq!((step.dt, step.warm_start), (length / 2.0, 0.0));
    }
}
