//! Chooses which bodies are simulated: those near a player, and all that are jointed to one that is.

use super::super::timeline::Sample;
use super::dim::parry::math::Vector;
use super::reconcile::Mismatch;
use super::{ClientWorld, State, Tracker, keep_joints_off, may_be_put_to_sleep};
use crate::net::constants::{EXIT_RADII, MAX_COAST, RESTING_SPEED, SILENCE, WINDOW};
use crate::{BodyId, Map};

/// Where the players are, and how near to one a body is simulated.
struct Near<'a> {
    centres: Vec<Vector>,
    radius: f32,
    mismatches: &'a [Mismatch],
}

impl Near<'_> {
    fn has(&self, place: Vector, reach: f32, radii: f32) -> bool {
        let most = self.radius * radii + reach;
        self.centres.is_empty()
            || self.centres.iter().any(|centre| centre.distance_squared(place) <= most * most)
    }

    /// Where a simulated body will be, more or less, once it is corrected.
    fn place(&self, world: &impl ClientWorld, body: BodyId, id: Option<u64>) -> Option<Vector> {
        let error = self
            .mismatches
            .iter()
            .find(|mismatch| Some(mismatch.id) == id)
            .and_then(|mismatch| mismatch.error);
        Some(world.state(body)?.pose.translation + error.unwrap_or_default())
    }
}

impl Tracker {
    /// `base` is the server's newest tick. A proxy that needs a replay to be simulated is left in `joining`.
    pub(super) fn choose_modes(
        &mut self,
        world: &mut impl ClientWorld,
        base: u64,
        mismatches: &[Mismatch],
        joining: &mut Vec<u64>,
    ) {
        let mut near = Near { centres: Vec::new(), radius: self.radius * world.timing().metre, mismatches };
        near.centres =
            self.players.iter().filter_map(|&body| near.place(world, body, self.id_of(body))).collect();
        for id in self.simulated.keys() {
            let entry = &mut self.entries[id];
            entry.reach = entry.reach.or_else(|| entry.body.map(|body| world.reach(body)));
        }
        let leaving = self.simulated.keys().filter(|&&id| !self.is_wanted(world, &near, id));
        let coming = self.proxies.iter().filter(|&(&id, &(place, reach))| {
            near.has(place, reach, 1.0) && self.is_wanted(world, &near, id)
        });
        let mut decided: Map<u64, bool> = Map::default();
        for &id in leaving.chain(coming.map(|(id, _)| id)) {
            if !decided.contains_key(&id) {
                self.decide_assembly(world, &near, id, &mut decided);
            }
        }
        for (id, is_simulated) in decided {
            let latest = self.entries[&id].timeline.latest();
            match (is_simulated, self.simulated.contains_key(&id)) {
                (false, true) => self.make_proxy(world, id, base),
                (true, false)
                    if latest.is_none_or(|last| last.state.is_at_rest() && last.data.is_empty()) =>
                {
                    self.make_simulated(world, id, base.max(latest.map_or(0, |last| last.tick)));
                }
                (true, false) => joining.push(id),
                _ => {}
            }
        }
    }

    /// Whether a body would be simulated if it had no joints.
    fn is_wanted(&self, world: &impl ClientWorld, near: &Near, id: u64) -> bool {
        let entry = &self.entries[&id];
        let Some((body, facts)) = entry.body.and_then(|body| Some((body, world.facts(body)?))) else {
            return self.simulated.contains_key(&id);
        };
        if !facts.may_be_proxy || self.is_gone(id) {
            return !facts.may_be_proxy;
        }
        let is_near = match self.proxies.get(&id) {
            Some(&(place, reach)) => near.has(place, reach, 1.0),
            None => near
                .place(world, body, Some(id))
                .is_some_and(|place| near.has(place, entry.reach.unwrap_or(0.0), EXIT_RADII)),
        };
        self.players.contains(&body) || is_near
    }

    /// Whether it has left for certain. The client's own guess is taken back when the body is near.
    fn is_gone(&self, id: u64) -> bool {
        let entry = &self.entries[&id];
        entry.left.is_some() && (entry.is_told || self.is_told_of_leaving)
    }

