use crate::policy::STEP_LIMIT;
use crate::stored::stored;
use crate::{Error, Policy};
use tickwright_kernel as kernel;

/// A ticker's settings, which have been validated. [`SettingsBuilder`] describes each one.
///
/// ```
/// # use tickwright::{Policy, Settings};
/// let settings = Settings::builder().hz(120.0).policy(Policy::Uniform).build()?;
/// assert!(settings.to_builder().tolerance(f32::NAN).build().is_err());
/// # Ok::<(), tickwright::Error>(())
/// ```
///
/// Settings can be saved and loaded with serde, under the names of the builder's methods. Loading validates
/// them as the builder does.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "StoredSettings", into = "StoredSettings")]
pub struct Settings {
    pub(crate) hz: Option<f64>,
    pub(crate) max_ticks_per_frame: u32,
    pub(crate) policy: Policy,
    pub(crate) tolerance: f32,
    pub(crate) max_steps: u32,
    pub(crate) budget: u32,
    pub(crate) world_budget: u32,
    pub(crate) important_layers: u32,
    pub(crate) uniform_travel: f32,
    pub(crate) uniform_max_steps: u32,
    pub(crate) events: bool,
    pub(crate) smooth_seams: bool,
    pub(crate) solver_iterations: Option<u32>,
    pub(crate) prediction_distance: Option<f32>,
    pub(crate) allowed_overlap: Option<f32>,
    pub(crate) max_speed: Option<f32>,
    pub(crate) max_spin: Option<f32>,
    pub(crate) sleep_speed: Option<f32>,
    pub(crate) sleep_time: Option<f32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hz: None,
            max_ticks_per_frame: 5,
            policy: Policy::Local,
            tolerance: 0.01,
            max_steps: 128,
            budget: 4096,
            world_budget: 4,
            important_layers: 0,
            uniform_travel: 0.1,
            uniform_max_steps: 4,
            events: true,
            smooth_seams: true,
            solver_iterations: None,
            prediction_distance: None,
            allowed_overlap: None,
            max_speed: None,
            max_spin: None,
            sleep_speed: None,
            sleep_time: None,
        }
    }
}

impl Settings {
    /// Returns a builder that starts from the defaults.
    pub fn builder() -> SettingsBuilder {
        Self::default().to_builder()
    }

    /// Returns a builder that starts from these settings.
    pub fn to_builder(&self) -> SettingsBuilder {
        SettingsBuilder(self.clone())
    }

    /// The tick rate in ticks a second, or `None` if the rate comes from the world's own `dt`.
    pub fn hz(&self) -> Option<f64> {
        self.hz
    }

    /// The most ticks that one frame may run.
    pub fn max_ticks_per_frame(&self) -> u32 {
        self.max_ticks_per_frame
    }

    /// The policy that decides how ticks are divided into substeps.
    pub fn policy(&self) -> Policy {
        self.policy
    }

    pub(crate) fn for_kernel(&self) -> kernel::TickSettings {
        kernel::TickSettings {
            policy: match self.policy {
                Policy::Plain => kernel::Policy::Plain,
                Policy::Fixed(steps) => kernel::Policy::Fixed(steps),
                Policy::Uniform => kernel::Policy::Uniform,
                Policy::Adaptive => kernel::Policy::Adaptive,
                Policy::Local => kernel::Policy::Local,
            },
            tolerance: self.tolerance,
            max_steps: self.max_steps,
            budget: self.budget,
            world_budget: self.world_budget,
            important_layers: self.important_layers,
            uniform_travel: self.uniform_travel,
            uniform_max_steps: self.uniform_max_steps,
            events: self.events,
            smooth_seams: self.smooth_seams,
        }
    }
}

/// Collects [`Settings`] and validates them once, in [`build`](Self::build).
///
/// Lengths are in metres, and are scaled by the world's `length_unit`. A *step* is one call of Rapier's step,
/// and a *substep* is a step that covers only part of a tick. A tick that is substepped is called *cut*.
#[derive(Clone, Debug)]
#[must_use]
pub struct SettingsBuilder(Settings);

impl SettingsBuilder {
    /// The tick rate in ticks a second, from 1 to 10,000. Default: the rate given by the world's
    /// `integration_parameters.dt`, which is 60 in a new world.
    ///
    /// Raise it if controls feel late. You don't need to raise it for fast collisions, which are kept solid
    /// at any rate.
    pub fn hz(mut self, hz: f64) -> Self {
        self.0.hz = Some(hz);
        self
    }

    /// Takes the tick rate from the world's `dt` again, as if [`hz`](Self::hz) had not been set.
    pub fn hz_from_world(mut self) -> Self {
        self.0.hz = None;
        self
    }

    /// The most ticks that one frame may run. Default: 5.
    ///
    /// Any further time is dropped, so that catching up after a slow frame can't make the next frame slower
    /// still. If the game runs in slow motion on a slow machine, raise this or lower `hz`.
    pub fn max_ticks_per_frame(mut self, ticks: u32) -> Self {
        self.0.max_ticks_per_frame = ticks;
        self
    }

