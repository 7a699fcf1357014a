//! Plays a recording, and checks it.

mod apply;

use std::fmt;

use super::dim::rapier::prelude::*;
use super::{Map, Tick, Ticker, dim, hash, recorder};
use crate::recording::Cursor;
use crate::recording::entry::Entry;
use crate::{Error, Recording};
use apply::Handles;

/// Where a replay first differs from its recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The tick after which it does.
    pub tick: u64,
    /// The first body that differs, in the order of their handles. `None` if the replay lacks it, and by a chance of
    /// one in 65,536 otherwise.
    pub body: Option<RigidBodyHandle>,
    /// Its recorded name, or `body` and the index in its handle.
    pub name: Option<String>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the replay diverges at tick {}", self.tick)?;
        self.name.iter().try_for_each(|name| write!(f, ", first in `{name}`"))
    }
}

impl std::error::Error for Divergence {}

/// A place in a [`Recording`]. It plays without the game's code:
///
/// ```
/// # use tickwright::{Recording, dim3::{Replay, Ticker, rapier::prelude::*}};
/// # let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
/// # ticker.start_recording(&mut world)?;
/// # ticker.tick(&mut world);
/// # let recording = Recording::from_bytes(ticker.finish_recording())?;
/// let (mut replay, mut world, mut ticker) = Replay::start(&recording)?;
/// while replay.prepare(&mut world, &mut ticker) {
///     ticker.tick(&mut world);
///     replay.check(&world.bodies)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// To check the game's code instead, run it on its own world with [`next_input`](Self::next_input).
#[derive(Clone)]
pub struct Replay {
    cursor: Cursor,
    handles: Handles,
    /// The tick that was last prepared, and what should come of it.
    tick: u64,
    hash: u64,
    marks: Vec<[u8; 2]>,
}

impl Replay {
    /// A replay, with the recorded world and its ticker at tick 0. A recording of the other dimension is refused.
    pub fn start(recording: &Recording) -> Result<(Self, PhysicsWorld, Ticker), Error> {
        if recording.dimensions() as usize != DIM {
            let cause = format!("it has {} dimensions, not {DIM}", recording.dimensions());
            return Err(Error::Unreadable { what: "recording", cause });
        }
        let mut replay = Self {
            cursor: recording.cursor(),
            handles: Handles::default(),
            tick: 0,
            hash: 0,
            marks: Vec::new(),
        };
        let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
        replay.prepare(&mut world, &mut ticker);
        replay.tick = 0;
        Ok((replay, world, ticker))
    }

    /// Makes the changes that the game made before the next tick. False if there is no next tick.
    pub fn prepare(&mut self, world: &mut PhysicsWorld, ticker: &mut Ticker) -> bool {
        let prepared = self.prepare_during(&mut ticker.next_tick(world));
        ticker.take_new_settings();
        prepared
    }

    /// As [`prepare`](Self::prepare), from the callback of [`Ticker::advance`].
    #[doc(hidden)]
    pub fn prepare_during(&mut self, tick: &mut Tick<'_, PhysicsWorld>) -> bool {
        self.read(|handles, entry| _ = handles.make(entry, tick))
    }

    /// In place of [`prepare`](Self::prepare): the bytes that the game [recorded](super::Recorder::input) for
    /// the next tick, from which it makes its own changes. `None` if there is no next tick.
    pub fn next_input(&mut self) -> Option<Vec<u8>> {
        let mut input = Vec::new();
        let read = self.read(|_, entry| {
            if let Entry::Input(bytes) = entry {
                input.extend(bytes);
            }
        });
        read.then_some(input)
    }

    /// Compares the bodies with the recording, once the prepared tick has run, or at the start.
    pub fn check(&self, bodies: &RigidBodySet) -> Result<(), Divergence> {
        if hash::state_hash(bodies) == self.hash {
            return Ok(());
        }
        let mut marks = self.marks.iter();
        let body = bodies
            .iter()
            .find(|&(handle, body)| marks.next() != Some(&hash::mark(handle, body)))
            .map(|found| found.0);
        let name = |body: RigidBodyHandle| {
            self.name(body).map_or_else(|| format!("body{}", body.into_raw_parts().0), str::to_owned)
        };
        Err(Divergence { tick: self.tick, body, name: body.map(name) })
    }

    /// The number of the tick that was last prepared.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// A body's recorded name, also after it was removed.
    pub fn name(&self, body: RigidBodyHandle) -> Option<&str> {
        let id = self.handles.recorded_ids.get(&body).copied().unwrap_or(body.into_raw_parts());
        self.cursor.recording.name(id).map(|(_, name)| name)
    }

    /// The bodies that are there now: the named ones in the order of their names, and then the rest.
    #[doc(hidden)]
    pub fn bodies(&self) -> Vec<RigidBodyHandle> {
        let mut all: Vec<_> = self.handles.bodies.iter().collect();
        all.sort_by_cached_key(|&(&id, _)| {
            (self.cursor.recording.name(id).map_or(usize::MAX, |name| name.0), id)
        });
        all.into_iter().map(|(_, &body)| body).collect()
    }

    fn read(&mut self, mut visit: impl FnMut(&mut Handles, Entry)) -> bool {
        for entry in &mut self.cursor {
            if let Entry::Tick { hash, marks } = entry {
                (self.tick, self.hash, self.marks) = (self.tick + 1, hash, marks);
                return true;
            }
            visit(&mut self.handles, entry);
        }
        false
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("tick", &self.tick).finish_non_exhaustive()
    }
}
