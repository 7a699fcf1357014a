use serde::{Deserialize, Serialize};

use super::dim::rapier::prelude::*;

/// One side of a pair, by the game's own handles. They may be of something since removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Party {
    /// `None` for a collider with no body.
    pub body: Option<RigidBodyHandle>,
    /// For a touch between bodies of several colliders, one that touches.
    pub collider: ColliderHandle,
}

/// A body, or a collider that has none: what touches are counted between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Owner(u64);

impl Owner {
    pub(super) fn party(self, collider: ColliderHandle) -> Party {
        let body = RigidBodyHandle::from_raw_parts((self.0 >> 32) as u32, self.0 as u32);
        Party { body: (self.0 >> 63 == 0).then_some(body), collider }
    }
}

impl Party {
    pub(crate) fn of(colliders: &ColliderSet, collider: ColliderHandle) -> Self {
        Self { body: colliders[collider].parent(), collider }
    }

    pub(crate) fn owner(self) -> Owner {
        let (index, generation) =
            self.body.map_or(self.collider.into_raw_parts(), RigidBodyHandle::into_raw_parts);
        Owner(u64::from(self.body.is_none()) << 63 | u64::from(index) << 32 | u64::from(generation))
    }
}

/// What an [`Event`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// Two bodies gave each other a first impulse, or their gap came to zero.
    ContactBegan,
    /// They drew apart by more than the [allowed overlap](crate::SettingsBuilder::allowed_overlap), or one was removed or disabled.
    ContactEnded,
    /// `b` came into the sensor `a`.
    SensorEntered,
    /// `b` left the sensor `a`, or one was removed or disabled.
    SensorLeft,
    /// `a`, which [ends at its first hit](crate::BodySettings::ends_at_first_hit), hit `b` and is disabled.
    Spent,
    /// `a` [broke](crate::BodySettings::breaks_at) under a blow from `b` and is disabled.
    Broke,
}

impl EventKind {
    /// The name that traces use, such as `contact_began`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ContactBegan => "contact_began",
            Self::ContactEnded => "contact_ended",
            Self::SensorEntered => "sensor_entered",
            Self::SensorLeft => "sensor_left",
            Self::Spent => "spent",
            Self::Broke => "broke",
        }
    }
}

/// Something that happened between two bodies in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The first side. An event that ends a touch has its sides in the order of the one that began it.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// The tick's number.
    pub tick: u64,
    /// Where the touch began, in the world. For a sensor, where `b` was.
    pub point: Vector,
    /// The unit normal from `a` towards `b`. Zero for a sensor.
    pub normal: Vector,
    /// The impulse along the normal, in newton seconds: summed over the tick for `ContactBegan` and
    /// `Broke`, that of the blow for `Spent`, and otherwise zero.
    pub impulse: f32,
    /// Whether the game has had this event already, in a tick that was [rolled back](super::super::Ticker::roll_back):
    /// one of the same kind and bodies, within a quarter of a second. Play no sound for it. The game's rules must still
    /// answer it, since what they did then was rolled back too.
    pub replayed: bool,
}

/// Room for this many events is kept from tick to tick.
pub(crate) const KEPT: usize = 128;

/// A tick's events, each with its time in the tick.
#[derive(Clone, Default)]
pub(crate) struct Timeline {
    pub(super) tick: u64,
    events: Vec<(f32, usize, Event)>,
}

impl Timeline {
    pub(crate) fn start(&mut self, tick: u64) {
        self.tick = tick;
        self.events.clear();
        // A level's first tick begins a touch for every body, and no later one will need that room.
        self.events.shrink_to(KEPT);
    }

    /// Adds an event of this tick, and gives its place.
    pub(crate) fn push(&mut self, time: f32, event: Event) -> usize {
        let place = self.events.len();
        self.events.push((time, place, Event { tick: self.tick, ..event }));
        place
    }

    /// Adds a body's end. Two groups may each have broken the same part of the level, and the first counts.
    pub(crate) fn push_impact(&mut self, time: f32, impact: Event) {
        let is_end = |event: &Event| event.kind == EventKind::Broke && event.a.body == impact.a.body;
        match self
            .events
            .iter_mut()
            .filter(|_| impact.kind == EventKind::Broke)
            .find(|(.., event)| is_end(event))
        {
            Some(known) if time < known.0 => (known.0, known.2) = (time, Event { tick: self.tick, ..impact }),
            Some(_) => {}
            None => _ = self.push(time, impact),
        }
    }

    pub(super) fn add_impulse(&mut self, place: usize, impulse: f32) {
        self.events[place].2.impulse += impulse;
    }

    pub(crate) fn in_order(&mut self) -> impl Iterator<Item = Event> {
        self.events.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.events.drain(..).map(|(_, _, event)| event)
    }
}
