//! Holds a run to the stress test's limits, and words the result.

use super::audit::Auditor;
use super::{Overlaps, Stretches, TrialRun, is_finite, length};
use crate::tuning::{Check, Provocation, StressTest, Verdict};

pub(super) fn without_failure(name: &'static str, verdict: Verdict, observed: impl Into<String>) -> Check {
    Check { name, verdict, observed: observed.into(), ticks: 0, provocation: None }
}

/// The worst that a run has come to.
pub(super) struct LimitMonitor<'a> {
    test: &'a StressTest,
    overlaps: Overlaps,
    stretches: Stretches,
    auditor: Auditor,
    pub(super) overlap: f32,
    pub(super) stretch: f32,
    /// The gravest breach of a limit: by what factor, in which tick, and in words.
    breach: Option<(f32, u64, String)>,
}

impl<'a> LimitMonitor<'a> {
    pub(super) fn new(run: &TrialRun, test: &'a StressTest) -> Self {
        let (overlaps, stretches) = (Overlaps::new(run), Stretches::new(run));
        let auditor = Auditor::new(run, &overlaps);
        Self { test, overlaps, stretches, auditor, overlap: 0.0, stretch: 0.0, breach: None }
    }

    /// In place of the run's own `step`.
    pub(super) fn step(&mut self, run: &mut TrialRun) {
        self.auditor.step(run);
        let run = &*run;
        if self.breach.as_ref().is_none_or(|breach| breach.0 < f32::MAX)
            && let Some((words, tick)) = self.auditor.fault(run)
        {
            self.breach = Some((f32::MAX, tick, words));
        }
        let mut note = |factor: f32, words: &dyn Fn() -> String| {
            if factor > self.breach.as_ref().map_or(1.0, |breach| breach.0) {
                self.breach = Some((factor, run.ticks, words()));
            }
        };
        if !is_finite(run) {
            note(f32::INFINITY, &|| "a body's numbers stopped being finite".into());
        }
        if let Some(overlap) = self.overlaps.deepest(run) {
            self.overlap = self.overlap.max(overlap.depth);
            note(overlap.depth / self.test.max_overlap, &|| {
                let [a, b] = [overlap.a, overlap.b].map(|party| run.party_name(party));
                format!("`{a}` and `{b}` overlap by {}", length(overlap.depth))
            });
        }
        if let Some((bodies, gap)) = self.stretches.widest(run) {
            self.stretch = self.stretch.max(gap);
            note(gap / self.test.max_stretch, &|| {
                let [a, b] = bodies.map(|body| run.name(body));
                format!("the joint of `{a}` and `{b}` opens by {}", length(gap))
            });
        }
    }

    pub(super) fn check(&self, name: &'static str, lead: String, provocation: Option<Provocation>) -> Check {
        match &self.breach {
            Some((_, ticks, words)) => {
                let observed = format!("{lead}{words} in tick {ticks}");
                Check { name, verdict: Verdict::Failed, observed, ticks: *ticks, provocation }
            }
            None => without_failure(name, Verdict::Passed, describe_worst(self.overlap, self.stretch)),
        }
    }
}

pub(super) fn describe_worst(overlap: f32, stretch: f32) -> String {
    format!("overlap at most {}, stretch at most {}", length(overlap), length(stretch))
}
