//! Rapier's bodies, colliders and joints, as the kernel reads and edits them.

use super::dim::kernel::engine::{self, BodyEdit, BodyKind, JointAxes, JointLoad, Rest, Velocity};
use super::dim::{self, rapier::prelude::*};
use super::ids::Handle;
use super::parameters::spring;
use super::parts::{collider_pose, is_live};
use tickwright_kernel::{BodyId, ColliderId, Spring};

#[derive(Clone, Copy)]
pub(super) struct BodyRef<'a>(pub(super) &'a RigidBody);

/// Implements each getter of a trait as an expression on what the wrapper holds.
macro_rules! getters {
    ($own:ident; $($name:ident($($argument:ident: $kind:ty),*) -> $answer:ty = $value:expr;)*) => {$(
        #[inline]
        fn $name(self, $($argument: $kind),*) -> $answer {
            let $own = self.0;
            $value
        }
    )*};
}

impl engine::Body for BodyRef<'_> {
    getters! { body;
        kind() -> BodyKind = match body.body_type() {
            RigidBodyType::Dynamic | RigidBodyType::SoftFrame => BodyKind::Dynamic,
            RigidBodyType::Fixed => BodyKind::Fixed,
            RigidBodyType::KinematicPositionBased => BodyKind::KinematicByPosition,
            RigidBodyType::KinematicVelocityBased => BodyKind::KinematicByVelocity,
        };
        is_enabled() -> bool = body.is_enabled();
        is_sleeping() -> bool = body.is_sleeping();
        rest() -> Rest = Rest {
            time: body.activation().time_since_can_sleep,
            is_enough: body.activation().is_eligible_for_sleep(),
            speed: body.activation().normalized_linear_threshold,
        };
        pose() -> Pose = *body.position();
        target() -> Pose = *body.next_position();
        velocity() -> Velocity = Velocity { linear: body.linvel(), angular: body.angvel() };
        center_of_mass() -> Vector = body.center_of_mass();
        local_center_of_mass() -> Vector = body.local_center_of_mass();
        mass() -> f32 = body.mass();
        inverse_mass() -> Vector = body.mass_properties().effective_inv_mass;
        radius() -> f32 = body.mass_properties().max_extent();
        gravity_scale() -> f32 = body.gravity_scale();
        force() -> Vector = body.user_force();
        torque() -> AngVector = body.user_torque();
        spin_drift(spin: AngVector) -> f32 = dim::spin_drift(body, spin);
        allows_fast_rotation() -> bool = body.is_fast_rotation_allowed();
        damping() -> [f32; 2] = [body.linear_damping(), body.angular_damping()];
        dominance() -> i8 = body.dominance_group();
        soft_ccd() -> f32 = body.soft_ccd_prediction();
        has_ccd() -> bool = body.is_ccd_enabled();
        extra_solver_substeps() -> usize = body.additional_solver_iterations();
        soft_body() -> Option<u32> = body.soft_body().map(|soft| soft.into_raw_parts().0);
        colliders() -> impl Iterator<Item = ColliderId> = body.colliders().iter().map(|collider| collider.id());
    }
}

#[inline]
pub(super) fn edit(body: &mut RigidBody, edit: BodyEdit) {
    match edit {
        BodyEdit::Velocity(Velocity { linear, angular }) => {
            body.set_vels(RigidBodyVelocity { linvel: linear, angvel: angular }, false)
        }
        BodyEdit::LinearVelocity(velocity) => body.set_linvel(velocity, false),
        BodyEdit::Spin(spin) => body.set_angvel(spin, false),
        BodyEdit::Impulse(linear, angular) => {
            body.apply_impulse(linear, false);
            body.apply_torque_impulse(angular, false);
        }
        BodyEdit::Pose(pose) => body.set_position(pose, false),
        BodyEdit::Rotation(rotation) => body.set_rotation(rotation, false),
        BodyEdit::Target(pose) => body.set_next_kinematic_position(pose),
        BodyEdit::Kind(kind) => body.set_body_type(body_type(kind), false),
        BodyEdit::Dominance(group) => body.set_dominance_group(group),
        BodyEdit::Damping([linear, angular]) => {
            body.set_linear_damping(linear);
            body.set_angular_damping(angular);
        }
        BodyEdit::SoftCcd(distance) => body.set_soft_ccd_prediction(distance),
        BodyEdit::Ccd(on) => body.enable_ccd(on),
        BodyEdit::FastRotation(on) => body.set_allow_fast_rotation(on),
        BodyEdit::RestTime(time) => body.activation_mut().time_since_can_sleep = time,
        BodyEdit::Wake => body.wake_up(false),
        BodyEdit::Sleep => body.sleep(),
        BodyEdit::Disable => body.set_enabled(false),
    }
}

