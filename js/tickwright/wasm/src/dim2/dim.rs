//! What the scene needs to know about two dimensions.

pub(super) use kernel::dim::{JOINT_AXES, parry, spin_rate, turn_between, turn_bound};
pub(super) use tickwright_kernel::dim2 as kernel;

use crate::exchange::Input;
use crate::layout::Row;
use parry::math::{AngVector, Pose, Rotation};

pub(super) fn tumbling(_spin: AngVector, _rotation: Rotation, _row: &Row) -> f32 {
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

pub(super) fn read_stored_pose(input: &mut Input) -> Pose {
    let [re, im, x, y] = input.numbers();
    Pose::from_parts([x, y].into(), Rotation { re, im })
}
