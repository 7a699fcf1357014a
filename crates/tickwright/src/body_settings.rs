use serde::{Deserialize, Serialize};

use crate::Error;
use crate::policy::STEP_LIMIT;
use crate::stored::stored;

/// What a body is kept solid against, which means that it is prevented from sinking in or tunnelling. A pair
/// is kept solid only if both of its bodies allow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ccd {
    /// The body is kept solid against everything that it collides with.
    #[default]
    All,
    /// The body is kept solid against the level (the fixed geometry) only. It may sink into or pass through
    /// moving bodies. This suits debris.
    Level,
    /// The body is not kept solid against anything. It never causes substeps, and may pass through the level
    /// when it is fast.
    Off,
}

impl Ccd {
    #[inline]
    pub(crate) fn for_kernel(self) -> tickwright_kernel::Ccd {
        match self {
            Self::All => tickwright_kernel::Ccd::All,
            Self::Level => tickwright_kernel::Ccd::Level,
            Self::Off => tickwright_kernel::Ccd::Off,
        }
    }
}

/// Where a body is drawn between two ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Drawing {
    /// The body is drawn between its last two poses. This is always smooth and never shows it inside a wall,
    /// but it is up to one tick late.
    #[default]
    Interpolate,
    /// The body is drawn ahead of its last pose, by its velocity. This is not late, but it overshoots for a
    /// frame at each impact.
    Extrapolate,
    /// The body is drawn at its last pose. It stutters unless frames and ticks come at the same rate.
    None,
}

/// The ticker's settings for one body, in addition to the properties that Rapier stores on it.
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

    /// The least number of substeps in each tick while the body is awake, from 1 to 1,024. Default: 1.
    ///
    /// Raise it if a chain or a ragdoll stretches. Under the local policy, it applies only to this body and
    /// to whatever is jointed to it or touches it. The plain policy ignores it.
    pub fn min_steps(mut self, steps: u32) -> Self {
        self.min_steps = steps;
        self
    }

    /// Whether the body's collisions get planned substeps whatever they cost. Default: false.
    ///
    /// Set it for the players' cars. The [world's budget](crate::SettingsBuilder::world_budget) then does not
    /// apply to the body, or to a heap that it is in. Its isolated collisions give the same results whatever
    /// happens elsewhere in the world.
    pub fn important(mut self, important: bool) -> Self {
        self.important = important;
        self
    }

    /// Whether the body is disabled at its first hit, as a bullet would be. Default: false.
    ///
    /// The body delivers that impact and is then disabled where it struck, so it can't ricochet into a second
    /// target. The game gets a `Spent` event, and can remove or reuse the body.
    pub fn ends_at_first_hit(mut self, ends: bool) -> Self {
        self.ends_at_first_hit = ends;
        self
    }

    /// The body breaks if one other body gives it more than this impulse in one tick, in newton seconds.
    /// Default: infinite.
    ///
    /// The body that struck it loses only this much momentum, and carries on. The broken body is disabled,
    /// and the game gets a `Broke` event. A resting weight counts too, by the impulse that it applies in one
    /// tick.
    pub fn breaks_at(mut self, impulse: f32) -> Self {
        self.breaks_at = impulse;
        self
    }

    /// The cap on the body's speed, in metres a second. It is applied at the start and at the end of each
    /// tick. Default: the world's cap.
    ///
    /// Set it to give a falling body a terminal speed, or to keep a body that has no CCD below the safe
    /// speed, above which it could tunnel.
    pub fn max_speed(mut self, speed: f32) -> Self {
        self.max_speed = Some(speed);
        self
    }

    /// The cap on the body's angular speed, in radians a second. It is applied at the start and at the end of
    /// each tick, and replaces the world's [`max_spin`](crate::SettingsBuilder::max_spin).
    ///
    /// Set it if the body spins wildly when it is struck. A value above Rapier's own cap lifts that cap.
    pub fn max_spin(mut self, spin: f32) -> Self {
        self.max_spin = Some(spin);
        self
    }

    #[inline]
    pub(crate) fn for_kernel(&self) -> tickwright_kernel::BodyOptions {
        let Self { min_steps, important, ends_at_first_hit, breaks_at, .. } = *self;
        tickwright_kernel::BodyOptions {
            ccd: self.ccd.for_kernel(),
            min_steps,
            important,
            ends_at_first_hit,
            breaks_at,
        }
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
