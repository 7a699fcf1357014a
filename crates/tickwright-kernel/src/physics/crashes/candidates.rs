//! Lists the pairs that no cheap bound shows to be safe for one step.

use super::engine::World;
use super::pairs::pushes::{is_let_through, is_push};
use super::pairs::solidity::{is_solid, may_cut};
use super::start::TickStart;
use super::toi::{self, SweptShape};
use crate::budget::Budget;
use crate::constants::{MESH_PAIR_WEIGHT, SHOT_TRAVEL};
use crate::plan::heap::heap_steps_for;
use crate::sort;
use crate::tolerances::FastPair;
use crate::{Pair, buffers, threads};

/// The fewest pairs of the broad phase, and the fewest candidates, that are worth a thread.
const PAIR_GRAIN: usize = 512;
const CANDIDATE_GRAIN: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) pair: Pair,
    /// The most that it can close in the tick, and the substeps that this would need in a heap.
    reach: f32,
    pub(super) heap_steps: u32,
    /// Whether that is many times the size of one side.
    pub(super) is_shot: bool,
    /// What it costs to plan, in pairs of convex shapes.
    pub(super) weight: usize,
    /// Whether it has a limb that the budget does not cover.
    pub(super) has_unplanned_limb: bool,
}

impl Candidate {
    /// The exact query. If the pair is fast, it gives the substeps that it needs in a heap too.
    pub(super) fn test(&self, start: TickStart<impl World>) -> Option<(FastPair, u32)> {
        let (a, b, tick) = (start.swept(self.pair[0])?, start.swept(self.pair[1])?, start.tick);
        let tolerances = if self.has_unplanned_limb { tick.limb_tolerances() } else { tick.tolerances };
        let limit = toi::step_limit(&a, &b, start.seams.surfaces(self.pair), tolerances, tick.dt)?;
        let steps =
            heap_steps_for(tick, [a.extent.thickness, b.extent.thickness], limit.closing_speed * tick.dt);
        Some((FastPair { pair: self.pair, limit }, steps.min(self.heap_steps)))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Candidates {
    /// Those that may close furthest come first.
    pub(super) all: Vec<Candidate>,
    /// The pairs that are only being pushed.
    pub(crate) pushed: Vec<Pair>,
    /// Whether a custom shape, whose time of impact is not known, may be hit.
    pub(crate) has_custom_shape: bool,
}

impl Candidates {
    pub(crate) fn refresh(&mut self, start: TickStart<impl World>, budget: Budget) {
        let TickStart { world, tick, broad_phase, seams } = start;
        self.all.clear();
        self.pushed.clear();
        self.has_custom_shape = false;
        let is_safe = |pair: Pair, a: &SweptShape, b: &SweptShape| {
            a.reach_towards(b, tick.dt) <= a.tolerances_with(b, tick.tolerances).max_closing
                || toi::stays_on(a, b, seams.surfaces(pair), tick.tolerances, tick.dt)
                || toi::is_trivially_safe(a, b, tick.tolerances, tick.dt)
        };
        let sift = |pairs: &&[[u32; 2]], found: &mut Self| {
            let mut pairs = pairs.iter().filter(|&&pair| !seams.is_held(pair));
            broad_phase.visit_some_pairs(world, &mut pairs, &is_safe, &mut |pair, shapes| {
                found.add(start, budget, pair, shapes)
            });
        };
        let shares = broad_phase.pairs().chunks(PAIR_GRAIN);
        threads::gather(shares.clone(), (shares.len(), 1), self, sift, Self::append);
        sort::distinct_by(&mut self.all, |a, b| {
            b.reach.total_cmp(&a.reach).then_with(|| a.pair.cmp(&b.pair))
        });
    }

    fn add(
        &mut self,
        start: TickStart<impl World>,
        budget: Budget,
        pair: Pair,
        shapes @ [a, b]: [&SweptShape; 2],
    ) {
        let TickStart { world, tick, .. } = start;
        self.has_custom_shape |=
            toi::has_custom_pieces(a, b, tick.dt, tick.tolerances.prediction) && is_solid(world, pair);
        if !may_cut(world, tick, pair) || is_let_through(world, pair) {
            return;
        }
        if is_push(world, tick, pair, shapes) {
            return buffers::push(&mut self.pushed, pair);
        }
        let reach = a.reach_towards(b, tick.dt);
        let candidate = Candidate {
            pair,
            reach,
            heap_steps: heap_steps_for(tick, shapes.map(|one| one.extent.thickness), reach),
            is_shot: shapes.iter().any(|one| reach > SHOT_TRAVEL * one.extent.radius),
            weight: if pair.iter().any(|&one| world.is_level_mesh(one)) { MESH_PAIR_WEIGHT } else { 1 },
            has_unplanned_limb: start.has_unplanned_limb(budget, pair),
        };
        buffers::push(&mut self.all, candidate);
    }

    fn append(&mut self, other: Self) {
        self.all.extend(other.all);
        self.pushed.extend(other.pushed);
        self.has_custom_shape |= other.has_custom_shape;
    }

    /// The first that is fast, with its place.
    pub(super) fn first_fast(&self, start: TickStart<impl World>) -> Option<(usize, (FastPair, u32))> {
        let test = |&(place, candidate): &(usize, &Candidate), first: &mut Option<_>| {
            if first.is_none() {
                *first = candidate.test(start).map(|found| (place, found));
            }
        };
        let (all, mut first) = (self.all.iter().enumerate(), None);
        threads::gather(all, (self.all.len(), CANDIDATE_GRAIN), &mut first, test, |first, later| {
            *first = first.or(later)
        });
        first
    }
}