    /// Decides for a body and for all that are jointed to it through dynamic bodies.
    fn decide_assembly(&self, world: &impl ClientWorld, near: &Near, id: u64, decided: &mut Map<u64, bool>) {
        let is_dynamic = |body: BodyId| world.facts(body).is_some_and(|facts| facts.is_dynamic);
        let is_linked =
            |body: BodyId| is_dynamic(body) && self.id_of(body).is_none_or(|id| !self.is_gone(id));
        let (mut members, mut open) =
            (Map::default(), Vec::from_iter(self.body(id).filter(|&body| is_linked(body))));
        while let Some(body) = open.pop() {
            if is_linked(body) && members.insert(body, self.id_of(body)).is_none() {
                world.jointed(body, &mut open);
            }
        }
        let is_wanted = |id: &Option<u64>| id.is_none_or(|id| self.is_wanted(world, near, id));
        let is_simulated = is_wanted(&Some(id)) || members.values().any(is_wanted);
        decided.extend(members.values().flatten().chain([&id]).map(|&id| (id, is_simulated)));
    }

    fn make_proxy(&mut self, world: &mut impl ClientWorld, id: u64, base: u64) {
        let (entry, timing) = (&mut self.entries[&id], world.timing());
        let Some((body, now)) = entry.body.and_then(|body| Some((body, world.state(body)?))) else { return };
        let is_stale = |last: &Sample| base.saturating_sub(last.tick) as f32 * timing.dt > MAX_COAST;
        let is_unheard =
            |last: &Sample| !last.state.is_at_rest() && is_stale(last) && !self.is_told_of_leaving;
        if !entry.is_told || entry.timeline.latest().is_none_or(is_unheard) {
            let state = world.predicted(body, base).unwrap_or(now);
            let asleep = state.velocity.length() < RESTING_SPEED * timing.metre;
            let state = if asleep { State { asleep, ..now } } else { state };
            entry.timeline.clear();
            entry.timeline.insert(Sample { tick: base, state, is_exact: true, data: Vec::new() });
            (entry.is_told, entry.heard) = (false, base);
        }
        entry.start_looking_like_a_proxy(world);
        world.make_proxy(body);
        self.simulated.swap_remove(&id);
        self.proxies.insert(id, (now.pose.translation, entry.reach.unwrap_or(0.0)));
        self.moving.insert(id, ());
        self.news.ids.insert(id, ());
    }

    /// Starts to simulate a proxy, as the server's states have it at a tick.
    pub(super) fn make_simulated(&mut self, world: &mut impl ClientWorld, id: u64, tick: u64) {
        let Some(entry) = self.entries.get_mut(&id).filter(|_| self.proxies.swap_remove(&id).is_some())
        else {
            return;
        };
        self.simulated.insert(id, ());
        self.moving.insert(id, ());
        if entry.left.take().is_some() {
            self.news.crossings.entry(id).or_insert(false);
        }
        let Some(body) = entry.body else { return };
        if let Some(state) = entry.state_at(tick as f64, world).or_else(|| world.state(body)) {
            // Only the server knows that it sleeps.
            let asleep = state.asleep && entry.is_told && may_be_put_to_sleep(world, body);
            world.make_simulated(body, &State { asleep, ..state });
            keep_joints_off(world, body);
        }
        if let Some(sample) = entry.timeline.as_of(tick).filter(|sample| !sample.data.is_empty()) {
            world.deliver(Some(id), &sample.data);
        }
    }

    pub(super) fn release_proxies(&mut self, world: &mut impl ClientWorld) {
        for body in self.released.drain(..) {
            world.state(body).into_iter().for_each(|state| world.make_simulated(body, &state));
        }
    }

    /// Takes a moving proxy that is no longer heard of to have left, and forgets the ids that have neither a body nor a future.
    pub(super) fn drop_the_silent(&mut self, world: &impl ClientWorld) {
        let (newest, dt) = (self.gate.newest.unwrap_or(0), world.timing().dt);
        let is_silent = |id: &&u64| {
            let entry = &self.entries[*id];
            newest.saturating_sub(entry.heard) as f32 * dt > SILENCE
                && entry.left.is_none()
                && !(entry.is_told && self.is_told_of_leaving)
                && !self.simulated.contains_key(*id)
                && entry.timeline.latest().is_some_and(|last| !last.state.is_at_rest())
        };
        let silent: Vec<u64> =
            self.moving.keys().chain(self.strangers.keys()).filter(is_silent).copied().collect();
        silent.into_iter().for_each(|id| self.take_to_have_left(id, newest));
        self.strangers.retain(|id, ()| {
            let entry = &self.entries[id];
            let is_over = !entry.is_told || entry.left.is_some_and(|left| left + WINDOW < newest);
            !is_over || self.entries.swap_remove(id).is_none()
        });
    }
}
