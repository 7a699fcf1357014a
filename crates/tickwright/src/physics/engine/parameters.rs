//! Rapier's integration parameters as the kernel's, and back.

use super::dim::rapier::prelude::*;
use tickwright_kernel::{Spring, StepParameters};

pub(super) fn spring(own: SpringCoefficients<f32>) -> Spring {
    Spring { frequency: own.natural_frequency, damping_ratio: own.damping_ratio }
}

pub(super) fn read(own: &IntegrationParameters) -> StepParameters {
    StepParameters {
        dt: own.dt,
        length_unit: own.length_unit,
        contact_spring: spring(own.contact_softness),
        level_spring: spring(own.static_contact_softness),
        warm_start: own.warmstart_coefficient,
        warm_starts_joints: own.warmstart_joints,
        allowed_overlap: own.normalized_allowed_linear_error,
        recovery_speed: own.normalized_max_corrective_velocity,
        prediction: own.normalized_prediction_distance,
        max_speed: own.normalized_max_linear_velocity,
        solver_substeps: own.num_solver_iterations,
        passes: own.num_internal_pgs_iterations,
        relax_passes: own.num_internal_stabilization_iterations,
        ccd_substeps: own.max_ccd_substeps,
        recycles_contacts: own.contact_recycling,
        recycle_distance: own.normalized_contact_recycle_distance,
    }
}

/// The world's `own` parameters, with those that a tick sets for a step.
pub(super) fn for_step(own: &IntegrationParameters, step: &StepParameters) -> IntegrationParameters {
    let softness = |spring: Spring| SpringCoefficients::new(spring.frequency, spring.damping_ratio);
    IntegrationParameters {
        dt: step.dt,
        contact_softness: softness(step.contact_spring),
        static_contact_softness: softness(step.level_spring),
        warmstart_coefficient: step.warm_start,
        warmstart_joints: step.warm_starts_joints,
        normalized_max_corrective_velocity: step.recovery_speed,
        normalized_prediction_distance: step.prediction,
        num_solver_iterations: step.solver_substeps,
        num_internal_pgs_iterations: step.passes,
        num_internal_stabilization_iterations: step.relax_passes,
        max_ccd_substeps: step.ccd_substeps,
        contact_recycling: step.recycles_contacts,
        normalized_contact_recycle_distance: step.recycle_distance,
        ..*own
    }
}
