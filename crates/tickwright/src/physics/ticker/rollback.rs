//! A ticker's way back in time.

use std::sync::Arc;

use super::super::recorder::Checkpoint;
use super::super::snapshot::{Saved, Sets};
use super::super::{AsWorld, Snapshot, WorldParts};
use super::Ticker;
use crate::Error;

impl Ticker {
    /// Saves the world, the settings and all that the ticker remembers of past ticks, but not the clock.
    ///
    /// ```
    /// use tickwright::dim3::{Ticker, rapier::prelude::*, state_hash};
    ///
    /// let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    /// world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
    /// let start = ticker.save(&mut world);
    /// ticker.tick(&mut world);
    /// let first = state_hash(&world.bodies);
    ///
    /// ticker.restore(&mut world, &start);
    /// ticker.tick(&mut world);
    /// assert_eq!(state_hash(&world.bodies), first);
    /// ```
    pub fn save(&mut self, world: &mut impl AsWorld) -> Snapshot {
        self.stepper.replayed_events.is_on = true;
        let recorder = self.recorder.as_mut().map(|recorder| recorder.checkpoint());
        self.snapshot(&world.parts(), recorder)
    }

    pub(super) fn snapshot(&self, world: &WorldParts, recorder: Option<Checkpoint>) -> Snapshot {
        Snapshot(Arc::new(Saved {
            sets: Sets::of(world),
            settings: self.settings.clone(),
            memory: self.stepper.memory(),
            report: self.last_report.clone(),
            recorder,
        }))
    }

    /// Goes to a snapshot as to a checkpoint: later ticks have the same bits as they had after it was saved, and the
    /// game gets their events and poses as new. The snapshot may be from another ticker.
    pub fn restore(&mut self, world: &mut impl AsWorld, snapshot: &Snapshot) {
        self.load(world, snapshot);
        self.present = 0;
        self.stepper.replayed_events.forget();
        self.smoothing.forget();
        self.poses.forget();
    }

    /// As [`restore`](Self::restore), to run ticks again that the player has seen. Their events say whether they were
    /// [`replayed`](super::super::Event::replayed), and what has moved is drawn with [smoothing](Self::set_smoothing).
    pub fn roll_back(&mut self, world: &mut impl AsWorld, snapshot: &Snapshot) {
        self.settle(world);
        let parts = world.parts();
        self.smoothing
            .expect(parts.bodies.iter().map(|(handle, body)| (handle, *body.position())), self.ticks());
        self.present = self.present.max(self.ticks());
        self.stepper.replayed_events.roll_back(snapshot.tick());
        self.load(world, snapshot);
    }

    /// Whether the next tick has run before, and was rolled back.
    pub fn is_replay(&self) -> bool {
        self.ticks() < self.present
    }

    /// Draws a body that a rollback has moved where it would have been, and lets that error fall to a third in each
    /// `seconds`. An error of over `metres` is shown at once. Default: no smoothing, which zero seconds gives too.
    ///
    /// Set it to about 0.1 s and 2 m if corrections are seen as jumps. It never changes the simulation.
    pub fn set_smoothing(&mut self, seconds: f32, metres: f32) -> Result<(), Error> {
        Error::zero_or_more("seconds", Some(seconds))?;
        Error::check("metres", metres, metres >= 0.0, "zero or more")?;
        (self.smoothing.seconds, self.smoothing.most) = (seconds, metres);
        Ok(())
    }

    pub(super) fn load(&mut self, world: &mut impl AsWorld, Snapshot(saved): &Snapshot) {
        saved.sets.put_into(world);
        self.settings.clone_from(&saved.settings);
        self.new_settings = None;
        self.stepper.restore(&saved.memory);
        self.last_report.clone_from(&saved.report);
        if let Some(recorder) = &mut self.recorder {
            recorder.rewind(saved.recorder.as_ref());
        }
    }
}
