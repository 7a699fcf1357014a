use serde::Serialize;

use crate::Error;

/// How hard and how long the stress test tries a world.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct StressTest {
    pub(crate) seconds: f64,
    pub(crate) seed: u64,
    pub(crate) max_overlap: f32,
    pub(crate) max_stretch: f32,
}

impl Default for StressTest {
    fn default() -> Self {
        Self { seconds: 3.0, seed: 1, max_overlap: 0.025, max_stretch: 0.025 }
    }
}

impl StressTest {
    /// The length of each run, in seconds of game time, up to 3,600. Default: 3.
    pub fn seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Decides the frame times, shots and shoves. Default: 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The deepest overlap that passes, in metres. Default: 0.025.
    pub fn max_overlap(self, max_overlap: f32) -> Self {
        Self { max_overlap, ..self }
    }

    /// The widest gap in a joint that passes, in metres. Default: 0.025.
    pub fn max_stretch(self, max_stretch: f32) -> Self {
        Self { max_stretch, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        super::check_seconds(self.seconds)?;
        Error::above_zero("max_overlap", Some(self.max_overlap))?;
        Error::above_zero("max_stretch", Some(self.max_stretch))
    }
}

/// One line of the stress test's checklist.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// `as-it-is`, `low-fps`, `high-fps`, `uneven-fps`, `hitches`, `load`, `shots` or `shoves`.
    pub name: &'static str,
    /// How it went.
    pub verdict: Verdict,
    /// What was seen. It holds the game's names as they are.
    pub observed: String,
    /// For a failure, how many ticks it took to show.
    pub ticks: u64,
    /// For a failure, what was done to the world to bring it about.
    pub provocation: Option<Provocation>,
}

/// How a [`Check`] went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The world held.
    Passed,
    /// It did not.
    Failed,
    /// The world has nothing to try this on.
    Skipped,
}

/// Something that the stress test did. Vectors are in the world's units, with a z of zero in two dimensions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Provocation {
    /// A ball with no gravity was added before the first tick.
    #[non_exhaustive]
    Shot {
        /// Where it started.
        position: [f32; 3],
        /// How it moved.
        velocity: [f32; 3],
        /// Its radius.
        radius: f32,
        /// Its mass.
        mass: f32,
    },
    /// A body was struck at its centre of mass.
    #[non_exhaustive]
    Shove {
        /// The body's name.
        body: String,
        /// The tick of the trial at whose start it was struck. The first is 1.
        tick: u64,
        /// The impulse that struck it.
        impulse: [f32; 3],
    },
    /// The ticks were driven by frames of these lengths, in seconds.
    #[non_exhaustive]
    Frames {
        /// Each frame's length.
        lengths: Vec<f64>,
    },
}
