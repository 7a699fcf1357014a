//! The stress test.

use super::monitor::LimitMonitor;
use super::{Trial, pacing, shots, shoves};
use crate::Error;
use crate::tuning::{Check, StressTest};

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
