//! What the server has said of one body, and where that puts it at any time.

use std::collections::VecDeque;

use super::dim::{self, parry::math::*};
use super::toi::ahead;
use super::{State, Timing};
use crate::constants::MAX_TURN;
use crate::net::constants::{MAX_COAST, MAX_DELAY, QUANTIZED_TOLERANCE, TELEPORT_DISTANCE, WAKING_TICKS};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sample {
    pub(super) tick: u64,
    pub(super) state: State,
    pub(super) is_exact: bool,
    /// The game's own bytes.
    pub(super) data: Vec<u8>,
}

impl Sample {
    pub(super) fn matches(&self, own: &State, tolerance: f32, metre: f32) -> bool {
        self.state.matches(
            own,
            if self.is_exact { tolerance } else { tolerance.max(QUANTIZED_TOLERANCE) },
            metre,
        )
    }
}

/// In the order of their ticks.
#[derive(Clone, Debug, Default)]
pub(super) struct Timeline(VecDeque<Sample>);

impl Timeline {
    pub(super) fn latest(&self) -> Option<&Sample> {
        self.0.back()
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Gives whether the sample's tick was new.
    pub(super) fn insert(&mut self, sample: Sample) -> bool {
        let Err(place) = self.0.binary_search_by_key(&sample.tick, |known| known.tick) else { return false };
        let oldest = sample.tick.saturating_sub(MAX_DELAY as u64);
        self.0.insert(place, sample);
        while self.0.get(1).is_some_and(|next| next.tick <= oldest) {
            self.0.pop_front();
        }
        true
    }

    /// The last sample that is no later than a tick, or else the first.
    pub(super) fn as_of(&self, tick: u64) -> Option<&Sample> {
        self.0.get(self.0.partition_point(|sample| sample.tick <= tick).saturating_sub(1))
    }

    /// Between two samples it is interpolated, and outside them it coasts. `centre` is the body's own centre of mass.
    pub(super) fn at(&self, tick: f64, centre: Vector, timing: Timing) -> Option<State> {
        let next = self.0.partition_point(|sample| sample.tick as f64 <= tick);
        let before = self.0.get(next.saturating_sub(1))?;
        let between = |after: &Sample| between(before, after, tick, centre, timing);
        let state = self.0.get(next).filter(|_| next > 0 && tick > before.tick as f64).and_then(between);
        Some(
            state.unwrap_or_else(|| coast(&before.state, (tick - before.tick as f64) as f32, centre, timing)),
        )
    }
}

fn coast(state: &State, ticks: f32, centre: Vector, timing: Timing) -> State {
    if ticks == 0.0 || state.is_at_rest() {
        return *state;
    }
    let velocity = state.velocity.clamp_length_max(timing.max_speed);
    let spin = state.spin * (MAX_TURN / timing.dt / dim::spin_rate(state.spin)).min(1.0);
    let time = (ticks * timing.dt).clamp(-MAX_COAST, MAX_COAST);
    State { pose: ahead(&state.pose, centre, velocity, spin, time), ..*state }
}

/// A cubic through both places with both velocities. `None` if the body has not set off yet, or was teleported.
fn between(before: &Sample, after: &Sample, tick: f64, centre: Vector, timing: Timing) -> Option<State> {
    let (a, b) = (&before.state, &after.state);
    let start =
        if a.is_at_rest() { before.tick.max(after.tick.saturating_sub(WAKING_TICKS)) } else { before.tick };
    let ticks = (after.tick - start) as f32;
    let (share, time) = ((tick - start as f64) as f32 / ticks, ticks * timing.dt);
    let (from, way) = (a.pose * centre, b.pose * centre - a.pose * centre);
    let reach = (a.velocity.length() + b.velocity.length()) * time + TELEPORT_DISTANCE * timing.metre;
    if share <= 0.0 || !(a.enabled && b.enabled) || way.length() > reach {
        return None;
    }
    // A tangent that is much longer than the way, as at a crash, would swing the body out beyond both places.
    let [out, back] = [a, b].map(|end| (end.velocity * time).clamp_length_max(3.0 * way.length()) - way);
    let place = from + way * share + (out * (1.0 - share) - back * share) * (share * (1.0 - share));
    let rotation =
        dim::rotation(dim::turn_between(a.pose.rotation, b.pose.rotation) * share) * a.pose.rotation;
    Some(State {
        pose: Pose::from_parts(place - rotation * centre, rotation),
        velocity: a.velocity.lerp(b.velocity, share),
        spin: a.spin + (b.spin - a.spin) * share,
        asleep: a.asleep && b.asleep,
        enabled: true,
    })
}
