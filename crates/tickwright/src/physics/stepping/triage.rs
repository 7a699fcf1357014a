//! Decides which of a tick's crashes are planned in side worlds, and which are left to a heap's equal steps.

use std::cell::OnceCell;

use super::Map;
use super::budget::{Budget, Spending, is_exempt, pair_weight};
use super::crashes::Start;
use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::heap::{Heap, steps_for};
use super::islands::{Island, Islands};
use super::planner::{self, Mover};
use super::survey::id;
use super::world::View;

/// A body stands out if it is this many times as heavy as the usual one that is about to hit something: a car among debris.
const STANDS_OUT: f32 = 8.0;

/// A crash is part of a heap if it is within this share of the heap's size from it.
const BESIDE: f32 = 0.5;

/// How many of a heap's pairs are judged exactly, to learn how many steps it needs. They are those that may close furthest.
const SAMPLE: usize = 48;

/// A pair that may close this many times one side's radius in a tick is always judged exactly.
const SHOT: f32 = 16.0;

/// A solid pair that no cheap bound shows to be calm.
#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pair: [ColliderHandle; 2],
    /// The most that it can close in the tick, and the steps that this would need in a heap.
    reach: f32,
    heap_steps: u32,
    /// Whether that is many times the size of one side.
    is_shot: bool,
    /// What it costs to plan, in pairs of convex shapes.
    weight: usize,
}

#[derive(Default)]
pub(super) struct Verdict {
    /// The fast pairs that get side worlds, in the order of their handles.
    pub(super) planned: Vec<FastPair>,
    /// The bodies of those islands that are planned whatever they cost.
    pub(super) exempt: Map<RigidBodyHandle, ()>,
    pub(super) heap: Heap,
    /// Whether a custom shape, which the planner can't judge, may be hit.
    pub(super) custom_shape: bool,
}

/// `suspects` is a buffer.
pub(super) fn judge(
    start: Start,
    narrow_phase: &NarrowPhase,
    budget: Budget,
    suspects: &mut Vec<Suspect>,
) -> Verdict {
    let custom_shape = find_suspects(start, suspects);
    // A calm tick ends here, having allocated nothing.
    let Some((first, found)) = suspects.iter().enumerate().find_map(|(i, one)| Some((i, plan(start, one)?)))
    else {
        return Verdict { custom_shape, ..Verdict::default() };
    };
    let mut triage = Triage {
        start,
        budget,
        suspects,
        stiff: start.rules.overrides.stiff(start.world).collect(),
        usual_mass: OnceCell::new(),
        islands: Islands::new(start.world, narrow_phase, suspects.iter().map(|suspect| suspect.pair)),
        spent: Spending::default(),
        heap_steps: 0,
        over: false,
        sampled: 0,
        unjudged: Vec::new(),
    };
    triage.add(&suspects[first], found);
    suspects[first + 1..].iter().for_each(|suspect| triage.consider(suspect));
    Verdict { custom_shape, ..triage.verdict() }
}

