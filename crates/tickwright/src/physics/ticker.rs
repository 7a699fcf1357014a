//! The type that a game holds.

use std::fmt;
use std::sync::Arc;

use super::dim::rapier::prelude::*;
use super::drawing::Poses;
use super::stepping::{Callbacks, Overrides, Stepper};
use super::tuning::{self, Governor};
use super::{AsWorld, Frame, Report, Tick, Touch};
use crate::clock::{Clock, rate_of};
use crate::{BodySettings, Ccd, Error, Settings};

/// Owns the physics tick of one world.
///
/// ```
/// use tickwright::dim3::{Ticker, rapier::prelude::*};
///
/// let mut world = PhysicsWorld::default();
/// let (ball, _) = world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
/// let mut ticker = Ticker::default();
///
/// // On a server, in place of `world.step()`:
/// ticker.tick(&mut world);
///
/// // In a game, once a frame:
/// let frame = ticker.advance(&mut world, 0.04, |tick| {
///     tick.world.bodies[ball].apply_impulse(Vector::X, true);
/// });
/// assert_eq!(frame.ticks(), 2);
/// assert!(ticker.pose(ball).is_some_and(|pose| pose.translation.x > 0.0));
/// ```
#[derive(Clone, Default)]
pub struct Ticker {
    settings: Settings,
    clock: Clock,
    stepper: Stepper,
    governor: Governor,
    poses: Poses,
    last_report: Report,
    /// The last frame's reports, and older ones, kept so that their memory is used again.
    frame_reports: Option<Arc<Vec<Report>>>,
    spare: Vec<Report>,
}

impl Ticker {
    /// A ticker that has run no tick.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings, the tick rate included, from the next tick on.
    pub fn set_settings(&mut self, settings: Settings) {
        if settings.events != self.settings.events {
            self.stepper.forget_touches();
        }
        self.settings = settings;
    }

    /// A body's settings; the defaults for one that has none or was removed.
    pub fn body_settings(&self, body: RigidBodyHandle) -> BodySettings {
        *self.stepper.overrides.body(Some(body))
    }

    /// Sets a body's settings. They are dropped when the body is removed.
    pub fn set_body_settings(&mut self, body: RigidBodyHandle, settings: BodySettings) -> Result<(), Error> {
        self.stepper.overrides.set_body(body, settings)
    }

    /// What the colliders in these of Rapier's groups are kept solid against. Default: [`Ccd::All`].
    ///
    /// A collider in several groups gets the most that any of them asks for, and no more than its body allows.
    pub fn set_layer_ccd(&mut self, layers: impl Into<Group>, ccd: Ccd) {
        self.stepper.overrides.set_layer_ccd(layers.into(), ccd);
    }

    /// What a collider's groups let it be kept solid against.
    pub fn layer_ccd(&self, collider: &Collider) -> Ccd {
        self.stepper.overrides.layers.of(collider)
    }

    /// Asks for a least number of steps for a joint's bodies, as [`BodySettings::min_steps`] does.
    pub fn set_joint_min_steps(&mut self, joint: ImpulseJointHandle, steps: u32) -> Result<(), Error> {
        self.stepper.overrides.set_joint(joint, steps)
    }

    /// The least number of steps that a joint asks for; 1 unless it was set.
    pub fn joint_min_steps(&self, joint: ImpulseJointHandle) -> u32 {
        self.stepper.overrides.joints.get(&joint).copied().unwrap_or(1)
    }

    /// Runs one tick, in place of Rapier's `step`. It does not read the clock, so it runs while paused too.
    ///
    /// With no `hz` set and a world whose `dt` is zero, negative or not finite, no time passes.
    pub fn tick(&mut self, world: &mut impl AsWorld) -> Report {
        self.poses.clear();
        self.run_tick(world, Callbacks::default())
    }

    /// As [`tick`](Self::tick), in place of Rapier's `step_with_events`.
    pub fn tick_with(
        &mut self,
        world: &mut impl AsWorld,
        hooks: &dyn PhysicsHooks,
        events: &dyn EventHandler,
    ) -> Report {
        self.poses.clear();
        self.run_tick(world, Callbacks { hooks: Some(hooks), handler: Some(events) })
    }

