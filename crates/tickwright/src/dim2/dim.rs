//! All that the shared source needs to know about two dimensions. The three-dimensional twin has the docs.

pub(super) use rapier2d::{self as rapier, parry};

use parry::math::{AngVector, Rotation, Vector};
use parry::shape::Shape;
use rapier::dynamics::RigidBody;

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
