//! Profiles a run of a trial.

use super::super::Profiler;
use super::Trial;
use crate::Error;
use crate::tuning::Profile;

impl Trial {
    /// Runs `ticks`, and tells which pairs of layers and of bodies caused their work. A [`Profiler`] does that for a
    /// live game.
    pub fn profile(&self, ticks: u64) -> Result<Profile, Error> {
        let (mut take, mut profiler) = (self.take().checked()?, Profiler::default());
        for tick in 1..=ticks {
            let report = take.tick();
            profiler.add(&mut take.world, &report);
            self.tell_progress(tick as usize, ticks as usize);
        }
        Ok(profiler.profile(&self.layer_names, |party| take.party_name(party)))
    }
}
