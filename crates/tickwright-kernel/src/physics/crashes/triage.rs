//! Decides which of a tick's crashes are planned in side worlds, and which are left to a heap's equal substeps.

use std::cell::OnceCell;

use super::candidates::{Candidate, Candidates};
use super::dim::parry::bounding_volume::Aabb;
use super::engine::{Body, View, World};
use super::islands::{Island, Islands};
use super::pairs::assemblies::is_jointed;
use super::pairs::solidity::stiff_bodies;
use super::start::TickStart;
use super::substeps::Heap;
use crate::budget::{Budget, Estimate};
use crate::constants::{BESIDE_A_HEAP, HEAP_SAMPLE, JOINT_SEARCH, STANDS_OUT};
use crate::sort;
use crate::tolerances::FastPair;
use crate::{BodyId, Map, Pair, Reason};

#[derive(Default)]
pub(crate) struct Verdict {
    /// The fast pairs that get planned side worlds, in order.
    pub(crate) planned: Vec<FastPair>,
    /// The fast pairs that the budget can't plan, but that still get side worlds. They take equal substeps there, which
    /// costs less than making them a heap.
    pub(crate) unplanned: Vec<FastPair>,
    /// The bodies of those islands that are planned whatever they cost.
    pub(super) exempt: Map<BodyId, ()>,
    pub(crate) heap: Heap,
    /// Whether a planned crash has a body far heavier than most: see `STANDS_OUT`. If not, the side worlds get only
    /// what the heap's substeps leave of the budget.
    pub(super) stands_out: bool,
}

pub(crate) fn triage(start: TickStart<impl World>, budget: Budget, candidates: &Candidates) -> Verdict {
    // A calm tick ends here, having allocated nothing.
    let Some((first, found)) = candidates.first_fast(start) else { return Verdict::default() };
    let mut triage = Triage {
        start,
        budget,
        candidates: &candidates.all,
        stiff: stiff_bodies(start.world).map(|(body, _)| (body, ())).collect(),
        usual_mass: OnceCell::new(),
        islands: Islands::new(start.world, candidates.all.iter().map(|candidate| candidate.pair)),
        estimate: Estimate::default(),
        is_over_budget: false,
        heap_steps: 0,
        sampled: 0,
        untested: Vec::new(),
    };
    triage.add(&candidates.all[first], found);
    candidates.all[first + 1..].iter().for_each(|candidate| triage.consider(candidate));
    triage.verdict()
}

/// A tick's crashes, as far as they are known.
struct Triage<'a, W> {
    start: TickStart<'a, W>,
    budget: Budget,
    candidates: &'a [Candidate],
    stiff: Map<BodyId, ()>,
    usual_mass: OnceCell<f32>,
    islands: Islands,
    /// What the islands would take that are neither heaps nor exempt, and whether that is too much for side worlds of
    /// either kind.
    estimate: Estimate,
    is_over_budget: bool,
    /// The most substeps that an island needs which is sure to get no side world.
    heap_steps: u32,
    /// The weight of such islands' pairs that have had the exact query, and the pairs that have not.
    sampled: usize,
    untested: Vec<Pair>,
}

