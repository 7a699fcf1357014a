use crate::policy::STEP_LIMIT;
use crate::stored::stored;
use crate::{Error, Policy};

/// A ticker's settings, known to be valid. Each is described on [`SettingsBuilder`].
///
/// ```
/// # use tickwright::{Policy, Settings};
/// let settings = Settings::builder().hz(120.0).policy(Policy::Uniform).build()?;
/// assert!(settings.to_builder().tolerance(f32::NAN).build().is_err());
/// # Ok::<(), tickwright::Error>(())
/// ```
///
/// They load and save with serde, under the builder's names. Loading checks them as the builder does.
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
    /// Starts from the defaults.
    pub fn builder() -> SettingsBuilder {
        Self::default().to_builder()
    }

    /// Starts from these settings.
    pub fn to_builder(&self) -> SettingsBuilder {
        SettingsBuilder(self.clone())
    }

    /// Ticks a second, or `None` where the rate is left to the world's own `dt`.
    pub fn hz(&self) -> Option<f64> {
        self.hz
    }

    /// How ticks are cut.
    pub fn policy(&self) -> Policy {
        self.policy
    }
}

/// Gathers [`Settings`] and checks them once, in [`build`](Self::build).
///
/// Lengths are in metres, and are scaled by the world's `length_unit`.
#[derive(Clone, Debug)]
#[must_use]
pub struct SettingsBuilder(Settings);

impl SettingsBuilder {
    /// Ticks a second, from 1 to 10,000. Default: the rate that the world's `integration_parameters.dt`
    /// gives, which is 60 in a new world.
    ///
    /// Raise it if controls feel late; crashes are solid at any rate.
    pub fn hz(mut self, hz: f64) -> Self {
        self.0.hz = Some(hz);
        self
    }

    /// The most ticks that one frame runs. Default: 5.
    ///
    /// Time past that is dropped, so that a slow frame can't make the next one slower. If the game runs in
    /// slow motion on a slow machine, raise it or lower `hz`.
    pub fn max_ticks_per_frame(mut self, ticks: u32) -> Self {
        self.0.max_ticks_per_frame = ticks;
        self
    }

    /// How ticks are cut. Default: [`Policy::Local`].
    pub fn policy(mut self, policy: Policy) -> Self {
        self.0.policy = policy;
        self
    }

    /// How deep one step may take a pair before the tick is cut, in metres. Default: 0.01.
    ///
    /// The overlap seen stays within twice this. Lower it if small bodies visibly sink in; raise it to cut
    /// fewer ticks. A pair that closes less than Rapier's prediction distance in a tick is never cut.
    pub fn tolerance(mut self, metres: f32) -> Self {
        self.0.tolerance = metres;
        self
    }

    /// The most planned steps for one run through a tick, from 2 to 1,024. Default: 128.
    ///
    /// It bounds the cost of a crash that never settles, such as a body crushed against a wall. Raise it if
    /// reports say that a cap was reached and bodies sink in.
    pub fn max_steps(mut self, steps: u32) -> Self {
        self.0.max_steps = steps;
        self
    }

    /// The work that one crash group may take in a tick under [`Policy::Local`], in bodies times steps.
    /// Default: 4,096.
    ///
    /// A group that would need more takes fewer, longer steps, three at least, and the report says so.
    /// Raise it if large pile-ups sink in; lower it if they cost too much.
    pub fn budget(mut self, body_steps: u32) -> Self {
        self.0.budget = body_steps;
        self
    }

    /// About the most that a tick may cost under [`Policy::Local`], in plain steps of the same world. Default: 4.
    ///
    /// Crashes that would cost more to plan are held by a few equal steps of the whole world, and the report says so.
    /// Raise it if heaps sink in, to a million to lift it; lower it if they cost too much.
    pub fn world_budget(mut self, plain_steps: u32) -> Self {
        self.0.world_budget = plain_steps;
        self
    }

