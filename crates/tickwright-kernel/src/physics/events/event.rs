//! An event, and a tick's events in order.

use super::dim::parry::math::Vector;
use crate::Party;
use crate::sort;

/// What an [`Event`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum EventKind {
    /// Two bodies gave each other a first impulse, or their gap came to zero.
    ContactBegan,
    /// They drew apart by more than the slop, or one was removed or disabled.
    ContactEnded,
    /// `b` came into the sensor `a`.
    SensorEntered,
    /// `b` left the sensor `a`, or one was removed or disabled.
    SensorLeft,
    /// `a`, which ends at its first hit, hit `b` and is disabled.
    Spent,
    /// `a` broke under an impact from `b` and is disabled.
    Broke,
}

/// Something that happened between two bodies in a tick.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The first side.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// The tick's number.
    pub tick: u64,
    /// Where the touch began. For a sensor, where `b` was.
    pub point: Vector,
    /// The unit normal from `a` towards `b`. Zero for a sensor.
    pub normal: Vector,
    /// The impulse along the normal.
    pub impulse: f32,
    /// Whether the game has had this event already, in a tick that was rolled back.
    pub replayed: bool,
}

impl Event {
    /// With no impulse. The timeline gives it its tick.
    pub(crate) fn new(kind: EventKind, [a, b]: [Party; 2], point: Vector, normal: Vector) -> Self {
        Self { kind, a, b, tick: 0, point, normal, impulse: 0.0, replayed: false }
    }
}

/// Room for this many events is kept from tick to tick.
pub const KEPT: usize = 128;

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

    /// Adds a `Spent` or `Broke` event. Two groups may each have broken the same part of the level, and the first counts.
    pub(crate) fn push_ending(&mut self, time: f32, ending: Event) {
        let is_end = |event: &Event| event.kind == EventKind::Broke && event.a.body == ending.a.body;
        match self
            .events
            .iter_mut()
            .filter(|_| ending.kind == EventKind::Broke)
            .find(|(.., event)| is_end(event))
        {
            Some(known) if time < known.0 => (known.0, known.2) = (time, Event { tick: self.tick, ..ending }),
            Some(_) => {}
            None => _ = self.push(time, ending),
        }
    }

    #[inline]
    pub(super) fn add_impulse(&mut self, place: usize, impulse: f32) {
        self.events[place].2.impulse += impulse;
    }

    pub(crate) fn in_order(&mut self) -> impl Iterator<Item = Event> {
        sort::distinct_by(&mut self.events, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.events.drain(..).map(|(_, _, event)| event)
    }
}
