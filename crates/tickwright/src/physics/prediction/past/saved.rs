//! What changes from tick to tick in a body or a joint, and is cheap to keep.

use super::super::states::{put_state, state_of};
use super::dim::kernel::net::State;
use super::dim::rapier::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct SavedBody {
    pub(super) state: State,
    kind: RigidBodyType,
    force: Vector,
    torque: AngVector,
    /// How long it has been still, and its limits for sleep.
    sleep: [f32; 4],
    may_spin_fast: bool,
}

impl SavedBody {
    pub(super) fn of(body: &RigidBody) -> Self {
        let own = body.activation();
        Self {
            state: state_of(body),
            kind: body.body_type(),
            force: body.user_force(),
            torque: body.user_torque(),
            sleep: [
                own.time_since_can_sleep,
                own.normalized_linear_threshold,
                own.angular_threshold,
                own.time_until_sleep,
            ],
            may_spin_fast: body.is_fast_rotation_allowed(),
        }
    }

    /// Only a dynamic body shows its force or takes one, so only a keyframe has the force of one that has stopped being dynamic.
    pub(super) fn has_a_force(&self) -> bool {
        self.force != Vector::ZERO || self.torque != AngVector::default()
    }

    pub(super) fn put_into(&self, body: &mut RigidBody) {
        body.set_body_type(self.kind, false);
        if body.is_dynamic() {
            body.reset_forces(false);
            body.reset_torques(false);
            body.add_force(self.force, false);
            body.add_torque(self.torque, false);
        }
        put_state(body, &self.state);
        body.set_allow_fast_rotation(self.may_spin_fast);
        let own = body.activation_mut();
        [
            own.time_since_can_sleep,
            own.normalized_linear_threshold,
            own.angular_threshold,
            own.time_until_sleep,
        ] = self.sleep;
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct SavedJoint {
    data: GenericJoint,
    impulses: SpatialVector,
}

impl SavedJoint {
    pub(super) fn of(joint: &ImpulseJoint) -> Self {
        Self { data: GenericJoint { enabled: JointEnabled::Enabled, ..joint.data }, impulses: joint.impulses }
    }

    /// Whether it is enabled is left alone: Rapier changes that with its bodies, and a change by the game is one of structure.
    pub(super) fn put_into(&self, joint: &mut ImpulseJoint) {
        (joint.data, joint.impulses) =
            (GenericJoint { enabled: joint.data.enabled, ..self.data }, self.impulses);
    }
}
