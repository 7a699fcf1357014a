//! The ledger of what touches what.

use std::hash::BuildHasher;

use super::dim::rapier::prelude::*;
use super::event::Owner;
use super::{Event, EventKind, Party, Sighting, Timeline};
use crate::buffers;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use serde::{Deserialize, Serialize};

/// Two bodies that touch at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The first side.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// The unit normal from `a` towards `b`.
    pub normal: Vector,
    /// The impulse along the normal over the last tick, in newton seconds. Sleepers keep their last.
    pub impulse: f32,
}

type Key = [Owner; 2];

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Entry {
    key: Key,
    colliders: [ColliderHandle; 2],
    normal: Vector,
    point: Vector,
    impulse: f32,
    /// The low bits of the tick that `impulse` is of.
    tick: u32,
    /// The place of the event that began it, if that is in the same tick.
    began: u32,
    /// Whether the current step has seen it.
    seen: bool,
}

const EARLIER: u32 = u32::MAX;

impl Entry {
    fn touch(&self) -> Touch {
        let [a, b] = [0, 1].map(|side| self.key[side].party(self.colliders[side]));
        Touch { a, b, normal: self.normal, impulse: self.impulse }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "(Vec<Entry>, usize)")]
pub(crate) struct Touches {
    /// First the live ones, which each step must see again; then those of sleepers, which cost nothing.
    entries: Vec<Entry>,
    live: usize,
    #[serde(skip)]
    places: HashTable<u32>,
    /// Steps tend to see touches in the order that they are stored, so this place is tried first.
    #[serde(skip)]
    next: usize,
    #[serde(skip)]
    ended: Vec<Entry>,
}

impl From<(Vec<Entry>, usize)> for Touches {
    fn from((entries, live): (Vec<Entry>, usize)) -> Self {
        let mut touches = Self::default();
        entries.into_iter().for_each(|entry| touches.insert(entry));
        Self { live: live.min(touches.live), ..touches }
    }
}

fn hash(key: &Key) -> u64 {
    FixedState::default().hash_one(key)
}

impl Touches {
    /// Notes a pair that the step from `time` saw.
    #[inline]
    pub(crate) fn see(
        &mut self,
        sighting: Sighting,
        point: impl FnOnce() -> Vector,
        time: f32,
        timeline: &mut Timeline,
    ) {
        let Sighting { parties: [mut a, mut b], touching, impulse, mut normal } = sighting;
        if a.owner() > b.owner() {
            (a, b, normal) = (b, a, -normal);
        }
        let (key, colliders, tick) = ([a.owner(), b.owner()], [a.collider, b.collider], timeline.tick as u32);
        let expected = self.entries.get(self.next).is_some_and(|entry| entry.key == key);
        if let Some(place) = if expected { Some(self.next) } else { self.place(&key) } {
            let place = self.wake(place);
            self.next = place + 1;
            let entry = &mut self.entries[place];
            if entry.tick != tick {
                (entry.tick, entry.began, entry.impulse) = (tick, EARLIER, 0.0);
            }
            (entry.seen, entry.colliders, entry.normal) = (true, colliders, normal);
            entry.impulse += impulse;
            if entry.began != EARLIER {
                timeline.add_impulse(entry.began as usize, impulse);
            }
        } else if touching {
            let point = point();
            let began = timeline.push(
                time,
                Event {
                    kind: EventKind::ContactBegan,
                    a,
                    b,
                    tick: 0,
                    point,
                    normal,
                    impulse,
                    replayed: false,
                },
            ) as u32;
            self.insert(Entry { key, colliders, normal, point, impulse, tick, began, seen: true });
        }
    }

    /// Makes the current step end a pair's touch, unless it sees it.
    pub(crate) fn doubt(&mut self, [a, b]: [Party; 2]) {
        if let Some(place) = self.place(&[a.owner().min(b.owner()), a.owner().max(b.owner())]) {
            self.wake(place);
        }
    }

