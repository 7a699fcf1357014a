//! Records a game by comparing its world before each tick with how the last one left it.

mod baseline;
pub(super) mod bodies;
mod change_lists;
mod clip;
pub(super) mod colliders;
mod flight;
mod hooks;
pub(super) mod joints;
mod journal;
mod known_bodies;
pub(crate) mod numbers;
mod order;
pub(super) mod parameters;
pub(super) mod shapes;
mod tick_log;

use std::fmt;
use std::sync::Arc;

use super::dim::{self, rapier::prelude::*};
use super::overrides::{self, Overrides};
use super::world::{self, WorldParts};
use super::{EventKind, Map, Report, Snapshot, hash, own_shapes};
use crate::recording::blocks;
use crate::recording::entry::Entry;
use crate::version::{ENGINE, LIBRARY};
use crate::{Error, Settings};
use change_lists::ChangeLists;
use flight::{Flight, FlightPosition, TickRecord};
use hooks::Heard;
use journal::Journal;
use tick_log::{LogPosition, TickLog};

pub use clip::Clip;
pub(super) use hooks::Answers;

/// The part of a [`Ticker`](super::Ticker) that makes a [`Recording`](crate::Recording), of a whole game or of its last
/// seconds. It does no I/O: the game takes its bytes and writes them to a file.
#[derive(Clone)]
pub struct Recorder {
    log: Log,
    journal: Arc<Journal>,
    heard: Heard,
    phase: Phase,
}

#[derive(Clone)]
enum Log {
    Whole(TickLog),
    Flight(Flight),
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    BetweenTicks,
    InTick,
    /// The world is no longer what the log leads to. A whole recording has ended, and a flight recorder starts
    /// anew after the next tick.
    Lost,
}

/// What a snapshot keeps of a recorder, so that ticks which are rolled back leave the recording too.
#[derive(Clone)]
pub(super) struct Checkpoint(Option<Position>, Arc<Journal>);

#[derive(Clone)]
enum Position {
    Whole(LogPosition),
    Flight(FlightPosition),
}

/// What a recorder reads of its ticker, after a tick or at the start.
pub(super) struct TickerState<'a> {
    pub(super) settings: &'a Settings,
    pub(super) overrides: &'a Overrides,
    pub(super) report: &'a Report,
    pub(super) save: &'a dyn Fn(&WorldParts) -> Snapshot,
}

fn start_entry() -> Entry {
    Entry::Start { dimensions: DIM as u8, library: LIBRARY.into(), engine: ENGINE.into() }
}

/// Runs `tick` with the game's hooks, or else with a replay's recorded answers, and lets a recorder listen to either.
pub(super) fn with_hooks(
    recorder: Option<&Recorder>,
    answers: Option<&Answers>,
    game: Option<&dyn PhysicsHooks>,
    tick: impl FnOnce(Option<&dyn PhysicsHooks>),
) {
    let recorded = answers.map(Answers::hooks);
    let hooks = game.or(recorded.as_ref().map(|hooks| hooks as &dyn PhysicsHooks));
    let listening = recorder.filter(|recorder| recorder.phase == Phase::InTick);
    match listening.zip(hooks) {
        Some((recorder, hooks)) => tick(Some(&recorder.heard.listen(hooks))),
        None => tick(hooks),
    }
}

impl Recorder {
    /// Names a body for traces and reports, in at most 1,024 bytes. They list bodies in the order in which their
    /// names were first given, so an invalid handle keeps a place for a body that comes later.
    pub fn name(&mut self, body: RigidBodyHandle, name: &str) {
        let (body, name) = (body.into_raw_parts(), name[..name.floor_char_boundary(1024)].to_owned());
        match &mut self.log {
            Log::Whole(_) => self.write(&Entry::Name(body, name)),
            Log::Flight(flight) => flight.name(body, name),
        }
    }

    /// Adds the game's own bytes to the next tick, such as its inputs, for [`Replay::next_input`](super::Replay::next_input).
    pub fn input(&mut self, bytes: &[u8]) {
        self.write(&Entry::Input(bytes.to_vec()));
    }

