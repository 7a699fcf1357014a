//! Plans substeps one by one: up to just short of the time of impact, through the impact, and on to the next.

use super::contacts::{harden, is_sunk, speed_up_recovery};
use super::solver::{Demands, Solver};
use crate::constants::*;
use crate::parameters::StepParameters;
use crate::settings::TickContext;
use crate::tolerances::FastPair;

/// The bounds on a run through a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunBounds {
    pub(crate) least_steps: u32,
    pub(crate) most_steps: u32,
    /// What it may cost, in plain steps of its bodies. Past that it takes only a few more substeps.
    pub(crate) allowance: f32,
}

/// What one plan hands on to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlanState {
    pub(crate) bounds: RunBounds,
    /// Whether the contacts' impulses carry over to the next tick. A side world's do not.
    pub(crate) is_main_world: bool,
    pub(crate) solver: Solver,
    /// Whether the last substep brought a pair to just short of its impact.
    approached: bool,
    /// Whether a substep has been shortened so that the tick does not end on an impact.
    has_left_a_tail: bool,
    /// The longest that the next substep may be, since a longer one missed an impact.
    longest: f32,
}

/// What is known of the world before a substep.
#[derive(Clone, Copy, Default)]
pub(crate) struct StepInput<'a> {
    /// The seconds that are left of the tick.
    pub(crate) time_left: f32,
    /// The steps that the run has taken, and what they cost.
    pub(crate) steps_taken: u32,
    pub(crate) cost: f32,
    pub(crate) fast: &'a [FastPair],
    /// The shortest limit among the fast pairs that may take all of `max_steps`, whatever the budget.
    pub(crate) priority_limit: Option<f32>,
    /// Whether all of the fast pairs are only being pushed together where they already touch.
    pub(crate) only_pushes: bool,
    /// Whether a pair that is being struck has a side that is crushed.
    pub(crate) is_crushing: bool,
    /// Whether overlaps can be undone faster without throwing a stack.
    pub(crate) can_correct_overlap: bool,
    /// The fastest spin of a body that is near another, and that of a multibody's link.
    pub(crate) spin_rate: f32,
    pub(crate) link_spin_rate: f32,
    pub(crate) has_joints: bool,
    /// Whether a shape of the game's own, whose time of impact is not known, may be hit.
    pub(crate) has_custom_shape: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StepPlan {
    pub(crate) parameters: StepParameters,
    /// Whether it is the one step of a calm tick, with the world's own parameters.
    pub(crate) is_calm: bool,
    /// Whether it is longer than some pair's limit.
    pub(crate) capped: bool,
    /// Whether there are substeps to spare for taking it again, and so a reason to check it.
    pub(crate) checked: bool,
    /// Where overlaps are undone faster: the share of its overlap that a pair which is not struck is shown with.
    pub(crate) bystander_overlap: Option<f32>,
}

impl PlanState {
    pub(crate) fn for_main_world(tick: TickContext, own: &StepParameters, least_steps: u32) -> Self {
        let most_steps = tick.settings.max_steps.max(least_steps);
        Self {
            bounds: RunBounds { least_steps, most_steps, allowance: f32::INFINITY },
            is_main_world: true,
            solver: Solver::warm(tick.dt / (least_steps as usize * own.solver_substeps.max(1)) as f32),
            approached: false,
            has_left_a_tail: false,
            longest: f32::INFINITY,
        }
    }

    /// `first_step` is the longest that the first may be. A `strained` group starts with finer solver substeps.
    pub(crate) fn for_side_world(
        tick: TickContext,
        own: &StepParameters,
        bounds: RunBounds,
        first_step: f32,
        strained: bool,
    ) -> Self {
        let main = Self::for_main_world(tick, own, bounds.least_steps);
        Self {
            bounds: RunBounds { most_steps: bounds.most_steps.max(bounds.least_steps), ..bounds },
            is_main_world: false,
            solver: Solver::fresh(main.solver.usual_substep, bounds.least_steps == 1, strained),
            longest: first_step,
            ..main
        }
    }

