//! Finds all the pairs that one step would not hold, before each planned substep. Triage has its own search, in
//! `crashes/candidates.rs`, which may stop early.

use super::broad_phase::BroadPhase;
use super::engine::View;
use super::solidity::may_cut;
use super::toi::{self, Surface, SweptShape};
use crate::Pair;
use crate::constants::SOLVER_SUBSTEP_TURN;
use crate::ids::ordered;
use crate::settings::TickContext;
use crate::tolerances::FastPair;

/// What a search for fast pairs finds besides them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surroundings {
    /// The fastest spin among the bodies that are near another.
    pub(crate) spin_rate: f32,
    /// Whether a custom shape, whose time of impact is not known, may be hit.
    pub(crate) has_custom_shape: bool,
}

/// Replaces `fast`, which has the last substep's, with the pairs that a step of `time` would not hold, in order. The pieces of a `passing` pair that are
/// in each other are left out.
pub(crate) fn find_fast_pairs<'a>(
    world: &impl View,
    tick: TickContext,
    broad_phase: &BroadPhase,
    surfaces: &dyn Fn(Pair) -> &'a [Surface],
    time: f32,
    passing: &[Pair],
    fast: &mut Vec<FastPair>,
) -> Surroundings {
    let is_near = |fast: &FastPair| !fast.limit.is_impact && fast.limit.gap <= tick.tolerances.prediction;
    let were_near: Vec<Pair> = fast.drain(..).filter(is_near).map(|fast| fast.pair).collect();
    let mut found = Surroundings::default();
    let is_safe = |a: &SweptShape, b: &SweptShape| {
        (a.spin_rate() + b.spin_rate()) * time < SOLVER_SUBSTEP_TURN
            && toi::is_trivially_safe(a, b, tick.tolerances, time)
    };
    broad_phase.visit_pairs(world, is_safe, |pair, [a, b]| {
        if may_cut(world, tick, pair) {
            found.spin_rate = found.spin_rate.max(a.spin_rate()).max(b.spin_rate());
            found.has_custom_shape |= toi::has_custom_pieces(a, b, time, tick.tolerances.prediction);
            let least_gap = if passing.contains(&pair) { -tick.tolerance() } else { f32::MIN };
            let limit = toi::step_limit_beyond(a, b, surfaces(pair), tick.tolerances, time, least_gap);
            fast.extend(limit.map(|limit| FastPair { pair, limit }));
        }
    });
    // With little of the tick left any pair is slow, but a near miss would still get a ghost hit.
    for pair in were_near {
        if let [Some(a), Some(b)] = pair.map(|one| broad_phase.swept(world, one))
            && !fast.iter().any(|fast| ordered(fast.pair) == ordered(pair))
            && surfaces(pair).is_empty()
        {
            let limit =
                toi::near_miss_limit(&a, &b, tick.tolerances, tick.dt).filter(|limit| limit.length < time);
            fast.extend(limit.map(|limit| FastPair { pair, limit }));
        }
    }
    FastPair::sort(fast);
    found
}
