//! Finds all the pairs that one step would not hold, before each planned substep. Triage has its own search, in
//! `crashes/candidates.rs`, which may stop early.

use super::broad_phase::BroadPhase;
use super::engine::View;
use super::solidity::may_cut;
use super::toi::{self, SweptShape};
use crate::Pair;
use crate::constants::SOLVER_SUBSTEP_TURN;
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

/// Replaces `fast` with the pairs that a step of `time` would not hold, in order. The pieces of a `passing` pair that are
/// in each other are left out.
pub(crate) fn find_fast_pairs(
    world: &impl View,
    tick: TickContext,
    broad_phase: &BroadPhase,
    time: f32,
    passing: &[Pair],
    fast: &mut Vec<FastPair>,
) -> Surroundings {
    fast.clear();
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
            let limit = toi::step_limit_beyond(a, b, tick.tolerances, time, least_gap);
            fast.extend(limit.map(|limit| FastPair { pair, limit }));
        }
    });
    FastPair::sort(fast);
    found
}