    /// Runs the ticks that are due after a frame of `seconds`, calling `on_tick` before each, and works out
    /// the [poses](Self::pose) to draw. A time that is negative or not finite counts as zero.
    pub fn advance<W: AsWorld>(
        &mut self,
        world: &mut W,
        seconds: impl Into<f64>,
        on_tick: impl FnMut(&mut Tick<'_, W>),
    ) -> Frame {
        self.run_frame(world, seconds.into(), Callbacks::default(), on_tick)
    }

    /// As [`advance`](Self::advance), with Rapier's hooks and event handler.
    pub fn advance_with<W: AsWorld>(
        &mut self,
        world: &mut W,
        seconds: impl Into<f64>,
        hooks: &dyn PhysicsHooks,
        events: &dyn EventHandler,
        on_tick: impl FnMut(&mut Tick<'_, W>),
    ) -> Frame {
        self.run_frame(
            world,
            seconds.into(),
            Callbacks { hooks: Some(hooks), handler: Some(events) },
            on_tick,
        )
    }

    /// Where to draw a body, as of the last [`advance`](Self::advance). `None` if it was not in the world
    /// then, or if [`tick`](Self::tick) has run since.
    ///
    /// A body that the game has spawned, or moved with `set_position`, is never drawn on the way there.
    pub fn pose(&self, body: RigidBodyHandle) -> Option<Pose> {
        self.poses.drawn(body)
    }

    /// What touches what after the last tick, and how hard. Use it in place of Rapier's narrow phase, which
    /// does not hold the impulses of a cut tick.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        self.stepper.touches()
    }

    /// The touch between two bodies after the last tick, if there is one. Its sides are in either order.
    pub fn touch(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> Option<Touch> {
        self.stepper.touch(a, b)
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.last_report.tick()
    }

    /// The last tick's report. Before the first, it is a blank one for tick 0.
    pub fn last_report(&self) -> &Report {
        &self.last_report
    }

    /// Seconds of game time for each second of frames.
    pub fn time_scale(&self) -> f64 {
        self.clock.scale
    }

    /// Sets the time scale: below 1 for slow motion. Ticks keep their length, so the game stays the same.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), Error> {
        Error::check("time_scale", scale, scale.is_finite() && scale >= 0.0, "zero or more")?;
        self.clock.scale = scale;
        Ok(())
    }

    /// Whether frames pass no time.
    pub fn is_paused(&self) -> bool {
        self.clock.paused
    }

    /// Pauses or resumes. Time that passes in a pause is not caught up, and does not count as dropped.
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.paused = paused;
    }

    /// Makes the next [`advance`](Self::advance) run one more tick: a single step, while paused.
    pub fn request_tick(&mut self) {
        self.clock.request_tick();
    }

    /// A copy whose clock is new, and so neither paused nor scaled.
    pub(super) fn for_trial(&self) -> Self {
        Self { clock: Clock::default(), ..self.clone() }
    }

    pub(super) fn overrides(&self) -> &Overrides {
        &self.stepper.overrides
    }

    /// The next tick, for a callback that runs outside a frame.
    pub(super) fn next_tick<'a, W: AsWorld>(&'a mut self, world: &'a mut W) -> Tick<'a, W> {
        let dt = self.dt(world);
        Tick { world, dt, last_report: &self.last_report, overrides: &mut self.stepper.overrides }
    }

    fn hz(&self, world: &mut impl AsWorld) -> Option<f64> {
        self.settings.hz.or_else(|| rate_of(world.parts().parameters.dt))
    }

    pub(super) fn dt(&self, world: &mut impl AsWorld) -> f32 {
        self.hz(world).map_or(0.0, |hz| (1.0 / hz) as f32)
    }

    fn run_tick(&mut self, world: &mut impl AsWorld, callbacks: Callbacks) -> Report {
        let (dt, number) = (self.dt(world), self.ticks() + 1);
        if self.last_report.is_shared()
            && let Some(spare) = self.spare.pop()
        {
            self.last_report = spare;
        }
        let parts = world.parts();
        let parameters = tuning::parameters(parts.parameters, &self.settings);
        let mut world = parts;
        world.parameters = &parameters;
        self.governor.before_tick(&mut world, &self.settings, &self.stepper.overrides);
        self.stepper.tick(&mut world, &self.settings, dt, callbacks, self.last_report.renew(number));
        self.governor.cap(&mut world, &self.settings, &self.stepper.overrides);
        self.last_report.clone()
    }

    fn run_frame<W: AsWorld>(
        &mut self,
        world: &mut W,
        seconds: f64,
        callbacks: Callbacks,
        mut on_tick: impl FnMut(&mut Tick<'_, W>),
    ) -> Frame {
        let due = self
            .hz(world)
            .map(|hz| self.clock.advance(seconds, hz, self.settings.max_ticks_per_frame))
            .unwrap_or_default();
        let mut reports = self.frame_reports.take().unwrap_or_default();
        let list = Arc::make_mut(&mut reports);
        self.spare.extend(list.drain(..).filter(|report| !report.is_shared()));
        for left in (0..due.ticks).rev() {
            on_tick(&mut self.next_tick(world));
            if left == 0 {
                self.poses.before_tick(world.parts().bodies);
            }
            list.push(self.run_tick(world, callbacks));
            if left == 0 {
                self.poses.after_tick(world.parts().bodies);
            }
        }
        let (blend, dt) = (self.clock.blend(), self.dt(world));
        self.poses.draw(world.parts().bodies, &self.stepper.overrides, blend, dt);
        self.frame_reports = Some(Arc::clone(&reports));
        Frame { reports, dropped: due.dropped, blend }
    }
}

impl fmt::Debug for Ticker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ticker")
            .field("settings", &self.settings)
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}
