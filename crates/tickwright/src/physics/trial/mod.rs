//! A copy of a world to try things on.

mod audit;
mod energy;
mod fixes;
mod hazards;
mod leaks;
mod measurements;
mod monitor;
mod pacing;
mod profile;
mod shaking;
mod shots;
mod shoves;
mod stress;
mod sync_test;
mod tuner;

use super::dim::rapier::prelude::*;
use super::world::View;
use super::{AsWorld, Party, Report, Tick, Ticker, tuning};
use crate::tuning::Fix;
use crate::{Error, Policy, Settings};

pub(super) use crate::tuning::length;
pub(super) use energy::{Energy, Gain};
pub use fixes::apply_fix;
pub(super) use hazards::{Hazard, Hazards};
pub(super) use leaks::{Leak, Leaks};
pub(super) use measurements::{Overlaps, Stretches, is_finite, size};
pub(super) use shaking::Shaking;

/// The game's part in a [`Trial`]. It is cloned for each run, and `()` is a game that does nothing.
pub trait Game: Send + Sync + 'static {
    /// Runs before each tick, as the callback of [`Ticker::advance`] does.
    fn on_tick(&mut self, _tick: &mut Tick<'_, PhysicsWorld>) {}

    /// What findings call a body.
    fn name(&self, _body: RigidBodyHandle) -> Option<String> {
        None
    }

    /// The game's Rapier hooks.
    fn hooks(&self) -> Option<&dyn PhysicsHooks> {
        None
    }
}

impl Game for () {}

/// A game that can be cloned behind a pointer.
pub(super) trait AnyGame: Game {
    fn copy(&self) -> Box<dyn AnyGame>;
}

impl<G: Game + Clone> AnyGame for G {
    fn copy(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }
}

/// A copy of a world and its ticker, for the doctor, the stress test, the sync test and the tuner. The game's own world is
/// never changed, and a trial can be sent to another thread.
///
/// ```
/// use tickwright::dim3::{Ticker, Trial, rapier::prelude::*};
/// use tickwright::tuning::{Doctor, Rule};
///
/// let mut world = PhysicsWorld::default();
/// for height in [0.0, 0.5] {
///     world.insert(RigidBodyBuilder::dynamic().translation(Vector::Y * height), ColliderBuilder::ball(0.5));
/// }
/// let findings = Trial::new(&mut world, &Ticker::default()).doctor(&Doctor::default())?;
/// assert_eq!(findings[0].rule, Rule::StartsOverlapping);
/// # Ok::<(), tickwright::Error>(())
/// ```
pub struct Trial {
    world: PhysicsWorld,
    ticker: Ticker,
    game: Box<dyn AnyGame>,
    pub(super) layer_names: Vec<String>,
    progress: Box<dyn Fn(f32) + Send + Sync>,
}

/// Copies a `PhysicsWorld` or `WorldParts`, whose sets have the same names. Pipelines hold only buffers.
macro_rules! copy {
    ($world:expr, $parameters:expr) => {
        PhysicsWorld {
            gravity: $world.gravity,
            integration_parameters: $parameters,
            islands: $world.islands.clone(),
            broad_phase: $world.broad_phase.clone(),
            narrow_phase: $world.narrow_phase.clone(),
            bodies: $world.bodies.clone(),
            colliders: $world.colliders.clone(),
            impulse_joints: $world.impulse_joints.clone(),
            multibody_joints: $world.multibody_joints.clone(),
            soft_bodies: $world.soft_bodies.clone(),
            ..PhysicsWorld::default()
        }
    };
}

impl Trial {
    /// Copies a world and its ticker. Call it between ticks.
    pub fn new(world: &mut impl AsWorld, ticker: &Ticker) -> Self {
        let parts = world.parts();
        let world = copy!(parts, tuning::parameters(parts.parameters, ticker.settings()));
        let game = Box::new(());
        Self { world, ticker: ticker.for_trial(), game, layer_names: Vec::new(), progress: Box::new(|_| {}) }
    }

    /// Gives the game's logic, names and hooks. Without them, the copy runs with no one at the controls.
    #[must_use]
    pub fn game(self, game: impl Game + Clone) -> Self {
        Self { game: Box::new(game), ..self }
    }

    /// Names Rapier's groups, in their order, as [`Layers::names`](crate::Layers::names) does.
    #[must_use]
    pub fn layer_names(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { layer_names: names.into_iter().take(32).map(Into::into).collect(), ..self }
    }

