//! Decides which of a tick's crashes are planned in side worlds, and which are left to a heap's equal steps.

use std::cell::OnceCell;

use super::Map;
use super::assemblies::is_jointed;
use super::budget::{Budget, Spending};
use super::crashes::Start;
use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::heap::Heap;
use super::islands::{Island, Islands};
use super::survey::id;
use super::suspects::{Suspect, Suspects};
use super::world::View;
use crate::Reason;

/// A body stands out if it is this many times as heavy as the usual one that is about to hit something: a car among debris.
const STANDS_OUT: f32 = 8.0;

/// A crash is part of a heap if it is within this share of the heap's size from it.
const BESIDE: f32 = 0.5;

/// How many of a heap's pairs are judged exactly, to learn how many steps it needs. They are those that may close furthest.
const SAMPLE: usize = 48;

#[derive(Default)]
pub(super) struct Verdict {
    /// The fast pairs that get side worlds, in the order of their handles.
    pub(super) planned: Vec<FastPair>,
    /// Those past the budget that get side worlds of equal steps, which cost less than such steps of the whole world.
    pub(super) rough: Vec<FastPair>,
    /// The bodies of those islands that are planned whatever they cost.
    pub(super) exempt: Map<RigidBodyHandle, ()>,
    pub(super) heap: Heap,
    /// Whether a planned crash has a body that stands out. If not, the heap's steps come out of the side worlds' budget.
    pub(super) stands_out: bool,
}

pub(super) fn judge(
    start: Start,
    narrow_phase: &NarrowPhase,
    budget: Budget,
    suspects: &Suspects,
) -> Verdict {
    // A calm tick ends here, having allocated nothing.
    let Some((first, found)) = suspects.first_fast(start) else { return Verdict::default() };
    let mut triage = Triage {
        start,
        budget,
        suspects: &suspects.all,
        stiff: start.rules.overrides.stiff(start.world).collect(),
        usual_mass: OnceCell::new(),
        islands: Islands::new(start.world, narrow_phase, suspects.all.iter().map(|suspect| suspect.pair)),
        spent: Spending::default(),
        heap_steps: 0,
        over: false,
        sampled: 0,
        unjudged: Vec::new(),
    };
    triage.add(&suspects.all[first], found);
    suspects.all[first + 1..].iter().for_each(|suspect| triage.consider(suspect));
    triage.verdict()
}

/// A tick's crashes, as far as they are known.
struct Triage<'a> {
    start: Start<'a>,
    budget: Budget,
    suspects: &'a [Suspect],
    stiff: Map<RigidBodyHandle, u32>,
    usual_mass: OnceCell<f32>,
    islands: Islands<'a>,
    /// What the islands would take that are neither heaps nor exempt, and whether that is too much for side
    /// worlds of either kind.
    spent: Spending,
    over: bool,
    /// The most steps that an island needs which is sure to get no side world.
    heap_steps: u32,
    /// The weight of such islands' pairs that have been judged exactly, and the pairs that have not.
    sampled: usize,
    unjudged: Vec<[ColliderHandle; 2]>,
}

