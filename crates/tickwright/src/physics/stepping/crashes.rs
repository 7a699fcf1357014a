//! Gathers the bodies of each crash into a group that touches nothing that moves outside it.

use super::Map;
use super::budget::Budget;
use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::planner;
use super::rules::Rules;
use super::side_world::Outcome;
use super::survey::{Survey, collide};
use super::world::View;
use crate::{Reason, Settings};

#[derive(Clone, Default)]
pub(super) struct Group {
    /// Dynamic bodies, which are this group's alone. None once it has merged into another.
    pub(super) members: Vec<RigidBodyHandle>,
    /// The body that it was made for.
    pub(super) first: Option<RigidBodyHandle>,
    /// Colliders of the level and of kinematic bodies. Nothing moves them, so groups can share them.
    pub(super) scenery: Vec<ColliderHandle>,
    /// Whether it has a fast pair, and not only stiff joints.
    pub(super) crashing: bool,
    /// Whether one of them is to be planned, or it has stiff or strained joints. If not, it takes equal steps.
    pub(super) planned: bool,
    /// Its fast pairs that the world's budget does not let be planned.
    pub(super) rough: Vec<FastPair>,
    /// The longest that its first step may be, where the main world's step missed an impact.
    pub(super) first_step: Option<f32>,
    /// Whether the main world's step pulled its joints apart.
    pub(super) strained: bool,
    /// Whether it is planned however large it grows.
    pub(super) exempt: bool,
    /// Whether it grew past the largest that the world's budget allows, and was left unfinished.
    pub(super) overgrown: bool,
    pub(super) runs: u32,
    /// Steps in all its runs.
    pub(super) steps: u32,
    /// The work of all its runs.
    pub(super) work: f32,
    /// What bounded its last run.
    pub(super) limit: Option<Reason>,
    /// `None` until it has run as it now stands.
    pub(super) outcome: Option<Outcome>,
}

impl Group {
    /// What is left of its budget, which is its own whatever other groups take.
    pub(super) fn steps_left(&self, settings: &Settings) -> u32 {
        (settings.budget / self.members.len().max(1) as u32).saturating_sub(self.steps)
    }
}

#[derive(Clone)]
pub(super) struct Crashes {
    pub(super) groups: Vec<Group>,
    owners: Map<RigidBodyHandle, usize>,
    near: Vec<ColliderHandle>,
    pub(super) budget: Budget,
}

/// A surveyed world at the start of a tick.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub(super) world: View<'a>,
    pub(super) rules: Rules<'a>,
    pub(super) survey: &'a Survey,
}

impl Crashes {
    pub(super) fn new(budget: Budget) -> Self {
        Self { groups: Vec::new(), owners: Map::default(), near: Vec::new(), budget }
    }

    pub(super) fn group_of(&self, body: Option<RigidBodyHandle>) -> Option<usize> {
        self.owners.get(&body?).copied()
    }

    pub(super) fn has_members(&self) -> bool {
        !self.owners.is_empty()
    }

    pub(super) fn new_group(&mut self) -> usize {
        self.groups.push(Group::default());
        self.groups.len() - 1
    }

    /// Adds a body to a group, with all that is jointed to it or may come near it, and so on outwards.
    /// `margin` is how far the crash may throw it off its course; each gap on the way uses some of that up.
    ///
    /// Gives the group that it ends up in, which is another if the two have merged.
    pub(super) fn enlist(
        &mut self,
        start: Start,
        mut group: usize,
        body: RigidBodyHandle,
        margin: f32,
    ) -> usize {
        let mut queue = Vec::new();
        self.claim(&mut group, body, margin, &mut queue);
        self.spread(start, group, queue)
    }

    /// Adds what may come within `margin` of a member's collider, in the same way.
    pub(super) fn widen(&mut self, start: Start, mut group: usize, collider: ColliderHandle, margin: f32) {
        let mut queue = Vec::new();
        self.enlist_neighbours(start, &mut group, collider, margin, &mut queue);
        self.spread(start, group, queue);
    }

    /// Adds all of the level, and all kinematic bodies, that a member could reach by going `distance` any way.
    pub(super) fn take_in_scenery(&mut self, start: Start, group: usize, distance: f32) {
        let Start { world, rules, survey } = start;
        let Group { members, scenery, .. } = &mut self.groups[group];
        for &collider in members.iter().flat_map(|&body| world.bodies[body].colliders()) {
            let Some(mover) = survey.mover(world, collider) else { continue };
            let wanted = |other| world.dynamic_parent(other).is_none();
            survey.within(
                world,
                &mover.swept_box(0.0, distance + mover.extent.radius),
                wanted,
                &mut self.near,
            );
            scenery.extend(self.near.iter().filter(|&&other| collide(world, rules.hooks, [collider, other])));
        }
    }

