use serde::Serialize;

use super::Fix;
use crate::{Error, Settings};

/// The limits that the tuner must meet, and how far it may search.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tuner {
    pub(crate) seconds: f64,
    pub(crate) max_overlap: f32,
    pub(crate) max_stretch: f32,
    pub(crate) max_jitter: f32,
    pub(crate) min_hz: f64,
    pub(crate) keeps_hz: bool,
    pub(crate) fixes_bodies: bool,
}

impl Default for Tuner {
    fn default() -> Self {
        Self {
            seconds: 5.0,
            max_overlap: 0.02,
            max_stretch: 0.01,
            max_jitter: 0.05,
            min_hz: 30.0,
            keeps_hz: false,
            fixes_bodies: false,
        }
    }
}

impl Tuner {
    /// The length of each run, in seconds of game time, up to 3,600. Default: 5.
    pub fn seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// The deepest overlap after any tick, in metres. Default: 0.02.
    pub fn max_overlap(self, max_overlap: f32) -> Self {
        Self { max_overlap, ..self }
    }

    /// The widest gap in any joint, in metres. Default: 0.01.
    pub fn max_stretch(self, max_stretch: f32) -> Self {
        Self { max_stretch, ..self }
    }

    /// The fastest that a body may shake in its place, in metres a second. Default: 0.05.
    pub fn max_jitter(self, max_jitter: f32) -> Self {
        Self { max_jitter, ..self }
    }

    /// The lowest tick rate to propose. Default: 30. The tuner can't measure how late controls feel.
    pub fn min_hz(self, min_hz: f64) -> Self {
        Self { min_hz, ..self }
    }

    /// Leaves the tick rate as it is, as a game whose logic counts ticks needs.
    pub fn keep_hz(self) -> Self {
        Self { keeps_hz: true, ..self }
    }

    /// Also tries the doctor's fixes for joints that stretch and bodies that shake, so that one joint does not set the
    /// solver iterations of a whole world. The answer then holds only with its [`fixes`](Tuned::fixes).
    pub fn fix_bodies(self) -> Self {
        Self { fixes_bodies: true, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check("seconds", self.seconds, self.seconds > 0.0, "above zero")?;
        super::check_seconds(self.seconds)?;
        Error::check("min_hz", self.min_hz, (1.0..=10_000.0).contains(&self.min_hz), "from 1 to 10000")?;
        Error::zero_or_more("max_overlap", Some(self.max_overlap))?;
        Error::zero_or_more("max_stretch", Some(self.max_stretch))?;
        Error::zero_or_more("max_jitter", Some(self.max_jitter))
    }
}

/// The settings that the tuner searches, and how a run with them went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Ticks a second.
    pub hz: f64,
    /// Solver iterations.
    pub solver_iterations: u32,
    /// In metres.
    pub tolerance: f32,
    /// In bodies times steps.
    pub budget: u32,
    /// In plain steps. With `None`, the setting stays as it is.
    pub world_budget: Option<u32>,
    /// The deepest overlap, in metres.
    pub overlap: f32,
    /// The widest gap in a joint, in metres.
    pub stretch: f32,
    /// The fastest shaking, in metres a second.
    pub jitter: f32,
    /// Whether the policy let a pair pass through, or a number stopped being finite.
    pub broke: bool,
    /// Awake bodies times their steps, times the solver iterations plus four for the rest of a step.
    pub work: u64,
    /// Whether it meets the limits.
    pub meets_limits: bool,
}

impl Candidate {
    /// `settings`, with these in place of their own.
    pub fn apply_to(&self, settings: &Settings) -> Result<Settings, Error> {
        let builder = settings.to_builder().hz(self.hz).solver_iterations(self.solver_iterations);
        let world_budget = self.world_budget.unwrap_or(settings.world_budget);
        builder.tolerance(self.tolerance).budget(self.budget).world_budget(world_budget).build()
    }
}

/// The tuner's answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The settings as they were.
    pub before: Candidate,
    /// The cheapest that were found to meet the limits, or `None` if none did.
    pub after: Option<Candidate>,
    /// The bodies' settings that `after` was run with. There are none without [`Tuner::fix_bodies`].
    pub fixes: Vec<Fix>,
    /// How many settings were run.
    pub tried: u32,
}
