//! How far a joint is from what it allows, given the poses of its bodies.

use super::dim::{self, rapier::prelude::*};

/// How far apart its anchors are, along its locked axes and beyond its limits or the length of its rope.
pub(super) fn gap(joint: &GenericJoint, [a, b]: [Pose; 2]) -> f32 {
    let apart = b * joint.local_frame2.translation - a * joint.local_frame1.translation;
    if joint.locked_axes.contains(JointAxesMask::LIN_AXES) {
        return apart.length();
    }
    if joint.coupled_axes.contains(JointAxesMask::LIN_AXES) {
        return joint.limits(JointAxis::LinX).map_or(0.0, |rope| apart.length() - rope.max).max(0.0);
    }
    excess(joint, 0, &((a.rotation * joint.local_frame1.rotation).inverse() * apart).to_array())
}

/// Roughly by what angle it is turned about its locked axes, and beyond its limits.
pub(super) fn twist(joint: &GenericJoint, [a, b]: [Pose; 2]) -> f32 {
    let turn =
        (a.rotation * joint.local_frame1.rotation).inverse() * b.rotation * joint.local_frame2.rotation;
    excess(joint, DIM, &dim::spin_numbers(dim::turn_between(Rotation::IDENTITY, turn)))
}

/// The length of what is not allowed of the coordinates on the axes from the `first` on.
fn excess(joint: &GenericJoint, first: usize, coordinates: &[f32]) -> f32 {
    let along = |(axis, &coordinate): (usize, &f32)| {
        let (bit, limits) = (1 << axis, joint.limits[axis]);
        if joint.locked_axes.bits() & bit != 0 {
            coordinate
        } else if joint.limit_axes.bits() & !joint.coupled_axes.bits() & bit != 0 {
            (coordinate - limits.max).max(limits.min - coordinate).max(0.0)
        } else {
            0.0
        }
    };
    (first..).zip(coordinates).map(along).map(|error| error * error).sum::<f32>().sqrt()
}

/// False for a joint that is soft by design, and so is a spring at any length of substep.
pub(super) fn is_rigid(joint: &GenericJoint, substep: f32) -> bool {
    joint.softness.angular_frequency() * substep > 2.0 * joint.softness.damping_ratio
}