    /// The bytes that are ready since the last call, to append to the file. Most ticks have none, and a flight
    /// recorder never has any.
    ///
    /// They lag the game by up to 30 ticks, and by 128 more in a game that saves snapshots, since it may roll back.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        match &mut self.log {
            Log::Whole(log) => log.take_bytes(),
            Log::Flight(_) => Vec::new(),
        }
    }

    /// With `seconds`, it is a flight recorder.
    pub(super) fn start(
        world: &WorldParts,
        ticker: &TickerState,
        seconds: Option<f64>,
    ) -> Result<Self, Error> {
        let lists = ChangeLists::read(world)?;
        let is_new = ticker.report.tick() == 0 && lists.cover(world);
        let log = match seconds {
            Some(seconds) => Log::Flight(Flight::new(seconds)),
            None if is_new => Log::Whole(TickLog::new(&start_entry())),
            None => {
                let cause = "a recording of a whole game must start before the world's first tick: \
                             `start_flight_recorder` starts at any";
                return Err(Error::Unsupported(cause.into()));
            }
        };
        let mut recorder = Self { log, journal: Arc::default(), heard: Heard::default(), phase: Phase::Lost };
        if is_new {
            recorder.write_changes(world, &lists, ticker.settings, ticker.overrides);
            recorder.end_tick(world, &lists, ticker, 0.0, false);
        } else {
            recorder.start_anew(world, &lists, ticker);
        }
        if let Log::Whole(log) = &mut recorder.log {
            log.flush_all();
        }
        Ok(recorder)
    }

    pub(super) fn finish(self) -> Vec<u8> {
        match self.log {
            Log::Whole(mut log) => log.finish(),
            Log::Flight(_) => Vec::new(),
        }
    }

    pub(super) fn clip(&self) -> Option<Clip> {
        let Log::Flight(flight) = &self.log else { return None };
        let unfinished = (self.phase == Phase::InTick).then(|| TickRecord {
            entries: flight.current.clone(),
            answers: self.heard.get(),
            ..TickRecord::default()
        });
        Some(flight.clip(self.journal.gaps.clone(), unfinished))
    }

    pub(super) fn before_tick(
        &mut self,
        world: &WorldParts,
        settings: &Settings,
        overrides: &Overrides,
        number: u64,
    ) {
        let has_skipped = matches!(&self.log, Log::Flight(flight) if flight.last_tick() != Some(number - 1));
        if has_skipped || self.phase == Phase::InTick {
            self.lose("after a tick that never ended");
        }
        if self.phase != Phase::Lost
            && let Some(lists) = self.change_lists(world)
        {
            self.write_changes(world, &lists, settings, overrides);
        }
    }

    pub(super) fn after_tick(&mut self, world: &WorldParts, ticker: &TickerState, dt: f32) {
        if self.phase == Phase::Lost && matches!(self.log, Log::Whole(_)) {
            return;
        }
        match self.change_lists(world) {
            Some(lists) if self.phase == Phase::Lost => self.start_anew(world, &lists, ticker),
            Some(lists) => self.end_tick(world, &lists, ticker, dt, true),
            None => {}
        }
    }

    pub(super) fn checkpoint(&mut self) -> Checkpoint {
        let position = match &mut self.log {
            _ if self.phase != Phase::BetweenTicks => None,
            Log::Whole(log) => Some(Position::Whole(log.position())),
            Log::Flight(flight) => flight.position().map(Position::Flight),
        };
        Checkpoint(position, Arc::clone(&self.journal))
    }

    /// Goes back with the world, if that is to a tick that the log still has.
    pub(super) fn rewind(&mut self, checkpoint: Option<&Checkpoint>) {
        let position = checkpoint.and_then(|checkpoint| checkpoint.0.as_ref());
        let is_back = match (&mut self.log, position) {
            (Log::Whole(log), Some(Position::Whole(position))) => {
                self.phase != Phase::Lost && log.rewind(position)
            }
            (Log::Flight(flight), Some(Position::Flight(position))) => flight.rewind(position),
            _ => false,
        };
        match checkpoint.filter(|_| is_back) {
            Some(Checkpoint(_, journal)) => {
                (self.journal, self.heard) = (Arc::clone(journal), Heard::default());
                self.phase = Phase::BetweenTicks;
            }
            None => self.lose("where the game went to a state that was not a recent one of its own"),
        }
    }

    fn write_changes(
        &mut self,
        world: &WorldParts,
        lists: &ChangeLists,
        settings: &Settings,
        overrides: &Overrides,
    ) {
        let (journal, entries) = (Arc::make_mut(&mut self.journal), self.log.current());
        let known_gaps = journal.gaps.len();
        journal.write_changes(world, lists, settings, overrides, &mut |entry| blocks::push(entries, entry));
        if let Log::Whole(log) = &mut self.log {
            journal.gaps[known_gaps..].iter().for_each(|&gap| _ = log.write(&Entry::Gap(gap.into())));
        }
        self.phase = Phase::InTick;
    }

    /// Starts a flight recorder from a keyframe of the world as it is.
    fn start_anew(&mut self, world: &WorldParts, lists: &ChangeLists, ticker: &TickerState) {
        let mut journal = Journal::default();
        let everything = ChangeLists::of_everything(world);
        journal.write_changes(world, &everything, ticker.settings, ticker.overrides, &mut |_| true);
        (self.journal, self.heard) = (Arc::new(journal), Heard::default());
        if let Log::Flight(flight) = &mut self.log {
            flight.clear();
        }
        self.end_tick(world, lists, ticker, 0.0, true);
    }

    /// A world that no tick has run on needs no keyframe, since its entries make it exactly.
    fn end_tick(
        &mut self,
        world: &WorldParts,
        lists: &ChangeLists,
        ticker: &TickerState,
        dt: f32,
        has_run: bool,
    ) {
        let (journal, report) = (Arc::make_mut(&mut self.journal), ticker.report);
        let ended =
            report.events().iter().filter(|event| matches!(event.kind, EventKind::Spent | EventKind::Broke));
        let others = report.grouped().iter().chain(report.not_finite()).copied();
        let others = others.chain(ended.filter_map(|event| event.a.body));
        let removed = journal.baseline.removed_bodies().to_vec();
        let moved = journal.baseline.update(world, lists, others, matches!(self.log, Log::Whole(_)));
        journal.take_overrides(ticker.overrides);
        let answers = self.heard.take();
        match &mut self.log {
            Log::Whole(log) => {
                answers.into_iter().for_each(|answers| _ = log.write(&Entry::Hooks(answers)));
                let marks =
                    world.bodies.iter().map(|(handle, body)| hash::mark(hash::Motion::of(handle, body)));
                log.write(&Entry::Tick { hash: hash::state_hash(world.bodies), marks: marks.collect() });
                log.end_tick();
            }
            Log::Flight(flight) => {
                let (number, steps) = (report.tick(), report.steps());
                let tick = TickRecord { number, removed, answers, steps, moved, ..TickRecord::default() };
                flight.push(tick, dt, || has_run.then(|| (ticker.save)(world)));
            }
        }
        self.phase = Phase::BetweenTicks;
    }

    /// `None`, with the world lost, if the lists can't be read.
    fn change_lists(&mut self, world: &WorldParts) -> Option<ChangeLists> {
        ChangeLists::read(world).inspect_err(|error| self.lose(&format!("since {error}"))).ok()
    }

    /// A whole recording ends with the ticks that it has, and with a caveat that gives the reason.
    fn lose(&mut self, reason: &str) {
        if matches!(self.log, Log::Whole(_)) {
            self.write(&Entry::Gap(format!("it ends early, {reason}")));
        }
        self.phase = Phase::Lost;
    }

    fn write(&mut self, entry: &Entry) {
        if self.phase != Phase::Lost {
            blocks::push(self.log.current(), entry);
        }
    }
}

