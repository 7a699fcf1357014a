//! The bodies as the last tick left them, and the entries that say what the game has changed since.
//!
//! Only bodies that are awake, or that Rapier lists as changed, are looked at. For most of those, only how they move
//! is read anew.

use std::sync::Arc;

use super::bodies::{self, Description};
use super::dim::rapier::prelude::*;
use super::hash::Motion;
use super::numbers::{self, changed, patch};
use super::order::{self, Change};
use super::world::WorldParts;
use crate::recording::entry::{BodyField, Entry, Fields, Mass};
use crate::recording::values::Id;

#[derive(Clone, Default)]
pub(super) struct KnownBodies {
    /// By the index in their handles.
    slots: Vec<Option<Known>>,
    count: usize,
    /// Those that were awake after the last tick, or that the game has touched since.
    stirred: Vec<RigidBodyHandle>,
    /// By the game, since the last tick.
    pub(super) removed: Vec<Id>,
    updates: u32,
}

#[derive(Clone)]
struct Known {
    motion: Motion,
    still_for: f32,
    kind: RigidBodyType,
    /// The last update that read it.
    update: u32,
    rest: Arc<Rest>,
}

/// What a tick seldom changes. The fields for how the body moves are out of date.
#[derive(Clone)]
struct Rest {
    fields: Description,
    mass: Mass,
}

fn handle(id: Id) -> RigidBodyHandle {
    RigidBodyHandle::from_raw_parts(id.0, id.1)
}

fn mass(body: &RigidBody) -> Mass {
    numbers::mass(&body.mass_properties().local_mprops)
}

impl KnownBodies {
    fn get(&self, id: Id) -> Option<&Known> {
        self.slots.get(id.0 as usize)?.as_ref().filter(|known| known.motion.body == handle(id))
    }

    fn get_mut(&mut self, id: Id) -> Option<&mut Known> {
        self.slots.get_mut(id.0 as usize)?.as_mut().filter(|known| known.motion.body == handle(id))
    }

    /// Takes in what a tick did, and gives the motion of each body that it may have moved: the awake ones, those
    /// that were, and `others`. With `thorough`, it reads all of every body.
    pub(super) fn update(
        &mut self,
        world: &WorldParts,
        others: impl Iterator<Item = RigidBodyHandle>,
        thorough: bool,
    ) -> Vec<Motion> {
        for id in std::mem::take(&mut self.removed) {
            if self.get(id).is_some() {
                (self.slots[id.0 as usize], self.count) = (None, self.count - 1);
            }
        }
        self.updates = self.updates.wrapping_add(1);
        let before = std::mem::replace(&mut self.stirred, world.islands.active_bodies().collect());
        let mut moved = Vec::with_capacity(before.len().max(self.stirred.len()));
        for place in 0..self.stirred.len() {
            self.read(world, self.stirred[place], thorough, &mut moved);
        }
        let all = thorough.then(|| world.bodies.iter().map(|(handle, _)| handle)).into_iter().flatten();
        before
            .into_iter()
            .chain(others)
            .chain(all)
            .for_each(|body| self.read(world, body, thorough, &mut moved));
        moved
    }

    fn read(&mut self, world: &WorldParts, handle: RigidBodyHandle, thorough: bool, moved: &mut Vec<Motion>) {
        let (id, update) = (handle.into_raw_parts(), self.updates);
        let known = self.get_mut(id);
        if known.as_ref().is_some_and(|known| known.update == update) {
            return;
        }
        let Some(body) = world.bodies.get(handle) else { return };
        let (motion, kind, still_for) =
            (Motion::of(handle, body), body.body_type(), body.activation().time_since_can_sleep);
        let rest = || Rest { fields: bodies::describe(body), mass: mass(body) };
        moved.push(motion);
        if let Some(known) = known {
            if thorough || known.kind != kind {
                *Arc::make_mut(&mut known.rest) = rest();
            }
            (known.motion, known.kind, known.still_for, known.update) = (motion, kind, still_for, update);
        } else {
            let index = id.0 as usize;
            self.slots.resize(self.slots.len().max(index + 1), None);
            self.count += usize::from(self.slots[index].is_none());
            self.slots[index] = Some(Known { motion, still_for, kind, update, rest: Arc::new(rest()) });
        }
    }

