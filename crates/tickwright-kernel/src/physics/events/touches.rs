//! Tracks what touches what, and gives an event where a touch begins or ends.

use std::hash::BuildHasher;

use super::dim::parry::math::Vector;
use super::engine::ContactSample;
use super::event::{Event, EventKind, Timeline};
use crate::sort;
use crate::{BodyId, ColliderId, Owner, Pair, Party, buffers};
use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// Two bodies that touch at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The first side.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// The unit normal from `a` towards `b`.
    pub normal: Vector,
    /// The impulse along the normal over the last tick, in newton seconds. Sleepers keep their last. It is NaN if the
    /// host left it unread, and the normal is then an old one.
    pub impulse: f32,
}

type Key = [Owner; 2];

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Entry {
    key: Key,
    colliders: Pair,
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

/// What touches what.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "(Vec<Entry>, usize)"))]
pub struct Touches {
    /// First the live ones, which each step must see again; then those of sleepers, which cost nothing.
    entries: Vec<Entry>,
    live: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    places: HashTable<u32>,
    /// Steps tend to see touches in the order that they are stored, so this place is tried first.
    #[cfg_attr(feature = "serde", serde(skip))]
    next: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    ended: Vec<Entry>,
}

impl Touches {
    /// A copy without the room that is left from when there were many more.
    pub(crate) fn compact_copy(&self) -> Self {
        if self.places.capacity() <= 4 * self.entries.len() + 16 {
            self.clone()
        } else {
            Self::from((self.entries.clone(), self.live))
        }
    }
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
        sample: ContactSample,
        point: impl FnOnce() -> Vector,
        time: f32,
        timeline: &mut Timeline,
    ) {
        let ContactSample { parties: [mut a, mut b], touching, impulse, mut normal } = sample;
        if a.owner() > b.owner() {
            (a, b, normal) = (b, a, -normal);
        }
        let (key, colliders, tick) = ([a.owner(), b.owner()], [a.collider, b.collider], timeline.tick as u32);
        if let Some(place) = self.expected_place(&key) {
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
            let event = Event { impulse, ..Event::new(EventKind::ContactBegan, [a, b], point, normal) };
            let began = timeline.push(time, event) as u32;
            self.insert(Entry { key, colliders, normal, point, impulse, tick, began, seen: true });
        }
    }

    /// Notes that a touch from before this tick goes on, with an impulse that is not known. False if there is none.
    pub(crate) fn see_lasting(&mut self, [a, b]: [Party; 2], timeline: &Timeline) -> bool {
        let [a, b] = if a.owner() > b.owner() { [b, a] } else { [a, b] };
        let (key, tick) = ([a.owner(), b.owner()], timeline.tick as u32);
        let Some(place) = self.expected_place(&key) else { return false };
        if self.entries[place].tick == tick && self.entries[place].began != EARLIER {
            return false;
        }
        let place = self.wake(place);
        self.next = place + 1;
        let entry = &mut self.entries[place];
        (entry.tick, entry.began, entry.impulse, entry.seen) = (tick, EARLIER, f32::NAN, true);
        entry.colliders = [a.collider, b.collider];
        true
    }

    /// Makes the current step end a pair's touch, unless it sees it.
    pub(crate) fn recheck(&mut self, [a, b]: [Party; 2]) {
        if let Some(place) = self.place(&[a.owner().min(b.owner()), a.owner().max(b.owner())]) {
            self.wake(place);
        }
    }

    /// The same for each sleeping touch of a collider that `is_changed`.
    pub(crate) fn recheck_sleepers(&mut self, is_changed: impl Fn(ColliderId) -> bool) {
        for place in self.live..self.entries.len() {
            if self.entries[place].colliders.into_iter().any(&is_changed) {
                self.wake(place);
            }
        }
    }

    #[inline]
    pub(crate) fn has_sleepers(&self) -> bool {
        self.live < self.entries.len()
    }

    /// Ends the touches that the step up to `time` did not see, but for those that `sleep` on.
    pub(crate) fn finish_step(&mut self, time: f32, timeline: &mut Timeline, sleep: &dyn Fn(Pair) -> bool) {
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
        sort::distinct_by(&mut self.ended, |a, b| a.key.cmp(&b.key));
        for entry in self.ended.drain(..) {
            let Touch { a, b, normal, .. } = entry.touch();
            timeline.push(time, Event::new(EventKind::ContactEnded, [a, b], entry.point, normal));
        }
    }

    /// Moves the touches of each of `count` groups to a tracker of its own.
    pub(crate) fn split(
        &mut self,
        count: usize,
        group_of: &dyn Fn([Party; 2]) -> Option<usize>,
    ) -> Vec<Self> {
        let mut trackers = vec![Self::default(); count];
        for place in (0..self.entries.len()).rev() {
            let Touch { a, b, .. } = self.entries[place].touch();
            if let Some(group) = group_of([a, b]) {
                trackers[group].insert(self.remove(place));
            }
        }
        trackers
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.entries.into_iter().for_each(|entry| self.insert(entry));
    }

    /// The touch between two bodies, if there is one.
    pub fn between(&self, a: BodyId, b: BodyId) -> Option<Touch> {
        let [a, b] = [a, b].map(|body| Party { body: Some(body), collider: ColliderId::INVALID }.owner());
        Some(self.entries[self.place(&[a.min(b), a.max(b)])?].touch())
    }

    /// All touches.
    pub fn iter(&self) -> impl Iterator<Item = Touch> {
        self.entries.iter().map(Entry::touch)
    }

    /// Gives some pairs of owners, each the lower first, the touches that they have in `other`.
    pub fn copy_pairs(&mut self, mut other: Self, pairs: &[[Owner; 2]]) {
        let is_listed = |parties: [Party; 2]| pairs.contains(&parties.map(Party::owner)).then_some(0);
        self.split(1, &is_listed);
        other.split(1, &is_listed).into_iter().for_each(|listed| self.absorb(listed));
    }

    #[inline]
    fn expected_place(&self, key: &Key) -> Option<usize> {
        let is_next = self.entries.get(self.next).is_some_and(|entry| entry.key == *key);
        if is_next { Some(self.next) } else { self.place(key) }
    }

    fn place(&self, key: &Key) -> Option<usize> {
        self.places
            .find(hash(key), |&place| self.entries[place as usize].key == *key)
            .map(|&place| place as usize)
    }

    /// Makes an entry live, and gives its new place.
    #[inline]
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
