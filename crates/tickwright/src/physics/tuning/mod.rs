//! The settings that act on the world around a tick's steps, and the ways from names to Rapier's types.

mod limiter;

use super::dim::rapier::prelude::*;
use crate::{Layer, Material, Settings};

pub(super) use limiter::BodyLimiter;

/// The world's own parameters, with those that the settings replace.
pub(super) fn parameters(own: &IntegrationParameters, settings: &Settings) -> IntegrationParameters {
    IntegrationParameters {
        num_solver_iterations: settings.solver_iterations.map_or(own.num_solver_iterations, |n| n as usize),
        normalized_prediction_distance: settings
            .prediction_distance
            .unwrap_or(own.normalized_prediction_distance),
        normalized_allowed_linear_error: settings
            .allowed_overlap
            .unwrap_or(own.normalized_allowed_linear_error),
        normalized_max_linear_velocity: settings.max_speed.unwrap_or(own.normalized_max_linear_velocity),
        ..*own
    }
}

pub(super) fn thickness(collider: &Collider, parameters: &IntegrationParameters) -> f32 {
    let half = collider.shape().ccd_thickness().min(1e9);
    2.0 * (if half > 0.0 { half } else { parameters.prediction_distance() } + collider.contact_skin())
}

/// Gives a collider a material's density, friction and restitution.
pub fn made_of(collider: ColliderBuilder, material: Material) -> ColliderBuilder {
    collider.density(material.density()).friction(material.friction()).restitution(material.restitution())
}

impl From<Layer> for InteractionGroups {
    fn from(layer: Layer) -> Self {
        Self::new(layer.membership.into(), layer.filter.into(), InteractionTestMode::And)
    }
}

impl From<Layer> for Group {
    fn from(layer: Layer) -> Self {
        layer.membership.into()
    }
}
