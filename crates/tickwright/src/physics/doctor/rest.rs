//! `jitter` and `never-sleeps`.

use super::trial::Shaking;
use super::{Finding, Gauge, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// In metres a second: about a millimetre a tick.
pub(super) const JITTER: f32 = 0.05;
/// Seconds that a body may stay awake in its place, beyond its own time to fall asleep.
const EXTRA_AWAKE_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(super) struct Rest(Shaking);

impl RuleCheck for Rest {
    fn after_tick(&mut self, run: &TrialRun, _: &Report, readings: &mut Readings) {
        self.0.after_tick(run);
        for (&body, track) in self.0.0.iter().filter(|(_, track)| track.jitter > 0.0) {
            readings.note(Gauge::Shaking, body, track.jitter);
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let hz = run.dt.recip();
        let mut found = Vec::new();
        for (&handle, track) in &self.0.0 {
            let Some(body) = run.world.bodies.get(handle) else { continue };
            if track.jitter > JITTER {
                let name = run.name(handle);
                let bouncy = body
                    .colliders()
                    .iter()
                    .any(|&collider| run.world.colliders[collider].restitution() > 0.5);
                found.push(Finding {
                    proof: None,
                    rule: Rule::Jitter,
                    severity: Severity::Warning,
                    message: format!("`{name}` shakes in its place at {:.2} m/s, over the limit of {JITTER}", track.jitter),
                    fix: if bouncy {
                        format!("lower the restitution of `{name}`")
                    } else {
                        format!("even out the masses around `{name}`, soften what steers it, or raise hz from {hz:.0}")
                    },
                    bodies: vec![name],
                    value: track.jitter,
                    limit: JITTER,
                    unit: "m/s",
                });
            }
            let limit = body.activation().time_until_sleep + EXTRA_AWAKE_SECONDS;
            if track.seen == run.ticks && track.restless > limit {
                let (name, chosen) = (run.name(handle), body.activation().normalized_linear_threshold < 0.0);
                found.push(Finding {
                    proof: None,
                    rule: Rule::NeverSleeps,
                    severity: Severity::warning_if(!chosen && track.jitter > JITTER),
                    message: format!(
                        "`{name}` has stayed in its place for {:.1} s, and keeps all that it touches awake",
                        track.restless
                    ),
                    fix: if chosen {
                        format!("set the can_sleep of `{name}` to true")
                    } else {
                        format!("raise sleep_speed, give `{name}` some drag, or stop waking it in every tick")
                    },
                    bodies: vec![name],
                    value: track.restless,
                    limit,
                    unit: "s",
                });
            }
        }
        found
    }
}
