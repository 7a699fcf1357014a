//! What the planner and the scene need to know about two dimensions. An angle takes the first of a rotation's
//! or a spin's numbers.

pub(super) use super::geometry::*;
pub(super) use parry2d as parry;

use parry::math::{AngVector, Rotation};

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
