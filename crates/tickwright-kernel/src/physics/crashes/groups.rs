//! Crash groups. Each holds the bodies of a crash, and touches nothing that moves outside it.

use super::engine::{Body, Collider, View};
use super::observer::SideWorlds;
use super::outcome::Outcome;
use super::pairs::{collide, solidity::asks_for_ccd};
use super::start::TickStart;
use super::toi::{self, Key};
use crate::budget::Budget;
use crate::constants::NEIGHBOUR_PRECISION;
use crate::tolerances::FastPair;
use crate::{BodyId, ColliderId, Map, Party, Reasons, TickSettings};

#[derive(Clone, Default)]
pub(super) struct Group {
    /// Dynamic bodies, which are this group's alone. None once it has merged into another.
    pub(super) members: Vec<BodyId>,
    /// The body that it was made for.
    pub(super) first: Option<BodyId>,
    /// Colliders of the level and of kinematic bodies. Nothing moves them, so groups can share them.
    pub(super) scenery: Vec<ColliderId>,
    /// Whether it has a fast pair, and not only stiff bodies.
    pub(super) crashing: bool,
    /// Whether it has a fast pair that is to be planned, stiff bodies or strained joints. If not, it takes equal
    /// substeps.
    pub(super) planned: bool,
    /// Its fast pairs that the world's budget does not let be planned.
    pub(super) unplanned: Vec<FastPair>,
    /// The longest that its first substep may be, where the main world's step missed an impact.
    pub(super) first_step: Option<f32>,
    /// Whether the main world's step pulled its joints apart.
    pub(super) strained: bool,
    /// Whether it is planned however large it grows.
    pub(super) exempt: bool,
    /// Whether it grew past the largest that the world's budget allows, and was left unfinished.
    pub(super) overgrown: bool,
    pub(super) runs: u32,
    /// The substeps and the work of all its runs.
    pub(super) steps: u32,
    pub(super) work: f32,
    /// What capped its last run.
    pub(super) capped_by: Reasons,
}

impl Group {
    /// The substeps that are left of the setting `budget`, which is its own whatever other groups take.
    pub(super) fn steps_left(&self, settings: &TickSettings) -> u32 {
        (settings.budget / self.members.len().max(1) as u32).saturating_sub(self.steps)
    }
}

/// All of a tick's groups. A group goes by its place in the two lists.
#[derive(Clone)]
pub(crate) struct Groups<C> {
    pub(super) all: Vec<Group>,
    /// `None` until a group has run as it now stands.
    pub(super) outcomes: Vec<Option<Outcome<C>>>,
    pub(crate) budget: Budget,
    owners: Map<BodyId, usize>,
    /// A buffer.
    near: Vec<ColliderId>,
}

/// Bodies whose neighbours are yet to be added, each with how far the crash may throw it off its course.
type Queue = Vec<(BodyId, f32)>;

impl<C> Groups<C> {
    pub(super) fn new(budget: Budget) -> Self {
        Self { all: Vec::new(), outcomes: Vec::new(), budget, owners: Map::default(), near: Vec::new() }
    }

    pub(crate) fn group_of(&self, body: Option<BodyId>) -> Option<usize> {
        self.owners.get(&body?).copied()
    }

    pub(crate) fn has_members(&self) -> bool {
        !self.owners.is_empty()
    }

    pub(super) fn finished(&self) -> impl Iterator<Item = (&Group, &Outcome<C>)> {
        self.all.iter().zip(&self.outcomes).filter_map(|(group, outcome)| Some((group, outcome.as_ref()?)))
    }

    fn outcome_of(&self, party: Party) -> Option<&Outcome<C>> {
        self.outcomes[self.group_of(party.body)?].as_ref()
    }

    pub(super) fn new_group(&mut self) -> usize {
        self.all.push(Group::default());
        self.outcomes.push(None);
        self.all.len() - 1
    }

    /// Adds a body to a group, with all that is jointed to it or may come near it, and so on outwards. `margin` is how far
    /// the crash may throw it off its course, and each gap on the way uses some of that up.
    ///
    /// Gives the group that it ends up in, which is another if the two have merged.
    pub(super) fn add_body(
        &mut self,
        start: TickStart<impl View>,
        mut group: usize,
        body: BodyId,
        margin: f32,
    ) -> usize {
        let mut queue = Queue::new();
        self.claim(&mut group, body, margin, &mut queue);
        self.spread(start, group, queue)
    }

    /// Adds what may come within `margin` of a member's collider, in the same way.
    pub(super) fn widen(
        &mut self,
        start: TickStart<impl View>,
        mut group: usize,
        collider: ColliderId,
        margin: f32,
    ) {
        let mut queue = Queue::new();
        self.claim_neighbours(start, &mut group, collider, margin, &mut queue);
        self.spread(start, group, queue);
    }

    /// Adds all of the level, and all kinematic bodies, that a member could reach by going `distance` any way.
    pub(super) fn add_scenery_within(&mut self, start: TickStart<impl View>, group: usize, distance: f32) {
        let (TickStart { world, broad_phase, .. }, Group { members, scenery, .. }) =
            (start, &mut self.all[group]);
        for collider in members.iter().flat_map(|&body| world.body(body).colliders()) {
            let Some(shape) = start.swept(collider) else { continue };
            let around = shape.swept_box(0.0, distance + shape.extent.radius);
            broad_phase.within(
                world,
                &around,
                &|other| world.dynamic_parent(other).is_none(),
                &mut self.near,
            );
            scenery.extend(self.near.iter().filter(|&&other| collide(world, [collider, other])));
        }
    }