    /// Whether the tick is calm if its fast pairs turn out to be only pushes.
    pub(crate) fn may_be_calm(&self, steps_taken: u32) -> bool {
        self.is_main_world && steps_taken == 0 && self.bounds.least_steps == 1
    }

    /// Takes in what the check of a substep of `length` found. Gives whether to take it back, since the next can do better.
    pub(crate) fn retries(&mut self, missed: &[FastPair], strained: bool, length: f32) -> bool {
        let refined = strained && self.solver.refine();
        self.longest = retry_length(missed, length).unwrap_or(self.longest);
        let retries = refined || !missed.is_empty();
        if retries {
            self.solver.start_cold();
        }
        retries
    }

    /// Whether the next substep may be as short as its pairs need, which holds for about the first half of a run's
    /// substeps. A later one takes at least an equal share of what is left of the tick, and is not checked.
    fn has_free_steps(&self, steps_taken: u32) -> bool {
        steps_taken * 2 + RESERVED_STEPS < self.bounds.most_steps
    }
}

/// The longest step to take in place of one of `length` that missed these pairs.
pub(crate) fn retry_length(missed: &[FastPair], length: f32) -> Option<f32> {
    let soonest = missed.iter().map(|missed| missed.limit.length).reduce(f32::min)?;
    Some(soonest.min(length) * RETRY_SHARE)
}

/// Plans the next substep of a run. `own` is the world's own parameters.
pub(crate) fn plan_step(
    tick: TickContext,
    own: &StepParameters,
    mut state: PlanState,
    input: &StepInput,
) -> (StepPlan, PlanState) {
    let StepInput { time_left, steps_taken, fast, .. } = *input;
    debug_assert!(time_left > 0.0 && time_left <= tick.dt);
    if input.cost > state.bounds.allowance {
        let last = steps_taken + (time_left / tick.dt * OVER_BUDGET_STEPS).ceil() as u32;
        state.bounds.most_steps = state.bounds.most_steps.min(last).max(state.bounds.least_steps);
    }
    let checked = state.has_free_steps(steps_taken);
    let needs_ccd = input.has_custom_shape || !checked;
    if state.may_be_calm(steps_taken) && input.only_pushes {
        let parameters = tick.calm_step(own, needs_ccd);
        return (
            StepPlan { parameters, is_calm: true, capped: false, checked, bystander_overlap: None },
            state,
        );
    }

    if input.is_crushing {
        state.solver.refine_fully();
    }
    let (mut dt, capped) = step_length(tick, &state, input);
    let has_impact = capped || fast.iter().any(|fast| fast.limit.is_impact);
    // A pair that the last substep approached may be struck in this one, though it now closes too little to be fast.
    let may_have_impact = has_impact || state.approached;
    state.approached = fast.iter().any(|fast| !fast.limit.is_impact);
    let ends_on_impact = may_have_impact && state.is_main_world && dt >= time_left * NEARLY_ALL && !capped;
    if ends_on_impact && !state.has_left_a_tail {
        // The next tick would be warm started from this step's impulses, and give the impact again.
        (dt, state.has_left_a_tail) = (time_left * BEFORE_THE_END, true);
    }
    state.longest = state.longest.max(dt * STEP_REGROWTH);
    debug_assert!(dt > 0.0 && dt <= time_left);

    let mut parameters = StepParameters {
        dt,
        prediction: tick.tolerances.prediction / own.length_unit,
        // A recycled pair may lack a contact that the plan counts on.
        recycles_contacts: false,
        ccd_substeps: if needs_ccd { own.ccd_substeps.min(1) } else { 0 },
        ..*own
    };
    let spin_rate = input.spin_rate.max(MULTIBODY_SPIN * input.link_spin_rate);
    let demands = Demands { impact: may_have_impact, capped, has_joints: input.has_joints, spin_rate };
    state.solver.configure(&mut parameters, demands);

    // Under a heavy load, the warm start would keep the speed that undoes an overlap.
    let corrects = input.can_correct_overlap
        && !state.solver.is_heavily_loaded()
        && fast.iter().any(|fast| is_sunk(&fast.limit, tick.tolerance()));
    let bystander_overlap = corrects.then(|| speed_up_recovery(&mut parameters, tick.tolerance()));
    if has_impact && !corrects {
        harden(&mut parameters);
    }
    (StepPlan { parameters, is_calm: false, capped, checked, bystander_overlap }, state)
}

