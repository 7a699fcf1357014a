//! Watches a run for the faults that overlap does not show.

use super::{Energy, Leaks, Overlaps, Take, Trial};
use crate::Error;
use crate::tuning::{Audit, EnergyGain, Leak};

/// Runs a take's ticks, and follows energy and leaks through them.
pub(super) struct Auditor {
    energy: Energy,
    leaks: Leaks,
}

impl Auditor {
    pub(super) fn new(take: &Take, overlaps: &Overlaps) -> Self {
        Self { energy: Energy::new(take, overlaps), leaks: Leaks::default() }
    }

    /// In place of the take's own `step`.
    pub(super) fn step(&mut self, take: &mut Take) -> super::Report {
        self.energy.before_tick(take);
        self.leaks.before_tick(take);
        let report = take.step();
        self.energy.after_tick(take, &report);
        self.leaks.after_tick(take);
        report
    }

    fn audit(&self, take: &Take) -> Audit {
        let energy_gain = self.energy.worst.map(|gain| EnergyGain {
            joules: gain.joules,
            body: take.name(gain.body),
            tick: gain.tick,
        });
        let leaks = self.leaks.found.iter();
        let leaks = leaks.map(|(&body, leak)| Leak {
            body: take.name(body),
            through: take.party_name(leak.piece),
            tick: leak.tick,
        });
        Audit { energy_gain, leaks: leaks.collect() }
    }

    /// The graver of the faults so far, in words, with its tick.
    pub(super) fn fault(&self, take: &Take) -> Option<(String, u64)> {
        let Audit { energy_gain, leaks } = self.audit(take);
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
    /// Runs `ticks`, and tells of energy that came from nowhere and of bodies that went through the level.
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
        let mut take = self.take().checked()?;
        let mut auditor = Auditor::new(&take, &Overlaps::new(&take));
        for tick in 1..=ticks {
            take.play();
            auditor.step(&mut take);
            self.tell_progress(tick as usize, ticks as usize);
        }
        Ok(auditor.audit(&take))
    }
}