    /// Leaves a group's bodies to the main world, and gives them.
    pub(super) fn dissolve(&mut self, group: usize) -> Vec<BodyId> {
        let members = std::mem::take(&mut self.all[group]).members;
        self.outcomes[group] = None;
        members.iter().for_each(|body| _ = self.owners.swap_remove(body));
        members
    }

    /// Whether each body is a member of one group at most, and is known by it.
    pub(super) fn is_consistent(&self) -> bool {
        let mut members = self
            .all
            .iter()
            .enumerate()
            .flat_map(|(place, group)| group.members.iter().map(move |body| (place, body)));
        members.clone().count() == self.owners.len()
            && members.all(|(place, body)| self.owners.get(body) == Some(&place))
    }

    fn spread(&mut self, start: TickStart<impl View>, mut group: usize, mut queue: Queue) -> usize {
        let mut next = 0;
        while let Some(&(body, margin)) = queue.get(next) {
            next += 1;
            let Group { members, exempt, overgrown, .. } = &mut self.all[group];
            *exempt = *exempt || start.is_exempt(self.budget, body);
            *overgrown |= !*exempt && members.len() > self.budget.largest_group();
            if *overgrown {
                break;
            }
            for other in start.world.jointed_to(body).filter(|&other| start.world.body(other).is_dynamic()) {
                self.claim(&mut group, other, margin, &mut queue);
            }
            for collider in start.world.body(body).colliders() {
                self.claim_neighbours(start, &mut group, collider, margin, &mut queue);
            }
        }
        group
    }

    fn claim_neighbours(
        &mut self,
        start: TickStart<impl View>,
        group: &mut usize,
        collider: ColliderId,
        margin: f32,
        queue: &mut Queue,
    ) {
        let TickStart { world, tick, broad_phase, .. } = start;
        let Some(shape) = start.swept(collider) else { return };
        let (prediction, precision) = (tick.tolerances.prediction, tick.tolerance() * NEIGHBOUR_PRECISION);
        let mut near = std::mem::take(&mut self.near);
        let is_outside = |other| self.group_of(world.collider(other).parent()) != Some(*group);
        broad_phase.within(world, &shape.swept_box(tick.dt, prediction + margin), &is_outside, &mut near);
        for &other in &near {
            let (pair, body) = ([collider, other], world.dynamic_parent(other));
            if self.group_of(body) == Some(*group) || !collide(world, pair) {
                continue;
            }
            let Some(body) = body else {
                self.all[*group].scenery.push(other);
                continue;
            };
            let Some(other) = start.swept(other) else { continue };
            // A pair that is not kept solid matters only if it has contacts already.
            let (time, margin) = if asks_for_ccd(world, pair) { (tick.dt, margin) } else { (0.0, 0.0) };
            if let Some(gap) = toi::gap(&shape, &other, prediction + margin) {
                self.claim(group, body, (margin - gap.max(0.0)).max(0.0), queue);
            } else if (time > 0.0
                && toi::time_of_impact(&shape, &other, prediction + margin, precision, time).is_some())
                || toi::has_custom_pieces(&shape, &other, time, prediction + margin)
            {
                self.claim(group, body, 0.0, queue);
            }
        }
        self.near = near;
    }

    fn claim(&mut self, group: &mut usize, body: BodyId, margin: f32, queue: &mut Queue) {
        if let Some(owner) = self.group_of(Some(body)) {
            *group = self.merge(*group, owner);
        } else {
            self.owners.insert(body, *group);
            self.all[*group].first.get_or_insert(body);
            self.all[*group].members.push(body);
            self.outcomes[*group] = None;
            queue.push((body, margin));
        }
    }

    /// Makes two groups one, and gives that.
    fn merge(&mut self, a: usize, b: usize) -> usize {
        if a == b {
            return a;
        }
        let (kept, gone) =
            if self.all[a].members.len() >= self.all[b].members.len() { (a, b) } else { (b, a) };
        (self.outcomes[a], self.outcomes[b]) = (None, None);
        let gone = std::mem::take(&mut self.all[gone]);
        gone.members.iter().for_each(|&body| _ = self.owners.insert(body, kept));
        let group = &mut self.all[kept];
        group.members.extend(gone.members);
        group.scenery.extend(gone.scenery);
        group.unplanned.extend(gone.unplanned);
        group.crashing |= gone.crashing;
        group.planned |= gone.planned;
        group.strained |= gone.strained;
        group.exempt |= gone.exempt;
        // What an unfinished group lacks is found as it runs.
        group.overgrown = !group.exempt && (group.overgrown || gone.overgrown);
        group.first_step = group.first_step.into_iter().chain(gone.first_step).reduce(f32::min);
        (group.runs, group.steps, group.work) =
            (group.runs.max(gone.runs), group.steps.max(gone.steps), group.work + gone.work);
        kept
    }
}

impl<C: Sync> Groups<C> {
    /// For the main world's observer. `None` if there are none.
    pub(crate) fn side_worlds(&self) -> Option<&dyn SideWorlds> {
        self.has_members().then_some(self)
    }
}

impl<C: Sync> SideWorlds for Groups<C> {
    fn has_either(&self, parties: [Party; 2]) -> bool {
        parties.into_iter().any(|party| self.outcome_of(party).is_some())
    }

    fn keys(&self, party: Party) -> Option<&[Key]> {
        self.outcome_of(party)?.paths.get(&party.collider).map(Vec::as_slice)
    }
}
