//! Plays a recording, and checks it.

mod apply;

use std::fmt;

use super::dim::rapier::prelude::*;
use super::hash::{self, Motion};
use super::{Map, Snapshot, Tick, Ticker, dim, recorder};
use crate::recording::Cursor;
use crate::recording::entry::{Entry, StoredMotion};
use crate::recording::values::Id;
use crate::{Error, Policy, Recording};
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
    /// The hash, and each body's mark. A tick that never ended has none.
    expected: Option<(u64, Vec<[u8; 2]>)>,
    steps: u32,
    policy: Option<Policy>,
    motions: Vec<StoredMotion>,
}

impl Replay {
    /// A replay, with the recorded world and its ticker at the [first tick](Recording::first_tick). A recording of the
    /// other dimension is refused.
    #[inline]
    pub fn start(recording: &Recording) -> Result<(Self, PhysicsWorld, Ticker), Error> {
        Self::start_near(recording, 0)
    }

    /// As [`start`](Self::start), at the recording's last keyframe that is not after `tick`. Play on from there
    /// until [`tick`](Self::tick) is the one that you want.
    // Serde for all of Rapier is slow to compile, and `inline` leaves that to the programs that call this.
    #[inline]
    pub fn start_near(recording: &Recording, tick: u64) -> Result<(Self, PhysicsWorld, Ticker), Error> {
        Self::from_keyframe(recording, tick, &|bytes| Snapshot::from_bytes(bytes).ok())
    }

    /// The world comes from the keyframe's snapshot if `open` can read that, and otherwise from its entries.
    fn from_keyframe(
        recording: &Recording,
        tick: u64,
        open: &dyn Fn(&[u8]) -> Option<Snapshot>,
    ) -> Result<(Self, PhysicsWorld, Ticker), Error> {
        if recording.dimensions() as usize != DIM {
            let cause = format!("it has {} dimensions, not {DIM}", recording.dimensions());
            return Err(Error::Unreadable { what: "recording", cause });
        }
        let (tick, cursor) = recording.keyframe_before(tick);
        let pieces = cursor.clone().map_while(|entry| match entry {
            Entry::Snapshot(piece) => Some(piece),
            _ => None,
        });
        let snapshot = open(&pieces.flatten().collect::<Vec<_>>()).filter(|snapshot| snapshot.tick() == tick);
        let mut replay = Self {
            cursor,
            handles: Handles::default(),
            tick,
            expected: None,
            steps: 0,
            policy: None,
            motions: Vec::new(),
        };
        let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
        if let Some(snapshot) = snapshot {
            ticker.restore(&mut world, &snapshot);
            replay.handles = Handles::of(&world);
            replay.read(|_, _| {});
        } else {
            replay.prepare(&mut world, &mut ticker);
            ticker.show_tick(tick, ticker.last_report().steps());
        }
        replay.tick = tick;
        Ok((replay, world, ticker))
    }

    /// Makes the changes that the game made before the next tick. False if there is no next tick.
    ///
    /// That tick gets the answers that the game's hooks gave, unless it is run with hooks of its own.
    pub fn prepare(&mut self, world: &mut PhysicsWorld, ticker: &mut Ticker) -> bool {
        let prepared = self.prepare_during(&mut ticker.next_tick(world));
        ticker.take_new_settings();
        prepared
    }

    /// As [`prepare`](Self::prepare), from the callback of [`Ticker::advance`].
    #[doc(hidden)]
    pub fn prepare_during(&mut self, tick: &mut Tick<'_, PhysicsWorld>) -> bool {
        let last_answers = tick.answers.take();
        let prepared = self.read(|handles, entry| _ = handles.make(entry, tick));
        if !prepared {
            *tick.answers = last_answers;
        }
        if let Some((policy, settings)) = self.policy.zip(tick.new_settings.as_mut()) {
            settings.policy = policy;
        }
        prepared
    }

    /// Puts a policy in place of the recorded one, also where the game changed its settings later.
    #[doc(hidden)]
    pub fn force_policy(&mut self, policy: Policy, ticker: &mut Ticker) -> Result<(), Error> {
        ticker.set_settings(ticker.settings().to_builder().policy(policy).build()?);
        self.policy = Some(policy);
        Ok(())
    }

    /// In place of running the prepared tick: puts each body where that tick really left it. This needs a recording
    /// that [has the motion](Recording::has_motion), and works whatever can't be simulated again.
    ///
    /// The ticker gets the tick's number and its count of steps, but no events.
    pub fn show(&self, world: &mut PhysicsWorld, ticker: &mut Ticker) {
        for motion in &self.motions {
            if let Some(body) = self.handles.body(world, motion.body) {
                recorder::bodies::change(
                    &mut world.bodies[body],
                    &recorder::bodies::of_stored_motion(motion, 0.0),
                );
            }
        }
        world.bodies.propagate_modified_body_positions_to_colliders(&mut world.colliders);
        ticker.show_tick(ticker.ticks() + 1, self.steps);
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
        let Some((hash, marks)) = &self.expected else { return Ok(()) };
        let as_recorded = |(handle, body)| {
            let (index, generation) = self.recorded_id(handle);
            (handle, Motion::of(RigidBodyHandle::from_raw_parts(index, generation), body))
        };
        let mut all: Vec<_> = bodies.iter().map(as_recorded).collect();
        all.sort_by_key(|(_, motion)| motion.body.into_raw_parts().0);
        if hash::of_all(all.iter().map(|&(_, motion)| motion)) == *hash {
            return Ok(());
        }
        let mut marks = marks.iter();
        let body =
            all.iter().find(|&&(_, motion)| marks.next() != Some(&hash::mark(motion))).map(|found| found.0);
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
        self.cursor.recording.name(self.recorded_id(body)).map(|(_, name)| name)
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

    fn recorded_id(&self, body: RigidBodyHandle) -> Id {
        self.handles.recorded_ids.get(&body).copied().unwrap_or(body.into_raw_parts())
    }

    fn read(&mut self, mut visit: impl FnMut(&mut Handles, Entry)) -> bool {
        self.motions.clear();
        self.steps = 1;
        while let Some(entry) = self.cursor.next_in_play() {
            let ends_tick = entry.ends_tick();
            match entry {
                Entry::Tick { hash, marks } => self.expected = Some((hash, marks)),
                Entry::Unfinished => self.expected = None,
                Entry::Steps(steps) => self.steps = steps,
                Entry::Motions(motions) => self.motions.extend(motions),
                entry => visit(&mut self.handles, entry),
            }
            if ends_tick {
                self.tick += 1;
                return true;
            }
        }
        false
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("tick", &self.tick).finish_non_exhaustive()
    }
}
