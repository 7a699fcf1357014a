//! Drops contacts that Rapier would go on using though they have become false.

use super::engine::{Body, Collider, MainWorld, Velocity, World};
use super::events::Relay;
use crate::constants::STALE_KICK;
use crate::sort;
use crate::{BodyId, ColliderId, Cut};

/// Drops the heavily loaded contacts of each body whose velocity has changed by more than `kick`, in metres a second. Their
/// warm start would throw bodies apart. A stack that a crash has hardly moved keeps its own.
pub(crate) fn forget_loads(
    world: &mut impl MainWorld,
    relay: &mut Relay,
    changes: &[(BodyId, Velocity)],
    kick: f32,
) {
    let kick = kick * world.parameters().length_unit;
    let mut stale = Vec::new();
    for &(id, change) in changes {
        let body = world.body(id);
        if body.point_speed(change) > kick {
            stale.extend(
                body.colliders().filter(|&one| {
                    is_solid(world, one) && world.warm_start_impulse(one) > kick * body.mass()
                }),
            );
        }
    }
    forget_contacts(world, relay, stale);
}

/// The same for the bodies of a tick's cuts that are still moving at its end, since the last step may have held an impact.
pub(crate) fn forget_last_impacts(world: &mut impl MainWorld, relay: &mut Relay, cuts: &[Cut]) {
    let bodies = cuts.iter().flat_map(|cut| cut.pair).filter_map(|party| party.body);
    let moving = bodies.filter(|&body| world.body(body).is_dynamic() && world.body(body).is_enabled());
    let changes: Vec<_> = moving.map(|body| (body, world.body(body).velocity())).collect();
    forget_loads(world, relay, &changes, STALE_KICK);
}

/// Parry keeps a pair's contacts while its poses stay the same, even if a shape does not. A box would go on resting on a
/// floor that has shrunk away.
pub(crate) fn forget_reshaped_contacts(world: &mut impl MainWorld, relay: &mut Relay) {
    let mut reshaped = Vec::new();
    world.visit_edited_colliders(|id| {
        if world.has_collider(id)
            && world.is_reshaped(id)
            && is_solid(world, id)
            && !world.is_soft(id)
            && world.contact_pairs_of(id).next().is_some()
        {
            reshaped.push(id);
        }
    });
    forget_contacts(world, relay, reshaped);
}

/// Parry would keep a ghost that a body has gone into, and it would throw the body back once it is off the seam.
pub(crate) fn forget_stale_ghosts(world: &mut impl World, relay: &mut Relay) {
    let mut stale = world.take_stale_ghosts();
    stale.retain(|&collider| is_solid(world, collider));
    if !stale.is_empty() {
        forget_contacts(world, relay, stale);
    }
}

fn is_solid(world: &impl World, id: ColliderId) -> bool {
    world.collider(id).is_enabled() && !world.collider(id).is_sensor()
}

/// The `relay` keeps the game's handler from getting a second start for the same touch.
fn forget_contacts(world: &mut impl World, relay: &mut Relay, mut colliders: Vec<ColliderId>) {
    sort::distinct(&mut colliders);
    colliders.dedup();
    if world.has_event_handler() {
        for pair in colliders.iter().flat_map(|&one| world.contact_pairs_of(one)) {
            relay.take_over(world, pair);
        }
    }
    colliders.into_iter().for_each(|one| world.forget_contacts(one));
}
