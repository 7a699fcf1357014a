//! Turns a flight recorder's ticks into a recording's bytes.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::super::{AsWorld, Snapshot, Ticker};
use super::change_lists::ChangeLists;
use super::dim::rapier::prelude::*;
use super::flight::{Names, TickRecord};
use super::hash::{self, Motion};
use super::journal::Journal;
use super::{bodies, start_entry};
use crate::Recording;
use crate::recording::blocks::Writer;
use crate::recording::entry::Entry;

/// How much of a snapshot goes into one entry, and how many bodies' motions. Either must fit in a block.
const SNAPSHOT_PIECE: usize = 16 << 20;
const MOTION_PIECE: usize = 1 << 16;
/// The least time between two keyframes of a file, in seconds.
const KEYFRAME_SPACING: f64 = 5.0;

/// What a [flight recorder](Ticker::start_flight_recorder) held at one moment. It is cheap to take, and can be sent to
/// another thread, where [`to_bytes`](Self::to_bytes) does the work.
#[derive(Clone)]
pub struct Clip {
    /// There is at least one.
    pub(super) ticks: Vec<Arc<TickRecord>>,
    pub(super) names: Names,
    pub(super) gaps: Vec<&'static str>,
    /// A tick that began and never ended.
    pub(super) unfinished: Option<Arc<TickRecord>>,
}

impl Clip {
    /// The numbers of the tick after which it starts, and of its last.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.ticks[0].number..=self.ticks[self.ticks.len() - 1].number
    }

    /// The whole file of a [`Recording`]. If it would be over [`Recording::MAX_BYTES`], the oldest ticks are left out.
    // Serde for all of Rapier is slow to compile, and `inline` leaves that to the programs that call this.
    #[inline]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.pack(&|snapshot| snapshot.to_bytes().unwrap_or_default())
    }

    fn pack(&self, snapshot_bytes: &dyn Fn(&Snapshot) -> Vec<u8>) -> Vec<u8> {
        let mut first = 0;
        loop {
            let bytes = self.pack_from(first, snapshot_bytes);
            let next = (first + 1..self.ticks.len()).find(|&place| self.ticks[place].keyframe.is_some());
            match next.filter(|_| bytes.len() as u64 > Recording::MAX_BYTES) {
                Some(next) => first = next,
                None => return bytes,
            }
        }
    }

    fn pack_from(&self, first: usize, snapshot_bytes: &dyn Fn(&Snapshot) -> Vec<u8>) -> Vec<u8> {
        let mut file = File { writer: Writer::new(), states: Vec::new() };
        file.write(&start_entry());
        self.gaps.iter().for_each(|&gap| file.write(&Entry::Gap(gap.into())));
        self.names.keys().for_each(|(body, name)| file.write(&Entry::Name(*body, name.clone())));

        let (start, rest) = (&self.ticks[first], &self.ticks[first + 1..]);
        match &start.keyframe {
            Some(keyframe) => file.keyframe(keyframe, snapshot_bytes),
            None => file.tick(start),
        }
        let (keyframe_size, mut last) = (file.writer.unpacked, (start.time, file.writer.unpacked));
        for tick in rest {
            file.tick(tick);
            // A keyframe repeats the level, so there is one only where it saves reading as much again.
            let is_due =
                tick.time - last.0 >= KEYFRAME_SPACING && file.writer.unpacked - last.1 >= keyframe_size;
            if let Some(keyframe) = tick.keyframe.as_ref().filter(|_| is_due) {
                file.keyframe(keyframe, snapshot_bytes);
                last = (tick.time, file.writer.unpacked);
            }
        }
        if let Some(tick) = &self.unfinished {
            file.changes(tick);
            file.write(&Entry::Unfinished);
        }
        file.write(&Entry::End);
        file.writer.finish()
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clip").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}

struct File {
    writer: Writer,
    /// Every body after the last tick that was written, by the index in its handle.
    states: Vec<Option<Motion>>,
}

impl File {
    fn write(&mut self, entry: &Entry) {
        self.writer.push(entry);
    }

    fn keyframe(&mut self, keyframe: &Snapshot, snapshot_bytes: &dyn Fn(&Snapshot) -> Vec<u8>) {
        self.write(&Entry::Keyframe(keyframe.tick()));
        for piece in snapshot_bytes(keyframe).chunks(SNAPSHOT_PIECE) {
            self.write(&Entry::Snapshot(piece.to_vec()));
        }
        let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
        ticker.restore(&mut world, keyframe);
        let world = world.parts();
        let lists = ChangeLists::of_everything(&world);
        Journal::default().write_changes(
            &world,
            &lists,
            ticker.settings(),
            ticker.overrides(),
            &mut |entry| self.writer.push(entry),
        );
        self.states.clear();
        self.end_tick(world.bodies.iter().map(|(handle, body)| Motion::of(handle, body)));
    }

    fn changes(&mut self, tick: &TickRecord) {
        self.writer.extend(&tick.entries);
        tick.answers.iter().for_each(|answers| self.write(&Entry::Hooks(answers.clone())));
    }

    fn tick(&mut self, tick: &TickRecord) {
        self.changes(tick);
        self.write(&Entry::Steps(tick.steps));
        for piece in tick.moved.chunks(MOTION_PIECE) {
            self.write(&Entry::Motions(piece.iter().map(bodies::stored_motion).collect()));
        }
        for &id in &tick.removed {
            if let Some(slot) = self.states.get_mut(id.0 as usize) {
                slot.take_if(|state| state.body.into_raw_parts() == id);
            }
        }
        self.end_tick(tick.moved.iter().copied());
    }

    fn end_tick(&mut self, moved: impl Iterator<Item = Motion>) {
        for motion in moved {
            let index = motion.body.into_raw_parts().0 as usize;
            self.states.resize(self.states.len().max(index + 1), None);
            self.states[index] = Some(motion);
        }
        let all = self.states.iter().flatten().copied();
        self.write(&Entry::Tick { hash: hash::of_all(all.clone()), marks: all.map(hash::mark).collect() });
    }
}
