//! Rolls a game back after every tick, to see whether it comes to the same again.

use super::super::dim::rapier::prelude::RigidBodySet;
use super::super::{History, Report, first_difference, state_hash};
use super::{Trial, TrialRun};
use crate::Error;
use crate::tuning::{Desync, SyncVerdict};

impl Trial {
    /// Runs `ticks`, and after each rolls back `depth` of them, from 1 to 600, and runs those again.
    ///
    /// The [`Game`](super::Game) is rolled back by cloning it, so one that keeps state anywhere else fails.
    ///
    /// ```
    /// use tickwright::dim3::{Ticker, Trial, rapier::prelude::*};
    ///
    /// let mut world = PhysicsWorld::default();
    /// world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
    /// let verdict = Trial::new(&mut world, &Ticker::default()).sync_test(60, 8)?;
    /// assert_eq!((verdict.rollbacks, verdict.desync), (60, None));
    /// # Ok::<(), tickwright::Error>(())
    /// ```
    pub fn sync_test(&self, ticks: u64, depth: u32) -> Result<SyncVerdict, Error> {
        Error::check("depth", depth, (1..=600).contains(&depth), "from 1 to 600")?;
        let mut run = self.start_run().checked()?;
        let first = run.ticker.ticks();
        let mut history = History::new(depth as usize + 1);
        history.push(run.ticker.save(&mut run.world), (run.game.copy(), Report::default()));
        let (mut rollbacks, mut desync) = (0, None);
        while rollbacks < ticks && desync.is_none() {
            let report = run.tick();
            let now = report.tick();
            history.push(run.ticker.save(&mut run.world), (run.game.copy(), report));
            let start = now.saturating_sub(depth.into()).max(first);
            let Some((snapshot, (game, _))) = history.get(start) else { break };
            run.ticker.restore(&mut run.world, snapshot);
            run.game = game.copy();
            rollbacks += 1;
            desync = (start + 1..=now).find_map(|tick| {
                let (snapshot, (_, report)) = history.get(tick)?;
                run.tick();
                compare(&run, snapshot.bodies(), report, start)
            });
            self.report_progress(rollbacks as usize, ticks as usize);
        }
        Ok(SyncVerdict { rollbacks, hash: state_hash(&run.world.bodies), desync })
    }
}

fn compare(run: &TrialRun, bodies: &RigidBodySet, first: &Report, restored: u64) -> Option<Desync> {
    let again = run.ticker.last_report();
    let (body, field, values) = if let Some(difference) = first_difference(bodies, &run.world.bodies) {
        (Some(run.name(difference.body)), difference.field, difference.values)
    } else if first.steps() != again.steps() {
        (None, "steps", [first, again].map(|report| report.steps().to_string()))
    } else {
        // As text, so that a NaN equals itself.
        let event = |report: &Report, place| {
            report.events().get(place).map_or("none".into(), |event| format!("{event:?}"))
        };
        let count = first.events().len().max(again.events().len());
        let places = (0..count).filter(|&place| first.events().get(place) != again.events().get(place));
        (
            None,
            "events",
            places.map(|place| [first, again].map(|report| event(report, place))).find(|[a, b]| a != b)?,
        )
    };
    Some(Desync { tick: again.tick(), restored, body, field, values })
}
