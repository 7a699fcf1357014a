//! Watches a run for the faults that overlap does not show.

use super::{Energy, Leaks, Overlaps, Trial, TrialRun};
use crate::Error;
use crate::tuning::{Audit, EnergyGain, Leak};

/// Runs the ticks of a `TrialRun`, and follows energy and leaks through them.
pub(super) struct Auditor {
    energy: Energy,
    leaks: Leaks,
}

impl Auditor {
    pub(super) fn new(run: &TrialRun, overlaps: &Overlaps) -> Self {
        Self { energy: Energy::new(run, overlaps), leaks: Leaks::default() }
    }

    /// In place of the run's own `step`.
    pub(super) fn step(&mut self, run: &mut TrialRun) -> super::Report {
        self.energy.before_tick(run);
        self.leaks.before_tick(run);
        let report = run.step();
        self.energy.after_tick(run, &report);
        self.leaks.after_tick(run);
        report
    }

    fn audit(&self, run: &TrialRun) -> Audit {
        let energy_gain = self.energy.worst.map(|gain| EnergyGain {
            joules: gain.joules,
            body: run.name(gain.body),
            tick: gain.tick,
        });
        let leaks = self.leaks.found.iter();
        let leaks = leaks.map(|(&body, leak)| Leak {
            body: run.name(body),
            through: run.party_name(leak.piece),
            tick: leak.tick,
        });
        Audit { energy_gain, leaks: leaks.collect() }
    }

    /// The graver of the faults so far, in words, with its tick.
    pub(super) fn fault(&self, run: &TrialRun) -> Option<(String, u64)> {
        let Audit { energy_gain, leaks } = self.audit(run);
        let leak = leaks
            .first()
            .map(|Leak { body, through, tick }| (format!("`{body}` goes through `{through}`"), *tick));
        let gain = |EnergyGain { joules, body, tick }| {
            (format!("`{body}` and others gain {joules:.1} J from nowhere"), tick)
        };
        leak.or(energy_gain.map(gain))
    }
}

impl Trial {
    /// Runs `ticks`, and reports energy that came from nowhere, and bodies that went through the level.
    ///
    /// ```
    /// use tickwright::dim3::{Ticker, Trial, rapier::prelude::*};
    ///
    /// let mut world = PhysicsWorld::default();
    /// world.insert_collider(ColliderBuilder::cuboid(5.0, 0.5, 5.0).restitution(1.5), None);
    /// world.insert(RigidBodyBuilder::dynamic().translation(Vector::Y * 3.0), ColliderBuilder::ball(0.5).restitution(1.5));
    /// let audit = Trial::new(&mut world, &Ticker::default()).audit(60)?;
    /// assert!(audit.energy_gain.is_some() && audit.leaks.is_empty());
    /// # Ok::<(), tickwright::Error>(())
    /// ```
    pub fn audit(&self, ticks: u64) -> Result<Audit, Error> {
        let mut run = self.start_run().checked()?;
        let mut auditor = Auditor::new(&run, &Overlaps::new(&run));
        for tick in 1..=ticks {
            run.play();
            auditor.step(&mut run);
            self.report_progress(tick as usize, ticks as usize);
        }
        Ok(auditor.audit(&run))
    }
}
