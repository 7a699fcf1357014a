//! The tuner. It ranks by counted work, so its answer is the same on every machine.

use super::super::Report;
use super::super::dim::rapier::prelude::*;
use super::{Hazards, Overlaps, Shaking, Stretches, Trial, TrialRun, is_finite};
use crate::tuning::{Candidate, Doctor, Finding, Fix, Rule, Setting, Tuned, Tuner};
use crate::{Error, Policy, Reason};
use tickwright_kernel::clock::rate_of;

const RATES: [f64; 4] = [30.0, 60.0, 120.0, 240.0];
const ITERATIONS: [u32; 6] = [1, 2, 4, 8, 16, 32];
/// What the rest of a step is taken to cost, in solver iterations.
pub(super) const OVERHEAD: u32 = 4;
/// A `world_budget` that bounds nothing.
const UNLIMITED_BUDGET: u32 = 1_000_000;
/// A body that ends within this many metres of its start stood. Cheaper settings must not make it fall.
const MAX_STANDING_DRIFT: f32 = 0.1;

struct Search<'a> {
    trial: &'a Trial,
    tuner: &'a Tuner,
    /// The bodies that stand under the settings as they were.
    standing: Vec<RigidBodyHandle>,
    /// What runs are made with.
    fixes: Vec<Fix>,
    best: Option<Candidate>,
    fixes_of_best: Vec<Fix>,
    tried: u32,
}

/// A run, which was cut short if it could no longer win.
struct Outcome {
    candidate: Candidate,
    capped: bool,
    past_world_budget: bool,
    standing: Vec<RigidBodyHandle>,
}

impl Trial {
    /// Searches the tick rate, solver iterations, tolerance and budgets for the least work within the limits.
    ///
    /// Settings under which a body falls that stood before are refused. The policy stays as it is.
    pub fn tune(&self, tuner: &Tuner) -> Result<Tuned, Error> {
        tuner.check()?;
        let run = self.start_run().checked()?;
        let settings = self.ticker.settings();
        let own = Candidate {
            hz: settings.hz.or(rate_of(run.dt)).unwrap_or(60.0),
            solver_iterations: run.world.integration_parameters.num_solver_iterations as u32,
            tolerance: settings.tolerance,
            budget: settings.budget,
            world_budget: Some(settings.world_budget),
            ..Candidate::default()
        };
        let mut search = Search {
            trial: self,
            tuner,
            standing: Vec::new(),
            fixes: Vec::new(),
            best: None,
            fixes_of_best: Vec::new(),
            tried: 0,
        };
        let Outcome { candidate: before, standing, .. } = search.run(own, true)?;
        search.standing = standing;
        search.best = Some(before)
            .filter(|before| before.meets_limits && (tuner.keeps_hz || before.hz >= tuner.min_hz));

        let mut rates = vec![own.hz];
        if !tuner.keeps_hz {
            rates.extend(RATES.into_iter().chain([tuner.min_hz]));
            rates.retain(|&hz| hz >= tuner.min_hz);
        }
        let mut grid: Vec<_> =
            rates.iter().flat_map(|&hz| ITERATIONS.map(|iterations| (hz, iterations))).collect();
        let cost = |&(hz, iterations): &(f64, u32)| hz * f64::from(iterations + OVERHEAD);
        grid.sort_by(|a, b| cost(a).total_cmp(&cost(b)).then(a.1.cmp(&b.1)));
        grid.dedup();
        let is_loose = before.stretch > tuner.max_stretch || before.jitter > tuner.max_jitter;
        let mut rounds = vec![Vec::new()];
        if tuner.fixes_bodies && is_loose {
            rounds.insert(0, self.stiffening_fixes(tuner.seconds)?);
            rounds.dedup();
        }
        for (round, fixes) in rounds.iter().enumerate() {
            search.fixes.clone_from(fixes);
            for (done, &(hz, solver_iterations)) in grid.iter().enumerate() {
                search.refine(Candidate { hz, solver_iterations, ..own })?;
                self.report_progress(round * grid.len() + done + 1, rounds.len() * grid.len());
            }
        }
        search.fixes.clone_from(&search.fixes_of_best);
        if let Some(best) = search.best.filter(|_| settings.policy == Policy::Local) {
            search.run(Candidate { budget: (best.budget / 4).max(1), ..best }, false)?;
        }
        Ok(Tuned { before, after: search.best, fixes: search.fixes_of_best, tried: search.tried })
    }

