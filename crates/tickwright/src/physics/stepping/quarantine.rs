//! Keeps numbers that are not finite from spreading.
//!
//! Rapier disables a body whose pose or velocity is not finite. It does not look at forces or materials, and the solver
//! hands those on to all that the body touches.

use super::dim::{self, rapier::prelude::*};
use super::survey::{changed_bodies, changed_colliders};
use super::world::WorldParts;

/// Disables what the game has just given such a number, and lists its body.
pub(super) fn screen(world: &mut WorldParts, found: &mut Vec<RigidBodyHandle>) {
    changed_bodies(world.bodies, |handle, body| {
        if body.is_dynamic() && body.is_enabled() && !is_sound(body) {
            found.push(handle);
        }
    });
    for &handle in &*found {
        let body = &mut world.bodies[handle];
        body.reset_forces(false);
        body.reset_torques(false);
        body.set_vels(RigidBodyVelocity::zero(), false);
        body.set_enabled(false);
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
}

fn is_sound(body: &RigidBody) -> bool {
    let scalars = [body.gravity_scale(), body.mass(), dim::spin_rate(body.user_torque())];
    body.user_force().is_finite()
        && scalars.iter().all(|number| number.is_finite())
        && !(body.linear_damping() + body.angular_damping()).is_nan()
}
