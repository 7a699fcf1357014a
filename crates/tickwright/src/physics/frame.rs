//! What `Ticker::advance` hands to the game: a `Tick` before each tick, and a `Frame` at the end.

use std::sync::Arc;

use super::dim::kernel::events::Touches;
use super::dim::rapier::prelude::*;
use super::overrides::Overrides;
use super::recorder::{Answers, Recorder};
use super::{Event, Report, Touch};
use crate::{BodySettings, Error, Settings};

/// The tick that is about to run. This is where a game applies inputs, forces and kinematic targets.
#[non_exhaustive]
pub struct Tick<'a, W> {
    /// The game's world, as the last tick left it.
    pub world: &'a mut W,
    pub(super) dt: f32,
    pub(super) last_report: &'a Report,
    pub(super) touches: &'a Touches,
    pub(super) overrides: &'a mut Overrides,
    pub(super) new_settings: &'a mut Option<Settings>,
    pub(super) recorder: Option<&'a mut Recorder>,
    pub(super) answers: &'a mut Option<Answers>,
    pub(super) replay: bool,
}

impl<'a, W> Tick<'a, W> {
    /// The tick's number. The first is 1.
    pub fn number(&self) -> u64 {
        self.last_report.tick() + 1
    }

    /// The tick's length in seconds, however it is cut. Give it to Rapier's controllers.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The report of the tick before, so that game logic can answer its events at any frame rate.
    pub fn last_report(&self) -> &'a Report {
        self.last_report
    }

    /// As [`Ticker::touches`](super::Ticker::touches): what the last tick left touching.
    pub fn touches(&self) -> impl Iterator<Item = Touch> + use<'a, W> {
        Touch::all(self.touches)
    }

    /// As [`Ticker::touch`](super::Ticker::touch).
    pub fn touch(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> Option<Touch> {
        Touch::between(self.touches, a, b)
    }

    /// Changes the ticker's settings from this tick on, so that the change does not depend on the frame rate.
    pub fn set_settings(&mut self, settings: Settings) {
        self.dt = settings.hz.map_or(self.dt, |hz| (1.0 / hz) as f32);
        *self.new_settings = Some(settings);
    }

    /// Whether the tick has run before, and was [rolled back](super::Ticker::roll_back).
    pub fn is_replay(&self) -> bool {
        self.replay
    }

    /// The ticker's recorder, while it has one.
    #[cfg(feature = "recording")]
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_deref_mut()
    }

    /// As [`Ticker::set_body_settings`](super::Ticker::set_body_settings), for a body spawned in the callback.
    pub fn set_body_settings(&mut self, body: RigidBodyHandle, settings: BodySettings) -> Result<(), Error> {
        self.overrides.set_body(body, settings)
    }

    /// As [`Ticker::set_joint_min_steps`](super::Ticker::set_joint_min_steps).
    pub fn set_joint_min_steps(&mut self, joint: ImpulseJointHandle, steps: u32) -> Result<(), Error> {
        self.overrides.set_joint(joint, steps)
    }
}

/// What one frame did. It borrows nothing, and is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub(super) reports: Arc<Vec<Report>>,
    pub(super) dropped: f64,
    pub(super) blend: f32,
}

impl Frame {
    /// How many ticks ran. It may be none.
    pub fn ticks(&self) -> u32 {
        self.reports.len() as u32
    }

    /// Seconds of game time that were skipped because the frame was due more than `max_ticks_per_frame`.
    pub fn dropped(&self) -> f64 {
        self.dropped
    }

    /// How far the frame is from the last tick to the next, from 0 to 1: for blending the game's own state.
    pub fn blend(&self) -> f32 {
        self.blend
    }

    /// A report for each tick that ran.
    pub fn reports(&self) -> &[Report] {
        &self.reports
    }

    /// The events of all the ticks that ran, in order.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.reports.iter().flat_map(Report::events)
    }
}
