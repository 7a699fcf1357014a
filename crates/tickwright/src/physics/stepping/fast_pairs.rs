//! Finds the pairs that one step would not hold.

use super::dim::rapier::prelude::*;
use super::planner::{self, Mover, Stride};
use super::rules::Rules;
use super::solver::SUBSTEP_TURN;
use super::survey::{Survey, id};
use super::world::View;

/// A pair that one step would not hold.
#[derive(Clone, Copy)]
pub(super) struct FastPair {
    pub(super) pair: [ColliderHandle; 2],
    pub(super) stride: Stride,
}

/// What a search for fast pairs finds besides them.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    /// The fastest spin among the bodies that are near another.
    pub(super) spin_rate: f32,
    /// Whether a custom shape, which the planner can't judge, may be hit.
    pub(super) custom_shape: bool,
}

/// Replaces `fast` with the fast pairs of a surveyed world, in the order of their handles. The pieces of a `passing`
/// pair that are in each other are left out.
pub(super) fn find_fast(
    world: View,
    rules: Rules,
    survey: &Survey,
    time: f32,
    passing: &[[ColliderHandle; 2]],
    fast: &mut Vec<FastPair>,
) -> Surroundings {
    fast.clear();
    let mut found = Surroundings::default();
    let calm = |a: &Mover, b: &Mover| {
        (a.spin_rate() + b.spin_rate()) * time < SUBSTEP_TURN
            && planner::plainly_calm(a, b, rules.limits, time)
    };
    survey.visit_pairs(world, calm, |pair, [a, b]| {
        if rules.may_cut(world, pair) {
            found.spin_rate = found.spin_rate.max(a.spin_rate()).max(b.spin_rate());
            found.custom_shape |= planner::has_custom_pieces(a, b, time, rules.limits.prediction);
            let stride = if passing.contains(&pair) {
                planner::stride_beyond(a, b, rules.limits, time, -rules.limits.tolerance)
            } else {
                planner::stride(a, b, rules.limits, time)
            };
            fast.extend(stride.map(|stride| FastPair { pair, stride }));
        }
    });
    fast.sort_unstable_by_key(|fast| fast.pair.map(id));
    found
}