    /// The same for each sleeping touch of a collider that `is_changed`.
    pub(crate) fn doubt_sleepers(&mut self, is_changed: impl Fn(ColliderHandle) -> bool) {
        for place in self.live..self.entries.len() {
            if self.entries[place].colliders.into_iter().any(&is_changed) {
                self.wake(place);
            }
        }
    }

    pub(crate) fn has_sleepers(&self) -> bool {
        self.live < self.entries.len()
    }

    /// Ends the touches that the step up to `time` did not see, but for those that `sleep` on.
    pub(crate) fn finish_step(
        &mut self,
        time: f32,
        timeline: &mut Timeline,
        sleep: impl Fn([ColliderHandle; 2]) -> bool,
    ) {
        self.next = 0;
        for place in (0..self.live).rev() {
            if std::mem::take(&mut self.entries[place].seen) {
                continue;
            }
            if sleep(self.entries[place].colliders) {
                self.live -= 1;
                self.swap(place, self.live);
            } else {
                let entry = self.remove(place);
                self.ended.push(entry);
            }
        }
        self.ended.sort_unstable_by_key(|entry| entry.key);
        for entry in self.ended.drain(..) {
            let Touch { a, b, normal, .. } = entry.touch();
            timeline.push(
                time,
                Event {
                    kind: EventKind::ContactEnded,
                    a,
                    b,
                    tick: 0,
                    point: entry.point,
                    normal,
                    impulse: 0.0,
                    replayed: false,
                },
            );
        }
    }

    /// Moves the touches of each of `count` groups to a ledger of its own.
    pub(crate) fn split(
        &mut self,
        count: usize,
        group_of: impl Fn([Party; 2]) -> Option<usize>,
    ) -> Vec<Self> {
        let mut ledgers = vec![Self::default(); count];
        for place in (0..self.entries.len()).rev() {
            let Touch { a, b, .. } = self.entries[place].touch();
            if let Some(group) = group_of([a, b]) {
                ledgers[group].insert(self.remove(place));
            }
        }
        ledgers
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.entries.into_iter().for_each(|entry| self.insert(entry));
    }

    pub(crate) fn between(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> Option<Touch> {
        let [a, b] =
            [a, b].map(|body| Party { body: Some(body), collider: ColliderHandle::invalid() }.owner());
        Some(self.entries[self.place(&[a.min(b), a.max(b)])?].touch())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Touch> {
        self.entries.iter().map(Entry::touch)
    }

    fn place(&self, key: &Key) -> Option<usize> {
        self.places
            .find(hash(key), |&place| self.entries[place as usize].key == *key)
            .map(|&place| place as usize)
    }

    /// Makes an entry live, and gives its new place.
    fn wake(&mut self, place: usize) -> usize {
        if place < self.live {
            return place;
        }
        self.swap(place, self.live);
        self.live += 1;
        self.live - 1
    }

    fn insert(&mut self, entry: Entry) {
        let place = self.entries.len();
        buffers::push(&mut self.entries, entry);
        self.places
            .insert_unique(hash(&entry.key), place as u32, |&place| hash(&self.entries[place as usize].key));
        self.wake(place);
    }

    /// Only entries after `place` change their places.
    fn remove(&mut self, mut place: usize) -> Entry {
        if place < self.live {
            self.live -= 1;
            self.swap(place, self.live);
            place = self.live;
        }
        let last = self.entries.len() - 1;
        self.swap(place, last);
        let entry = self.entries.swap_remove(last);
        if let Ok(found) = self.places.find_entry(hash(&entry.key), |&place| place as usize == last) {
            found.remove();
        }
        entry
    }

    fn swap(&mut self, a: usize, b: usize) {
        if a != b {
            let hashes = [a, b].map(|place| hash(&self.entries[place].key));
            if let [Some(first), Some(second)] =
                self.places.get_disjoint_mut(hashes, |i, &place| place as usize == [a, b][i])
            {
                std::mem::swap(first, second);
            }
            self.entries.swap(a, b);
        }
    }
}