    /// Leaves a group's bodies to the main world. Gives them.
    pub(super) fn dissolve(&mut self, group: usize) -> Vec<RigidBodyHandle> {
        let members = std::mem::take(&mut self.groups[group]).members;
        members.iter().for_each(|body| _ = self.owners.swap_remove(body));
        members
    }

    fn spread(&mut self, start: Start, mut group: usize, mut queue: Vec<(RigidBodyHandle, f32)>) -> usize {
        let mut next = 0;
        while let Some(&(body, margin)) = queue.get(next) {
            next += 1;
            let Group { members, exempt, overgrown, .. } = &mut self.groups[group];
            *exempt = *exempt || self.budget.exempts(start.world, start.rules, body);
            *overgrown |= !*exempt && members.len() > self.budget.largest_group();
            if *overgrown {
                break;
            }
            for (_, joint) in start.world.live_joints(body) {
                let other = if joint.body1() == body { joint.body2() } else { joint.body1() };
                if start.world.bodies[other].is_dynamic() {
                    self.claim(&mut group, other, margin, &mut queue);
                }
            }
            for &collider in start.world.bodies[body].colliders() {
                self.enlist_neighbours(start, &mut group, collider, margin, &mut queue);
            }
        }
        group
    }

    fn enlist_neighbours(
        &mut self,
        start: Start,
        group: &mut usize,
        collider: ColliderHandle,
        margin: f32,
        queue: &mut Vec<(RigidBodyHandle, f32)>,
    ) {
        let Start { world, rules, survey } = start;
        let Some(mover) = survey.mover(world, collider) else { return };
        let (prediction, precision) = (rules.limits.prediction, rules.limits.tolerance / 4.0);
        let mut near = std::mem::take(&mut self.near);
        survey.within(
            world,
            &mover.swept_box(rules.dt, prediction + margin),
            |other| self.group_of(world.colliders[other].parent()) != Some(*group),
            &mut near,
        );
        for &other in &near {
            let (pair, body) = ([collider, other], world.dynamic_parent(other));
            if self.group_of(body) == Some(*group) || !collide(world, rules.hooks, pair) {
                continue;
            }
            let Some(body) = body else {
                self.groups[*group].scenery.push(other);
                continue;
            };
            let Some(other) = survey.mover(world, other) else { continue };
            // A pair that is not kept solid matters only if it has contacts already.
            let (time, margin) =
                if rules.asks_for_ccd(world, pair) { (rules.dt, margin) } else { (0.0, 0.0) };
            if let Some(gap) = planner::gap(&mover, &other, prediction + margin) {
                self.claim(group, body, (margin - gap.max(0.0)).max(0.0), queue);
            } else if (time > 0.0
                && planner::meeting(&mover, &other, prediction + margin, precision, time).is_some())
                || planner::has_custom_pieces(&mover, &other, time, prediction + margin)
            {
                self.claim(group, body, 0.0, queue);
            }
        }
        self.near = near;
    }

    fn claim(
        &mut self,
        group: &mut usize,
        body: RigidBodyHandle,
        margin: f32,
        queue: &mut Vec<(RigidBodyHandle, f32)>,
    ) {
        match self.group_of(Some(body)) {
            Some(owner) => *group = self.merge(*group, owner),
            None => {
                self.owners.insert(body, *group);
                self.groups[*group].first.get_or_insert(body);
                self.groups[*group].members.push(body);
                self.groups[*group].outcome = None;
                queue.push((body, margin));
            }
        }
    }

    /// Makes two groups one, and gives that.
    pub(super) fn merge(&mut self, a: usize, b: usize) -> usize {
        if a == b {
            return a;
        }
        let (kept, gone) =
            if self.groups[a].members.len() >= self.groups[b].members.len() { (a, b) } else { (b, a) };
        let gone = std::mem::take(&mut self.groups[gone]);
        self.owners.extend(gone.members.iter().map(|&body| (body, kept)));
        let group = &mut self.groups[kept];
        group.members.extend(gone.members);
        group.scenery.extend(gone.scenery);
        group.crashing |= gone.crashing;
        group.planned |= gone.planned;
        group.rough.extend(gone.rough);
        group.work += gone.work;
        group.strained |= gone.strained;
        group.exempt |= gone.exempt;
        // What an unfinished group lacks is found as it runs.
        group.overgrown = !group.exempt && (group.overgrown || gone.overgrown);
        group.first_step = group.first_step.into_iter().chain(gone.first_step).reduce(f32::min);
        (group.runs, group.steps, group.outcome) =
            (group.runs.max(gone.runs), group.steps.max(gone.steps), None);
        kept
    }
}
