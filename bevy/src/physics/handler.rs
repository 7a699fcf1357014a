//! Rapier's events, as bevy_rapier's messages. The game's own `EventHandler` gets them too.

use std::sync::{Mutex, PoisonError};

use super::bevy_rapier::pipeline::{CollisionEvent, ContactForceEvent};
use super::entities::LastEntities;
use super::rapier::{self, ColliderSet, ContactPair, EventHandler, RigidBodySet, SoftBodySet};

#[derive(Default)]
pub(super) struct Collected {
    pub(super) collisions: Vec<CollisionEvent>,
    pub(super) forces: Vec<ContactForceEvent>,
}

pub(super) struct Handler<'a> {
    entities: &'a LastEntities,
    games: Option<&'a (dyn EventHandler + Send + Sync)>,
    collected: Mutex<Collected>,
}

impl<'a> Handler<'a> {
    pub(super) fn new(
        entities: &'a LastEntities,
        games: Option<&'a (dyn EventHandler + Send + Sync)>,
    ) -> Self {
        Self { entities, games, collected: Mutex::default() }
    }

    pub(super) fn finish(self) -> Collected {
        self.collected.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn collect(&self, add: impl FnOnce(&mut Collected)) {
        add(&mut self.collected.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

impl EventHandler for Handler<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: rapier::CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let entity = |handle| self.entities.collider(colliders, handle);
        if let Some((a, b)) = entity(event.collider1()).zip(entity(event.collider2())) {
            let message = match event {
                rapier::CollisionEvent::Started(.., flags) => CollisionEvent::Started(a, b, flags),
                rapier::CollisionEvent::Stopped(.., flags) => CollisionEvent::Stopped(a, b, flags),
            };
            self.collect(|collected| collected.collisions.push(message));
        }
        if let Some(games) = self.games {
            games.handle_collision_event(bodies, colliders, event, pair);
        }
    }

    fn handle_contact_force_event(
        &self,
        dt: f32,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        pair: &ContactPair,
        magnitude: f32,
    ) {
        let event = rapier::ContactForceEvent::from_contact_pair(dt, pair, magnitude);
        let entity = |handle| self.entities.collider(colliders, handle);
        if let Some((collider1, collider2)) = entity(event.collider1).zip(entity(event.collider2)) {
            let message = ContactForceEvent {
                collider1,
                collider2,
                total_force: event.total_force,
                total_force_magnitude: event.total_force_magnitude,
                max_force_direction: event.max_force_direction,
                max_force_magnitude: event.max_force_magnitude,
                started: event.started,
            };
            self.collect(|collected| collected.forces.push(message));
        }
        if let Some(games) = self.games {
            games.handle_contact_force_event(dt, bodies, colliders, pair, magnitude);
        }
    }

    fn handle_soft_body_tear_event(&self, soft_bodies: &SoftBodySet, event: &rapier::SoftBodyTearEvent) {
        if let Some(games) = self.games {
            games.handle_soft_body_tear_event(soft_bodies, event);
        }
    }
}
