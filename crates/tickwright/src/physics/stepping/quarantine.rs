//! Keeps numbers that are not finite from spreading.
//!
//! Rapier disables a body whose pose or velocity is not finite. It does not look at forces or materials, and the solver
//! hands those on to all that the body touches.

use super::dim::{self, rapier::prelude::*};
use super::survey::{changed_bodies, changed_colliders};
use super::world::WorldParts;

/// The joints of the bodies that are being disabled, held off for one tick. Rapier would turn one on again if its other
/// body is new, and then panic.
#[must_use]
pub(super) struct HeldJoints(Vec<ImpulseJointHandle>);

impl HeldJoints {
    /// Lets them come back with their bodies.
    pub(super) fn release(self, world: &mut WorldParts) {
        for handle in self.0 {
            if let Some(joint) = world.impulse_joints.get_mut(handle, false) {
                joint.data.enabled = JointEnabled::DisabledByAttachedBody;
            }
        }
    }
}

/// Disables what the game has just given such a number, and lists its body.
pub(super) fn screen(world: &mut WorldParts, found: &mut Vec<RigidBodyHandle>) -> HeldJoints {
    changed_bodies(world.bodies, |handle, body| {
        if body.is_enabled() && !(is_placed(body) && is_sound(body)) {
            found.push(handle);
        }
    });
    let mut held = Vec::new();
    for &handle in &*found {
        held.extend(world.impulse_joints.attached_enabled_joints(handle).map(|(_, _, joint, _)| joint));
        let body = &mut world.bodies[handle];
        body.reset_forces(false);
        body.reset_torques(false);
        body.set_vels(RigidBodyVelocity::zero(), false);
        // Rapier mends a pose as it disables the body, if that is left to it.
        body.set_enabled(!is_placed(body));
    }
    for &handle in &held {
        world
            .impulse_joints
            .get_mut(handle, false)
            .into_iter()
            .for_each(|joint| joint.data.set_enabled(false));
    }
    let mut spoilt = Vec::new();
    changed_colliders(world.view(), |handle| {
        let surface = |own: &Collider| own.friction() + own.restitution() + own.contact_skin();
        if world.colliders.get(handle).is_some_and(|own| own.is_enabled() && surface(own).is_nan()) {
            spoilt.push(handle);
        }
    });
    for handle in spoilt {
        world.colliders[handle].set_enabled(false);
        found.extend(world.colliders[handle].parent());
    }
    HeldJoints(held)
}

fn is_placed(body: &RigidBody) -> bool {
    body.position().is_finite() && body.next_position().is_finite()
}

fn is_sound(body: &RigidBody) -> bool {
    let scalars = [body.gravity_scale(), body.mass(), dim::spin_rate(body.user_torque())];
    let is_pushed_soundly = body.user_force().is_finite()
        && scalars.iter().all(|number| number.is_finite())
        && !(body.linear_damping() + body.angular_damping()).is_nan();
    body.vels().is_finite() && (is_pushed_soundly || !body.is_dynamic())
}
