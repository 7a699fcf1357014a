//! What the planner and the scene need to know about three dimensions. The library's own `dim3/dim.rs` has the
//! docs, and can't be used here since it needs Rapier.

pub(super) use parry3d as parry;

use parry::math::{AngVector, Rotation, Vector};
use parry::shape::{Shape, ShapeType};

pub(super) fn spin_rate(spin: AngVector) -> f32 {
    spin.length()
}

pub(super) fn spin_across(spin: AngVector, axis: Vector) -> f32 {
    spin.cross(axis).length()
}

pub(super) fn spin_velocity(spin: AngVector, arm: Vector) -> Vector {
    spin.cross(arm)
}

pub(super) fn half_turn_cosine(a: Rotation, b: Rotation) -> f32 {
    a.dot(b).abs()
}

pub(super) fn rotation(turn: AngVector) -> Rotation {
    Rotation::from_scaled_axis(turn)
}

pub(super) fn turn_between(from: Rotation, to: Rotation) -> AngVector {
    let from = if from.dot(to) < 0.0 { -from } else { from };
    (to * from.inverse()).to_scaled_axis()
}

pub(super) fn flat_normal(shape: &dyn Shape) -> Option<Vector> {
    shape.as_triangle()?.normal()
}

pub(super) fn rolls(shape: &dyn Shape) -> bool {
    matches!(shape.shape_type(), ShapeType::Ball | ShapeType::Cylinder | ShapeType::RoundCylinder)
}

/// How fast tumbling changes a free body's spin, in rad/s². `axes` are those of its principal `inertia`.
pub(super) fn tumbling(spin: AngVector, axes: Rotation, inertia: AngVector) -> f32 {
    if spin.length_squared() <= 0.25 || inertia.min_element() <= 0.0 {
        return 0.0;
    }
    let spin = axes.inverse() * spin;
    (spin.cross(inertia * spin) / inertia).length()
}

pub(super) fn read_spin(numbers: [f32; 3]) -> AngVector {
    numbers.into()
}

pub(super) fn write_spin(spin: AngVector) -> [f32; 3] {
    spin.to_array()
}

pub(super) fn read_rotation(numbers: [f32; 4]) -> Rotation {
    Rotation::from_array(numbers)
}

pub(super) fn write_rotation(rotation: Rotation) -> [f32; 4] {
    rotation.to_array()
}
