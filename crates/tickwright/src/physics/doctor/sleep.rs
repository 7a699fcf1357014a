//! `sleeps-too-soon`. Rapier puts any slow body to sleep, even one that is turning round on a slope.

use super::super::Map;
use super::dim::rapier::prelude::*;
use super::{Finding, Gauge, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// In m/s². A disc has this on a slope of a tenth of a degree.
const MAX_ACCELERATION: f32 = 0.01;
/// Seconds between two looks at velocities. Three fit in Rapier's usual wait before sleep.
const SAMPLE: f64 = 0.15;
/// An acceleration that changes by less than this share between looks is gravity's, and not a pile's settling.
const STEADY: f32 = 0.25;
/// The least sine of the slope that it must point down. Drag on level ground is steady too.
const DOWNHILL: f32 = 0.001;

#[derive(Default)]
pub(super) struct Sleep {
    /// Each awake body's velocity at the last three looks, the latest last.
    velocities: Map<RigidBodyHandle, [Option<Vector>; 3]>,
    stopped: Map<RigidBodyHandle, f32>,
}

impl RuleCheck for Sleep {
    fn after_tick(&mut self, run: &TrialRun, _: &Report, readings: &mut Readings) {
        let every = run.ticks_in(SAMPLE).max(1);
        if !run.ticks.is_multiple_of(every) {
            return;
        }
        let down = run.world.gravity.normalize_or_zero();
        for (&handle, looks) in &self.velocities {
            let [Some(first), Some(second), Some(third)] = *looks else { continue };
            let [early, late] =
                [second - first, third - second].map(|change| change / (every as f32 * run.dt) / run.unit());
            if run.world.bodies.get(handle).is_some_and(RigidBody::is_sleeping)
                // A swing that is this slow is within a centimetre or two of its rest.
                && run.world.impulse_joints.attached_joints(handle).next().is_none()
                && late.length() > MAX_ACCELERATION
                && early.distance(late) < STEADY * late.length()
                && late.dot(down) > DOWNHILL * late.length()
            {
                self.stopped.insert(handle, late.length());
                readings.note(Gauge::AccelerationAsleep, handle, late.length());
            }
        }
        let shifted = |(handle, body): (RigidBodyHandle, &RigidBody)| {
            let [_, second, third] = self.velocities.get(&handle).copied().unwrap_or_default();
            (handle, [second, third, Some(body.linvel())])
        };
        self.velocities = run.awake().map(shifted).collect();
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let finding = |(&body, &acceleration): (&RigidBodyHandle, &f32)| {
            let name = run.name(body);
            Finding {
                rule: Rule::SleepsTooSoon,
                severity: Severity::Warning,
                message: format!(
                    "`{name}` falls asleep while gravity still pulls it on at {acceleration:.2} m/s²"
                ),
                fix: format!("set the can_sleep of `{name}` to false, or raise sleep_time"),
                proof: None,
                bodies: vec![name],
                value: acceleration,
                limit: MAX_ACCELERATION,
                unit: Gauge::AccelerationAsleep.unit(),
            }
        };
        self.stopped.iter().map(finding).collect()
    }
}
