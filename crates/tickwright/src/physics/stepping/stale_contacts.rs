//! Keeps a step from starting with impulses that a crash has made false, and throwing bodies apart with them.

use super::dim::{self, rapier::prelude::*};
use super::events::Relay;
use super::report::Cut;
use super::survey::id;
use super::world::WorldParts;

/// In metres a second: a speed that is more than a nudge, and the kick of an old impulse that matters.
const KICK: f32 = 0.5;

/// The same in a heap, whose lesser impulses bear its weight.
const HEAP_KICK: f32 = 1.0;

/// Forgets the heavily loaded contacts of each body whose velocity is not as it was by `change`. A stack that a crash
/// has hardly moved keeps its own.
pub(super) fn forget_loads(
    world: &mut WorldParts,
    changes: impl Iterator<Item = (RigidBodyHandle, RigidBodyVelocity<f32>)>,
    relay: Option<&mut Relay>,
) {
    forget_loads_over(world, changes, relay, KICK);
}

fn forget_loads_over(
    world: &mut WorldParts,
    changes: impl Iterator<Item = (RigidBodyHandle, RigidBodyVelocity<f32>)>,
    relay: Option<&mut Relay>,
    kick: f32,
) {
    let kick = kick * world.parameters.length_unit;
    let mut stale = Vec::new();
    for (handle, change) in changes {
        let body = &world.bodies[handle];
        if change.linvel.length() + dim::spin_rate(change.angvel) * body.mass_properties().max_extent() > kick
        {
            let is_loaded = |pair: &ContactPair| {
                let points = pair.solver_manifolds().iter().flat_map(|manifold| &manifold.points);
                points.map(|point| point.data.warmstart_impulse).sum::<f32>() > kick * body.mass()
            };
            let is_solid = |&&one: &&ColliderHandle| {
                world.colliders[one].is_enabled() && !world.colliders[one].is_sensor()
            };
            stale.extend(
                body.colliders().iter().filter(is_solid).filter(|&&one| touching(world, one).any(is_loaded)),
            );
        }
    }
    stale.sort_unstable_by_key(|&handle| id(handle));
    stale.dedup();
    forget_contacts(world, &stale, relay);
}

/// The same for the bodies of a tick's cuts that are still moving at its end, since the world's last step may have
/// held an impact.
pub(super) fn forget_last_impacts(world: &mut WorldParts, cuts: &[Cut], relay: Option<&mut Relay>) {
    let moving = |handle| world.bodies.get(handle).filter(|body| body.is_dynamic() && body.is_enabled());
    let bodies = cuts.iter().flat_map(|cut| [cut.a.body, cut.b.body]).flatten();
    let changes: Vec<_> = bodies.filter_map(|handle| Some((handle, *moving(handle)?.vels()))).collect();
    forget_loads(world, changes.into_iter(), relay);
}

/// The same for the bodies of a heap, by what its last step did to them. That step is one substep, and so ends on its impacts.
pub(super) fn forget_heap_impacts(
    world: &mut WorldParts,
    changes: impl Iterator<Item = (RigidBodyHandle, RigidBodyVelocity<f32>)>,
    relay: Option<&mut Relay>,
) {
    forget_loads_over(world, changes, relay, HEAP_KICK);
}

/// Makes the next step find these colliders' contacts anew, with no impulses. Rapier has no call for it, but does it for
/// a collider that has been a sensor. The `relay` keeps the game's handler from hearing of it.
pub(super) fn forget_contacts(
    world: &mut WorldParts,
    colliders: &[ColliderHandle],
    relay: Option<&mut Relay>,
) {
    if let Some(relay) = relay {
        for pair in colliders.iter().flat_map(|&handle| touching(world, handle)) {
            relay.take_over(world, [pair.collider1, pair.collider2]);
        }
    }
    for &handle in colliders {
        let WorldParts { narrow_phase, islands, colliders, bodies, .. } = world;
        colliders[handle].set_sensor(true);
        narrow_phase.handle_user_changes(Some(islands), &[handle], &[], colliders, bodies, &());
        colliders[handle].set_sensor(false);
    }
}

pub(super) fn touching<'a>(
    world: &'a WorldParts,
    collider: ColliderHandle,
) -> impl Iterator<Item = &'a ContactPair> {
    let stands = |pair: &&ContactPair| {
        [pair.collider1, pair.collider2].iter().all(|&one| world.colliders.contains(one))
    };
    world
        .narrow_phase
        .contact_pairs_with(collider)
        .filter(|pair| pair.has_any_active_contact())
        .filter(stands)
}
