//! What the planner needs to know about two dimensions. It uses Parry alone, since the npm package compiles it too.

use super::dim::parry::math::{AngVector, Rotation, Vector};
use super::dim::parry::shape::Shape;

pub(crate) fn spin_rate(spin: AngVector) -> f32 {
    spin.abs()
}

pub(crate) fn spin_across(spin: AngVector, _axis: Vector) -> f32 {
    spin.abs()
}

pub(crate) fn spin_velocity(spin: AngVector, arm: Vector) -> Vector {
    arm.perp() * spin
}

pub(crate) fn half_turn_cosine(a: Rotation, b: Rotation) -> f32 {
    ((1.0 + a.dot(b)) / 2.0).max(0.0).sqrt()
}

pub(crate) fn rotation(turn: AngVector) -> Rotation {
    Rotation::new(turn)
}

pub(crate) fn turn_between(from: Rotation, to: Rotation) -> AngVector {
    (to * from.inverse()).angle()
}

pub(crate) fn flat_normal(shape: &dyn Shape) -> Option<Vector> {
    shape.as_segment()?.normal()
}

pub(crate) fn rolls(shape: &dyn Shape) -> bool {
    shape.as_ball().is_some()
}
