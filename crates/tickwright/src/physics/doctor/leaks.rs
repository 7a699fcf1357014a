//! `through-the-level`.

use super::dim::rapier::prelude::*;
use super::trial::{Leak, Leaks};
use super::{Finding, Readings, Report, RuleCheck, TrialRun};
use crate::Ccd;
use crate::tuning::{Rule, Severity};

impl RuleCheck for Leaks {
    fn before_tick(&mut self, run: &TrialRun) {
        Leaks::before_tick(self, run);
    }

    fn after_tick(&mut self, run: &TrialRun, _: &Report, _: &mut Readings) {
        Leaks::after_tick(self, run);
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let finding = |(&body, &Leak { piece, tick, speed }): (&RigidBodyHandle, &Leak)| {
            let (name, piece) = (run.name(body), run.party_name(piece));
            Finding {
                proof: None,
                rule: Rule::ThroughTheLevel,
                severity: Severity::Warning,
                message: format!("`{name}` goes through `{piece}` at {speed:.1} m/s in tick {tick}"),
                fix: fix(run, body, &piece),
                bodies: vec![name, piece],
                value: speed,
                limit: 0.0,
                unit: "m/s",
            }
        };
        self.found.iter().map(finding).collect()
    }
}

/// What to change for a body that went through a piece of the level.
pub(super) fn fix(run: &TrialRun, body: RigidBodyHandle, piece: &str) -> String {
    let name = run.name(body);
    let mut colliders = run.world.bodies.get(body).into_iter().flat_map(RigidBody::colliders);
    let kept_solid = run.is_planned()
        && run.ticker.body_settings(body).ccd != Ccd::Off
        && colliders.all(|&own| run.ticker.layer_ccd(&run.world.colliders[own]) != Ccd::Off);
    if kept_solid {
        format!("make `{piece}` thicker, or keep what presses on `{name}` from squeezing it through")
    } else {
        format!("set the ccd of `{name}` to all and policy to local, or make `{piece}` thicker")
    }
}
