//! The last seconds of a game, in memory. Nothing is hashed or packed until a [`Clip`] is turned into bytes.

use std::collections::VecDeque;
use std::sync::Arc;

use super::super::Snapshot;
use super::Map;
use super::clip::Clip;
use super::dim::rapier::prelude::RigidBodyHandle;
use super::hash::Motion;
use crate::recording::answers::Answer;
use crate::recording::values::Id;

/// What a tick in which no time passes counts for, so that such ticks are dropped too.
const IDLE_TICK: f64 = 1.0 / 60.0;

#[derive(Default)]
pub(super) struct TickRecord {
    pub(super) number: u64,
    /// The game's changes before it. For a world that has had no tick, they make the whole world.
    pub(super) entries: Vec<u8>,
    pub(super) removed: Vec<Id>,
    pub(super) answers: Option<Vec<Answer>>,
    pub(super) steps: u32,
    pub(super) moved: Vec<Motion>,
    /// The world after it.
    pub(super) keyframe: Option<Snapshot>,
    /// Seconds since the recorder started.
    pub(super) time: f64,
}

/// For each body and name, the tick after which it was last given.
pub(super) type Names = Arc<Map<(Id, String), u64>>;

#[derive(Clone)]
pub(super) struct Flight {
    seconds: f64,
    /// The first is a keyframe, or tick 0.
    ticks: VecDeque<Arc<TickRecord>>,
    /// The numbers and times of the ticks that a clip can start from.
    starts: VecDeque<(u64, f64)>,
    names: Names,
    /// The entries since the last tick.
    pub(super) current: Vec<u8>,
}

#[derive(Clone)]
pub(super) struct FlightPosition {
    last: Arc<TickRecord>,
    current: Vec<u8>,
}

impl Flight {
    pub(super) fn new(seconds: f64) -> Self {
        Self {
            seconds,
            ticks: VecDeque::new(),
            starts: VecDeque::new(),
            names: Names::default(),
            current: Vec::new(),
        }
    }

    pub(super) fn last_tick(&self) -> Option<u64> {
        self.ticks.back().map(|tick| tick.number)
    }

    pub(super) fn name(&mut self, body: Id, name: String) {
        let tick = self.last_tick().unwrap_or(0);
        // A later name replaces an earlier one, so it goes to the end.
        let names = Arc::make_mut(&mut self.names);
        let (place, _) = names.insert_full((body, name), tick);
        if body != RigidBodyHandle::invalid().into_raw_parts() {
            names.move_index(place, names.len() - 1);
        }
    }

    /// Forgets every tick, so that the next one starts the recording.
    pub(super) fn clear(&mut self) {
        self.ticks.clear();
        self.starts.clear();
        self.current.clear();
    }

    /// Ends a tick of `dt` seconds. `save` is called now and then, for a keyframe.
    pub(super) fn push(&mut self, mut tick: TickRecord, dt: f32, save: impl FnOnce() -> Option<Snapshot>) {
        let length = if dt > 0.0 { f64::from(dt) } else { IDLE_TICK };
        tick.time = self.ticks.back().map_or(0.0, |last| last.time + length);
        tick.entries = self.current.as_slice().into();
        self.current.clear();
        // Half of what is kept bounds the excess. A long recording has one every ten seconds, or sixteen in all.
        let interval = (self.seconds / 2.0).min(10.0).max(self.seconds / 16.0);
        if self.starts.back().is_none_or(|&(_, time)| tick.time - time >= interval) {
            tick.keyframe = save();
            self.starts.push_back((tick.number, tick.time));
        }
        let now = tick.time;
        self.ticks.push_back(Arc::new(tick));
        while let Some(&(number, _)) = self.starts.get(1).filter(|&&(_, time)| now - time >= self.seconds) {
            self.starts.pop_front();
            self.ticks.drain(..(number - self.ticks[0].number) as usize);
            self.forget_names();
        }
    }

    /// Of the bodies that were gone before the first tick that is kept.
    fn forget_names(&mut self) {
        let (first, last) = (&self.ticks[0], self.last_tick().unwrap_or(0));
        let Some(keyframe) = &first.keyframe else { return };
        Arc::make_mut(&mut self.names).retain(|&(id, _), given| {
            let body = RigidBodyHandle::from_raw_parts(id.0, id.1);
            (first.number..=last).contains(given)
                || body == RigidBodyHandle::invalid()
                || keyframe.bodies().contains(body)
        });
    }

    pub(super) fn position(&self) -> Option<FlightPosition> {
        Some(FlightPosition { last: Arc::clone(self.ticks.back()?), current: self.current.clone() })
    }

    /// False, with nothing changed, if the position's tick is no longer kept or was itself taken back.
    pub(super) fn rewind(&mut self, position: &FlightPosition) -> bool {
        let Some(place) = self.ticks.iter().rposition(|tick| Arc::ptr_eq(tick, &position.last)) else {
            return false;
        };
        self.ticks.truncate(place + 1);
        self.starts.retain(|&(number, _)| number <= position.last.number);
        self.current.clone_from(&position.current);
        true
    }

    pub(super) fn clip(&self, gaps: Vec<&'static str>, unfinished: Option<TickRecord>) -> Clip {
        Clip {
            ticks: self.ticks.iter().cloned().collect(),
            names: Arc::clone(&self.names),
            gaps,
            unfinished: unfinished.map(Arc::new),
        }
    }
}