impl Log {
    /// The entries since the last tick.
    fn current(&mut self) -> &mut Vec<u8> {
        match self {
            Self::Whole(log) => &mut log.current,
            Self::Flight(flight) => &mut flight.current,
        }
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Ticker;
    use super::*;
    use crate::{Recording, peek};

    const LISTS: [&str; 4] = ["modified_bodies", "modified_colliders", "removed_colliders", "to_wake_up"];

    #[test]
    fn a_recording_does_not_start_if_a_list_of_rapiers_is_unreadable() {
        for list in LISTS {
            peek::HIDDEN_FIELD.set(Some(list));
            let mut ticker = Ticker::default();
            let error = ticker.start_recording(&mut PhysicsWorld::default()).expect_err(list);
            assert!(error.to_string().contains(list), "{error}");
            assert!(ticker.recorder().is_none());
        }
    }

    #[test]
    fn a_recording_ends_and_says_why_if_a_list_of_rapiers_becomes_unreadable() {
        for list in LISTS {
            peek::HIDDEN_FIELD.set(None);
            let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
            ticker.start_recording(&mut world).unwrap();
            ticker.tick(&mut world);
            peek::HIDDEN_FIELD.set(Some(list));
            world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
            ticker.tick(&mut world);
            ticker.tick(&mut world);

            let recording = Recording::from_bytes(ticker.finish_recording()).unwrap();
            assert_eq!(recording.ticks(), 1, "{list}");
            assert!(matches!(&recording.caveats()[..], [caveat] if caveat.contains(list)), "{list}");
        }
    }
}
