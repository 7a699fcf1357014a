//! What the scene needs to know about three dimensions.

pub(super) use kernel::dim::{JOINT_AXES, parry, spin_rate, turn_between, turn_bound};
pub(super) use tickwright_kernel::dim3 as kernel;

use crate::exchange::Input;
use crate::layout::Row;
use parry::math::{AngVector, Pose, Rotation};

/// How fast tumbling changes the spin of a free body at this rotation, in radians a second squared.
pub(super) fn tumbling(spin: AngVector, rotation: Rotation, row: &Row) -> f32 {
    let (axes, inertia) = (rotation * read_rotation(row.inertia_axes), read_spin(row.inertia));
    if spin.length_squared() <= tickwright_kernel::constants::TUMBLING_SPIN_SQUARED
        || inertia.min_element() <= 0.0
    {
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

/// A pose as Rapier's snapshots hold it.
pub(super) fn read_stored_pose(input: &mut Input) -> Pose {
    let (rotation, [x, y, z, _padding]) = (read_rotation(input.numbers()), input.numbers());
    Pose::from_parts([x, y, z].into(), rotation)
}
