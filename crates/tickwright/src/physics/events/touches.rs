//! The ledger of what touches what.

use super::dim::rapier::prelude::*;
use super::event::Owner;
use super::{Event, EventKind, Map, Party, Sighting, Timeline};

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

#[derive(Clone)]
struct Entry {
    touch: Touch,
    point: Vector,
    /// The tick that `touch.impulse` is of.
    tick: u64,
    /// The place of the event that began it, if that is in the same tick.
    began: Option<usize>,
    /// Whether the current step has seen it.
    seen: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Touches {
    entries: Map<[Owner; 2], Entry>,
    ended: Vec<([Owner; 2], Event)>,
}

impl Touches {
    /// Notes a pair that the step from `time` saw.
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
        let key = [a.owner(), b.owner()];
        if let Some(entry) = self.entries.get_mut(&key) {
            if entry.tick != timeline.tick {
                (entry.tick, entry.began, entry.touch.impulse) = (timeline.tick, None, 0.0);
            }
            entry.seen = true;
            entry.touch.normal = normal;
            entry.touch.impulse += impulse;
            if let Some(began) = entry.began {
                timeline.add_impulse(began, impulse);
            }
        } else if touching {
            let (point, tick) = (point(), timeline.tick);
            let began = timeline
                .push(time, Event { kind: EventKind::ContactBegan, a, b, tick, point, normal, impulse });
            let touch = Touch { a, b, normal, impulse };
            self.entries.insert(key, Entry { touch, point, tick, began: Some(began), seen: true });
        }
    }

    /// Ends the touches that the step up to `time` did not see.
    pub(crate) fn finish_step(&mut self, time: f32, timeline: &mut Timeline) {
        self.entries.retain(|key, entry| {
            let Entry { touch: Touch { a, b, normal, .. }, point, tick, .. } = *entry;
            if !entry.seen {
                self.ended.push((
                    *key,
                    Event { kind: EventKind::ContactEnded, a, b, tick, point, normal, impulse: 0.0 },
                ));
            }
            std::mem::take(&mut entry.seen)
        });
        self.ended.sort_unstable_by_key(|(key, _)| *key);
        for (_, event) in self.ended.drain(..) {
            timeline.push(time, event);
        }
    }

    /// Moves the touches of each of `count` groups to a ledger of its own.
    pub(crate) fn split(
        &mut self,
        count: usize,
        group_of: impl Fn([Party; 2]) -> Option<usize>,
    ) -> Vec<Self> {
        let mut ledgers = vec![Self::default(); count];
        self.entries.retain(|key, entry| {
            let group = group_of([entry.touch.a, entry.touch.b]);
            if let Some(group) = group {
                ledgers[group].entries.insert(*key, entry.clone());
            }
            group.is_none()
        });
        ledgers
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.entries.extend(other.entries);
    }

    pub(crate) fn between(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> Option<&Touch> {
        let [a, b] =
            [a, b].map(|body| Party { body: Some(body), collider: ColliderHandle::invalid() }.owner());
        Some(&self.entries.get(&[a.min(b), a.max(b)])?.touch)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Touch> {
        self.entries.values().map(|entry| &entry.touch)
    }
}
