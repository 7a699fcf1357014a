//! All that the shared source needs to know about two dimensions. The three-dimensional twin has the docs.

pub(super) use rapier2d::{self as rapier, parry};

use parry::math::{AngVector, Rotation, Vector};
use parry::shape::Shape;
use rapier::dynamics::{IntegrationParameters, MassProperties, RigidBody};

pub(super) fn spin_rate(spin: AngVector) -> f32 {
    spin.abs()
}

pub(super) fn spin_squared(spin: AngVector) -> f32 {
    spin * spin
}

pub(super) fn spin_across(spin: AngVector, _axis: Vector) -> f32 {
    spin.abs()
}

pub(super) fn spin_velocity(spin: AngVector, arm: Vector) -> Vector {
    arm.perp() * spin
}

pub(super) fn half_turn_cosine(a: Rotation, b: Rotation) -> f32 {
    ((1.0 + a.dot(b)) / 2.0).max(0.0).sqrt()
}

pub(super) fn rotation(turn: AngVector) -> Rotation {
    Rotation::new(turn)
}

pub(super) fn turn_between(from: Rotation, to: Rotation) -> AngVector {
    (to * from.inverse()).angle()
}

pub(super) fn facing(rotation: Rotation, _other: Rotation) -> Rotation {
    rotation
}

pub(super) fn spin_drift(body: &RigidBody, _spin: AngVector) -> f32 {
    (body.mass_properties().effective_world_inv_inertia * body.user_torque()).abs()
}

pub(super) fn flat_normal(shape: &dyn Shape) -> Option<Vector> {
    shape.as_segment()?.normal()
}

pub(super) fn rolls(shape: &dyn Shape) -> bool {
    shape.as_ball().is_some()
}

pub(super) fn split_velocity(row: &[f32]) -> (Vector, AngVector) {
    (Vector::from_slice(row), row[2])
}

pub(super) fn rotation_numbers(rotation: Rotation) -> [f32; 2] {
    [rotation.re, rotation.im]
}

pub(super) fn spin_numbers(spin: AngVector) -> [f32; 1] {
    [spin]
}

pub(super) fn rotation_from(numbers: &[f32]) -> Rotation {
    Rotation { re: numbers[0], im: numbers[1] }
}

pub(super) fn spin_from(numbers: &[f32]) -> AngVector {
    numbers[0]
}

pub(super) fn inertia_axes(_mass: &MassProperties) -> Rotation {
    Rotation::IDENTITY
}

pub(super) fn with_inertia_axes(_axes: Rotation) -> MassProperties {
    MassProperties::default()
}

pub(super) fn is_gyroscopic(_body: &RigidBody) -> bool {
    false
}

pub(super) fn set_gyroscopic(_body: &mut RigidBody, _on: bool) {}

pub(super) fn has_coulomb_friction(_parameters: &IntegrationParameters) -> bool {
    false
}

pub(super) fn set_coulomb_friction(_parameters: &mut IntegrationParameters, _on: bool) {}
