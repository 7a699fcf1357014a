//! `deep-overlap`: bodies that sink into each other for a moment, which no other rule explains.

use super::super::Map;
use super::super::dim::kernel::pairs;
use super::super::engine::{Engine, Handle};
use super::dim::rapier::prelude::*;
use super::trial::length;
use super::{Finding, Gauge, Overlaps, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// So many times the depth that the ticker is to stay within is plain to see.
const DEEP: f32 = 5.0;
/// Measuring costs a step, so under a planned policy it is done after no more cut ticks than this.
const MAX_MEASURED_TICKS: u32 = 120;

pub(super) struct Impacts {
    overlaps: Overlaps,
    measured: u32,
    deepest: Map<[Option<RigidBodyHandle>; 2], ([String; 2], f32)>,
}

impl Impacts {
    pub(super) fn new(run: &TrialRun) -> Self {
        Self { overlaps: Overlaps::new(run), measured: 0, deepest: Map::default() }
    }
}

impl RuleCheck for Impacts {
    fn after_tick(&mut self, run: &TrialRun, report: &Report, readings: &mut Readings) {
        if run.is_planned() && (report.cuts().is_empty() || self.measured == MAX_MEASURED_TICKS) {
            return;
        }
        self.measured += u32::from(run.is_planned());
        let engine = Engine::new(run.view(), run.ticker.overrides(), run.game.hooks());
        for overlap in self.overlaps.measure(run) {
            let sides = [overlap.a, overlap.b];
            readings.note_overlap(run, &overlap);
            // A capped tick is for `step-cap-reached`, and a pair that opted out for `tunnelling`.
            let key = sides.map(|side| side.body);
            if overlap.depth > self.deepest.get(&key).map_or(DEEP * self.overlaps.limit, |known| known.1)
                && !report.capped()
                && pairs::asks_for_ccd(&engine, sides.map(|side| side.collider.id()))
            {
                self.deepest.insert(key, (sides.map(|side| run.party_name(side)), overlap.depth));
            }
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let limit = DEEP * self.overlaps.limit;
        let finding = |([a, b], depth): &([String; 2], f32)| Finding {
            rule: Rule::DeepOverlap,
            severity: Severity::Warning,
            message: format!(
                "`{a}` and `{b}` sink {} into each other, over the limit of {}",
                length(*depth),
                length(limit)
            ),
            fix: if run.is_planned() {
                "even out their masses, or spawn them apart"
            } else {
                "set policy to local"
            }
            .into(),
            proof: None,
            bodies: vec![a.clone(), b.clone()],
            value: *depth,
            limit,
            unit: Gauge::Overlap.unit(),
        };
        self.deepest.values().map(finding).collect()
    }
}
