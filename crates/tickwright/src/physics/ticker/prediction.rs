//! What a predictor needs of a ticker.

use super::super::dim::rapier::prelude::*;
use super::super::{AsWorld, Report, Snapshot, stepper};
use super::Ticker;
use crate::Settings;

/// All of a snapshot but the world's sets.
pub(in super::super) struct Memory {
    gravity: Vector,
    parameters: IntegrationParameters,
    settings: Settings,
    stepper: stepper::Memory,
    report: Report,
}

impl Ticker {
    pub(in super::super) fn memory(&mut self, world: &mut impl AsWorld) -> Memory {
        let world = world.parts();
        Memory {
            gravity: world.gravity,
            parameters: *world.parameters,
            settings: self.settings.clone(),
            stepper: self.stepper.memory(),
            report: self.last_report.clone(),
        }
    }

    /// As `roll_back`, for a caller that moves the bodies back itself, from the present or from an earlier `keyframe`. It names the
    /// bodies whose drawing is to be `smoothed`.
    pub(in super::super) fn roll_back_to_memory(
        &mut self,
        world: &mut impl AsWorld,
        memory: &Memory,
        keyframe: Option<&Snapshot>,
        smoothed: impl Iterator<Item = RigidBodyHandle>,
    ) {
        self.settle(world);
        let parts = world.parts();
        let poses = smoothed.filter_map(|body| Some((body, *parts.bodies.get(body)?.position())));
        self.smoothing.expect(poses, self.ticks());
        self.present = self.present.max(self.ticks());
        self.stepper.replayed_events.roll_back(memory.report.tick());
        keyframe.into_iter().for_each(|keyframe| self.load(world, keyframe));
        world.set_parameters(memory.gravity, &memory.parameters);
        self.settings.clone_from(&memory.settings);
        self.new_settings = None;
        self.stepper.restore_in_place(&memory.stepper);
        self.last_report.clone_from(&memory.report);
    }

    /// Takes another number for the last tick, and leaves the world as it is.
    pub(in super::super) fn skip_to(&mut self, tick: u64) {
        self.last_report.renew(tick);
        self.present = 0;
        self.stepper.replayed_events.forget();
        self.smoothing.forget();
    }

    pub(in super::super) fn is_recorded(&self) -> bool {
        self.recorder.is_some()
    }

    /// Draws a body elsewhere, until the next frame.
    pub(in super::super) fn draw_at(&mut self, body: RigidBodyHandle, pose: Pose) {
        self.poses.elsewhere.insert(body, pose);
    }
}
