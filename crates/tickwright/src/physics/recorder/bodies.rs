//! A body as a list of fields, and back.

use super::dim::{self, rapier::prelude::*};
use super::hash::Motion;
use super::numbers::{self, patch, place, pose, spin, spin_triple, triple, vector};
use crate::recording::entry::{AddedMass, BodyField, BodyKind, StoredMotion};
use crate::recording::values::Real;

pub(super) type Description = [BodyField; 19];

const KINDS: [(RigidBodyType, BodyKind); 4] = [
    (RigidBodyType::Dynamic, BodyKind::Dynamic),
    (RigidBodyType::Fixed, BodyKind::Fixed),
    (RigidBodyType::KinematicPositionBased, BodyKind::DrivenByPosition),
    (RigidBodyType::KinematicVelocityBased, BodyKind::DrivenByVelocity),
];

/// In an order in which no setter undoes an earlier field.
pub(super) fn describe(body: &RigidBody) -> Description {
    let kind = KINDS.iter().find(|kind| kind.0 == body.body_type()).map_or(BodyKind::Fixed, |kind| kind.1);
    let added_mass = match body.mass_properties().additional_local_mprops.as_deref() {
        None => AddedMass::None,
        Some(RigidBodyAdditionalMassProps::Mass(amount)) => AddedMass::Amount(Real(*amount)),
        Some(RigidBodyAdditionalMassProps::MassProps(whole)) => AddedMass::Whole(numbers::mass(whole)),
    };
    let sleep = body.activation();
    let has_target = body.is_kinematic() && body.next_position() != body.position();
    [
        BodyField::Kind(kind),
        BodyField::Enabled(body.is_enabled()),
        BodyField::Locked(body.locked_axes().bits()),
        BodyField::AddedMass(added_mass),
        BodyField::Drag([body.linear_damping(), body.angular_damping()].map(Real)),
        BodyField::GravityScale(Real(body.gravity_scale())),
        BodyField::Dominance(body.dominance_group()),
        BodyField::Ccd {
            enabled: body.is_ccd_enabled(),
            soft_prediction: Real(body.soft_ccd_prediction()),
            fast_rotation: body.is_fast_rotation_allowed(),
        },
        BodyField::AddedIterations(
            [body.additional_solver_iterations(), body.additional_pgs_iterations()].map(|count| count as u32),
        ),
        BodyField::Gyroscopic(dim::is_gyroscopic(body)),
        BodyField::UserData(body.user_data),
        BodyField::Pose(place(body.position())),
        BodyField::Target(has_target.then(|| place(body.next_position()))),
        BodyField::Sleep { asleep: sleep.sleeping, still_for: Real(sleep.time_since_can_sleep) },
        BodyField::SleepLimits(
            [sleep.normalized_linear_threshold, sleep.angular_threshold, sleep.time_until_sleep].map(Real),
        ),
        BodyField::Velocity(triple(body.linvel())),
        BodyField::Spin(spin_triple(body.angvel())),
        BodyField::Force(triple(body.user_force())),
        BodyField::Torque(spin_triple(body.user_torque())),
    ]
}

/// The fields that a tick changes as it moves a body.
pub(super) fn of_motion(motion: &Motion, still_for: f32) -> [BodyField; 5] {
    of_stored_motion(&stored_motion(motion), still_for)
}

pub(crate) fn of_stored_motion(motion: &StoredMotion, still_for: f32) -> [BodyField; 5] {
    [
        BodyField::Enabled(motion.enabled),
        BodyField::Pose(motion.place),
        BodyField::Sleep { asleep: motion.asleep, still_for: Real(still_for) },
        BodyField::Velocity(motion.velocity),
        BodyField::Spin(motion.spin),
    ]
}

pub(super) fn stored_motion(motion: &Motion) -> StoredMotion {
    StoredMotion {
        body: motion.body.into_raw_parts(),
        asleep: motion.asleep,
        enabled: motion.enabled,
        place: place(&motion.pose),
        velocity: triple(motion.velocity),
        spin: spin_triple(motion.spin),
    }
}

