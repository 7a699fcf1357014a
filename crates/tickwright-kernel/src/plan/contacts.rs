//! Sets the contact springs for an impact's substep.

use crate::constants::{IMPACT_COMPLIANCE, SHALLOW_OVERLAP};
use crate::parameters::StepParameters;
use crate::tolerances::StepLimit;

/// Whether a pair is being struck while it overlaps. A pair that slides while it turns sinks a little in each step, since
/// a contact's normal does not turn with it, and its overlap must be undone as fast as that.
pub(crate) fn is_sunk(limit: &StepLimit, tolerance: f32) -> bool {
    limit.is_impact && limit.gap < -SHALLOW_OVERLAP * tolerance
}

/// Contacts are springs, which give way in a short step. Raising a spring's frequency and its damping ratio alike makes
/// it hard, and leaves the speed at which it undoes an overlap as it was.
pub(crate) fn harden(parameters: &mut StepParameters) {
    let substep = parameters.solver_substep();
    for spring in [&mut parameters.contact_spring, &mut parameters.level_spring] {
        let scale = (spring.compliance(substep) / IMPACT_COMPLIANCE).sqrt().max(1.0);
        spring.frequency *= scale;
        spring.damping_ratio *= scale;
    }
}

/// Makes every contact undo half of its overlap in each solver substep. The relaxing passes take that speed off again.
///
/// Gives the share of its overlap that any other pair must be shown with, to keep the world's own rate: see
/// `OverlapCorrection`.
pub(crate) fn speed_up_recovery(parameters: &mut StepParameters, tolerance: f32) -> f32 {
    let substep = parameters.solver_substep();
    let own_rate = parameters.contact_spring.correction_rate(substep);
    for spring in [&mut parameters.contact_spring, &mut parameters.level_spring] {
        spring.frequency = spring.frequency.max(spring.damping_ratio / (std::f32::consts::PI * substep));
    }
    parameters.recovery_speed =
        parameters.recovery_speed.max(tolerance / parameters.dt / parameters.length_unit);
    // No later step may recycle these contacts. None is recycled in this one, since each has a hook.
    (parameters.recycles_contacts, parameters.recycle_distance) = (true, f32::MIN_POSITIVE);
    own_rate / parameters.contact_spring.correction_rate(substep)
}
