//! Lists the pairs that no cheap bound shows to be calm.

use super::budget::{Budget, pair_weight};
use super::crashes::Start;
use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::heap::steps_for;
use super::planner::{self, Mover};
use super::pushes::{is_let_through, is_push};
use super::survey::id;
use crate::{buffers, threads};

/// A pair that may close this many times one side's radius in a tick is always judged exactly.
const SHOT: f32 = 16.0;

/// The fewest candidates, and the fewest suspects, that are worth a thread.
const CANDIDATES: usize = 512;
const SUSPECTS: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pub(super) pair: [ColliderHandle; 2],
    /// The most that it can close in the tick, and the steps that this would need in a heap.
    reach: f32,
    pub(super) heap_steps: u32,
    /// Whether that is many times the size of one side.
    pub(super) is_shot: bool,
    /// What it costs to plan, in pairs of convex shapes.
    pub(super) weight: usize,
    /// Whether it has a limb that the budget does not cover.
    pub(super) is_rough: bool,
}

impl Suspect {
    /// The exact query. If the pair is fast, it gives the steps that it needs in a heap too.
    pub(super) fn judge(&self, Start { world, rules, survey }: Start) -> Option<(FastPair, u32)> {
        let (a, b) = (survey.mover(world, self.pair[0])?, survey.mover(world, self.pair[1])?);
        let stride = planner::stride(
            &a,
            &b,
            if self.is_rough { rules.limb_limits() } else { rules.limits },
            rules.dt,
        )?;
        let steps = steps_for(rules, [&a, &b], stride.closing_speed * rules.dt).min(self.heap_steps);
        Some((FastPair { pair: self.pair, stride }, steps))
    }
}

#[derive(Clone, Default)]
pub(super) struct Suspects {
    /// Those that may close furthest come first.
    pub(super) all: Vec<Suspect>,
    /// The pairs that are only being pushed.
    pub(super) pushed: Vec<[ColliderHandle; 2]>,
    /// Whether a custom shape, which the planner can't judge, may be hit.
    pub(super) custom_shape: bool,
}

impl Suspects {
    pub(super) fn refresh(&mut self, start: Start, narrow_phase: &NarrowPhase, budget: Budget) {
        let Start { world, rules, survey } = start;
        self.all.clear();
        self.pushed.clear();
        self.custom_shape = false;
        let calm = |a: &Mover, b: &Mover| {
            a.reach_towards(b, rules.dt) <= rules.limits.hold(a, b)
                || planner::plainly_calm(a, b, rules.limits, rules.dt)
        };
        let sift = |candidates: &&[[u32; 2]], found: &mut Self| {
            survey.visit_some_pairs(world, candidates, calm, |pair, movers| {
                found.add(start, narrow_phase, budget, pair, movers)
            });
        };
        let shares = survey.candidates().chunks(CANDIDATES);
        threads::gather(shares.clone(), (shares.len(), 1), self, sift, Self::append);
        self.all.sort_unstable_by(|a, b| {
            b.reach.total_cmp(&a.reach).then_with(|| a.pair.map(id).cmp(&b.pair.map(id)))
        });
    }

    fn add(
        &mut self,
        Start { world, rules, .. }: Start,
        narrow_phase: &NarrowPhase,
        budget: Budget,
        pair: [ColliderHandle; 2],
        movers @ [a, b]: [&Mover; 2],
    ) {
        self.custom_shape |= planner::has_custom_pieces(a, b, rules.dt, rules.limits.prediction)
            && rules.is_solid(world, pair);
        if !rules.may_cut(world, pair) || is_let_through(world, narrow_phase, pair) {
            return;
        }
        if is_push(world, narrow_phase, rules, pair, movers) {
            buffers::push(&mut self.pushed, pair);
        } else {
            let reach = a.reach_towards(b, rules.dt);
            let is_shot = movers.iter().any(|one| reach > SHOT * one.extent.radius);
            let (heap_steps, weight) = (steps_for(rules, movers, reach), pair_weight(world, pair));
            let is_rough = budget.is_rough(world, rules, pair);
            buffers::push(&mut self.all, Suspect { pair, reach, heap_steps, is_shot, weight, is_rough });
        }
    }

    fn append(&mut self, other: Self) {
        self.all.extend(other.all);
        self.pushed.extend(other.pushed);
        self.custom_shape |= other.custom_shape;
    }

    /// The first that is fast, with its place.
    pub(super) fn first_fast(&self, start: Start) -> Option<(usize, (FastPair, u32))> {
        let judge = |&(place, suspect): &(usize, &Suspect), first: &mut Option<_>| {
            if first.is_none() {
                *first = suspect.judge(start).map(|found| (place, found));
            }
        };
        let (all, mut first) = (self.all.iter().enumerate(), None);
        threads::gather(all, (self.all.len(), SUSPECTS), &mut first, judge, |first, later| {
            *first = first.or(later)
        });
        first
    }
}