impl Triage<'_> {
    fn is_exempt(&self, body: RigidBodyHandle) -> bool {
        self.stiff.contains_key(&body) || self.budget.exempts(self.start.world, self.start.rules, body)
    }

    fn stands_out(&self, mass: f32) -> bool {
        mass > STANDS_OUT * self.usual_mass.get_or_init(|| median_mass(self.start.world, self.suspects))
    }

    fn is_heap(&self, island: &Island) -> bool {
        !island.exempt && self.budget.is_heap(island.bodies.len(), island.weight)
    }

    /// Whether an island is sure to get no side world. Past the budget, only what stands out may have one.
    fn is_left(&self, island: &Island) -> bool {
        self.is_heap(island) || (self.over && !island.exempt && !self.stands_out(island.mass))
    }

    fn price(&self, island: &Island) -> Spending {
        if island.fast.is_empty() || island.exempt || self.is_heap(island) {
            return Spending::default();
        }
        Spending::on(island.bodies.len(), island.weight)
    }

    /// Judges a pair exactly, unless the answer could change next to nothing.
    fn consider(&mut self, suspect: &Suspect) {
        let world = self.start.world;
        let is_left = |body| match self.islands.of(body) {
            Some(island) => self.is_left(island),
            None => self.over && !self.is_exempt(body) && !self.stands_out(world.bodies[body].mass()),
        };
        if !suspect.is_shot && world.dynamic_parents(suspect.pair).all(is_left) {
            if suspect.heap_steps <= self.heap_steps || self.sampled >= SAMPLE {
                return self.unjudged.push(suspect.pair);
            }
            self.sampled += suspect.weight;
        }
        suspect.judge(self.start).into_iter().for_each(|found| self.add(suspect, found));
    }

    fn add(&mut self, suspect: &Suspect, (fast, steps): (FastPair, u32)) {
        let Start { world, rules, .. } = self.start;
        let Some(body) = world.dynamic_parents(suspect.pair).next() else { return };
        let index = self
            .islands
            .around(body, |body| self.stiff.contains_key(&body) || self.budget.exempts(world, rules, body));
        self.spent = self.spent - self.price(&self.islands.all[index]);
        let island = &mut self.islands.all[index];
        island.fast.push(fast);
        island.weight += if suspect.is_rough { 0 } else { suspect.weight };
        island.heap_steps = island.heap_steps.max(steps);
        self.spent = self.spent + self.price(&self.islands.all[index]);
        let newly_over = !self.over
            && self.islands.all.len() > 1
            && self.budget.is_over(self.spent)
            && !self.budget.affords_equal_steps(self.spent);
        self.over |= newly_over;
        let changed = if newly_over { &self.islands.all[..] } else { &self.islands.all[index..=index] };
        let left = changed.iter().filter(|island| self.is_left(island));
        self.heap_steps = left.map(|island| island.heap_steps).fold(self.heap_steps, u32::max);
    }

    /// Gives side worlds to the heaviest islands first.
    fn verdict(self) -> Verdict {
        let (world, mut verdict) = (self.start.world, Verdict::default());
        let heaps = self.islands.all.iter().filter(|island| self.is_heap(island));
        let heaps: Vec<_> = heaps.map(|heap| surroundings(world, heap)).collect();
        let mut heaviest_first: Vec<_> = self.islands.all.iter().collect();
        heaviest_first.sort_by(|a, b| b.mass.total_cmp(&a.mass));
        let mut spent = Spending::default();
        let is_apart = self.heap_steps <= 1 && !self.over;
        for island in heaviest_first {
            let place = world.bodies[island.bodies[0]].center_of_mass();
            let shows =
                !heaps.iter().any(|heap| heap.contains_local_point(place)) || self.stands_out(island.mass);
            let with_it = spent + self.price(island);
            let budget =
                if self.stands_out(island.mass) { self.budget } else { self.budget.after(self.heap_steps) };
            let is_afforded = !self.is_left(island) && shows && !budget.is_over(with_it);
            if is_afforded && !island.exempt {
                spent = with_it;
            } else if island.exempt || self.may_strike_a_joint(island) {
                verdict.exempt.extend(island.bodies.iter().map(|&body| (body, ())));
            } else if is_apart && !self.is_heap(island) {
                verdict.rough.extend(&island.fast);
                continue;
            } else {
                let touching = island.bodies.iter().filter(|_| island.bodies.len() > 1);
                verdict.heap.add(island.heap_steps, touching.copied());
                island.fast.iter().for_each(|fast| verdict.heap.add_pair(world, fast.pair));
                verdict.heap.fast.extend(&island.fast);
                continue;
            }
            verdict.planned.extend(&island.fast);
            verdict.stands_out |= self.stands_out(island.mass);
        }
        for &pair in &self.unjudged {
            if !world.dynamic_parents(pair).any(|body| verdict.exempt.contains_key(&body)) {
                verdict.heap.steps = verdict.heap.steps.max(self.heap_steps);
                verdict.heap.add_pair(world, pair);
            }
        }
        if verdict.heap.steps > 0 {
            verdict.heap.reasons.add(Reason::WorldBudget);
        }
        verdict.planned.sort_unstable_by_key(|fast| fast.pair.map(id));
        verdict
    }

    fn may_strike_a_joint(&self, island: &Island) -> bool {
        let Start { world, rules, survey } = self.start;
        if world.impulse_joints.is_empty() || !self.budget.plans_limbs {
            return false;
        }
        let is_wanted = |one| world.dynamic_parent(one).is_some_and(|body| is_jointed(world, body));
        let speeds = island.fast.iter().map(|fast| fast.stride.closing_speed);
        let (blow, mut near) = (speeds.fold(0.0, f32::max) * rules.dt, Vec::new());
        let colliders = island.bodies.iter().flat_map(|&body| world.bodies[body].colliders());
        colliders.filter_map(|&one| survey.mover(world, one)).any(|mover| {
            let margin = rules.limits.prediction + blow.min(2.0 * mover.extent.radius);
            survey.within(world, &mover.swept_box(rules.dt, margin), is_wanted, &mut near);
            !near.is_empty()
        })
    }
}

fn median_mass(world: View, suspects: &[Suspect]) -> f32 {
    let bodies = suspects.iter().flat_map(|suspect| world.dynamic_parents(suspect.pair));
    let mut masses: Vec<_> = bodies.map(|body| world.bodies[body].mass()).collect();
    let middle = masses.len() / 2;
    *masses.select_nth_unstable_by(middle, f32::total_cmp).1
}

/// The box in which a crash counts as part of a heap.
fn surroundings(world: View, heap: &Island) -> Aabb {
    let Aabb { mins, maxs } =
        Aabb::from_points(heap.bodies.iter().map(|&body| world.bodies[body].center_of_mass()));
    let margin = (maxs - mins).max_element() * BESIDE;
    Aabb::new(mins - margin, maxs + margin)
}
