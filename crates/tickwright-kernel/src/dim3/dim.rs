//! All that the shared source needs to know about three dimensions.

pub use parry3d as parry;

use parry::math::{AngVector, Rotation, Vector};
use parry::shape::{Shape, ShapeType, TriMeshFlags, Triangle};

/// A joint's axes: the linear ones, and then the angular ones.
pub const JOINT_AXES: usize = 6;

#[inline]
pub(crate) fn spin_squared(spin: AngVector) -> f32 {
    spin.length_squared()
}

/// A spin's components.
#[inline]
pub fn spin_numbers(spin: AngVector) -> [f32; 3] {
    spin.to_array()
}

/// A bound on how far a point at a unit arm moves between two rotations. For a small turn it is the angle.
#[inline]
pub fn turn_bound(from: Rotation, to: Rotation) -> f32 {
    2.0 * (to - facing(from, to)).length()
}

/// In radians a second.
#[inline]
pub fn spin_rate(spin: AngVector) -> f32 {
    spin.length()
}

/// The part of a spin that moves points along `axis`.
#[inline]
pub(crate) fn spin_across(spin: AngVector, axis: Vector) -> f32 {
    spin.cross(axis).length()
}

/// The velocity that a spin gives to a point at `arm` from the pivot.
#[inline]
pub(crate) fn spin_velocity(spin: AngVector, arm: Vector) -> Vector {
    spin.cross(arm)
}

/// The cosine of half the angle between two rotations.
#[inline]
pub(crate) fn half_turn_cosine(a: Rotation, b: Rotation) -> f32 {
    a.dot(b).abs()
}

/// The rotation about a vector, by its length.
#[inline]
pub fn rotation(turn: AngVector) -> Rotation {
    Rotation::from_scaled_axis(turn)
}

/// The turn from one rotation to another, the short way round.
#[inline]
pub fn turn_between(from: Rotation, to: Rotation) -> AngVector {
    (to * facing(from, to).inverse()).to_scaled_axis()
}

/// `rotation`, or its negative if that is nearer to `other`. The two quaternions are the same rotation, but
/// Rapier turns a kinematic body the long way between opposite signs.
#[inline]
pub(crate) fn facing(rotation: Rotation, other: Rotation) -> Rotation {
    if rotation.dot(other) < 0.0 { -rotation } else { rotation }
}

/// The normal of a piece with no thickness, such as a mesh is made of.
#[inline]
pub(crate) fn flat_normal(shape: &dyn Shape) -> Option<Vector> {
    shape.as_triangle()?.normal()
}

/// A piece with no thickness.
pub(crate) type Flat = Triangle;

#[inline]
pub(crate) fn as_flat(shape: &dyn Shape) -> Option<&Flat> {
    shape.as_triangle()
}

/// How far in from a flat piece's edges a point is, seen along its normal.
#[inline]
pub(crate) fn inset(flat @ &Flat { a, b, c }: &Flat, point: Vector) -> f32 {
    let normal = flat.scaled_normal();
    let from_edge = |from: Vector, to: Vector| normal.cross(to - from).normalize_or_zero().dot(point - from);
    from_edge(a, b).min(from_edge(b, c)).min(from_edge(c, a))
}

/// The normal of a face, to either side. `None` for an edge or a corner.
pub(crate) fn face_normal(vertices: &[Vector]) -> Option<Vector> {
    let &[a, b, c, ..] = vertices else { return None };
    // Three corners of a hull's face may be in a line.
    (c - a).cross(*vertices.get(3).unwrap_or(&a) - b).try_normalize()
}

/// Whether a shape is round enough to roll.
#[inline]
pub(crate) fn rolls(shape: &dyn Shape) -> bool {
    matches!(shape.shape_type(), ShapeType::Ball | ShapeType::Cylinder | ShapeType::RoundCylinder)
}

/// Whether a shape is a mesh whose inner edges Parry corrects by itself.
#[inline]
pub(crate) fn has_smooth_edges(shape: &dyn Shape) -> bool {
    shape.as_trimesh().is_some_and(|mesh| mesh.flags().contains(TriMeshFlags::FIX_INTERNAL_EDGES))
}

/// A rotation's components.
#[inline]
pub fn rotation_numbers(rotation: Rotation) -> [f32; 4] {
    rotation.to_array()
}

/// The rotation with the first of these components.
pub fn rotation_from(numbers: &[f32]) -> Rotation {
    Rotation::from_slice(numbers)
}

/// The spin with the first of these components.
pub fn spin_from(numbers: &[f32]) -> AngVector {
    Vector::from_slice(numbers)
}
