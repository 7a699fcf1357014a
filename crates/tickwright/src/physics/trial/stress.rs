//! The stress test.

use super::audit::Auditor;
use super::{Overlaps, Stretches, Trial, TrialRun, is_finite, length, pacing, shots, shoves};
use crate::Error;
use crate::tuning::{Check, Provocation, StressTest, Verdict};

impl Trial {
    /// Runs the copy as it is, at awkward frame rates and under load, shoots at its thinnest colliders, and
    /// shoves its stacks and joints. Gives a line for each; the same ones for the same seed.
    pub fn stress(&self, test: &StressTest) -> Result<Vec<Check>, Error> {
        test.check()?;
        let mut run = self.start_run().checked()?;
        let mut random = fastrand::Rng::with_seed(test.seed);
        let mut monitor = LimitMonitor::new(&run, test);
        let ticks = run.ticks_in(test.seconds).max(1);
        let mut hashes = Vec::new();
        let parts = pacing::FRAME_PATTERNS.len() + 4;
        for tick in 0..ticks {
            run.play();
            monitor.step(&mut run);
            hashes.push(super::super::state_hash(&run.world.bodies));
            self.report_progress(tick as usize, parts * ticks as usize);
        }
        let mut checks = vec![monitor.check("as-it-is", String::new(), None)];
        for (done, pattern) in pacing::FRAME_PATTERNS.iter().enumerate() {
            checks.push(pacing::check(self, pattern, &hashes, &mut random));
            self.report_progress(done + 2, parts);
        }
        checks.push(shots::check(self, test, &mut random));
        self.report_progress(parts - 2, parts);
        // What fails with no shove is not blamed on one.
        let beyond = |limit: f32, as_it_is: f32| if as_it_is > limit { as_it_is * 1.25 } else { limit };
        let for_shoves = (test.clone().max_overlap(beyond(test.max_overlap, monitor.overlap)))
            .max_stretch(beyond(test.max_stretch, monitor.stretch));
        checks.push(shoves::check(self, &for_shoves, &mut random));
        self.report_progress(parts, parts);
        Ok(checks)
    }
}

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
