//! Records a game by comparing its world before each tick with how the last one left it.

mod baseline;
pub(super) mod bodies;
mod change_lists;
pub(super) mod colliders;
pub(super) mod joints;
pub(crate) mod numbers;
mod order;
pub(super) mod parameters;
pub(super) mod shapes;
mod tick_log;

use std::fmt;
use std::sync::Arc;

use super::dim::{self, rapier::prelude::*};
use super::overrides::Overrides;
use super::world::{self, WorldParts};
use super::{Map, hash, own_shapes};
use crate::recording::entry::{ColliderField, Entry};
use crate::version::{ENGINE, LIBRARY};
use crate::{Error, Settings};
use baseline::Baseline;
use change_lists::ChangeLists;
use tick_log::{LogPosition, TickLog};

/// The part of a [`Ticker`](super::Ticker) that makes a [`Recording`](crate::Recording). It does no I/O: the game
/// takes its bytes and appends them to a file.
#[derive(Clone)]
pub struct Recorder {
    log: TickLog,
    state: Arc<State>,
    stopped: bool,
}

/// What the recording holds so far, to compare the next tick with.
#[derive(Clone, Default)]
struct State {
    baseline: Baseline,
    settings: Option<Settings>,
    overrides: Overrides,
    gaps: Vec<&'static str>,
}

/// What a snapshot keeps of a recorder, so that ticks which are rolled back leave the recording too.
#[derive(Clone)]
pub(super) struct Checkpoint(LogPosition, Arc<State>);

fn json(settings: &impl serde::Serialize) -> String {
    serde_json::to_string(settings).expect("settings have a stored form")
}

impl Recorder {
    /// Names a body for traces and reports, in at most 1,024 bytes. They list bodies in the order in which their
    /// names were first given, so an invalid handle keeps a place for a body that comes later.
    pub fn name(&mut self, body: RigidBodyHandle, name: &str) {
        self.write(Entry::Name(body.into_raw_parts(), name[..name.floor_char_boundary(1024)].to_owned()));
    }

    /// Adds the game's own bytes to the next tick, such as its inputs, for [`Replay::next_input`](super::Replay::next_input).
    pub fn input(&mut self, bytes: &[u8]) {
        self.write(Entry::Input(bytes.to_vec()));
    }

    /// The bytes that are ready since the last call, to append to the file. Most ticks have none.
    ///
    /// They lag the game by up to 30 ticks, and by 128 more in a game that saves snapshots, since it may roll back.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.log.take_bytes()
    }

    pub(super) fn start(
        world: &WorldParts,
        settings: &Settings,
        overrides: &Overrides,
    ) -> Result<Self, Error> {
        if !ChangeLists::read(world)?.cover(world) {
            return Err(Error::Unsupported("a recording must start before the world's first tick".into()));
        }
        let mut recorder = Self { log: TickLog::new(), state: Arc::default(), stopped: false };
        recorder.write(Entry::Start {
            dimensions: DIM as u8,
            library: LIBRARY.into(),
            engine: ENGINE.into(),
        });
        recorder.before_tick(world, settings, overrides, false);
        recorder.after_tick(world, overrides);
        recorder.log.flush_all();
        Ok(recorder)
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.log.finish()
    }

    pub(super) fn before_tick(
        &mut self,
        world: &WorldParts,
        settings: &Settings,
        overrides: &Overrides,
        hooks: bool,
    ) {
        let Some(lists) = self.change_lists(world) else { return };
        let (state, log) = (Arc::make_mut(&mut self.state), &mut self.log);
        let mut lacks_shape = false;
        let mut write = |entry: Entry| {
            let is_new = |fields: &[ColliderField]| matches!(fields, [ColliderField::Parent(_), ..]);
            if let Entry::Collider(id, None, fields) = &entry {
                let collider = world.colliders.get(ColliderHandle::from_raw_parts(id.0, id.1));
                lacks_shape |= is_new(fields) && collider.is_some_and(|own| !shapes::can_hold(own.shape()));
            }
            lacks_shape |= !log.write(&entry);
        };
        state.baseline.write_diff(world, &lists, &mut write);
        if state.settings.as_ref() != Some(settings) {
            write(Entry::Settings(json(settings)));
            state.settings = Some(settings.clone());
        }
        write_overrides_diff(&state.overrides, overrides, &mut write);

        let hooked = || world.colliders.iter().any(|(_, collider)| !collider.active_hooks().is_empty());
        for (lacking, gap) in [
            (
                lacks_shape,
                "the game has a shape that is custom, malformed or over 63 MiB, which a recording can't hold",
            ),
            (hooks && hooked(), "the game has physics hooks, whose decisions a recording can't hold"),
            (
                world.multibody_joints.iter().next().is_some(),
                "the game has multibodies, which a recording can't hold",
            ),
            (
                world.soft_bodies.iter().next().is_some(),
                "the game has soft bodies, which a recording can't hold",
            ),
        ] {
            if lacking && !state.gaps.contains(&gap) {
                state.gaps.push(gap);
                self.log.write(&Entry::Gap(gap.into()));
            }
        }
    }

    pub(super) fn after_tick(&mut self, world: &WorldParts, overrides: &Overrides) {
        let Some(lists) = self.change_lists(world) else { return };
        let state = Arc::make_mut(&mut self.state);
        state.baseline.update(world, &lists);
        state.overrides.clone_from(overrides);
        let marks = world.bodies.iter().map(|(handle, body)| hash::mark(handle, body)).collect();
        self.log.write(&Entry::Tick { hash: hash::state_hash(world.bodies), marks });
        self.log.end_tick();
    }

    pub(super) fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint(self.log.position(), Arc::clone(&self.state))
    }

    /// Goes back with the world. Where it can't, the recording ends with the ticks that it has.
    pub(super) fn rewind(&mut self, checkpoint: Option<&Checkpoint>) {
        match checkpoint {
            _ if self.stopped => {}
            Some(Checkpoint(position, state)) if self.log.rewind(position) => self.state = Arc::clone(state),
            _ => self.stop("where the game went to a state that was not a recent one of its own"),
        }
    }

    /// `None` once the recording has stopped, which it does here if the lists can't be read.
    fn change_lists(&mut self, world: &WorldParts) -> Option<ChangeLists> {
        if self.stopped {
            return None;
        }
        ChangeLists::read(world).inspect_err(|error| self.stop(&format!("since {error}"))).ok()
    }

    /// Ends the recording with the ticks that it has, and with a caveat that gives the reason.
    fn stop(&mut self, reason: &str) {
        self.write(Entry::Gap(format!("it ends early, {reason}")));
        self.stopped = true;
    }

    fn write(&mut self, entry: Entry) {
        if !self.stopped {
            self.log.write(&entry);
        }
    }
}

fn write_overrides_diff(before: &Overrides, now: &Overrides, write: &mut dyn FnMut(Entry)) {
    let cleared = before.bodies.keys().filter(|body| !now.bodies.contains_key(*body));
    for &body in cleared.chain(now.bodies.keys()) {
        if before.body(Some(body)) != now.body(Some(body)) {
            write(Entry::BodySettings(body.into_raw_parts(), json(now.body(Some(body)))));
        }
    }
    for (joint, steps) in now.joints.iter().filter(|&(joint, steps)| before.joints.get(joint) != Some(steps))
    {
        write(Entry::JointSteps(joint.into_raw_parts(), *steps));
    }
    if before.layers != now.layers {
        write(Entry::LayerCcd(now.layers.not_all, now.layers.off));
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
