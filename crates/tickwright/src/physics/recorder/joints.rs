//! A joint as a list of fields, and back.

use super::dim::rapier::prelude::*;
use super::numbers::{place, pose};
use crate::recording::entry::JointField;
use crate::recording::values::Real;

pub(super) fn describe(joint: &GenericJoint) -> Vec<JointField> {
    let masks = [joint.locked_axes, joint.limit_axes, joint.motor_axes, joint.coupled_axes];
    let whole = [
        JointField::Frames([&joint.local_frame1, &joint.local_frame2].map(place)),
        JointField::Axes(masks.map(|mask| mask.bits())),
        JointField::Softness([joint.softness.natural_frequency, joint.softness.damping_ratio].map(Real)),
        JointField::Collide(joint.contacts_enabled),
        JointField::Enabled(joint.enabled != JointEnabled::Disabled),
        JointField::UserData(joint.user_data),
    ];
    let limits = (0..).zip(&joint.limits);
    let limits =
        limits.map(|(axis, limit)| JointField::Limit(axis, [limit.min, limit.max, limit.impulse].map(Real)));
    let motors = (0..).zip(&joint.motors).map(|(axis, motor)| {
        let JointMotor { target_vel, target_pos, stiffness, damping, max_force, impulse, model } = *motor;
        let numbers = [target_vel, target_pos, stiffness, damping, max_force, impulse];
        JointField::Motor(axis, numbers.map(Real), model == MotorModel::ForceBased)
    });
    whole.into_iter().chain(limits).chain(motors).collect()
}

pub(crate) fn set(joint: &mut GenericJoint, field: JointField) {
    match field {
        JointField::Frames(frames) => [joint.local_frame1, joint.local_frame2] = frames.map(pose),
        JointField::Axes(masks) => {
            [joint.locked_axes, joint.limit_axes, joint.motor_axes, joint.coupled_axes] =
                masks.map(JointAxesMask::from_bits_truncate);
        }
        JointField::Softness([frequency, damping]) => {
            (joint.softness.natural_frequency, joint.softness.damping_ratio) = (frequency.0, damping.0);
        }
        JointField::Collide(collide) => joint.contacts_enabled = collide,
        JointField::Enabled(enabled) => joint.set_enabled(enabled),
        JointField::UserData(data) => joint.user_data = data,
        JointField::Limit(axis, numbers) => {
            if let Some(limit) = joint.limits.get_mut(usize::from(axis)) {
                [limit.min, limit.max, limit.impulse] = numbers.map(|number| number.0);
            }
        }
        JointField::Motor(axis, numbers, by_force) => {
            if let Some(motor) = joint.motors.get_mut(usize::from(axis)) {
                let [target_vel, target_pos, stiffness, damping, max_force, impulse] =
                    numbers.map(|number| number.0);
                let model = if by_force { MotorModel::ForceBased } else { MotorModel::AccelerationBased };
                *motor = JointMotor { target_vel, target_pos, stiffness, damping, max_force, impulse, model };
            }
        }
    }
}