/// What a new body's fields are recorded against. It is spelled out, since Rapier's defaults may change.
pub(super) fn blank() -> RigidBody {
    let mut body = RigidBodyBuilder::dynamic().build();
    set(&mut body, BodyField::SleepLimits([0.05, 0.5, 0.5].map(Real)));
    set(&mut body, BodyField::Gyroscopic(true));
    body
}

pub(crate) fn build(changes: &[BodyField]) -> RigidBody {
    let mut wanted = describe(&blank());
    patch(&mut wanted, changes);
    // Only a builder can give a velocity to every kind of body.
    let builder = wanted.iter().fold(RigidBodyBuilder::dynamic(), |mut builder, field| match *field {
        BodyField::Kind(kind) => {
            builder.body_type = body_type(kind);
            builder
        }
        BodyField::Velocity(velocity) => builder.linvel(vector(velocity)),
        BodyField::Spin(turning) => builder.angvel(spin(turning)),
        _ => builder,
    });
    let mut body = builder.build();
    change(&mut body, &wanted);
    body
}

/// Makes the changes, and undoes what their setters do besides.
pub(crate) fn change(body: &mut RigidBody, changes: &[BodyField]) {
    let mut now = describe(body);
    let mut wanted = now;
    patch(&mut wanted, changes);
    for (place, field) in wanted.into_iter().enumerate() {
        if now[place] != field {
            set(body, field);
            now = describe(body);
        }
    }
}

fn body_type(kind: BodyKind) -> RigidBodyType {
    KINDS.iter().find(|pair| pair.1 == kind).map_or(RigidBodyType::Fixed, |pair| pair.0)
}

fn set(body: &mut RigidBody, field: BodyField) {
    match field {
        BodyField::Kind(kind) => body.set_body_type(body_type(kind), false),
        BodyField::Enabled(enabled) => body.set_enabled(enabled),
        BodyField::Locked(axes) => body.set_locked_axes(LockedAxes::from_bits_truncate(axes), false),
        BodyField::AddedMass(AddedMass::None) => body.set_additional_mass(0.0, false),
        BodyField::AddedMass(AddedMass::Amount(amount)) => body.set_additional_mass(amount.0, false),
        BodyField::AddedMass(AddedMass::Whole(whole)) => {
            body.set_additional_mass_properties(numbers::mass_properties(whole), false);
        }
        BodyField::Drag([linear, angular]) => {
            body.set_linear_damping(linear.0);
            body.set_angular_damping(angular.0);
        }
        BodyField::GravityScale(scale) => body.set_gravity_scale(scale.0, false),
        BodyField::Dominance(group) => body.set_dominance_group(group),
        BodyField::Ccd { enabled, soft_prediction, fast_rotation } => {
            body.enable_ccd(enabled);
            body.set_soft_ccd_prediction(soft_prediction.0);
            body.set_allow_fast_rotation(fast_rotation);
        }
        BodyField::AddedIterations([solver, passes]) => {
            body.set_additional_solver_iterations(solver as usize);
            body.set_additional_pgs_iterations(passes as usize);
        }
        BodyField::Gyroscopic(on) => dim::set_gyroscopic(body, on),
        BodyField::UserData(data) => body.user_data = data,
        BodyField::Pose(place) => body.set_position(pose(place), false),
        BodyField::Target(target) => body.set_next_kinematic_position(target.map_or(*body.position(), pose)),
        BodyField::Sleep { asleep, still_for } => {
            if asleep {
                body.sleep()
            } else {
                body.wake_up(still_for.0 == 0.0)
            }
            if body.activation().time_since_can_sleep != still_for.0 {
                body.activation_mut().time_since_can_sleep = still_for.0;
            }
        }
        BodyField::SleepLimits(limits) => {
            let sleep = body.activation_mut();
            [sleep.normalized_linear_threshold, sleep.angular_threshold, sleep.time_until_sleep] =
                limits.map(|limit| limit.0);
        }
        BodyField::Velocity(velocity) => body.set_linvel(vector(velocity), false),
        BodyField::Spin(turning) => body.set_angvel(spin(turning), false),
        BodyField::Force(force) => {
            body.reset_forces(false);
            body.add_force(vector(force), false);
        }
        BodyField::Torque(torque) => {
            body.reset_torques(false);
            body.add_torque(spin(torque), false);
        }
    }
}
