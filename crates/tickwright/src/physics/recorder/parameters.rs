//! A world's gravity and integration parameters as a list of fields, and back.

use super::dim::{self, rapier::prelude::*};
use super::numbers::{triple, vector};
use crate::recording::entry::WorldField;
use crate::recording::values::Real;

pub(super) fn describe(gravity: Vector, own: &IntegrationParameters) -> Vec<WorldField> {
    let (moving, level) = (own.contact_softness, own.static_contact_softness);
    let iterations = [
        own.num_solver_iterations,
        own.num_internal_pgs_iterations,
        own.num_internal_stabilization_iterations,
    ];
    vec![
        WorldField::Gravity(triple(gravity)),
        WorldField::Dt(Real(own.dt)),
        WorldField::LengthUnit(Real(own.length_unit)),
        WorldField::Softness(
            [moving.natural_frequency, moving.damping_ratio, level.natural_frequency, level.damping_ratio]
                .map(Real),
        ),
        WorldField::AllowedOverlap(Real(own.normalized_allowed_linear_error)),
        WorldField::MaxCorrectiveSpeed(Real(own.normalized_max_corrective_velocity)),
        WorldField::Prediction(Real(own.normalized_prediction_distance)),
        WorldField::MaxSpeed(Real(own.normalized_max_linear_velocity)),
        WorldField::Iterations(iterations.map(|count| count as u32)),
        WorldField::Ccd { substeps: own.max_ccd_substeps as u32, least_dt: Real(own.min_ccd_dt) },
        WorldField::WarmStart { contacts: Real(own.warmstart_coefficient), joints: own.warmstart_joints },
        WorldField::Contacts {
            clustering: own.contact_clustering,
            recycling: own.contact_recycling,
            recycle_distance: Real(own.normalized_contact_recycle_distance),
        },
        WorldField::Friction {
            in_bias_pass: own.friction_in_bias_pass,
            coulomb: dim::has_coulomb_friction(own),
        },
    ]
}

pub(crate) fn set(world: &mut PhysicsWorld, field: WorldField) {
    let own = &mut world.integration_parameters;
    match field {
        WorldField::Gravity(gravity) => world.gravity = vector(gravity),
        WorldField::Dt(dt) => own.dt = dt.0,
        WorldField::LengthUnit(unit) => own.length_unit = unit.0,
        WorldField::Softness(numbers) => {
            let (moving, level) = (&mut own.contact_softness, &mut own.static_contact_softness);
            [moving.natural_frequency, moving.damping_ratio, level.natural_frequency, level.damping_ratio] =
                numbers.map(|number| number.0);
        }
        WorldField::AllowedOverlap(depth) => own.normalized_allowed_linear_error = depth.0,
        WorldField::MaxCorrectiveSpeed(speed) => own.normalized_max_corrective_velocity = speed.0,
        WorldField::Prediction(distance) => own.normalized_prediction_distance = distance.0,
        WorldField::MaxSpeed(speed) => own.normalized_max_linear_velocity = speed.0,
        WorldField::Iterations(counts) => {
            [
                own.num_solver_iterations,
                own.num_internal_pgs_iterations,
                own.num_internal_stabilization_iterations,
            ] = counts.map(|count| count as usize);
        }
        WorldField::Ccd { substeps, least_dt } => {
            (own.max_ccd_substeps, own.min_ccd_dt) = (substeps as usize, least_dt.0)
        }
        WorldField::WarmStart { contacts, joints } => {
            (own.warmstart_coefficient, own.warmstart_joints) = (contacts.0, joints);
        }
        WorldField::Contacts { clustering, recycling, recycle_distance } => {
            (own.contact_clustering, own.contact_recycling) = (clustering, recycling);
            own.normalized_contact_recycle_distance = recycle_distance.0;
        }
        WorldField::Friction { in_bias_pass, coulomb } => {
            own.friction_in_bias_pass = in_bias_pass;
            dim::set_coulomb_friction(own, coulomb);
        }
    }
}
