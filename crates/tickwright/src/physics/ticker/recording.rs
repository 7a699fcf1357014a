//! A ticker's recorder.

use super::super::{AsWorld, Recorder};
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
        if self.ticks() > 0 || self.recorder.is_some() {
            return Err(Error::Unsupported("a recording must start once, before the first tick".into()));
        }
        let recorder = Recorder::start(&world.parts(), &self.settings, &self.stepper.overrides)?;
        Ok(self.recorder.insert(Box::new(recorder)))
    }

    /// The recorder, while there is one.
    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_deref_mut()
    }

    /// Ends the recording, and gives those of its bytes that were not [taken](Recorder::take_bytes).
    #[must_use = "a recording without these bytes is cut off"]
    pub fn finish_recording(&mut self) -> Vec<u8> {
        self.recorder.take().map(|recorder| recorder.finish()).unwrap_or_default()
    }
}
