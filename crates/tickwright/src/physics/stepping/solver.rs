//! How hard Rapier's solver works in a planned step, and whether it starts from the last step's impulses.

use super::dim::rapier::prelude::*;

/// Solver passes in a step that starts from no impulses. With Rapier's one, a square blow overshoots, and
/// cars with no restitution fly apart spinning.
const COLD_PASSES: usize = 16;

/// Rapier's rotation falls short of the true one by the cube of the angle, so a substep turns at most this.
pub(super) const SUBSTEP_TURN: f32 = 0.2;

/// A step that strained a joint is taken again with this many times the solver substeps, and so on up to the most. A
/// body that is crushed gets the most at once.
pub(super) const REFINEMENT: u32 = 4;
const MOST_REFINEMENT: u32 = 16;

/// Rapier starts each substep from the last one's impulses, however long that was. They will do if the two lengths are
/// within this factor, or within the second under a heavy load, which needs them whatever they are.
const WARM_STRETCH: f32 = 1.5;
const HEAVY_WARM_STRETCH: f32 = 2.1;

/// In metres a second: the fastest that an overlap is undone under a heavy load. Impulses that build up keep that speed,
/// and along a row of crushed boxes it adds up to throw a car back.
const HEAVY_RECOVERY: f32 = 0.2;

/// What a step has to deal with.
#[derive(Clone, Copy)]
pub(super) struct Demands {
    pub(super) dt: f32,
    /// Whether a pair may be struck in it.
    pub(super) impact: bool,
    /// Whether the run is short of steps, and so takes fewer passes too.
    pub(super) capped: bool,
    pub(super) has_joints: bool,
    pub(super) spin_rate: f32,
}

/// The solver's state through one run.
pub(super) struct Solver {
    /// The length of the substeps that the world has settled under.
    pub(super) usual_substep: f32,
    /// How many substeps stand for each usual one.
    refinement: u32,
    /// Whether the last step's impulses are no guide to the next one's.
    cold: bool,
    /// The length of the substeps that those impulses go with.
    last_substep: Option<f32>,
}

impl Solver {
    /// For a world whose contacts have their impulses from the last tick.
    pub(super) fn warm(usual_substep: f32) -> Self {
        Self { usual_substep, refinement: 1, cold: false, last_substep: Some(usual_substep) }
    }

    /// For a world that has no contacts yet. With `few_substeps`, it needs more passes to find their impulses.
    pub(super) fn fresh(usual_substep: f32, few_substeps: bool, strained: bool) -> Self {
        let refinement = if strained { REFINEMENT } else { 1 };
        Self { usual_substep, refinement, cold: few_substeps && !strained, last_substep: None }
    }

    pub(super) fn is_refined(&self) -> bool {
        self.refinement > 1
    }

    /// Whether it bears a load that only impulses which build up over many substeps can hold: a tonne on a kilogram.
    pub(super) fn is_heavily_loaded(&self) -> bool {
        self.refinement == MOST_REFINEMENT
    }

    /// False if it is as fine as it gets.
    pub(super) fn refine(&mut self) -> bool {
        let before = self.refinement;
        self.refinement = (before * REFINEMENT).min(MOST_REFINEMENT);
        self.refinement > before
    }

    pub(super) fn refine_fully(&mut self) {
        self.refinement = MOST_REFINEMENT;
    }

    /// The last step has been taken back, and its impulses are of no use.
    pub(super) fn forget(&mut self) {
        self.cold = true;
    }

    /// The longest that the next step should be. A cold start lasts for its whole step, and refined substeps need their
    /// impulses from one to the next, so it is kept to one of them.
    pub(super) fn longest_step(&self) -> f32 {
        let fine = self.usual_substep / self.refinement as f32;
        let starts_cold = self.cold || self.last_substep.is_some_and(|last| !self.fits(fine, last));
        if self.is_refined() && starts_cold { just_under(fine) } else { f32::INFINITY }
    }

    fn fits(&self, substep: f32, last: f32) -> bool {
        substep.max(last)
            < substep.min(last) * if self.is_refined() { HEAVY_WARM_STRETCH } else { WARM_STRETCH }
    }

    /// Sets the solver's part of a step's parameters, which are the world's own until then.
    pub(super) fn configure(&mut self, parameters: &mut IntegrationParameters, demands: Demands) {
        let Demands { dt, impact, capped, has_joints, spin_rate } = demands;
        // The allowance keeps rounding from adding a substep at an exact multiple.
        let substeps = (dt / self.usual_substep * self.refinement as f32 - 1e-3)
            .min((parameters.num_solver_iterations.max(1) * self.refinement as usize) as f32)
            .max((spin_rate * dt).min(super::survey::MAX_TURN) / SUBSTEP_TURN)
            .ceil()
            .max(1.0);
        let substep = dt / substeps;
        let last = self.last_substep.replace(substep).unwrap_or(substep);
        // The coefficient acts in each substep, so it can scale the impulses only for a step that has one.
        let scaled = substeps == 1.0 && substep < last;
        let jolted = impact && !self.is_heavily_loaded();
        let cold =
            std::mem::replace(&mut self.cold, jolted) || jolted || !(scaled || self.fits(substep, last));

        let most = if capped { COLD_PASSES / 2 } else { COLD_PASSES };
        let (passes, relaxing_passes) = if impact || (cold && !has_joints) {
            (most, most)
        } else if cold {
            // More passes make joints slower to undo a stretch (see `JointRate`), so long steps spare them.
            (COLD_PASSES / 4, most)
        } else if self.is_heavily_loaded() {
            (COLD_PASSES / 4, COLD_PASSES / 4)
        } else {
            (0, 0)
        };
        parameters.num_solver_iterations = substeps as usize;
        parameters.num_internal_pgs_iterations = parameters.num_internal_pgs_iterations.max(passes);
        parameters.num_internal_stabilization_iterations =
            parameters.num_internal_stabilization_iterations.max(relaxing_passes);
        parameters.warmstart_coefficient *= if cold {
            0.0
        } else if scaled {
            substep / last
        } else {
            1.0
        };
        parameters.warmstart_joints |= self.is_refined();
        if self.is_heavily_loaded() {
            let speed = &mut parameters.normalized_max_corrective_velocity;
            *speed = speed.min(HEAVY_RECOVERY);
        }
    }
}

/// A step length that rounding can't turn into two substeps.
pub(super) fn just_under(substep: f32) -> f32 {
    substep * 0.999
}
