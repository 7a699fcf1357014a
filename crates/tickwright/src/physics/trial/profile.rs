//! Profiles a run of a trial.

use super::super::Profiler;
use super::Trial;
use crate::Error;
use crate::tuning::Profile;

impl Trial {
    /// Runs `ticks`, and reports which pairs of layers and of bodies caused their work. A [`Profiler`] does that for a
    /// live game.
    pub fn profile(&self, ticks: u64) -> Result<Profile, Error> {
        let (mut run, mut profiler) = (self.start_run().checked()?, Profiler::default());
        for tick in 1..=ticks {
            let report = run.tick();
            profiler.add(&mut run.world, &report);
            self.report_progress(tick as usize, ticks as usize);
        }
        Ok(profiler.profile(&self.layer_names, |party| run.party_name(party)))
    }
}
