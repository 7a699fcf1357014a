//! Compares the server's states with what was predicted, and puts them in on the way back to the present.

use super::super::timeline::Sample;
use super::dim::parry::math::Vector;
use super::{ClientWorld, State, Tracker, may_be_put_to_sleep};
use crate::BodyId;
use crate::net::constants::{TRAILING, WINDOW};

/// What the news comes to.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The tick to go back to, if any.
    pub start: Option<u64>,
    /// The simulated bodies that were not as the server said, and how far off each was.
    pub errors: Vec<(BodyId, f32)>,
    /// How many states of simulated bodies were too old to use.
    pub late: usize,
    /// The ids that have come into the client's interest, but for those that it had bodies for all along.
    pub entered: Vec<u64>,
    /// The ids that have gone from it.
    pub left: Vec<u64>,
    /// The proxies that are to be simulated from the start of the replay.
    pub(super) joining: Vec<u64>,
}

/// A simulated body that the server has elsewhere, or has other data for.
pub(super) struct Mismatch {
    pub(super) id: u64,
    tick: u64,
    /// From the predicted place to the server's. `None` if only the data differs.
    pub(super) error: Option<Vector>,
}

impl Tracker {
    /// Whether there is anything to reconcile.
    pub fn has_news(&self) -> bool {
        self.news.is_any || !self.released.is_empty()
    }

    /// The tick that the client must skip to, if its `present` is behind the server's or uselessly far ahead.
    pub fn skip(&mut self, present: u64) -> Option<u64> {
        let is_restart = std::mem::take(&mut self.news.is_restart);
        let newest = self.gate.newest.filter(|_| self.news.is_any)?;
        let is_lost = present > newest + WINDOW && (is_restart || self.is_told_of_leaving);
        if is_lost {
            self.untold.values_mut().for_each(|since| *since = newest);
        }
        (newest > present || is_lost).then_some(newest).inspect(|_| self.pace.forget_lead())
    }

    /// The oldest tick that a state may still correct.
    pub fn oldest_needed(&self) -> u64 {
        self.gate.newest.unwrap_or(0).saturating_sub(TRAILING)
    }

    /// Acts on the news as far as that needs no replay. The client can go back to any tick from `oldest` to `present`.
    pub fn reconcile(&mut self, world: &mut impl ClientWorld, oldest: u64, present: u64) -> Plan {
        let (mut plan, base) = (Plan::default(), self.gate.newest.unwrap_or(0).clamp(oldest, present));
        self.release_proxies(world);
        self.drop_the_silent(world);
        let mut mismatches = self.compare(world, oldest, &mut plan.late);
        self.choose_modes(world, base, &mismatches, &mut plan.joining);
        self.place_proxies_with_news(world, present);
        mismatches.retain(|mismatch| self.simulated.contains_key(&mismatch.id));

        let game_data = self.game_data.back().filter(|(tick, _)| self.news.has_game_data && *tick >= oldest);
        let game_tick =
            game_data.filter(|(tick, data)| world.is_news(*tick, None, data)).map(|(tick, _)| *tick);
        let others = game_tick.into_iter().chain(plan.joining.first().map(|_| base));
        plan.start = mismatches.iter().map(|mismatch| mismatch.tick).chain(others).min();
        let error = |mismatch: &Mismatch| Some((self.body(mismatch.id)?, mismatch.error?.length()));
        plan.errors.extend(mismatches.iter().filter_map(error));
        for (id, was_there) in std::mem::take(&mut self.news).crossings {
            match (was_there, self.has_left(id)) {
                (false, false) => plan.entered.push(id),
                (true, true) => plan.left.push(id),
                _ => {}
            }
        }
        self.has_enabled_bodies = !plan.entered.is_empty();
        plan
    }

    fn compare(&mut self, world: &mut impl ClientWorld, oldest: u64, late: &mut usize) -> Vec<Mismatch> {
        let (mut mismatches, metre) = (Vec::new(), world.timing().metre);
        for &id in self.news.ids.keys() {
            let Some(entry) = self.entries.get_mut(&id).filter(|entry| entry.is_told) else { continue };
            let Some((body, sample)) = entry.body.zip(entry.timeline.latest()) else { continue };
            entry.is_led &= sample.state.is_moving();
            if !self.simulated.contains_key(&id) || entry.left.is_some() {
                continue;
            }
            let Sample { tick, state, .. } = *sample;
            if tick < oldest {
                *late += 1;
                continue;
            }
            let is_driven = || world.facts(body).is_some_and(|facts| facts.is_driven);
            let is_right = |own: &State| {
                (entry.is_led && own.enabled && is_driven()) || sample.matches(own, self.tolerance, metre)
            };
            let own = world.predicted(body, tick).filter(|own| !is_right(own));
            entry.is_led |= own.is_some_and(|own| !own.is_moving() && state.is_moving() && is_driven());
            let error = own.map(|own| state.pose.translation - own.pose.translation);
            if error.is_some() || (!sample.data.is_empty() && world.is_news(tick, Some(id), &sample.data)) {
                mismatches.push(Mismatch { id, tick, error });
            }
        }
        mismatches
    }

    /// Call it when the world has gone back to the tick `start`. It gives the proxies that take part in the replay.
    pub fn begin_replay(
        &mut self,
        world: &mut impl ClientWorld,
        plan: &Plan,
        start: u64,
        present: u64,
    ) -> Vec<u64> {
        plan.joining.iter().for_each(|&id| self.make_simulated(world, id, start));
        self.rewind_bystanders(world, start, present)
    }

    /// Makes the world as the server says that it was after this tick of a replay.
    pub fn correct(&self, world: &mut impl ClientWorld, tick: u64) {
        let metre = world.timing().metre;
        for &id in self.simulated.keys() {
            let entry = &self.entries[&id];
            let sample = entry.timeline.as_of(tick).filter(|sample| sample.tick == tick && entry.is_told);
            let Some((body, sample)) = entry.body.zip(sample) else { continue };
            // The replay is paid for, so an exact state goes in however small the error.
            let tolerance = if sample.is_exact { 0.0 } else { self.tolerance };
            if world.state(body).is_some_and(|own| !sample.matches(&own, tolerance, metre)) {
                let asleep =
                    sample.state.asleep && (!self.has_enabled_bodies || may_be_put_to_sleep(world, body));
                world.put(body, &State { asleep, ..sample.state });
            }
            if !sample.data.is_empty() {
                world.deliver(Some(id), &sample.data);
            }
        }
        if let Some((_, data)) = self.game_data.iter().rfind(|(own, _)| *own == tick) {
            world.deliver(None, data);
        }
    }
}
