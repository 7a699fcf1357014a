//! Brings a world up to date with the game's edits, where Rapier would be late or would never do it.

use super::dim::rapier::prelude::*;
use super::events::Relay;
use super::stale_contacts::{forget_contacts, touching};
use super::survey::{changed_colliders, id, is_reshaped, reweighed_bodies};
use super::world::{WorldParts, is_live};
use crate::peek;

/// A joint's edit wakes its bodies only as Rapier's step begins, and the plan must know of them. This is that very call.
pub(super) fn wake_jointed(world: &mut WorldParts) {
    let WorldParts { impulse_joints, islands, bodies, .. } = world;
    peek::handles(&**impulse_joints, "to_wake_up", &mut |index, generation| {
        islands.wake_up(bodies, RigidBodyHandle::from_raw_parts(index, generation), true);
    });
}

/// The plan turns each body about its centre of mass, which Rapier would only work out in the step.
pub(super) fn update_masses(world: &mut WorldParts) {
    let mut bodies = Vec::new();
    reweighed_bodies(world.view(), |handle| {
        let Some(body) = world.bodies.get(handle) else { return };
        // The colliders of a body that has just been enabled weigh nothing yet.
        let lags = |&one: &ColliderHandle| {
            world.colliders[one].is_enabled() != is_live(&world.colliders[one], Some(body))
        };
        if !body.is_fixed() && body.soft_body().is_none() && !body.colliders().iter().any(lags) {
            bodies.push(handle);
        }
    });
    bodies.sort_unstable_by_key(|body| body.into_raw_parts());
    bodies.dedup();
    for handle in bodies {
        world.bodies[handle].recompute_mass_properties_from_colliders(world.colliders);
    }
}

/// Parry keeps a pair's contacts while its poses stay the same, even if a shape does not, so a box would go on
/// resting on a floor that has shrunk away.
pub(super) fn forget_reshaped_contacts(world: &mut WorldParts, relay: Option<&mut Relay>) {
    let view = world.view();
    let mut reshaped = Vec::new();
    changed_colliders(view, |handle| {
        if view
            .colliders
            .get(handle)
            .is_some_and(|one| is_reshaped(one) && one.is_enabled() && !one.is_sensor())
            && !view.is_soft(handle)
            && touching(world, handle).next().is_some()
        {
            reshaped.push(handle);
        }
    });
    reshaped.sort_unstable_by_key(|&handle| id(handle));
    reshaped.dedup();
    forget_contacts(world, &reshaped, relay);
}