    /// `touched` is what the game has added to Rapier's list, and `listed` what was in it already.
    pub(super) fn write_diff(
        &mut self,
        world: &WorldParts,
        listed: &[Id],
        touched: &[Id],
        write: &mut dyn FnMut(Entry),
    ) {
        self.removed = self.find_removed(world, touched);
        let probe = |count| {
            let mut copy = world.bodies.clone();
            (0..count).map(|_| copy.insert(RigidBody::default()).into_raw_parts()).collect()
        };
        for step in order::merge(touched, &self.removed, |id| self.get(id).is_some(), probe) {
            write(match step {
                Change::Touch(id) => Entry::Body(id, self.take_changes(world, id)),
                Change::Remove(id) => Entry::RemoveBody(id),
            });
        }
        // Rapier wakes a body without listing it.
        let was_woken = |&body: &RigidBodyHandle| {
            let known = self.get(body.into_raw_parts()).zip(world.bodies.get(body));
            known.is_some_and(|(known, body)| known.is_woken(body))
        };
        let woken: Vec<_> = world.islands.active_bodies().filter(was_woken).collect();
        let mut unlisted: Vec<Id> = woken.into_iter().map(RigidBodyHandle::into_raw_parts).collect();
        unlisted
            .extend(listed.iter().filter(|&&id| self.get(id).is_some() && world.bodies.contains(handle(id))));
        unlisted.sort_unstable();
        for id in unlisted {
            let fields = self.take_changes(world, id);
            if !fields.is_empty() {
                write(Entry::Body(id, fields));
            }
        }
    }

    /// For the bodies whose mass the game has worked out anew. It comes after the entries of their colliders.
    pub(super) fn write_masses(&mut self, world: &WorldParts, listed: &[Id], write: &mut dyn FnMut(Entry)) {
        for &id in listed {
            let Some(now) = world.bodies.get(handle(id)).map(mass) else { continue };
            let known = self.get_mut(id);
            if known.as_ref().is_none_or(|known| known.rest.mass != now) {
                known.into_iter().for_each(|known| Arc::make_mut(&mut known.rest).mass = now);
                write(Entry::Weigh(id, now));
            }
        }
    }

    /// With those that were added and removed again.
    fn find_removed(&self, world: &WorldParts, touched: &[Id]) -> Vec<Id> {
        let is_gone = |id: &Id| !world.bodies.contains(handle(*id));
        let (passing, added): (Vec<Id>, Vec<Id>) =
            touched.iter().filter(|&&id| self.get(id).is_none()).partition(|id| is_gone(id));
        let looked_for = if self.count + added.len() == world.bodies.len() { &[] } else { &self.slots[..] };
        let known = looked_for.iter().flatten().map(|known| known.motion.body.into_raw_parts());
        known.filter(is_gone).chain(passing).collect()
    }

    /// The fields that differ from what is known of a body, which then count as known.
    fn take_changes(&mut self, world: &WorldParts, id: Id) -> Fields<BodyField> {
        self.stirred.push(handle(id));
        let Some(body) = world.bodies.get(handle(id)) else { return Box::default() };
        let now = bodies::describe(body);
        let Some(known) = self.get_mut(id) else { return changed(&bodies::describe(&bodies::blank()), &now) };
        let fields = &mut Arc::make_mut(&mut known.rest).fields;
        patch(fields, &bodies::of_motion(&known.motion, known.still_for));
        let changes = changed(fields, &now);
        patch(fields, &changes);
        patch(fields, &[BodyField::Target(None)]);
        (known.motion, known.kind) = (Motion::of(handle(id), body), body.body_type());
        known.still_for = body.activation().time_since_can_sleep;
        changes
    }
}

impl Known {
    fn is_woken(&self, body: &RigidBody) -> bool {
        self.motion.asleep != body.is_sleeping() || self.still_for != body.activation().time_since_can_sleep
    }
}