/// A tick's crashes, as far as they are known.
struct Triage<'a> {
    start: Start<'a>,
    budget: Budget,
    suspects: &'a [Suspect],
    stiff: Map<RigidBodyHandle, u32>,
    usual_mass: OnceCell<f32>,
    islands: Islands<'a>,
    /// What the islands would take that are neither heaps nor exempt, and whether that has passed the budget.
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
        self.stiff.contains_key(&body) || is_exempt(self.start.world, self.start.rules, body)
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
        if island.weight == 0 || island.exempt || self.is_heap(island) {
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
        if !suspect.is_shot && dynamic_bodies(world, suspect.pair).all(is_left) {
            if suspect.heap_steps <= self.heap_steps || self.sampled >= SAMPLE {
                return self.unjudged.push(suspect.pair);
            }
            self.sampled += suspect.weight;
        }
        plan(self.start, suspect).into_iter().for_each(|found| self.add(suspect, found));
    }

    fn add(&mut self, suspect: &Suspect, (fast, steps): (FastPair, u32)) {
        let Start { world, rules, .. } = self.start;
        let Some(body) = dynamic_bodies(world, suspect.pair).next() else { return };
        let index =
            self.islands.around(body, |body| self.stiff.contains_key(&body) || is_exempt(world, rules, body));
        self.spent = self.spent - self.price(&self.islands.all[index]);
        let island = &mut self.islands.all[index];
        island.fast.push(fast);
        island.weight += suspect.weight;
        island.heap_steps = island.heap_steps.max(steps);
        self.spent = self.spent + self.price(&self.islands.all[index]);
        let newly_over = !self.over && self.islands.all.len() > 1 && self.budget.is_over(self.spent);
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
        for island in heaviest_first {
            let place = world.bodies[island.bodies[0]].center_of_mass();
            let shows =
                !heaps.iter().any(|heap| heap.contains_local_point(place)) || self.stands_out(island.mass);
            let with_it = spent + self.price(island);
            let is_afforded = !self.is_left(island) && shows && !self.budget.is_over(with_it);
            if is_afforded && !island.exempt {
                spent = with_it;
            } else if island.exempt || self.may_strike_a_joint(island) {
                verdict.exempt.extend(island.bodies.iter().map(|&body| (body, ())));
            } else {
                let touching = island.bodies.iter().filter(|_| island.bodies.len() > 1);
                verdict.heap.add(island.heap_steps, touching.copied());
                island.fast.iter().for_each(|fast| verdict.heap.add_pair(world, fast.pair));
                verdict.heap.fast.extend(&island.fast);
                continue;
            }
            verdict.planned.extend(&island.fast);
        }
        for &pair in &self.unjudged {
            if !dynamic_bodies(world, pair).any(|body| verdict.exempt.contains_key(&body)) {
                verdict.heap.steps = verdict.heap.steps.max(self.heap_steps);
                verdict.heap.add_pair(world, pair);
            }
        }
        verdict.planned.sort_unstable_by_key(|fast| fast.pair.map(id));
        verdict
    }

    fn may_strike_a_joint(&self, island: &Island) -> bool {
        let Start { world, rules, survey } = self.start;
        if world.impulse_joints.is_empty() {
            return false;
        }
        let is_jointed =
            |one| world.dynamic_parent(one).is_some_and(|body| world.live_joints(body).next().is_some());
        let speeds = island.fast.iter().map(|fast| fast.stride.closing_speed);
        let (blow, mut near) = (speeds.fold(0.0, f32::max) * rules.dt, Vec::new());
        let colliders = island.bodies.iter().flat_map(|&body| world.bodies[body].colliders());
        colliders.filter_map(|&one| survey.mover(world, one)).any(|mover| {
            let margin = rules.limits.prediction + blow.min(2.0 * mover.extent.radius);
            survey.within(world, &mover.swept_box(rules.dt, margin), is_jointed, &mut near);
            !near.is_empty()
        })
    }
}

fn dynamic_bodies(world: View, pair: [ColliderHandle; 2]) -> impl Iterator<Item = RigidBodyHandle> {
    pair.into_iter().filter_map(move |one| world.dynamic_parent(one))
}

/// Replaces `suspects`, with those that may close furthest first. Gives whether a custom shape may be hit.
fn find_suspects(Start { world, rules, survey }: Start, suspects: &mut Vec<Suspect>) -> bool {
    suspects.clear();
    let mut custom_shape = false;
    let calm = |a: &Mover, b: &Mover| planner::plainly_calm(a, b, rules.limits, rules.dt);
    survey.visit_pairs(world, calm, |pair, [a, b]| {
        if rules.is_solid(world, pair) {
            custom_shape |= planner::has_custom_pieces(a, b, rules.dt, rules.limits.prediction);
            let reach = a.reach_towards(b, rules.dt);
            if reach > rules.limits.hold(a, b) {
                let is_shot = [a, b].iter().any(|one| reach > SHOT * one.extent.radius);
                crate::buffers::push(
                    suspects,
                    Suspect {
                        pair,
                        reach,
                        heap_steps: steps_for(rules, [a, b], reach),
                        is_shot,
                        weight: pair_weight(world, pair),
                    },
                );
            }
        }
    });
    suspects.sort_unstable_by(|a, b| b.reach.total_cmp(&a.reach).then(a.pair.map(id).cmp(&b.pair.map(id))));
    custom_shape
}

/// The exact query. If the pair is fast, it gives the steps that it needs in a heap too.
fn plan(Start { world, rules, survey }: Start, suspect: &Suspect) -> Option<(FastPair, u32)> {
    let (a, b) = (survey.mover(world, suspect.pair[0])?, survey.mover(world, suspect.pair[1])?);
    let stride = planner::stride(&a, &b, rules.limits, rules.dt)?;
    let steps = steps_for(rules, [&a, &b], stride.closing_speed * rules.dt).min(suspect.heap_steps);
    Some((FastPair { pair: suspect.pair, stride }, steps))
}

fn median_mass(world: View, suspects: &[Suspect]) -> f32 {
    let bodies = suspects.iter().flat_map(|suspect| dynamic_bodies(world, suspect.pair));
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