    /// How ticks are divided into substeps. Default: [`Policy::Local`].
    pub fn policy(mut self, policy: Policy) -> Self {
        self.0.policy = policy;
        self
    }

    /// How deep one step may take two bodies into each other before the tick is substepped, in metres.
    /// Default: 0.01.
    ///
    /// The resulting overlap stays within twice this. Lower it if small bodies visibly sink in, or raise it
    /// to substep fewer ticks. A pair that closes by less than Rapier's prediction distance in a tick never
    /// causes substeps, unless its bodies are very thin or small.
    pub fn tolerance(mut self, metres: f32) -> Self {
        self.0.tolerance = metres;
        self
    }

    /// The most planned substeps in one run through a tick, from 2 to 1,024. Default: 128.
    ///
    /// This bounds the cost of a collision that never settles, such as a body being crushed against a wall.
    /// Raise it if reports say that ticks were capped and bodies sink in.
    pub fn max_steps(mut self, steps: u32) -> Self {
        self.0.max_steps = steps;
        self
    }

    /// The most work that one crash group may do in a tick under [`Policy::Local`], counted as bodies times
    /// substeps. Default: 4,096.
    ///
    /// A crash group is a set of colliding bodies that is substepped apart from the rest of the world. A
    /// group that would need more work takes fewer, longer substeps, though it may always take three, and the
    /// report says that the tick was capped. Raise this if large pile-ups sink in, or lower it if they cost
    /// too much.
    pub fn budget(mut self, body_steps: u32) -> Self {
        self.0.budget = body_steps;
        self
    }

    /// Roughly the most that a tick may cost under [`Policy::Local`], as a multiple of one plain step of the
    /// same world. Default: 4.
    ///
    /// If planned substeps would cost more than this, the whole world takes a few equal substeps instead, and
    /// the report says that the tick was capped. Raise it if heaps of bodies sink in, or lower it if they
    /// cost too much. A value of a million removes the limit.
    pub fn world_budget(mut self, plain_steps: u32) -> Self {
        self.0.world_budget = plain_steps;
        self
    }

    /// The collision groups whose bodies are [important](crate::BodySettings::important). Pass a
    /// [`Layer`](crate::Layer), Rapier's `Group`, or their bits. Default: none.
    ///
    /// A collider that is a member of every group, as a new collider is, does not make its body important.
    pub fn important_layers(mut self, layers: impl Into<u32>) -> Self {
        self.0.important_layers = layers.into();
        self
    }

    /// How far a pair may close in one substep under [`Policy::Uniform`], in metres. That policy also uses it
    /// as the prediction distance for speculative contacts. Default: 0.1.
    ///
    /// Lower it if bodies that pass close by deflect each other.
    pub fn uniform_travel(mut self, metres: f32) -> Self {
        self.0.uniform_travel = metres;
        self
    }

    /// The most substeps in a tick under [`Policy::Uniform`], from 1 to 1,024. Default: 4.
    ///
    /// Raise it if bodies sink in during the fastest collisions.
    pub fn uniform_max_steps(mut self, steps: u32) -> Self {
        self.0.uniform_max_steps = steps;
        self
    }

    /// Whether the ticker tracks contacts and sensors, and reports their events. Default: true.
    ///
    /// If the game reads neither, turn it off to save that work. Rapier's event handlers are called either
    /// way.
    pub fn events(mut self, events: bool) -> Self {
        self.0.events = events;
        self
    }

    /// Whether flush pieces of the level act as one slab, so that nothing catches on the seams between tiles, the
    /// parts of a compound or a mesh's triangles. Default: true. [`Policy::Plain`] ignores it.
    ///
    /// Turn it off to get Rapier's own contacts, if the game was tuned to their bumps or mends them itself.
    pub fn smooth_seams(mut self, smooth: bool) -> Self {
        self.0.smooth_seams = smooth;
        self
    }

    /// Rapier's `num_solver_iterations`: how many solver substeps there are within each step, from 1 to 256.
    /// Default: the world's own, which is 4 in a new world.
    ///
    /// Raise it if stacks wobble or joints stretch throughout the world. For a single chain or ragdoll,
    /// [`min_steps`](crate::BodySettings::min_steps) is cheaper.
    pub fn solver_iterations(mut self, iterations: u32) -> Self {
        self.0.solver_iterations = Some(iterations);
        self
    }

    /// The gap within which Rapier makes speculative contacts, in metres. It is also known as the contact
    /// offset. Default: the world's own, which is 0.02 in a new world.
    ///
    /// Lower it if bodies catch on corners that they should clear. Raise it if slow impacts cause too many
    /// ticks to be substepped.
    pub fn prediction_distance(mut self, metres: f32) -> Self {
        self.0.prediction_distance = Some(metres);
        self
    }

