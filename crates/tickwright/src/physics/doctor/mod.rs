//! The doctor: it looks at a world, then watches a copy of it run.

mod cost;
mod energy;
mod falls;
mod layers;
mod leaks;
mod live;
mod loads;
mod numbers;
mod rest;
mod speed;

use super::trial::{Energy, Leaks, Overlaps, Take, Trial};
use super::{Report, dim, trial};
use crate::Error;
use crate::tuning::{Doctor, Finding};

pub use live::LoopWatch;

/// Watches a run for one rule, or for a few that share their measurements.
trait Watcher {
    /// After the game's part of a tick, and before its steps.
    fn before_tick(&mut self, _take: &Take) {}
    fn after_tick(&mut self, _take: &Take, _report: &Report) {}
    fn findings(&self, take: &Take) -> Vec<Finding>;
}

impl Trial {
    /// What is wrong with the world, the gravest first.
    pub fn doctor(&self, doctor: &Doctor) -> Result<Vec<Finding>, Error> {
        doctor.check()?;
        let mut take = self.take().checked()?;
        let overlaps = Overlaps::new(&take);
        let mut watchers: [Box<dyn Watcher>; 9] = [
            Box::new(numbers::Numbers::new(&take)),
            Box::new(layers::Groups::new(&take, &self.layer_names)),
            Box::new(speed::Speed::new(&take)),
            Box::new(Energy::new(&take, &overlaps)),
            Box::new(loads::Loads::new(&take, overlaps)),
            Box::new(rest::Rest::default()),
            Box::new(Leaks::default()),
            Box::new(falls::Falls::new(&take)),
            Box::new(cost::Cost::new(&self.layer_names)),
        ];
        let ticks = take.ticks_in(doctor.seconds);
        for tick in 1..=ticks {
            take.play();
            watchers.iter_mut().for_each(|watcher| watcher.before_tick(&take));
            let report = take.step();
            watchers.iter_mut().for_each(|watcher| watcher.after_tick(&take, &report));
            self.tell_progress(tick as usize, ticks as usize);
        }
        Ok(doctor.sift(watchers.iter().flat_map(|watcher| watcher.findings(&take)).collect()))
    }
}
