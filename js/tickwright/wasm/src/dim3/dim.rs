//! What the planner and the scene need to know about three dimensions.

pub(super) use super::geometry::*;
pub(super) use parry3d as parry;

use parry::math::{AngVector, Rotation};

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
