//! The type that a game holds.

#[cfg(feature = "prediction")]
mod prediction;
#[cfg(feature = "recording")]
mod recording;
#[cfg(feature = "rollback")]
mod rollback;

use std::fmt;
use std::sync::Arc;

use super::dim::rapier::prelude::*;
use super::drawing::Poses;
use super::engine::Callbacks;
use super::overrides::Overrides;
use super::recorder::{self, Answers, Recorder};
use super::smoothing::Smoothing;
use super::stepper::{Stepper, clear_joint_loads};
use super::tuning::{self, BodyLimiter};
use super::{AsWorld, Frame, Report, Tick, Touch};
use crate::{BodySettings, Ccd, Error, Settings};
use tickwright_kernel::clock::{Clock, rate_of};

#[cfg(feature = "prediction")]
pub(super) use prediction::Memory;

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
    limiter: BodyLimiter,
    poses: Poses,
    smoothing: Smoothing,
    /// The latest tick that a rollback has left.
    present: u64,
    recorder: Option<Box<Recorder>>,
    /// In a replay, what the game's hooks answered in the next tick.
    answers: Option<Answers>,
    /// What a tick's callback has asked for.
    new_settings: Option<Settings>,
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
            self.stepper.kernel.forget_touches();
        }
        (self.settings, self.new_settings) = (settings, None);
    }

    /// A body's settings; the defaults for one that has none.
    pub fn body_settings(&self, body: RigidBodyHandle) -> BodySettings {
        *self.stepper.overrides.body(Some(body))
    }

    /// Sets a body's settings. Those of a body that is not in the world are dropped at the next tick.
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
        let draws = self.leave_frame();
        self.run_tick(world, Callbacks::default(), draws)
    }

    /// As [`tick`](Self::tick), in place of Rapier's `step_with_events`.
    pub fn tick_with(
        &mut self,
        world: &mut impl AsWorld,
        hooks: &dyn PhysicsHooks,
        events: &dyn EventHandler,
    ) -> Report {
        let draws = self.leave_frame();
        self.run_tick(world, Callbacks { hooks: Some(hooks), handler: Some(events) }, draws)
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

    /// Works out the [poses](Self::pose) to draw for a game whose ticks something else drives, such as GGRS. The frame
    /// took `seconds`, and is `blend` of the way from the last tick to the next, from 0 to 1.
    pub fn draw(&mut self, world: &mut impl AsWorld, seconds: impl Into<f64>, blend: f32) {
        self.settle(world);
        let (dt, seconds) = (self.dt(world), seconds.into() as f32);
        let world = world.parts();
        self.smoothing
            .fade(if seconds.is_finite() { seconds.max(0.0) } else { 0.0 }, world.parameters.length_unit);
        let blend = if blend.is_nan() { 0.0 } else { blend.clamp(0.0, 1.0) };
        self.poses.draw(world.bodies, &self.stepper.overrides, blend, dt);
    }

    /// Where to draw a body, as of the last [`advance`](Self::advance) or [`draw`](Self::draw). `None` if it was not
    /// in the world then, or if [`tick`](Self::tick) has run since.
    ///
    /// A body that the game has spawned, or moved with `set_position`, is never drawn on the way there.
    pub fn pose(&self, body: RigidBodyHandle) -> Option<Pose> {
        let pose = self.poses.drawn(body)?;
        Some(self.poses.elsewhere.get(&body).copied().unwrap_or_else(|| self.smoothing.shown(body, pose)))
    }

    /// What touches what after the last tick, and how hard. Use it in place of Rapier's narrow phase, which
    /// does not hold the impulses of a cut tick.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        Touch::all(self.stepper.kernel.touches())
    }

    /// The touch between two bodies after the last tick, if there is one. Its sides are in either order.
    pub fn touch(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> Option<Touch> {
        Touch::between(self.stepper.kernel.touches(), a, b)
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
        let mut copy = Self { clock: Clock::default(), recorder: None, present: 0, ..self.clone() };
        copy.stepper.replayed_events = Default::default();
        copy
    }

    pub(super) fn has_recorded_hooks(&self) -> bool {
        self.answers.is_some()
    }

    pub(super) fn overrides(&self) -> &Overrides {
        &self.stepper.overrides
    }

    /// What [`advance`](Self::advance) would give its callback, to run the same logic before a [`tick`](Self::tick):
    /// on a server, or after a rollback.
    ///
    /// ```
    /// use tickwright::dim3::{Tick, Ticker, rapier::prelude::*};
    ///
    /// fn play(tick: &mut Tick<PhysicsWorld>) {
    ///     tick.world.gravity.x = tick.number() as f32;
    /// }
    ///
    /// let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    /// play(&mut ticker.next_tick(&mut world));
    /// ticker.tick(&mut world);
    /// ticker.advance(&mut world, 0.02, play);
    /// assert_eq!(world.gravity.x, 2.0);
    /// ```
    pub fn next_tick<'a, W: AsWorld>(&'a mut self, world: &'a mut W) -> Tick<'a, W> {
        let dt = self.dt(world);
        self.settle(world);
        let replay = self.ticks() < self.present;
        let (overrides, touches) = (&mut self.stepper.overrides, self.stepper.kernel.touches());
        Tick {
            world,
            dt,
            replay,
            last_report: &self.last_report,
            touches,
            overrides,
            new_settings: &mut self.new_settings,
            recorder: self.recorder.as_deref_mut(),
            answers: &mut self.answers,
        }
    }

    pub(super) fn take_new_settings(&mut self) {
        if let Some(settings) = self.new_settings.take() {
            self.set_settings(settings);
        }
    }

    /// Whether the game draws, so that the last tick before a frame must be followed.
    pub(super) fn is_drawn(&self) -> bool {
        self.poses.in_use
    }

    /// For a tick outside a frame. Gives whether to follow it.
    pub(super) fn leave_frame(&mut self) -> bool {
        self.poses.stale = true;
        self.is_drawn()
    }

    fn settle(&mut self, world: &mut impl AsWorld) {
        let world = world.parts();
        self.smoothing.settle(world.bodies, self.ticks(), world.parameters.length_unit);
    }

    fn hz(&self, world: &mut impl AsWorld) -> Option<f64> {
        self.settings.hz.or_else(|| rate_of(world.parts().parameters.dt))
    }

    pub(super) fn dt(&self, world: &mut impl AsWorld) -> f32 {
        self.hz(world).map_or(0.0, |hz| (1.0 / hz) as f32)
    }

    /// With `draws`, it keeps the poses before and after.
    pub(super) fn run_tick(&mut self, world: &mut impl AsWorld, callbacks: Callbacks, draws: bool) -> Report {
        self.take_new_settings();
        self.settle(world);
        let (dt, number) = (self.dt(world), self.ticks() + 1);
        clear_joint_loads(&mut world.parts(), &self.last_report);
        if self.last_report.is_shared()
            && let Some(spare) = self.spare.pop()
        {
            self.last_report = spare;
        }
        let parts = world.parts();
        if draws {
            self.poses.before_tick(parts.bodies);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.before_tick(&parts, &self.settings, &self.stepper.overrides, number);
        }
        let parameters = tuning::parameters(parts.parameters, &self.settings);
        let mut tuned = parts;
        tuned.parameters = &parameters;
        self.limiter.before_tick(&mut tuned, &self.settings, &self.stepper.overrides, dt);
        let report = self.last_report.renew(number);
        recorder::with_hooks(self.recorder.as_deref(), self.answers.as_ref(), callbacks.hooks, |hooks| {
            let callbacks = Callbacks { hooks, handler: callbacks.handler };
            self.stepper.tick(tuned.parts(), &self.settings, dt, callbacks, report);
        });
        report.replay = number <= self.present;
        self.limiter.cap(&mut tuned, &self.settings, &self.stepper.overrides);
        if draws {
            self.poses.after_tick(tuned.bodies);
        }
        self.record_tick(world, dt);
        self.last_report.clone()
    }

    fn run_frame<W: AsWorld>(
        &mut self,
        world: &mut W,
        seconds: f64,
        callbacks: Callbacks,
        mut on_tick: impl FnMut(&mut Tick<'_, W>),
    ) -> Frame {
        self.frame(world, seconds, |ticker, world, draws| {
            on_tick(&mut ticker.next_tick(world));
            ticker.run_tick(world, callbacks, draws)
        })
    }

    /// Calls `tick` for each tick that is due, and tells it whether that is the frame's last.
    pub(super) fn frame<W: AsWorld>(
        &mut self,
        world: &mut W,
        seconds: f64,
        mut tick: impl FnMut(&mut Self, &mut W, bool) -> Report,
    ) -> Frame {
        let due = self
            .hz(world)
            .map(|hz| self.clock.advance(seconds, hz, self.settings.max_ticks_per_frame))
            .unwrap_or_default();
        let mut reports = self.frame_reports.take().unwrap_or_default();
        let list = Arc::make_mut(&mut reports);
        self.spare.extend(list.drain(..).filter(|report| !report.is_shared()));
        list.extend((0..due.ticks).rev().map(|left| tick(self, world, left == 0)));
        let blend = self.clock.blend();
        self.draw(world, seconds, blend);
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
