//! Which entity a Rapier handle stands for. An event may name one that has been despawned since the last tick.

use bevy::prelude::*;

use super::rapier::{ColliderHandle, ColliderSet, RigidBodyHandle, RigidBodySet};
use super::{Party, ticking};

/// bevy_rapier keeps an entity's bits in the `user_data` of its body and its collider.
pub(super) fn entity_of(user_data: u128) -> Option<Entity> {
    Entity::try_from_bits(user_data as u64)
}

/// A generation and an entity for each index of an arena, so it is never longer than the arena.
#[derive(Default)]
struct Slots(Vec<Option<(u32, Entity)>>);

impl Slots {
    fn get(&self, (index, generation): (u32, u32)) -> Option<Entity> {
        let (kept, entity) = (*self.0.get(index as usize)?)?;
        (kept == generation).then_some(entity)
    }

    fn set(&mut self, (index, generation): (u32, u32), user_data: u128) {
        let index = index as usize;
        self.0.resize(self.0.len().max(index + 1), None);
        self.0[index] = entity_of(user_data).map(|entity| (generation, entity));
    }
}

/// The entities of a context as its last tick had them.
#[derive(Default)]
pub(super) struct LastEntities {
    bodies: Slots,
    colliders: Slots,
    /// False until the first tick, and when handles may have come that `keep_new` was not given.
    pub(super) is_complete: bool,
}

impl LastEntities {
    pub(super) fn collider(&self, colliders: &ColliderSet, handle: ColliderHandle) -> Option<Entity> {
        match colliders.get(handle) {
            Some(collider) => entity_of(collider.user_data),
            None => self.colliders.get(handle.into_raw_parts()),
        }
    }

    pub(super) fn body(&self, bodies: &RigidBodySet, handle: RigidBodyHandle) -> Option<Entity> {
        match bodies.get(handle) {
            Some(body) => entity_of(body.user_data),
            None => self.bodies.get(handle.into_raw_parts()),
        }
    }

    pub(super) fn party(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        party: ticking::Party,
    ) -> Option<Party> {
        let body = party.body.and_then(|body| self.body(bodies, body));
        Some(Party { body, collider: self.collider(colliders, party.collider)? })
    }

    /// Call it after a tick's events are out, since a new handle takes the index of a removed one.
    pub(super) fn keep_new(
        &mut self,
        (bodies, new_bodies): (&RigidBodySet, impl Iterator<Item = RigidBodyHandle>),
        (colliders, new_colliders): (&ColliderSet, impl Iterator<Item = ColliderHandle>),
    ) {
        for (handle, body) in new_bodies.filter_map(|handle| Some((handle, bodies.get(handle)?))) {
            self.bodies.set(handle.into_raw_parts(), body.user_data);
        }
        for (handle, collider) in new_colliders.filter_map(|handle| Some((handle, colliders.get(handle)?))) {
            self.colliders.set(handle.into_raw_parts(), collider.user_data);
        }
    }

    pub(super) fn keep_all(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet) {
        self.keep_new(
            (bodies, bodies.iter().map(|(handle, _)| handle)),
            (colliders, colliders.iter().map(|(handle, _)| handle)),
        );
        self.is_complete = true;
    }
}
