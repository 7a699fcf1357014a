//! `joint-bend`: joints that turn about an axis which they lock.

use super::super::Map;
use super::dim::rapier::prelude::*;
use super::trial::Stretches;
use super::{Finding, Gauge, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// In degrees.
const MAX_BEND: f32 = 1.0;
/// For how many seconds on end a joint must be bent. A crash bends any for a moment.
const MIN_SECONDS: f32 = 0.5;

pub(super) struct Bends {
    stretches: Stretches,
    /// For how long each pair's joint has been over the limit.
    seconds: Map<[RigidBodyHandle; 2], f32>,
    /// The largest angle of each that stayed so.
    bent: Map<[RigidBodyHandle; 2], f32>,
}

impl Bends {
    pub(super) fn new(run: &TrialRun) -> Self {
        Self { stretches: Stretches::new(run), seconds: Map::default(), bent: Map::default() }
    }
}

impl RuleCheck for Bends {
    fn after_tick(&mut self, run: &TrialRun, _: &Report, readings: &mut Readings) {
        let before = std::mem::take(&mut self.seconds);
        for (pair, degrees) in self.stretches.bends(run) {
            pair.iter().for_each(|&body| readings.note(Gauge::Bend, body, degrees));
            if degrees > MAX_BEND {
                let seconds = before.get(&pair).unwrap_or(&0.0) + run.dt;
                self.seconds.insert(pair, seconds);
                if seconds > MIN_SECONDS {
                    let worst = self.bent.entry(pair).or_default();
                    *worst = worst.max(degrees);
                }
            }
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let finding = |(pair, &degrees): (&[RigidBodyHandle; 2], &f32)| {
            let [a, b] = pair.map(|body| run.name(body));
            Finding {
                rule: Rule::JointBend,
                severity: Severity::Warning,
                message: format!(
                    "`{a}` and `{b}` bend their joint by {degrees:.1} degrees, over the limit of {MAX_BEND}"
                ),
                fix: "raise the min_steps of one of them, or make the two one body".into(),
                proof: None,
                bodies: vec![a, b],
                value: degrees,
                limit: MAX_BEND,
                unit: Gauge::Bend.unit(),
            }
        };
        self.bent.iter().map(finding).collect()
    }
}