    /// The collision groups whose bodies are [important](crate::BodySettings::important): a [`Layer`](crate::Layer),
    /// Rapier's `Group`, or their bits. Default: none.
    ///
    /// A collider that is in every group, as a new one is, does not count.
    pub fn important_layers(mut self, layers: impl Into<u32>) -> Self {
        self.0.important_layers = layers.into();
        self
    }

    /// How far a pair may close in one step under [`Policy::Uniform`], in metres; also that policy's contact
    /// prediction. Default: 0.1.
    ///
    /// Lower it if bodies that pass close by kick each other.
    pub fn uniform_travel(mut self, metres: f32) -> Self {
        self.0.uniform_travel = metres;
        self
    }

    /// The most steps in a tick under [`Policy::Uniform`], from 1 to 1,024. Default: 4.
    ///
    /// Raise it if the fastest crashes sink in.
    pub fn uniform_max_steps(mut self, steps: u32) -> Self {
        self.0.uniform_max_steps = steps;
        self
    }

    /// Whether the ticker follows touches and sensors, and reports their events. Default: true.
    ///
    /// Turn it off to save that work if the game reads neither. Rapier's event handlers are served either way.
    pub fn events(mut self, events: bool) -> Self {
        self.0.events = events;
        self
    }

    /// Rapier's solver iterations in a step, from 1 to 256. Default: the world's own, 4 in a new world.
    ///
    /// Raise it if stacks wobble or joints stretch all over the world. For one chain or ragdoll,
    /// [`min_steps`](crate::BodySettings::min_steps) is cheaper.
    pub fn solver_iterations(mut self, iterations: u32) -> Self {
        self.0.solver_iterations = Some(iterations);
        self
    }

    /// The contact offset: the gap within which contacts are made, in metres. Default: the world's own, 0.02
    /// in a new world.
    ///
    /// Lower it if bodies catch on corners that they should clear; raise it if slow hits cut too many ticks.
    pub fn prediction_distance(mut self, metres: f32) -> Self {
        self.0.prediction_distance = Some(metres);
        self
    }

    /// Rapier's `allowed_linear_error`, in metres. Default: the world's own, 0.005 in a new world.
    ///
    /// It is how deep Rapier's own CCD lets a body in, and the gap at which a touch ends. The solver itself
    /// undoes any overlap. Raise it if a resting body's touches flicker; lower it if they end late.
    pub fn allowed_overlap(mut self, metres: f32) -> Self {
        self.0.allowed_overlap = Some(metres);
        self
    }

    /// The fastest that any body goes, in metres a second. Default: the world's own, 400 in a new world.
    ///
    /// Lower it if a blow-up throws bodies out of the level; raise it if bullets are slower than they were fired.
    pub fn max_speed(mut self, speed: f32) -> Self {
        self.0.max_speed = Some(speed);
        self
    }

    /// The fastest that a dynamic body spins at the start and end of a tick, in radians a second. Default: only
    /// Rapier's cap of an eighth of a turn a tick.
    ///
    /// Set it if struck debris whirls; raise it if wheels can't reach their speed.
    pub fn max_spin(mut self, spin: f32) -> Self {
        self.0.max_spin = Some(spin);
        self
    }

    /// Rapier's sleep threshold for a body's fastest point, which covers its spin too, in metres a second.
    /// Default: each body's own, 0.05 in a new one.
    ///
    /// Raise it if piles never sleep; lower it if slow bodies freeze. It is written to each body that is awake
    /// and can sleep, and stays there.
    pub fn sleep_speed(mut self, speed: f32) -> Self {
        self.0.sleep_speed = Some(speed);
        self
    }

    /// How long a body must be slow before it sleeps, in seconds. Default: each body's own, 0.5 in a new one.
    ///
    /// Raise it if a swing freezes where it turns; lower it to save work sooner. It is written to bodies as
    /// [`sleep_speed`](Self::sleep_speed) is.
    pub fn sleep_time(mut self, seconds: f32) -> Self {
        self.0.sleep_time = Some(seconds);
        self
    }

    /// The settings, or an error that names the first one out of its range.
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
    }
    |settings: Settings| settings.to_builder().build()
}
