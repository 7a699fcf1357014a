//! Rolls a game back after every tick, to see whether it comes to the same again.

use super::super::dim::rapier::prelude::RigidBodySet;
use super::super::{History, Report, first_difference, state_hash};
use super::{Take, Trial};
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
        let mut take = self.take().checked()?;
        let first = take.ticker.ticks();
        let mut history = History::new(depth as usize + 1);
        history.push(take.ticker.save(&mut take.world), (take.game.copy(), Report::default()));
        let (mut rollbacks, mut desync) = (0, None);
        while rollbacks < ticks && desync.is_none() {
            let report = take.tick();
            let now = report.tick();
            history.push(take.ticker.save(&mut take.world), (take.game.copy(), report));
            let start = now.saturating_sub(depth.into()).max(first);
            let Some((snapshot, (game, _))) = history.get(start) else { break };
            take.ticker.restore(&mut take.world, snapshot);
            take.game = game.copy();
            rollbacks += 1;
            desync = (start + 1..=now).find_map(|tick| {
                let (snapshot, (_, report)) = history.get(tick)?;
                take.tick();
                compare(&take, snapshot.bodies(), report, start)
            });
            self.tell_progress(rollbacks as usize, ticks as usize);
        }
        Ok(SyncVerdict { rollbacks, hash: state_hash(&take.world.bodies), desync })
    }
}

fn compare(take: &Take, bodies: &RigidBodySet, first: &Report, restored: u64) -> Option<Desync> {
    let again = take.ticker.last_report();
    let (body, field, values) = if let Some(difference) = first_difference(bodies, &take.world.bodies) {
        (Some(take.name(difference.body)), difference.field, difference.values)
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
