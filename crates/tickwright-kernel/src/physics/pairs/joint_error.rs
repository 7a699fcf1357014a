//! How far a joint is from what it allows, given the poses of its bodies.

use super::dim::{self, parry::math::*};
use super::engine::Joint;

/// The bits of a joint's linear axes.
const LINEAR: u8 = (1 << DIM) - 1;

/// How far apart its anchors are, along its locked axes and beyond its limits or the length of its rope.
pub(crate) fn gap(joint: impl Joint, [a, b]: [Pose; 2]) -> f32 {
    let ([frame_a, frame_b], axes) = (joint.frames(), joint.axes());
    let apart = b * frame_b.translation - a * frame_a.translation;
    if axes.locked & LINEAR == LINEAR {
        apart.length()
    } else if axes.coupled & LINEAR == LINEAR {
        if axes.limited & 1 == 0 { 0.0 } else { (apart.length() - joint.limits(0)[1]).max(0.0) }
    } else {
        excess(joint, 0, &((a.rotation * frame_a.rotation).inverse() * apart).to_array())
    }
}

/// Roughly by what angle it is turned about its locked axes, and beyond its limits.
pub(crate) fn twist(joint: impl Joint, [a, b]: [Pose; 2]) -> f32 {
    let [frame_a, frame_b] = joint.frames();
    let turn = (a.rotation * frame_a.rotation).inverse() * b.rotation * frame_b.rotation;
    excess(joint, DIM, &dim::spin_numbers(dim::turn_between(Rotation::IDENTITY, turn)))
}

/// The length of what is not allowed of the coordinates on the axes from the `first` on.
fn excess(joint: impl Joint, first: usize, coordinates: &[f32]) -> f32 {
    let axes = joint.axes();
    let along = |(axis, &coordinate): (usize, &f32)| {
        let (bit, [least, most]) = (1 << axis, joint.limits(axis));
        if axes.locked & bit != 0 {
            coordinate
        } else if axes.limited & !axes.coupled & bit != 0 {
            (coordinate - most).max(least - coordinate).max(0.0)
        } else {
            0.0
        }
    };
    (first..).zip(coordinates).map(along).map(|error| error * error).sum::<f32>().sqrt()
}

/// Whether it undoes most of a stretch in a solver substep of this length. One that does not is soft by design.
pub(crate) fn is_rigid(joint: impl Joint, substep: f32) -> bool {
    joint.spring().angular_frequency() * substep > 2.0 * joint.spring().damping_ratio
}
