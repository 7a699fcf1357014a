//! All that the shared source needs to know about two dimensions.

pub use parry2d as parry;

use parry::math::{AngVector, Rotation, Vector};
use parry::shape::{Segment, Shape};

/// A joint's axes: the linear ones, and then the angular one.
pub const JOINT_AXES: usize = 3;

/// In radians a second.
#[inline]
pub fn spin_rate(spin: AngVector) -> f32 {
    spin.abs()
}

#[inline]
pub(crate) fn spin_squared(spin: AngVector) -> f32 {
    spin * spin
}

#[inline]
pub(crate) fn spin_across(spin: AngVector, _axis: Vector) -> f32 {
    spin.abs()
}

#[inline]
pub(crate) fn spin_velocity(spin: AngVector, arm: Vector) -> Vector {
    arm.perp() * spin
}

/// A spin's components.
#[inline]
pub fn spin_numbers(spin: AngVector) -> [f32; 1] {
    [spin]
}

#[inline]
pub(crate) fn half_turn_cosine(a: Rotation, b: Rotation) -> f32 {
    ((1.0 + a.dot(b)) / 2.0).max(0.0).sqrt()
}

/// The rotation by an angle.
#[inline]
pub fn rotation(turn: AngVector) -> Rotation {
    Rotation::new(turn)
}

/// The turn from one rotation to another, the short way round.
#[inline]
pub fn turn_between(from: Rotation, to: Rotation) -> AngVector {
    (to * from.inverse()).angle()
}

/// A bound on how far a point at a unit arm moves between two rotations. For a small turn it is the angle.
#[inline]
pub fn turn_bound(from: Rotation, to: Rotation) -> f32 {
    Vector::new(to.re - from.re, to.im - from.im).length()
}

#[inline]
pub(crate) fn facing(rotation: Rotation, _other: Rotation) -> Rotation {
    rotation
}

#[inline]
pub(crate) fn flat_normal(shape: &dyn Shape) -> Option<Vector> {
    shape.as_segment()?.normal()
}

pub(crate) type Flat = Segment;

#[inline]
pub(crate) fn as_flat(shape: &dyn Shape) -> Option<&Flat> {
    shape.as_segment()
}

#[inline]
pub(crate) fn inset(&Flat { a, b }: &Flat, point: Vector) -> f32 {
    let along = (b - a).normalize_or_zero();
    along.dot(point - a).min(along.dot(b - point))
}

pub(crate) fn face_normal(vertices: &[Vector]) -> Option<Vector> {
    let &[a, b] = vertices else { return None };
    (b - a).perp().try_normalize()
}

pub(crate) fn rolls(shape: &dyn Shape) -> bool {
    shape.as_ball().is_some()
}

pub(crate) fn has_smooth_edges(_shape: &dyn Shape) -> bool {
    false
}

/// A rotation's components.
#[inline]
pub fn rotation_numbers(rotation: Rotation) -> [f32; 2] {
    [rotation.re, rotation.im]
}

/// The rotation with the first of these components.
pub fn rotation_from(numbers: &[f32]) -> Rotation {
    Rotation { re: numbers[0], im: numbers[1] }
}

/// The spin with the first of these components.
pub fn spin_from(numbers: &[f32]) -> AngVector {
    numbers[0]
}