impl<W: World> Triage<'_, W> {
    fn is_exempt(&self, body: BodyId) -> bool {
        self.stiff.contains_key(&body) || self.start.is_exempt(self.budget, body)
    }

    fn stands_out(&self, mass: f32) -> bool {
        mass > STANDS_OUT * self.usual_mass.get_or_init(|| median_mass(self.start.world, self.candidates))
    }

    fn is_heap(&self, island: &Island) -> bool {
        !island.exempt && self.budget.is_heap(island.bodies.len(), island.weight)
    }

    /// Whether an island is sure to get no side world. Past the budget, only what stands out may have one.
    fn is_left_to_the_heap(&self, island: &Island) -> bool {
        self.is_heap(island) || (self.is_over_budget && !island.exempt && !self.stands_out(island.mass))
    }

    fn price(&self, island: &Island) -> Estimate {
        let is_free = island.fast.is_empty() || island.exempt || self.is_heap(island);
        if is_free { Estimate::default() } else { Estimate::for_crash(island.bodies.len(), island.weight) }
    }

    /// Gives a pair the exact query, unless the answer could change next to nothing.
    fn consider(&mut self, candidate: &Candidate) {
        let world = self.start.world;
        let is_in_the_heap = |body| match self.islands.of(body) {
            Some(island) => self.is_left_to_the_heap(island),
            None => self.is_over_budget && !self.is_exempt(body) && !self.stands_out(world.body(body).mass()),
        };
        if !candidate.is_shot && world.dynamic_parents(candidate.pair).all(is_in_the_heap) {
            if candidate.heap_steps <= self.heap_steps || self.sampled >= HEAP_SAMPLE {
                return self.untested.push(candidate.pair);
            }
            self.sampled += candidate.weight;
        }
        candidate.test(self.start).into_iter().for_each(|found| self.add(candidate, found));
    }

    /// Adds a fast pair to its island.
    fn add(&mut self, candidate: &Candidate, (fast, steps): (FastPair, u32)) {
        let Some(body) = self.start.world.dynamic_parents(candidate.pair).next() else { return };
        let is_exempt = |body| self.stiff.contains_key(&body) || self.start.is_exempt(self.budget, body);
        let index = self.islands.around(self.start.world, body, is_exempt);
        self.estimate = self.estimate - self.price(&self.islands.all[index]);
        let island = &mut self.islands.all[index];
        island.fast.push(fast);
        island.weight += if candidate.has_unplanned_limb { 0 } else { candidate.weight };
        island.heap_steps = island.heap_steps.max(steps);
        self.estimate = self.estimate + self.price(&self.islands.all[index]);
        let goes_over = !self.is_over_budget
            && self.islands.all.len() > 1
            && self.budget.is_exceeded_by(self.estimate)
            && !self.budget.affords_equal_steps(self.estimate);
        self.is_over_budget |= goes_over;
        let changed = if goes_over { &self.islands.all[..] } else { &self.islands.all[index..=index] };
        let left = changed.iter().filter(|island| self.is_left_to_the_heap(island));
        self.heap_steps = left.map(|island| island.heap_steps).fold(self.heap_steps, u32::max);
    }

    /// Gives side worlds to the heaviest islands first.
    fn verdict(self) -> Verdict {
        let (world, mut verdict, islands) = (self.start.world, Verdict::default(), &self.islands.all);
        let heaps: Vec<_> = islands
            .iter()
            .filter(|island| self.is_heap(island))
            .map(|heap| surroundings(world, heap))
            .collect();
        let mut heaviest_first: Vec<_> = (0..islands.len()).collect();
        sort::distinct_by(&mut heaviest_first, |&a, &b| {
            islands[b].mass.total_cmp(&islands[a].mass).then(a.cmp(&b))
        });
        let mut spent = Estimate::default();
        let main_world_takes_one_step = self.heap_steps <= 1 && !self.is_over_budget;
        for island in heaviest_first.into_iter().map(|place| &islands[place]) {
            let (place, stands_out) =
                (world.body(island.bodies[0]).center_of_mass(), self.stands_out(island.mass));
            // A crash in or beside a heap counts as part of it, unless it stands out.
            let is_own_crash = stands_out || !heaps.iter().any(|heap| heap.contains_local_point(place));
            let budget = if stands_out { self.budget } else { self.budget.after(self.heap_steps) };
            let with_it = spent + self.price(island);
            if !island.exempt
                && is_own_crash
                && !self.is_left_to_the_heap(island)
                && !budget.is_exceeded_by(with_it)
            {
                spent = with_it;
            } else if island.exempt || self.may_strike_a_joint(island) {
                island.bodies.iter().for_each(|&body| _ = verdict.exempt.insert(body, ()));
            } else if main_world_takes_one_step && !self.is_heap(island) {
                verdict.unplanned.extend(&island.fast);
                continue;
            } else {
                let touching = island.bodies.iter().filter(|_| island.bodies.len() > 1);
                verdict.heap.add(island.heap_steps, touching.copied());
                island.fast.iter().for_each(|fast| verdict.heap.add_pair(world, fast.pair));
                verdict.heap.fast.extend(&island.fast);
                continue;
            }
            verdict.planned.extend(&island.fast);
            verdict.stands_out |= stands_out;
        }
        for &pair in &self.untested {
            if !world.dynamic_parents(pair).any(|body| verdict.exempt.contains_key(&body)) {
                verdict.heap.steps = verdict.heap.steps.max(self.heap_steps);
                verdict.heap.add_pair(world, pair);
            }
        }
        if verdict.heap.steps > 0 {
            verdict.heap.reasons.add(Reason::WorldBudget);
        }
        FastPair::sort(&mut verdict.planned);
        verdict
    }

    /// Whether a crash may throw a body at a jointed one. It is then exempt, as a heap's substeps can't hold a joint.
    fn may_strike_a_joint(&self, island: &Island) -> bool {
        let TickStart { world, tick, broad_phase, .. } = self.start;
        if world.joint_count() == 0 || !self.budget.plans_limbs {
            return false;
        }
        let is_wanted = |one| world.dynamic_parent(one).is_some_and(|body| is_jointed(world, body));
        let speeds = island.fast.iter().map(|fast| fast.limit.closing_speed);
        let (thrown, mut near) = (speeds.fold(0.0, f32::max) * tick.dt, Vec::new());
        let colliders = island.bodies.iter().flat_map(|&body| world.body(body).colliders());
        colliders.filter_map(|one| self.start.swept(one)).any(|shape| {
            let margin = tick.tolerances.prediction + thrown.min(JOINT_SEARCH * shape.extent.radius);
            broad_phase.within(world, &shape.swept_box(tick.dt, margin), &is_wanted, &mut near);
            !near.is_empty()
        })
    }
}

fn median_mass(world: &impl View, candidates: &[Candidate]) -> f32 {
    let bodies = candidates.iter().flat_map(|candidate| world.dynamic_parents(candidate.pair));
    let mut masses: Vec<_> = bodies.map(|body| world.body(body).mass()).collect();
    let middle = masses.len() / 2;
    sort::nth(&mut masses, middle)
}

/// The box in which a crash counts as part of a heap.
fn surroundings(world: &impl View, heap: &Island) -> Aabb {
    let Aabb { mins, maxs } =
        Aabb::from_points(heap.bodies.iter().map(|&body| world.body(body).center_of_mass()));
    let margin = (maxs - mins).max_element() * BESIDE_A_HEAP;
    Aabb::new(mins - margin, maxs + margin)
}
