//! `through-the-level`.

use super::dim::rapier::prelude::*;
use super::trial::{Leak, Leaks};
use super::{Finding, Report, Take, Watcher};
use crate::tuning::{Rule, Severity};
use crate::{Ccd, Policy};

impl Watcher for Leaks {
    fn before_tick(&mut self, take: &Take) {
        Leaks::before_tick(self, take);
    }

    fn after_tick(&mut self, take: &Take, _: &Report) {
        Leaks::after_tick(self, take);
    }

    fn findings(&self, take: &Take) -> Vec<Finding> {
        let finding = |(&body, &Leak { piece, tick, speed }): (&RigidBodyHandle, &Leak)| {
            let (name, piece) = (take.name(body), take.party_name(piece));
            Finding {
                rule: Rule::ThroughTheLevel,
                severity: Severity::Warning,
                message: format!("`{name}` goes through `{piece}` at {speed:.1} m/s in tick {tick}"),
                fix: fix(take, body, &piece),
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
pub(super) fn fix(take: &Take, body: RigidBodyHandle, piece: &str) -> String {
    let name = take.name(body);
    let mut colliders = take.world.bodies.get(body).into_iter().flat_map(RigidBody::colliders);
    let kept_solid = matches!(take.ticker.settings().policy, Policy::Local | Policy::Adaptive)
        && take.ticker.body_settings(body).ccd != Ccd::Off
        && colliders.all(|&own| take.ticker.layer_ccd(&take.world.colliders[own]) != Ccd::Off);
    if kept_solid {
        format!("make `{piece}` thicker, or keep what presses on `{name}` from squeezing it through")
    } else {
        format!("set the ccd of `{name}` to all and policy to local, or make `{piece}` thicker")
    }
}
