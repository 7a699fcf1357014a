//! The doctor: it looks at a world, watches a copy of it run, and then tries its fixes on more copies.

mod bend;
mod bounces;
mod caps;
mod characters;
mod cost;
mod energy;
mod falls;
mod gauges;
mod impacts;
mod layers;
mod leaks;
mod live;
mod loads;
mod numbers;
mod proofs;
mod remedies;
mod rest;
mod seams;
mod sleep;
mod speed;
mod spin;
mod stops;

use super::trial::{Energy, Leaks, Overlaps, Trial, TrialRun};
use super::{Report, dim, trial};
use crate::Error;
use crate::tuning::{Doctor, Finding, Rule};
use gauges::{Gauge, Readings};

pub use live::LoopWatch;

/// What the checks themselves cost in a tick, in steps of one body: for any world, and for each of its colliders.
const WATCHING: (f64, f64) = (10.0, 0.1);

/// Watches a run for one rule, or for a few that share their measurements.
trait RuleCheck {
    /// After the game's part of a tick, and before its steps.
    fn before_tick(&mut self, _run: &TrialRun) {}
    fn after_tick(&mut self, _run: &TrialRun, _report: &Report, _readings: &mut Readings) {}
    fn findings(&self, run: &TrialRun) -> Vec<Finding>;
}

/// A run that was watched to its end.
struct Watch {
    run: TrialRun,
    /// The gravest first.
    findings: Vec<Finding>,
    readings: Readings,
    /// The ticks' counted work, in steps of one body.
    work: f64,
    /// That and the work of watching them.
    effort: f64,
}

impl Trial {
    /// What is wrong with the world, the gravest first. A finding that a setting cures on a copy of the world has that
    /// [`proof`](Finding::proof).
    pub fn doctor(&self, doctor: &Doctor) -> Result<Vec<Finding>, Error> {
        doctor.check()?;
        let run = self.start_run().checked()?;
        let whole = run.ticks_in(doctor.seconds) as usize * if doctor.proves { 2 } else { 1 };
        let first = self.watch(run, doctor, |tick, _| {
            self.report_progress(tick as usize, whole);
            true
        });
        let Some(first) = first else { return Ok(Vec::new()) };
        let mut findings = first.findings.clone();
        if doctor.proves {
            proofs::prove(self, doctor, &first, &mut findings);
            self.report_progress(1, 1);
        }
        Ok(Doctor::shorten(findings))
    }

    /// `goes_on` is given each tick's number and the effort so far. `None` if it stopped the run.
    fn watch(&self, mut run: TrialRun, doctor: &Doctor, goes_on: impl Fn(u64, f64) -> bool) -> Option<Watch> {
        let overlaps = Overlaps::new(&run);
        let mut checks: [Box<dyn RuleCheck>; 18] = [
            Box::new(numbers::Numbers::new(&run)),
            Box::new(layers::Groups::new(&run, &self.layer_names)),
            Box::new(speed::Speed::new(&run)),
            Box::new(impacts::Impacts::new(&run)),
            Box::new(Energy::new(&run, &overlaps)),
            Box::new(loads::Loads::new(&run, overlaps)),
            Box::new(bend::Bends::new(&run)),
            Box::new(rest::Rest::default()),
            Box::new(sleep::Sleep::default()),
            Box::new(caps::Caps::default()),
            Box::new(spin::SpinLoss::default()),
            Box::new(bounces::Bounces::default()),
            Box::new(seams::Seams::default()),
            Box::new(stops::Stops::default()),
            Box::new(characters::Characters::default()),
            Box::new(Leaks::default()),
            Box::new(falls::Falls::new(&run)),
            Box::new(cost::Cost::new(&self.layer_names)),
        ];
        let (mut readings, mut work, mut watching) = (Readings::default(), 0.0, 0.0);
        for tick in 1..=run.ticks_in(doctor.seconds) {
            run.play();
            checks.iter_mut().for_each(|check| check.before_tick(&run));
            let report = run.step();
            checks.iter_mut().for_each(|check| check.after_tick(&run, &report, &mut readings));
            work += run.work(&report);
            watching += WATCHING.0 + WATCHING.1 * run.world.colliders.len() as f64;
            if !goes_on(tick, work + watching) {
                return None;
            }
        }
        let all: Vec<_> = checks.iter().flat_map(|check| check.findings(&run)).collect();
        let findings = doctor.ranked(without_repeats(all));
        Some(Watch { run, findings, readings, work, effort: work + watching })
    }
}

/// Leaves out the deep overlaps whose cause has a finding of its own.
fn without_repeats(mut findings: Vec<Finding>) -> Vec<Finding> {
    let is_cause = |finding: &&Finding| matches!(finding.rule, Rule::Tunnelling | Rule::SinkingStack);
    let explained: Vec<_> = findings.iter().filter(is_cause).map(|finding| finding.bodies.clone()).collect();
    let is_explained =
        |bodies: &[String]| explained.iter().any(|pair| bodies.iter().all(|name| pair.contains(name)));
    findings.retain(|finding| finding.rule != Rule::DeepOverlap || !is_explained(&finding.bodies));
    findings
}