fn body_type(kind: BodyKind) -> RigidBodyType {
    match kind {
        BodyKind::Dynamic => RigidBodyType::Dynamic,
        BodyKind::Fixed => RigidBodyType::Fixed,
        BodyKind::KinematicByPosition => RigidBodyType::KinematicPositionBased,
        BodyKind::KinematicByVelocity => RigidBodyType::KinematicVelocityBased,
    }
}

#[derive(Clone, Copy)]
pub(super) struct ColliderRef<'a>(pub(super) &'a Collider, pub(super) &'a RigidBodySet);

impl<'a> ColliderRef<'a> {
    #[inline]
    fn body(self) -> Option<&'a RigidBody> {
        self.1.get(self.0.parent()?)
    }
}

impl<'a> engine::Collider<'a> for ColliderRef<'a> {
    getters! { collider;
        shape() -> &'a dyn Shape = collider.shape();
        parent() -> Option<BodyId> = collider.parent().map(Handle::id);
        offset() -> Option<Pose> = collider.position_wrt_parent().copied();
        is_enabled() -> bool = collider.is_enabled();
        is_sensor() -> bool = collider.is_sensor();
        skin() -> f32 = collider.contact_skin();
        friction() -> f32 = collider.friction();
        restitution() -> f32 = collider.restitution();
        layers() -> u32 = collider.collision_groups().memberships.bits();
        collision_groups_match(other: Self) -> bool = collider.collision_groups().test(other.0.collision_groups());
        solver_groups_match(other: Self) -> bool = collider.solver_groups().test(other.0.solver_groups());
        has_unusual_collision_types() -> bool = !ActiveCollisionTypes::default().contains(collider.active_collision_types());
        has_contact_hook() -> bool = collider.active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        wants_collision_events() -> bool = collider.active_events().contains(ActiveEvents::COLLISION_EVENTS);
        force_threshold() -> Option<f32> = collider
            .active_events()
            .contains(ActiveEvents::CONTACT_FORCE_EVENTS)
            .then(|| collider.contact_force_event_threshold());
    }

    #[inline]
    fn pose(self) -> Pose {
        collider_pose(self.0, self.body())
    }

    #[inline]
    fn is_live(self) -> bool {
        is_live(self.0, self.body())
    }
}

#[derive(Clone, Copy)]
pub(super) struct JointRef<'a>(pub(super) &'a ImpulseJoint);

impl engine::Joint for JointRef<'_> {
    getters! { joint;
        bodies() -> [BodyId; 2] = [joint.body1().id(), joint.body2().id()];
        frames() -> [Pose; 2] = [joint.data.local_frame1, joint.data.local_frame2];
        axes() -> JointAxes = JointAxes {
            locked: joint.data.locked_axes.bits(),
            limited: joint.data.limit_axes.bits(),
            motors: joint.data.motor_axes.bits(),
            coupled: joint.data.coupled_axes.bits(),
        };
        limits(axis: usize) -> [f32; 2] = [joint.data.limits[axis].min, joint.data.limits[axis].max];
        spring() -> Spring = spring(joint.data.softness);
        is_switched_on() -> bool = joint.data.enabled != JointEnabled::Disabled;
        has_acted() -> bool = joint.data.is_enabled();
        load() -> Option<JointLoad> = Some(JointLoad([
            std::array::from_fn(|axis| joint.impulses[axis]),
            joint.data.limits.map(|limit| limit.impulse),
            joint.data.motors.map(|motor| motor.impulse),
        ]));
    }
}

pub(crate) fn write_load(
    joints: &mut ImpulseJointSet,
    joint: ImpulseJointHandle,
    JointLoad([axes, limits, motors]): JointLoad,
) {
    let Some(joint) = joints.get_mut(joint, false) else { return };
    for axis in 0..SPATIAL_DIM {
        joint.impulses[axis] = axes[axis];
        joint.data.limits[axis].impulse = limits[axis];
        joint.data.motors[axis].impulse = motors[axis];
    }
}
