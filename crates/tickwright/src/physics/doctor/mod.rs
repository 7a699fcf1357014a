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

use super::trial::{Energy, Leaks, Overlaps, Trial, TrialRun};
use super::{Report, dim, trial};
use crate::Error;
use crate::tuning::{Doctor, Finding};

pub use live::LoopWatch;

/// Watches a run for one rule, or for a few that share their measurements.
trait RuleCheck {
    /// After the game's part of a tick, and before its steps.
    fn before_tick(&mut self, _run: &TrialRun) {}
    fn after_tick(&mut self, _run: &TrialRun, _report: &Report) {}
    fn findings(&self, run: &TrialRun) -> Vec<Finding>;
}

impl Trial {
    /// What is wrong with the world, the gravest first.
    pub fn doctor(&self, doctor: &Doctor) -> Result<Vec<Finding>, Error> {
        doctor.check()?;
        let mut run = self.start_run().checked()?;
        let overlaps = Overlaps::new(&run);
        let mut checks: [Box<dyn RuleCheck>; 9] = [
            Box::new(numbers::Numbers::new(&run)),
            Box::new(layers::Groups::new(&run, &self.layer_names)),
            Box::new(speed::Speed::new(&run)),
            Box::new(Energy::new(&run, &overlaps)),
            Box::new(loads::Loads::new(&run, overlaps)),
            Box::new(rest::Rest::default()),
            Box::new(Leaks::default()),
            Box::new(falls::Falls::new(&run)),
            Box::new(cost::Cost::new(&self.layer_names)),
        ];
        let ticks = run.ticks_in(doctor.seconds);
        for tick in 1..=ticks {
            run.play();
            checks.iter_mut().for_each(|check| check.before_tick(&run));
            let report = run.step();
            checks.iter_mut().for_each(|check| check.after_tick(&run, &report));
            self.report_progress(tick as usize, ticks as usize);
        }
        Ok(doctor.select(checks.iter().flat_map(|check| check.findings(&run)).collect()))
    }
}