    /// Rapier's `allowed_linear_error`, in metres. Default: the world's own, which is 0.005 in a new world.
    ///
    /// It sets how deep Rapier's own CCD lets a body in, and the gap at which a touch ends. It does not
    /// affect the solver, which corrects any overlap. Raise it if a resting body's touches flicker on and
    /// off, or lower it if they end late.
    pub fn allowed_overlap(mut self, metres: f32) -> Self {
        self.0.allowed_overlap = Some(metres);
        self
    }

    /// The cap on every body's speed, in metres a second. Default: the world's own, which is 400 in a new
    /// world.
    ///
    /// Lower it if an unstable simulation throws bodies out of the level. Raise it if bullets fly more slowly
    /// than they were fired.
    pub fn max_speed(mut self, speed: f32) -> Self {
        self.0.max_speed = Some(speed);
        self
    }

    /// The cap on a dynamic body's angular speed, in radians a second. It is applied at the start and at the
    /// end of each tick. Default: only Rapier's own cap, which is an eighth of a turn a tick.
    ///
    /// Set it if debris spins wildly when it is struck. Raise it if wheels can't reach their speed: a value above
    /// Rapier's cap lifts that cap, by setting each body's `allow_fast_rotation`, which stays set.
    pub fn max_spin(mut self, spin: f32) -> Self {
        self.0.max_spin = Some(spin);
        self
    }

    /// The speed below which a body may fall asleep, in metres a second. Rapier measures it at the body's
    /// fastest point, so it covers spin too. Default: each body's own, which is 0.05 in a new body.
    ///
    /// Raise it if piles never sleep, or lower it if slow bodies freeze. The ticker writes it to each body
    /// that is awake and can sleep, and the value stays on the body.
    pub fn sleep_speed(mut self, speed: f32) -> Self {
        self.0.sleep_speed = Some(speed);
        self
    }

    /// How long a body must stay slow before it sleeps, in seconds. Default: each body's own, which is 0.5 in
    /// a new body.
    ///
    /// Raise it if a swing freezes at its turning point, or lower it to save work sooner. The ticker writes
    /// it to bodies in the same way as [`sleep_speed`](Self::sleep_speed).
    pub fn sleep_time(mut self, seconds: f32) -> Self {
        self.0.sleep_time = Some(seconds);
        self
    }

    /// Returns the settings, or an error that names the first one that is out of range.
    pub fn build(self) -> Result<Settings, Error> {
        let settings = self.0;
        let length = |name, value: f32| {
            Error::check(name, value, value.is_finite() && value > 0.0, "a length above zero")
        };
        let count = |name, value: u32| Error::check(name, value, value > 0, "at least 1");
        let steps =
            |name, value: u32| Error::check(name, value, (1..=STEP_LIMIT).contains(&value), "from 1 to 1024");
        if let Some(hz) = settings.hz {
            Error::check("hz", hz, (1.0..=10_000.0).contains(&hz), "from 1 to 10000")?;
        }
        if let Policy::Fixed(fixed) = settings.policy {
            steps("Policy::Fixed", fixed)?;
        }
        count("max_ticks_per_frame", settings.max_ticks_per_frame)?;
        length("tolerance", settings.tolerance)?;
        let most = settings.max_steps;
        Error::check("max_steps", most, (2..=STEP_LIMIT).contains(&most), "from 2 to 1024")?;
        count("budget", settings.budget)?;
        count("world_budget", settings.world_budget)?;
        length("uniform_travel", settings.uniform_travel)?;
        steps("uniform_max_steps", settings.uniform_max_steps)?;
        if let Some(passes) = settings.solver_iterations {
            Error::check("solver_iterations", passes, (1..=256).contains(&passes), "from 1 to 256")?;
        }
        Error::zero_or_more("prediction_distance", settings.prediction_distance)?;
        Error::zero_or_more("allowed_overlap", settings.allowed_overlap)?;
        Error::above_zero("max_speed", settings.max_speed)?;
        Error::above_zero("max_spin", settings.max_spin)?;
        Error::zero_or_more("sleep_speed", settings.sleep_speed)?;
        Error::above_zero("sleep_time", settings.sleep_time)?;
        Ok(settings)
    }
}

stored! {
    StoredSettings of Settings {
        hz: Option<f64>,
        max_ticks_per_frame: u32,
        tolerance: f32,
        max_steps: u32,
        budget: u32,
        uniform_travel: f32,
        uniform_max_steps: u32,
        events: bool,
        solver_iterations: Option<u32>,
        prediction_distance: Option<f32>,
        allowed_overlap: Option<f32>,
        max_speed: Option<f32>,
        max_spin: Option<f32>,
        sleep_speed: Option<f32>,
        sleep_time: Option<f32>,
    }
    policy: String = (|policy: Policy| policy.to_string(), |text: String| text.parse()),
    since format 2 {
        world_budget: u32,
        important_layers: u32,
        smooth_seams: bool,
    }
    |settings: Settings| settings.to_builder().build()
}