    /// The doctor's proved `min_steps`. The tuner changes nothing that players would feel, such as a mass.
    fn stiffening_fixes(&self, seconds: f64) -> Result<Vec<Fix>, Error> {
        let others = Rule::all().filter(|rule| !matches!(rule, Rule::JointStretch | Rule::Jitter));
        let findings = self
            .without_progress()
            .doctor(&others.fold(Doctor::default().seconds(seconds), Doctor::silence))?;
        let mut fixes: Vec<_> = Finding::proved_fixes(&findings).into_iter().cloned().collect();
        fixes.retain(|fix| matches!(fix.setting, Setting::MinSteps(_)));
        fixes.sort_by_key(|fix| fix.handle);
        Ok(fixes)
    }
}

impl Search<'_> {
    /// Tightens the tolerance and raises the budgets for as long as overlap is what fails.
    fn refine(&mut self, mut candidate: Candidate) -> Result<(), Error> {
        let policy = self.trial.ticker.settings().policy;
        if !matches!(policy, Policy::Local | Policy::Adaptive) {
            return self.run(candidate, false).map(drop);
        }
        for share in [1.0, 0.5, 0.25] {
            candidate.tolerance = (self.tuner.max_overlap * share).clamp(1e-4, 1.0);
            let mut outcome = self.run(candidate, false)?;
            if outcome.capped && outcome.candidate.overlap > self.tuner.max_overlap && policy == Policy::Local
            {
                let (budget, world_budget) =
                    (candidate.budget.saturating_mul(8), candidate.world_budget.max(Some(UNLIMITED_BUDGET)));
                let world_budget =
                    if outcome.past_world_budget { world_budget } else { candidate.world_budget };
                outcome = self.run(Candidate { budget, world_budget, ..candidate }, false)?;
            }
            if outcome.candidate.overlap <= self.tuner.max_overlap {
                break;
            }
        }
        Ok(())
    }

    fn run(&mut self, settings: Candidate, to_the_end: bool) -> Result<Outcome, Error> {
        self.tried += 1;
        let mut run = self.trial.start_run().with_fixes(self.fixes.clone());
        run.ticker.set_settings(settings.apply_to(run.ticker.settings())?);
        run.dt = run.ticker.dt(&mut run.world);
        let (mut overlaps, stretches) = (Overlaps::new(&self.trial.start_run()), Stretches::new(&run));
        let (mut shaking, mut hazards, mut capped) = (Shaking::default(), Hazards::default(), false);
        let mut result =
            Candidate { overlap: 0.0, stretch: 0.0, jitter: 0.0, broke: false, work: 0, ..settings };
        let mut past_world_budget = false;
        let to_beat = self.best.map_or(u64::MAX, |best| best.work);
        for _ in 0..run.ticks_in(self.tuner.seconds).max(1) {
            run.play();
            hazards.scan(&run);
            let report = run.step();
            shaking.after_tick(&run);
            capped |= report.capped();
            past_world_budget |= report.reasons().any(|reason| reason == Reason::WorldBudget);
            result.work += body_steps(&run, &report) * u64::from(result.solver_iterations + OVERHEAD);
            result.overlap = result.overlap.max(overlaps.deepest(&run).map_or(0.0, |overlap| overlap.depth));
            result.stretch = result.stretch.max(stretches.widest(&run).map_or(0.0, |(_, gap)| gap));
            result.jitter = shaking.worst();
            result.broke |= !is_finite(&run)
                || hazards.worst.values().any(|pair| pair.passes && pair.opted_out.is_none());
            result.meets_limits = !result.broke
                && result.overlap <= self.tuner.max_overlap
                && result.stretch <= self.tuner.max_stretch
                && result.jitter <= self.tuner.max_jitter;
            if !to_the_end && (!result.meets_limits || result.work >= to_beat) {
                return Ok(Outcome { candidate: result, capped, past_world_budget, standing: Vec::new() });
            }
        }
        let within = |handle: RigidBodyHandle, metres: f32| {
            let start = self.trial.world.bodies[handle].translation();
            run.world
                .bodies
                .get(handle)
                .is_some_and(|body| body.translation().distance(start) < metres * run.unit())
        };
        if !to_the_end && self.standing.iter().all(|&body| within(body, 2.0 * MAX_STANDING_DRIFT)) {
            (self.best, self.fixes_of_best) = (Some(result), self.fixes.clone());
        }
        let standing = self
            .trial
            .world
            .bodies
            .iter()
            .map(|(body, _)| body)
            .filter(|&body| within(body, MAX_STANDING_DRIFT))
            .collect();
        Ok(Outcome { candidate: result, capped, past_world_budget, standing })
    }
}

fn body_steps(run: &TrialRun, report: &Report) -> u64 {
    let (awake, steps) = (run.awake().count() as u64, u64::from(report.steps()));
    if report.whole_world() { awake * steps } else { awake + report.grouped().len() as u64 * steps }
}
