//! How hard Rapier's solver works in a planned substep, and whether it is warm started.

use crate::constants::*;
use crate::parameters::StepParameters;

/// What a substep has to deal with.
#[derive(Clone, Copy)]
pub(crate) struct Demands {
    /// Whether a pair may be struck in it.
    pub(crate) impact: bool,
    /// Whether the run is short of substeps, and so takes fewer passes too.
    pub(crate) capped: bool,
    pub(crate) has_joints: bool,
    pub(crate) spin_rate: f32,
}

/// The solver's state through one run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solver {
    /// The length of the solver substeps that the world has settled under.
    pub(crate) usual_substep: f32,
    /// How many solver substeps stand for each usual one.
    refinement: u32,
    /// Whether the last step's impulses are no guide to the next one's.
    cold: bool,
    /// The length of the solver substeps that those impulses go with.
    last_substep: Option<f32>,
}

impl Solver {
    /// For a world whose contacts have their impulses from the last tick.
    pub(crate) fn warm(usual_substep: f32) -> Self {
        Self { usual_substep, refinement: 1, cold: false, last_substep: Some(usual_substep) }
    }

    /// For a world that has no contacts yet. It needs more passes to find their impulses, unless a body's `min_steps`
    /// gives it many substeps.
    pub(crate) fn fresh(usual_substep: f32, lacks_min_steps: bool, strained: bool) -> Self {
        let refinement = if strained { REFINEMENT } else { 1 };
        Self { usual_substep, refinement, cold: lacks_min_steps && !strained, last_substep: None }
    }

    pub(crate) fn is_refined(&self) -> bool {
        self.refinement > 1
    }

    /// Whether it bears a load that only impulses which build up over many solver substeps can hold: a tonne on a kilogram.
    pub(crate) fn is_heavily_loaded(&self) -> bool {
        self.refinement == MOST_REFINEMENT
    }

    /// False if it is as fine as it gets.
    pub(crate) fn refine(&mut self) -> bool {
        let before = self.refinement;
        self.refinement = (before * REFINEMENT).min(MOST_REFINEMENT);
        self.refinement > before
    }

    pub(crate) fn refine_fully(&mut self) {
        self.refinement = MOST_REFINEMENT;
    }

    /// The last step has been taken back, and its impulses are of no use.
    pub(crate) fn start_cold(&mut self) {
        self.cold = true;
    }

    /// The longest that the next step should be. A cold start lasts for its whole step, and refined solver substeps need
    /// their warm start, so a cold step is kept to one of them.
    pub(crate) fn longest_step(&self) -> f32 {
        let fine = self.usual_substep / self.refinement as f32;
        let starts_cold = self.cold || self.last_substep.is_some_and(|last| !self.impulses_fit(fine, last));
        if self.is_refined() && starts_cold { fine * JUST_UNDER } else { f32::INFINITY }
    }

    fn impulses_fit(&self, substep: f32, last: f32) -> bool {
        let ratio = if self.is_refined() { HEAVY_WARM_START_RATIO } else { WARM_START_RATIO };
        substep.max(last) < substep.min(last) * ratio
    }

    /// Sets the solver's part of a step's parameters, which are the world's own until then.
    pub(crate) fn configure(&mut self, parameters: &mut StepParameters, demands: Demands) {
        let (Demands { impact, capped, has_joints, spin_rate }, dt) = (demands, parameters.dt);
        let substeps = (dt / self.usual_substep * self.refinement as f32 - STEP_ROUNDING)
            .min((parameters.solver_substeps.max(1) * self.refinement as usize) as f32)
            .max((spin_rate * dt).min(MAX_TURN) / SOLVER_SUBSTEP_TURN)
            .ceil()
            .max(1.0);
        let substep = dt / substeps;
        let last = self.last_substep.replace(substep).unwrap_or(substep);
        // The coefficient acts in each solver substep, so it can rescale the impulses only for a step that has one.
        let is_rescaled = substeps == 1.0 && substep < last;
        // An impact's impulses are no guide to the step after it either.
        let is_jolted = impact && !self.is_heavily_loaded();
        let was_cold = std::mem::replace(&mut self.cold, is_jolted);
        let cold = was_cold || is_jolted || !(is_rescaled || self.impulses_fit(substep, last));

        // These only raise the world's own passes, so zero leaves those as they are.
        let most = if capped { CAPPED_PASSES } else { COLD_PASSES };
        let (passes, relax_passes) = if impact || (cold && !has_joints) {
            (most, most)
        } else if cold {
            (SPARING_PASSES, most)
        } else if self.is_heavily_loaded() {
            (SPARING_PASSES, SPARING_PASSES)
        } else {
            (0, 0)
        };
        parameters.solver_substeps = substeps as usize;
        parameters.passes = parameters.passes.max(passes);
        parameters.relax_passes = parameters.relax_passes.max(relax_passes);
        parameters.warm_start *= match (cold, is_rescaled) {
            (true, _) => 0.0,
            (false, true) => substep / last,
            (false, false) => 1.0,
        };
        parameters.warm_starts_joints |= self.is_refined();
        if self.is_heavily_loaded() {
            parameters.recovery_speed = parameters.recovery_speed.min(HEAVY_RECOVERY);
        }
    }
}