/// The length of the next substep, and whether it is capped: longer than its pairs can take.
fn step_length(tick: TickContext, state: &PlanState, input: &StepInput) -> (f32, bool) {
    let StepInput { time_left, steps_taken, fast, .. } = *input;
    let limits = fast.iter().map(|fast| fast.limit.length);
    let needed = limits.fold(time_left.min(state.longest), f32::min).max(tick.dt * SHORTEST_STEP);
    let mut wanted = needed
        .min(MAX_TURN / input.spin_rate)
        .min(tick.dt / state.bounds.least_steps as f32)
        .min(state.solver.longest_step());
    if input.has_joints && fast.iter().any(|fast| fast.limit.is_impact) {
        // A joint keeps only its last solver substep's impulse, so an impact's step has just one.
        wanted = wanted.min(state.solver.usual_substep * JUST_UNDER);
    }
    let share_of = |steps: u32| time_left / steps.saturating_sub(steps_taken).max(1) as f32;
    let shortest = if state.has_free_steps(steps_taken) {
        tick.dt * SHORTEST_STEP
    } else {
        share_of(state.bounds.most_steps)
    };
    let priority =
        input.priority_limit.map_or(f32::INFINITY, |limit| limit.max(share_of(tick.settings.max_steps)));
    let dt = wanted.max(shortest).min(time_left).min(priority);
    (dt, dt > needed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::ColliderId;
    use crate::settings::TickSettings;
    use crate::tolerances::StepLimit;

    const OWN: StepParameters = StepParameters::USUAL;
    const DT: f32 = OWN.dt;

    fn tick() -> TickContext<'static> {
        TickContext::new(&TickSettings::USUAL, &OWN, DT)
    }

    fn main_world() -> PlanState {
        PlanState::for_main_world(tick(), &OWN, 1)
    }

    fn side_world(most_steps: u32, allowance: f32) -> PlanState {
        let bounds = RunBounds { least_steps: 1, most_steps, allowance };
        PlanState::for_side_world(tick(), &OWN, bounds, f32::INFINITY, false)
    }

    fn pair(length: f32, is_impact: bool, gap: f32) -> [FastPair; 1] {
        let limit = StepLimit { length, is_impact, gap, closing_speed: 50.0 };
        [FastPair { pair: [0, 1].map(ColliderId::at), limit }]
    }

    fn input(fast: &[FastPair]) -> StepInput<'_> {
        StepInput {
            time_left: DT,
            fast,
            only_pushes: fast.is_empty(),
            can_correct_overlap: true,
            ..Default::default()
        }
    }

    fn plan(state: PlanState, input: StepInput) -> (StepPlan, PlanState) {
        plan_step(tick(), &OWN, state, &input)
    }

    #[test]
    fn with_no_fast_pair_the_tick_is_the_worlds_own_step_without_ccd() {
        let (step, _) = plan(main_world(), input(&[]));
        assert!(step.is_calm && step.checked);
        assert_eq!(step.parameters, StepParameters { ccd_substeps: 0, ..OWN });
        let (step, _) = plan(main_world(), StepInput { has_custom_shape: true, ..input(&[]) });
        assert_eq!(step.parameters, OWN);
    }

    #[test]
    fn an_approach_ends_at_the_time_of_impact_and_the_next_step_is_ready_for_it() {
        let (approach, state) = plan(main_world(), input(&pair(DT / 2.0, false, 0.4)));
        assert_eq!((approach.parameters.dt, approach.parameters.passes), (DT / 2.0, OWN.passes));
        assert_eq!(approach.parameters.warm_start, 1.0);
        let (next, _) = plan(state, StepInput { time_left: DT / 2.0, steps_taken: 1, ..input(&[]) });
        assert_eq!((next.parameters.passes, next.parameters.warm_start), (COLD_PASSES, 0.0));
    }

    #[test]
    fn an_impact_has_hard_contacts_that_undo_an_overlap_no_faster() {
        let step = plan(main_world(), input(&pair(DT / 100.0, true, 0.0))).0.parameters;
        assert!(step.contact_spring.compliance(step.dt) < 1.1 * IMPACT_COMPLIANCE);
        let [hard, own] = [step, OWN].map(|one| one.contact_spring.correction_rate(step.dt));
        assert!((hard / own - 1.0).abs() < 1e-3);
    }

    #[test]
    fn only_a_sunk_pair_speeds_up_recovery_and_only_where_that_is_safe() {
        let sunk = pair(DT / 100.0, true, -0.005);
        assert!(plan(main_world(), input(&sunk)).0.bystander_overlap.is_some_and(|share| share < 0.01));
        for unsafe_input in [
            StepInput { can_correct_overlap: false, ..input(&sunk) },
            StepInput { is_crushing: true, ..input(&sunk) },
        ] {
            assert_eq!(plan(main_world(), unsafe_input).0.bystander_overlap, None);
        }
        assert_eq!(plan(main_world(), input(&pair(DT / 100.0, true, -0.001))).0.bystander_overlap, None);
    }

    #[test]
    fn the_main_worlds_tick_does_not_end_on_an_impact_but_a_side_worlds_may() {
        let late = pair(DT, true, 0.0);
        let (first, state) = plan(main_world(), input(&late));
        assert_eq!(first.parameters.dt, DT * BEFORE_THE_END);
        let time_left = DT - first.parameters.dt;
        assert_eq!(
            plan(state, StepInput { time_left, steps_taken: 1, ..input(&late) }).0.parameters.dt,
            time_left
        );
        assert_eq!(plan(side_world(128, f32::INFINITY), input(&late)).0.parameters.dt, DT);
    }

    #[test]
    fn a_run_ends_within_its_most_steps_however_short_its_pairs_limits_are() {
        for most_steps in [2, 3, 8, 128] {
            let (mut state, mut time_left, mut steps_taken) = (side_world(most_steps, f32::INFINITY), DT, 0);
            let mut capped = false;
            while time_left > DT * NEGLIGIBLE_STEP {
                let step;
                (step, state) =
                    plan(state, StepInput { time_left, steps_taken, ..input(&pair(1e-9, true, 0.0)) });
                (time_left, steps_taken, capped) =
                    (time_left - step.parameters.dt, steps_taken + 1, step.capped);
            }
            assert_eq!((steps_taken, capped), (most_steps, true));
        }
    }

    #[test]
    fn past_its_allowance_a_run_hurries_unless_a_pair_has_priority() {
        let fast = pair(DT / 50.0, true, 0.0);
        let spent = StepInput { cost: 11.0, steps_taken: 5, ..input(&fast) };
        let (hurried, _) = plan(side_world(128, 10.0), spent);
        assert!(hurried.capped && !hurried.checked && hurried.parameters.ccd_substeps == 1);
        assert_eq!(hurried.parameters.dt, DT / OVER_BUDGET_STEPS);
        let (exact, _) = plan(side_world(128, 10.0), StepInput { priority_limit: Some(DT / 50.0), ..spent });
        assert_eq!((exact.parameters.dt, exact.capped), (DT / 50.0, false));
    }

    #[test]
    fn a_missed_impact_is_retried_with_a_shorter_cold_step_and_a_strain_only_twice() {
        let mut state = main_world();
        assert!(!state.retries(&[], false, DT));
        assert!(state.retries(&pair(DT / 4.0, false, 0.1), false, DT));
        let (step, _) = plan(state, StepInput { steps_taken: 1, ..input(&[]) });
        assert_eq!((step.parameters.dt, step.parameters.warm_start), (DT / 8.0, 0.0));
        assert_eq!([0; 3].map(|_| state.retries(&[], true, DT)), [true, true, false]);
    }
}
