//! What the planner and the scene need to know about two dimensions. An angle takes the first of a rotation's
//! or a spin's numbers.

pub(super) use parry2d as parry;

use parry::math::{AngVector, Rotation, Vector};
use parry::shape::Shape;

pub(super) fn spin_rate(spin: AngVector) -> f32 {
    spin.abs()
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

pub(super) fn flat_normal(shape: &dyn Shape) -> Option<Vector> {
    shape.as_segment()?.normal()
}

pub(super) fn rolls(shape: &dyn Shape) -> bool {
    shape.as_ball().is_some()
}

pub(super) fn tumbling(_spin: AngVector, _axes: Rotation, _inertia: AngVector) -> f32 {
    0.0
}

pub(super) fn read_spin(numbers: [f32; 3]) -> AngVector {
    numbers[0]
}

pub(super) fn write_spin(spin: AngVector) -> [f32; 3] {
    [spin, 0.0, 0.0]
}

pub(super) fn read_rotation(numbers: [f32; 4]) -> Rotation {
    Rotation::new(numbers[0])
}

pub(super) fn write_rotation(rotation: Rotation) -> [f32; 4] {
    [rotation.angle(), 0.0, 0.0, 0.0]
}
