//! Moves the proxies. In the world each is where it should be at the predicted tick, so that a simulated body meets it there.

use super::dim::{self, parry::math::Pose};
use super::{ClientWorld, Entry, State, Tracker, keep_joints_off, may_be_put_to_sleep};
use crate::net::constants::{CATCH_UP, NEAR, TELEPORT_DISTANCE};

impl Tracker {
    /// Sends the proxies towards where they should be after a new tick.
    pub fn steer(&mut self, world: &mut impl ClientWorld, tick: u64) {
        self.steer_the_led(world, tick);
        let drawn = tick as f64 - self.pace.delay() - 2.0;
        self.moving.retain(|id, ()| {
            let entry = &self.entries[id];
            let is_fading = entry.look.is_some_and(|look| look.is_fading());
            let Some((place, _)) = self.proxies.get_mut(id) else {
                return is_fading || entry.look.is_some_and(|look| look.was_proxy);
            };
            let Some((wanted, is_there)) = entry.steer(world, tick) else { return false };
            *place = wanted.pose.translation;
            let is_past = entry.timeline.latest().is_some_and(|last| (last.tick as f64) < drawn);
            !(is_there && wanted.is_at_rest() && is_past) || (is_fading && wanted.enabled)
        });
    }

    /// As [`steer`](Self::steer), in a replay, for the proxies that take part in it.
    pub fn steer_in_replay(&self, world: &mut impl ClientWorld, tick: u64, bystanders: &[u64]) {
        self.steer_the_led(world, tick);
        let proxies = bystanders.iter().filter(|id| self.proxies.contains_key(*id));
        proxies.for_each(|id| _ = self.entries[id].steer(world, tick));
    }

    /// Such a body stays simulated, so that the game can knock it down and a rollback can undo that.
    fn steer_the_led(&self, world: &mut impl ClientWorld, tick: u64) {
        for entry in self.simulated.keys().map(|id| &self.entries[id]).filter(|entry| entry.is_led) {
            let is_driven = |body| world.facts(body).is_some_and(|facts| facts.is_driven);
            if entry
                .body
                .is_some_and(|body| is_driven(body) && world.state(body).is_some_and(|now| now.enabled))
            {
                entry.steer(world, tick);
            }
        }
    }

    /// Takes back to `start` the moving proxies that a simulated body may meet in a replay, and gives them. The others stay,
    /// and sleep so as to cost nothing.
    pub(super) fn rewind_bystanders(
        &self,
        world: &mut impl ClientWorld,
        start: u64,
        present: u64,
    ) -> Vec<u64> {
        let timing = world.timing();
        let time = present.saturating_sub(start) as f32 * timing.dt;
        let ball = |entry: &Entry, state: &State| {
            (
                state.pose.translation,
                entry.reach.unwrap_or(0.0) + state.velocity.length() * time + timing.metre,
            )
        };
        let entries = self.simulated.keys().map(|id| &self.entries[id]);
        let balls: Vec<_> =
            entries.filter_map(|entry| Some(ball(entry, &world.state(entry.body?)?))).collect();
        let mut bystanders = Vec::new();
        for (&id, &(place, _)) in self.moving.keys().filter_map(|id| self.proxies.get_key_value(id)) {
            let entry = &self.entries[&id];
            let Some((_, reach)) = entry.timeline.latest().map(|last| ball(entry, &last.state)) else {
                continue;
            };
            if balls.iter().any(|&(centre, radius)| centre.distance(place) <= radius + reach)
                && let Some((body, state)) = entry.body.zip(entry.state_at(start as f64, world))
            {
                world.put(body, &State { asleep: false, ..state });
                bystanders.push(id);
            } else if let Some(body) =
                entry.body.filter(|&body| start < present && may_be_put_to_sleep(world, body))
            {
                world.pause(body);
            }
        }
        bystanders
    }

    /// Disables the proxies that have left, and brings back those that have entered, without waiting for a tick.
    pub(super) fn place_proxies_with_news(&mut self, world: &mut impl ClientWorld, present: u64) {
        let mut entered = Vec::new();
        for id in self.news.ids.keys() {
            let Some((entry, (place, _))) = self.entries.get(id).zip(self.proxies.get_mut(id)) else {
                continue;
            };
            let Some((body, now)) = entry.body.and_then(|body| Some((body, world.state(body)?))) else {
                continue;
            };
            let enabled =
                entry.left.is_none() && entry.timeline.latest().is_some_and(|last| last.state.enabled);
            if now.enabled != enabled && (entry.left.is_some() || entry.timeline.latest().is_some()) {
                let state = entry.state_at(present as f64, world).unwrap_or(State { enabled, ..now });
                *place = state.pose.translation;
                world.put(body, &State { asleep: false, ..state });
                entered.extend(state.enabled.then_some(body));
            }
        }
        entered.into_iter().for_each(|body| keep_joints_off(world, body));
    }
}

impl Entry {
    /// Gives where it should be after a tick, and whether it is there already.
    fn steer(&self, world: &mut impl ClientWorld, tick: u64) -> Option<(State, bool)> {
        let (body, metre) = (self.body?, world.timing().metre);
        let (now, wanted) = (world.state(body)?, self.state_at(tick as f64, world)?);
        if now.enabled == wanted.enabled && (now.pose == wanted.pose || !now.enabled) {
            return Some((wanted, true));
        }
        let before = self.state_at(tick as f64 - 1.0, world)?.pose;
        let shift = now.pose.translation - before.translation;
        let turn = dim::turn_between(before.rotation, now.pose.rotation);
        if shift.length() > TELEPORT_DISTANCE * metre || now.enabled != wanted.enabled {
            world.put(body, &State { asleep: false, ..wanted });
        } else if shift.length() < NEAR * metre && dim::spin_rate(turn) < NEAR {
            world.set_target(body, wanted.pose);
        } else {
            let rotation = dim::rotation(turn * (1.0 - CATCH_UP)) * wanted.pose.rotation;
            world.set_target(
                body,
                Pose::from_parts(wanted.pose.translation + shift * (1.0 - CATCH_UP), rotation),
            );
        }
        Some((wanted, false))
    }
}
