//! Calls the game's own Rapier event handler.

use super::Map;
use super::contacts;
use super::dim::kernel::engine::{EventFilter, HandlerEvent};
use super::dim::{parry, rapier::prelude::*};
use super::ids::{Handle, Id};
use super::parts::View;
use tickwright_kernel::{Pair, Party};

/// The game's handler, behind the kernel's filter.
pub(super) struct FilteredHandler<'a> {
    pub(super) game: &'a dyn EventHandler,
    pub(super) filter: &'a dyn EventFilter,
}

fn party(colliders: &ColliderSet, collider: ColliderHandle) -> Party {
    Party { body: colliders[collider].parent().map(Handle::id), collider: collider.id() }
}

impl EventHandler for FilteredHandler<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let handles = [event.collider1(), event.collider2()];
        let is_crossing = || {
            let [a, b] = handles.map(|handle| &colliders[handle]);
            event.sensor()
                && parry::query::intersection_test(a.position(), a.shape(), b.position(), b.shape())
                    .is_ok_and(|found| !found.intersecting)
        };
        let is_admitted = match event.started() {
            true => self.filter.admits_start(handles.map(|one| party(colliders, one)), &is_crossing),
            false => self.filter.admits_stop(),
        };
        if is_admitted {
            self.game.handle_collision_event(bodies, colliders, event, pair);
        }
    }

    fn handle_contact_force_event(
        &self,
        dt: f32,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        pair: &ContactPair,
        force: f32,
    ) {
        if self.filter.admits_force([pair.collider1, pair.collider2].map(|one| party(colliders, one))) {
            self.game.handle_contact_force_event(dt, bodies, colliders, pair, force);
        }
    }

    fn handle_soft_body_tear_event(&self, soft_bodies: &SoftBodySet, event: &SoftBodyTearEvent) {
        self.game.handle_soft_body_tear_event(soft_bodies, event);
    }
}

/// Whether a pair was over its force threshold in its last step.
pub(super) fn is_pressing(pair: &ContactPair) -> bool {
    !ContactForceEvent::from_contact_pair(1.0, pair, 0.0).started
}

/// What a pair goes by among those that are pressing.
pub(super) fn key(pair: &ContactPair) -> Pair {
    let [a, b] = contacts::ids(pair);
    [a.min(b), a.max(b)]
}

/// Gives the handler an event as Rapier would have.
pub(super) fn send(
    game: &dyn EventHandler,
    world: View,
    pressing: &Map<Pair, ContactPair>,
    event: HandlerEvent<PairContacts>,
) {
    let collision = |event, pair: Option<&ContactPair>| {
        game.handle_collision_event(world.bodies, world.colliders, event, pair)
    };
    match event {
        HandlerEvent::Started(pair @ [a, b], contacts) => {
            let pair = contacts.map_or_else(
                || without_contacts(pair),
                |(contacts, parties)| with_contacts(ContactPair::default(), contacts, parties),
            );
            collision(
                CollisionEvent::Started(a.handle(), b.handle(), CollisionEventFlags::empty()),
                Some(&pair),
            );
        }
        HandlerEvent::Stopped(pair @ [a, b]) => {
            let is_removed = pair.iter().any(|one| !world.colliders.contains(one.handle()));
            let flags = if is_removed { CollisionEventFlags::REMOVED } else { CollisionEventFlags::empty() };
            collision(CollisionEvent::Stopped(a.handle(), b.handle(), flags), Some(&without_contacts(pair)));
        }
        HandlerEvent::Crossed([a, b]) => {
            collision(CollisionEvent::Started(a.handle(), b.handle(), CollisionEventFlags::SENSOR), None);
            collision(CollisionEvent::Stopped(a.handle(), b.handle(), CollisionEventFlags::SENSOR), None);
        }
        HandlerEvent::Force { contacts, parties: parties @ [a, b], impulse, dt } => {
            let before = pressing.get(&[a.collider.min(b.collider), a.collider.max(b.collider)]);
            let mut pair = with_contacts(before.cloned().unwrap_or_default(), contacts, parties);
            let scale = impulse / pair.total_impulse_magnitude();
            manifolds_mut(&mut pair)
                .flat_map(|manifold| &mut manifold.points)
                .for_each(|point| point.data.impulse *= scale);
            game.handle_contact_force_event(dt, world.bodies, world.colliders, &pair, impulse / dt);
        }
    }
}

fn without_contacts(ids: Pair) -> ContactPair {
    let mut pair = ContactPair::default();
    [pair.collider1, pair.collider2] = ids.map(Id::handle);
    pair
}

/// The contacts may be from a side world, and are given the main world's handles.
fn with_contacts(mut pair: ContactPair, contacts: &PairContacts, parties: [Party; 2]) -> ContactPair {
    [pair.collider1, pair.collider2] = parties.map(|party| party.collider.handle());
    pair.contacts = contacts.clone();
    for manifold in manifolds_mut(&mut pair) {
        [manifold.data.rigid_body1, manifold.data.rigid_body2] =
            parties.map(|party| party.body.map(Id::handle));
    }
    pair
}

fn manifolds_mut(pair: &mut ContactPair) -> impl Iterator<Item = &mut ContactManifold> {
    let rigid = match &mut pair.contacts {
        PairContacts::Rigid(rigid) => Some(rigid),
        PairContacts::Soft { .. } => None,
    };
    rigid.into_iter().flat_map(|rigid| rigid.manifolds.iter_mut().chain(&mut rigid.solver_clusters))
}
