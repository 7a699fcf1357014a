use serde::{Deserialize, Serialize};

use crate::Error;
use crate::policy::STEP_LIMIT;
use crate::stored::stored;

/// What a body is kept solid against. A pair is kept solid only if both of its bodies allow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ccd {
    /// Everything that it collides with.
    #[default]
    All,
    /// The level alone. It may sink into or pass through moving bodies: right for debris.
    Level,
    /// Nothing: the body never causes a cut, and may pass through the level when it is fast.
    Off,
}

/// Where a body is drawn between two ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Drawing {
    /// Between its last two poses. Always smooth and never inside a wall, but up to one tick late.
    #[default]
    Interpolate,
    /// Ahead of its last pose, at its velocity. Not late, but it overshoots for a frame at each hit.
    Extrapolate,
    /// At its last pose. It stutters unless frames and ticks come at the same rate.
    None,
}

/// What a ticker does for one body, beyond what Rapier stores on it.
///
/// ```
/// # use tickwright::{BodySettings, Ccd};
/// let debris = BodySettings::default().ccd(Ccd::Level);
/// let bullet = BodySettings::default().ends_at_first_hit(true);
/// let window = BodySettings::default().breaks_at(500.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredBody", into = "StoredBody")]
#[must_use]
pub struct BodySettings {
    pub(crate) ccd: Ccd,
    pub(crate) drawing: Drawing,
    pub(crate) min_steps: u32,
    pub(crate) important: bool,
    pub(crate) ends_at_first_hit: bool,
    pub(crate) breaks_at: f32,
    pub(crate) max_speed: Option<f32>,
    pub(crate) max_spin: Option<f32>,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl BodySettings {
    pub(crate) const DEFAULT: Self = Self {
        ccd: Ccd::All,
        drawing: Drawing::Interpolate,
        min_steps: 1,
        important: false,
        ends_at_first_hit: false,
        breaks_at: f32::INFINITY,
        max_speed: None,
        max_spin: None,
    };

    /// What the body is kept solid against. Default: [`Ccd::All`].
    pub fn ccd(mut self, ccd: Ccd) -> Self {
        self.ccd = ccd;
        self
    }

    /// Where the body is drawn between ticks. Default: [`Drawing::Interpolate`].
    pub fn drawing(mut self, drawing: Drawing) -> Self {
        self.drawing = drawing;
        self
    }

    /// The least number of steps in each tick while the body is awake, from 1 to 1,024. Default: 1.
    ///
    /// Raise it if a chain or a ragdoll stretches. Under the local policy it holds for the body and all that
    /// is jointed to it or touches it, and for nothing else. The plain policy ignores it.
    pub fn min_steps(mut self, steps: u32) -> Self {
        self.min_steps = steps;
        self
    }

    /// Whether the body's crashes are planned whatever they cost. Default: false.
    ///
    /// Set it for the players' cars. The [world's budget](crate::SettingsBuilder::world_budget) then does not hold for
    /// the body or for the heap that it is in, and its lone crashes are the same whatever happens elsewhere.
    pub fn important(mut self, important: bool) -> Self {
        self.important = important;
        self
    }

    /// Whether the body ends at its first hit. Default: false.
    ///
    /// It gives that blow and is then disabled where it struck, so that it can't ricochet into a second
    /// target. A `Spent` event tells the game, which removes or reuses it.
    pub fn ends_at_first_hit(mut self, ends: bool) -> Self {
        self.ends_at_first_hit = ends;
        self
    }

    /// The impulse from one other body in one tick, in newton seconds, over which the body breaks. Default: infinite.
    ///
    /// What struck it loses only this much and goes on. The body is disabled, and a `Broke` event tells the
    /// game. Weight counts too, as the impulse that it gives in a tick.
    pub fn breaks_at(mut self, impulse: f32) -> Self {
        self.breaks_at = impulse;
        self
    }

    /// The body's fastest speed at the start and end of a tick, in metres a second. Default: the world's cap.
    ///
    /// Set it to give a falling body a terminal speed, or to hold one with no CCD under the safe speed.
    pub fn max_speed(mut self, speed: f32) -> Self {
        self.max_speed = Some(speed);
        self
    }

    /// The body's fastest spin at the start and end of a tick, in radians a second, in place of the world's
    /// [`max_spin`](crate::SettingsBuilder::max_spin). Set it if the body whirls when it is struck.
    pub fn max_spin(mut self, spin: f32) -> Self {
        self.max_spin = Some(spin);
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::above_zero("max_speed", self.max_speed)?;
        Error::above_zero("max_spin", self.max_spin)?;
        check_min_steps(self.min_steps)?;
        Error::check("breaks_at", self.breaks_at, self.breaks_at >= 0.0, "zero or more")
    }
}

pub(crate) fn check_min_steps(steps: u32) -> Result<(), Error> {
    Error::check("min_steps", steps, (1..=STEP_LIMIT).contains(&steps), "from 1 to 1024")
}

stored! {
    StoredBody of BodySettings {
        ccd: Ccd,
        drawing: Drawing,
        min_steps: u32,
        ends_at_first_hit: bool,
        max_speed: Option<f32>,
        max_spin: Option<f32>,
    }
    // JSON has no infinity.
    breaks_at: Option<f32> = (
        |impulse: f32| (impulse != f32::INFINITY).then_some(impulse),
        |impulse: Option<f32>| Ok::<_, Error>(impulse.unwrap_or(f32::INFINITY))
    ),
    since format 2 {
        important: bool,
    }
    |settings: BodySettings| settings.check().map(|()| settings)
}
