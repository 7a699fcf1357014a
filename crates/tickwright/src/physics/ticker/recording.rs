//! A ticker's recorder.

use super::super::recorder::TickerState;
use super::super::{AsWorld, Clip, Recorder};
use super::Ticker;
use crate::Error;

impl Ticker {
    /// Records the world as it is now, and from then on all that the game changes before each tick, through whichever
    /// API. Call it before the first tick. Ticks that are rolled back leave the recording.
    ///
    /// ```
    /// use tickwright::Recording;
    /// use tickwright::dim3::{Ticker, rapier::prelude::*};
    ///
    /// let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    /// let (ball, _) = world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
    /// ticker.start_recording(&mut world)?.name(ball, "ball");
    /// for _ in 0..60 {
    ///     world.bodies[ball].apply_impulse(Vector::X, true);
    ///     ticker.tick(&mut world);
    /// }
    /// assert_eq!(Recording::from_bytes(ticker.finish_recording())?.ticks(), 60);
    /// # Ok::<(), tickwright::Error>(())
    /// ```
    pub fn start_recording(&mut self, world: &mut impl AsWorld) -> Result<&mut Recorder, Error> {
        self.start_recorder(world, None)
    }

    /// As [`start_recording`](Self::start_recording), but it starts between any two ticks, and keeps only the last
    /// `seconds` of the game, in memory. Take a [`clip`](Self::clip) when something has gone wrong.
    ///
    /// ```no_run
    /// use tickwright::dim3::{Ticker, rapier::prelude::*};
    ///
    /// let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    /// ticker.start_flight_recorder(&mut world, 10.0)?;
    /// while ticker.tick(&mut world).not_finite().is_empty() {}
    /// if let Some(clip) = ticker.clip() {
    ///     std::fs::write("fault.twr", clip.to_bytes())?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start_flight_recorder(
        &mut self,
        world: &mut impl AsWorld,
        seconds: f64,
    ) -> Result<&mut Recorder, Error> {
        Error::check("seconds", seconds, seconds > 0.0 && seconds <= 3600.0, "above zero, and at most 3600")?;
        self.start_recorder(world, Some(seconds))
    }

    /// What the flight recorder holds now: at least its `seconds` if it has run that long, and at most half as much
    /// again. After a panic in a tick, the clip has the changes that led to it too. `None` without a flight recorder.
    pub fn clip(&self) -> Option<Clip> {
        self.recorder.as_ref()?.clip()
    }

    /// The recorder, while there is one.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_deref_mut()
    }

    /// Ends the recording, and gives those of its bytes that were not [taken](Recorder::take_bytes). It also stops a
    /// flight recorder, which has none.
    #[must_use = "a recording without these bytes is cut off"]
    pub fn finish_recording(&mut self) -> Vec<u8> {
        self.recorder.take().map(|recorder| recorder.finish()).unwrap_or_default()
    }

    fn start_recorder(
        &mut self,
        world: &mut impl AsWorld,
        seconds: Option<f64>,
    ) -> Result<&mut Recorder, Error> {
        if self.recorder.is_some() {
            return Err(Error::Unsupported(
                "this ticker is recording already: call `finish_recording` first".into(),
            ));
        }
        let recorder = self.with_state(|state| Recorder::start(&world.parts(), state, seconds))?;
        Ok(self.recorder.insert(Box::new(recorder)))
    }

    pub(super) fn record_tick(&mut self, world: &mut impl AsWorld, dt: f32) {
        if let Some(mut recorder) = self.recorder.take() {
            self.with_state(|state| recorder.after_tick(&world.parts(), state, dt));
            self.recorder = Some(recorder);
        }
    }

    fn with_state<T>(&self, work: impl FnOnce(&TickerState) -> T) -> T {
        work(&TickerState {
            settings: &self.settings,
            overrides: &self.stepper.overrides,
            report: &self.last_report,
            save: &|world| self.snapshot(world, None),
        })
    }

    /// Takes the number and the steps of a tick that is shown, and not run.
    pub(in super::super) fn show_tick(&mut self, number: u64, steps: u32) {
        self.last_report.renew(number).steps = steps;
    }
}