    /// Calls `progress` now and then with the share of the work that is done, from 0 to 1.
    #[must_use]
    pub fn on_progress(self, progress: impl Fn(f32) + Send + Sync + 'static) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// The copy, as it was made. Its parameters hold the solver settings of the ticker.
    pub fn world(&self) -> &PhysicsWorld {
        &self.world
    }

    /// A copy for a check within a check.
    fn without_progress(&self) -> Self {
        let (world, game) = (copy!(self.world, self.world.integration_parameters), self.game.copy());
        Self {
            world,
            ticker: self.ticker.clone(),
            game,
            layer_names: self.layer_names.clone(),
            progress: Box::new(|_| {}),
        }
    }

    pub(super) fn report_progress(&self, done: usize, of: usize) {
        (self.progress)(done as f32 / of.max(1) as f32);
    }

    /// A new run from the start. It follows touches whatever the settings say, which moves nothing.
    pub(super) fn start_run(&self) -> TrialRun {
        let mut world = copy!(self.world, self.world.integration_parameters);
        let mut ticker = self.ticker.clone();
        ticker.set_settings(Settings { events: true, ..ticker.settings().clone() });
        let dt = ticker.dt(&mut world);
        TrialRun { world, ticker, game: self.game.copy(), dt, ticks: 0, pending: Vec::new() }
    }
}

/// One run of a trial.
pub(super) struct TrialRun {
    pub(super) world: PhysicsWorld,
    pub(super) ticker: Ticker,
    pub(super) game: Box<dyn AnyGame>,
    pub(super) dt: f32,
    /// How many ticks this run has had.
    pub(super) ticks: u64,
    /// Fixes that are yet to be made.
    pending: Vec<Fix>,
}

impl TrialRun {
    /// Refuses a world in which no time passes.
    pub(super) fn checked(self) -> Result<Self, Error> {
        let dt = self.world.integration_parameters.dt;
        Error::check("dt", dt, (1e-4..=1.0).contains(&self.dt), "from 0.0001 to 1")?;
        Error::above_zero("length_unit", Some(self.unit()))?;
        Ok(self)
    }

    pub(super) fn with_fixes(self, fixes: Vec<Fix>) -> Self {
        let mut run = Self { pending: fixes, ..self };
        run.apply_pending_fixes();
        run
    }

    /// Lets the game do its part for the next tick.
    pub(super) fn play(&mut self) {
        self.game.on_tick(&mut self.ticker.next_tick(&mut self.world));
        self.apply_pending_fixes();
    }

    pub(super) fn step(&mut self) -> Report {
        self.ticks += 1;
        match self.game.hooks() {
            Some(hooks) => self.ticker.tick_with(&mut self.world, hooks, &()),
            None => self.ticker.tick(&mut self.world),
        }
    }

    pub(super) fn tick(&mut self) -> Report {
        self.play();
        self.step()
    }

    /// A tick's counted work, in steps of one body at Rapier's usual solver iterations.
    pub(super) fn work(&self, report: &Report) -> f64 {
        let iterations = |parameters: &IntegrationParameters| {
            (parameters.num_solver_iterations as u32 + tuner::OVERHEAD) as f64
        };
        let own = tuning::parameters(&self.world.integration_parameters, self.ticker.settings());
        let data = report.data();
        (data.awake.max(1) as f64 + f64::from(data.work)) * iterations(&own)
            / iterations(&IntegrationParameters::default())
    }

    /// Whether the policy plans substeps by times of impact.
    pub(super) fn is_planned(&self) -> bool {
        matches!(self.ticker.settings().policy, Policy::Local | Policy::Adaptive)
    }

    pub(super) fn ticks_in(&self, seconds: f64) -> u64 {
        (seconds / f64::from(self.dt)).round() as u64
    }

    pub(super) fn seconds(&self) -> f32 {
        self.ticks as f32 * self.dt
    }

    /// The world's units in a metre.
    pub(super) fn unit(&self) -> f32 {
        self.world.integration_parameters.length_unit
    }

    pub(super) fn view(&self) -> View<'_> {
        View::of(&self.world)
    }

    /// The dynamic bodies that are awake.
    pub(super) fn awake(&self) -> impl Iterator<Item = (RigidBodyHandle, &RigidBody)> {
        self.world
            .bodies
            .iter()
            .filter(|(_, body)| body.is_dynamic() && body.is_enabled() && !body.is_sleeping())
    }

    /// Whether no joint, contact or torque acts on a body.
    pub(super) fn turns_freely(&self, handle: RigidBodyHandle) -> bool {
        let (world, body) = (&self.world, &self.world.bodies[handle]);
        let mut pairs = body.colliders().iter().flat_map(|&own| world.narrow_phase.contact_pairs_with(own));
        super::dim::spin_rate(body.user_torque()) == 0.0
            && world.impulse_joints.attached_joints(handle).next().is_none()
            && world.multibody_joints.rigid_body_link(handle).is_none()
            && !pairs.any(ContactPair::has_any_active_contact)
    }

    /// Whether the game's hook may change a collider's contacts, as at a one-way platform.
    pub(super) fn is_hooked(&self, collider: ColliderHandle) -> bool {
        (self.game.hooks().is_some() || self.ticker.has_recorded_hooks())
            && self.world.colliders[collider].active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
    }

    /// A party's body, if forces move it.
    pub(super) fn dynamic(&self, party: Party) -> Option<(RigidBodyHandle, &RigidBody)> {
        let handle = party.body?;
        Some((handle, self.world.bodies.get(handle).filter(|body| body.is_dynamic())?))
    }

    pub(super) fn name(&self, body: RigidBodyHandle) -> String {
        self.game.name(body).unwrap_or_else(|| plain_name(body))
    }

    pub(super) fn party_name(&self, party: Party) -> String {
        party
            .body
            .map_or_else(|| format!("collider{}", party.collider.into_raw_parts().0), |body| self.name(body))
    }
}

pub(super) fn plain_name(body: RigidBodyHandle) -> String {
    format!("body{}", body.into_raw_parts().0)
}

/// A vector as the root's types hold it.
fn padded(vector: Vector) -> [f32; 3] {
    let numbers = vector.to_array();
    std::array::from_fn(|axis| numbers.get(axis).copied().unwrap_or(0.0))
}

/// A vector whose parts are each from -1 to 1.
fn random_vector(random: &mut fastrand::Rng) -> Vector {
    Vector::from_array(std::array::from_fn(|_| random.f32() * 2.0 - 1.0))
}
