//! What the planner needs to know about three dimensions. It uses Parry alone, since the npm package compiles it too.

use super::dim::parry::math::{AngVector, Rotation, Vector};
use super::dim::parry::shape::{Shape, ShapeType};

pub(crate) fn spin_rate(spin: AngVector) -> f32 {
    spin.length()
}

/// The part of a spin that moves points along `axis`.
pub(crate) fn spin_across(spin: AngVector, axis: Vector) -> f32 {
    spin.cross(axis).length()
}

/// The velocity that a spin gives to a point at `arm` from the pivot.
pub(crate) fn spin_velocity(spin: AngVector, arm: Vector) -> Vector {
    spin.cross(arm)
}

/// The cosine of half the angle between two rotations.
pub(crate) fn half_turn_cosine(a: Rotation, b: Rotation) -> f32 {
    a.dot(b).abs()
}

pub(crate) fn rotation(turn: AngVector) -> Rotation {
    Rotation::from_scaled_axis(turn)
}

/// The turn from one rotation to another, the short way round.
pub(crate) fn turn_between(from: Rotation, to: Rotation) -> AngVector {
    (to * facing(from, to).inverse()).to_scaled_axis()
}

/// `rotation`, or its negative if that is nearer to `other`. The two quaternions are the same rotation, but
/// Rapier turns a kinematic body the long way between opposite signs.
pub(crate) fn facing(rotation: Rotation, other: Rotation) -> Rotation {
    if rotation.dot(other) < 0.0 { -rotation } else { rotation }
}

/// The normal of a piece with no thickness, such as a mesh is made of.
pub(crate) fn flat_normal(shape: &dyn Shape) -> Option<Vector> {
    shape.as_triangle()?.normal()
}

/// Whether a shape is round enough to roll.
pub(crate) fn rolls(shape: &dyn Shape) -> bool {
    matches!(shape.shape_type(), ShapeType::Ball | ShapeType::Cylinder | ShapeType::RoundCylinder)
}
