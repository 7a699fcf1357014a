//! Runs each crash group in its side world, until no body has met anything that its group does not hold.

use super::engine::{Body, Collider, MainWorld, View};
use super::escapes::{Escape, find_escapes};
use super::groups::{Group, Groups};
use super::outcome::Outcome;
use super::pairs::assemblies::is_jointed;
use super::pairs::solidity::stiff_bodies;
use super::side_world::run_in_side_world;
use super::start::TickStart;
use super::substeps::Heap;
use crate::budget::side_work;
use crate::constants::*;
use crate::plan::heap::most_heap_steps;
use crate::plan::step::RunBounds;
use crate::sort;
use crate::{BodyId, ColliderId, Map, Pair, Reason, Reasons, threads};

/// A group of more bodies has work enough for the engine's own threads.
const LARGE_GROUP: usize = 32;

/// A group can't be copied to a side world. The main world has not been changed.
pub(crate) struct Uncopyable;

/// Runs every group, and grows and reruns those that a body escaped from. Gives the reasons why any was dissolved or
/// could not be rerun. Adds to `sensed` the pairs with a sensor that their bodies may have made.
///
/// A group that grows too large is left to the `heap`, and so is one that can't be copied if it `may_dissolve`.
pub(crate) fn run_groups<W: MainWorld>(
    start: TickStart<W>,
    groups: &mut Groups<W::Contacts>,
    heap: &mut Heap,
    may_dissolve: bool,
    sensed: &mut Vec<Pair>,
) -> Result<Reasons, Uncopyable> {
    let mut capped = Reasons::default();
    loop {
        dissolve_unfit_groups(start, groups, heap, may_dissolve, &mut capped)?;
        if may_dissolve && heap.steps == most_heap_steps(start.tick) {
            join_the_heap(start.world, groups, heap);
        }
        debug_assert!(groups.is_consistent());
        let allowances = Allowances::of(groups);
        let just_run: Vec<_> = groups.outcomes.iter().map(Option::is_none).collect();
        run_due_groups(start, groups, allowances);

        let mut escapes = find_escapes(start, groups, &just_run, sensed);
        if !keep_affordable(start, groups, allowances, &mut escapes) {
            capped.add(Reason::Budget);
        }
        if escapes.is_empty() {
            return Ok(capped);
        }
        escapes.iter().for_each(|escape| grow(start, groups, escape));
    }
}

/// What the world's budget allows each body of the groups that it bounds, in plain steps.
#[derive(Clone, Copy)]
struct Allowances(f32);

impl Allowances {
    fn of<C>(groups: &Groups<C>) -> Self {
        let bounded = groups.all.iter().filter(|group| Self::bounds(group));
        Self(groups.budget.share(bounded.map(|group| group.members.len()).sum()))
    }

    fn bounds(group: &Group) -> bool {
        !group.exempt && (group.members.len() > FEW_BODIES || !group.unplanned.is_empty() || group.strained)
    }

    fn left_for(self, group: &Group) -> f32 {
        if Self::bounds(group) {
            self.0 - group.work / side_work(group.members.len(), 0.0)
        } else {
            f32::INFINITY
        }
    }
}

/// Sorts the groups that are to run, and dissolves those that are too large or can't be copied. In a world with a soft body,
/// the latter are left to the engine's step as it is.
fn dissolve_unfit_groups<W: MainWorld>(
    start: TickStart<W>,
    groups: &mut Groups<W::Contacts>,
    heap: &mut Heap,
    may_dissolve: bool,
    capped: &mut Reasons,
) -> Result<(), Uncopyable> {
    for place in 0..groups.all.len() {
        let group = &mut groups.all[place];
        if groups.outcomes[place].is_some() || group.members.is_empty() {
            continue;
        }
        sort::distinct(&mut group.members);
        sort::distinct(&mut group.scenery);
        group.scenery.dedup();
        let reason = if group.overgrown {
            Reason::WorldBudget
        } else if can_copy(start.world, group) {
            continue;
        } else if !may_dissolve {
            return Err(Uncopyable);
        } else if start.world.has_soft_bodies() {
            Reason::SoftBody
        } else {
            Reason::Multibody
        };
        let bodies = groups.dissolve(place);
        capped.add(reason);
        if reason != Reason::SoftBody {
            heap.add(most_heap_steps(start.tick), bodies);
            heap.reasons.add(reason);
        }
    }
    Ok(())
}

/// Rapier has no way to copy a multibody or a soft body.
fn can_copy(world: &impl MainWorld, group: &Group) -> bool {
    let is_soft = |body: BodyId| world.body(body).soft_body().is_some();
    let is_rigid = |body: BodyId| world.multibody(body).is_none() && !is_soft(body);
    let moves_by_itself = |&one: &ColliderId| {
        world.collider(one).parent().is_none_or(|body| world.body(body).is_fixed() || is_rigid(body))
    };
    group.members.iter().all(|&body| is_rigid(body) && !world.jointed_to(body).any(is_soft))
        && group.scenery.iter().all(moves_by_itself)
        && !world.holds_a_soft_body(&group.members)
}

/// Equal substeps in a side world gain next to nothing once the whole world takes its most, unless they are for limbs.
fn join_the_heap<C>(world: &impl View, groups: &mut Groups<C>, heap: &mut Heap) {
    for place in 0..groups.all.len() {
        let Group { members, planned, exempt, .. } = &groups.all[place];
        if !(*planned
            || *exempt
            || groups.outcomes[place].is_some()
            || members.iter().any(|&body| is_jointed(world, body)))
        {
            heap.add(0, groups.dissolve(place));
        }
    }
}

/// Each run reads only the main world, so neither their order nor the number of threads matters.
fn run_due_groups<W: MainWorld>(
    start: TickStart<W>,
    groups: &mut Groups<W::Contacts>,
    allowances: Allowances,
) {
    let (world, settings) = (start.world, start.tick.settings);
    let mut stiff = Map::<_, u32>::default();
    for (body, steps) in stiff_bodies(world) {
        let most = stiff.entry(body).or_default();
        *most = steps.max(*most);
    }
    // A stiff group that has come to rest is not run: see `HoldOut`.
    let is_falling_asleep = |group: &Group| {
        !group.crashing
            && group.runs == 0
            && group.members.iter().all(|&body| world.body(body).rest().is_enough)
    };
    let mut due: Vec<_> = groups.all.iter_mut().zip(&mut groups.outcomes).collect();
    due.retain(|(group, outcome)| {
        outcome.is_none() && !group.members.is_empty() && !is_falling_asleep(group)
    });
    threads::for_each(
        &mut due,
        |(group, _)| group.members.len() > LARGE_GROUP,
        |(group, result)| {
            let bounds = RunBounds {
                least_steps: group
                    .members
                    .iter()
                    .filter_map(|body| stiff.get(body).copied())
                    .max()
                    .unwrap_or(1),
                most_steps: group.steps_left(settings).max(MIN_GROUP_STEPS).min(settings.max_steps),
                allowance: allowances.left_for(group),
            };
            let outcome = run_in_side_world(start, group, bounds);
            group.capped_by = if !outcome.run.capped {
                Reasons::default()
            } else if outcome.run.cost > bounds.allowance || !group.planned {
                Reasons::of(Reason::WorldBudget)
            } else if bounds.most_steps < settings.max_steps {
                Reasons::of(Reason::Budget)
            } else {
                Reasons::of(Reason::MaxSteps)
            };
            group.work += side_work(group.members.len(), outcome.run.cost);
            (group.runs, group.steps) = (group.runs + 1, group.steps + outcome.run.steps);
            **result = Some(outcome);
        },
    );
}

/// Drops the escapes whose groups can't afford another run, and is true if it dropped none. An escape into the level is
/// followed past the budget, and its group then takes in all of the level around, to need no more.
fn keep_affordable<C>(
    start: TickStart<impl View>,
    groups: &mut Groups<C>,
    allowances: Allowances,
    escapes: &mut Vec<Escape>,
) -> bool {
    let TickStart { world, tick, .. } = start;
    let group_of = |collider| groups.group_of(world.collider(collider).parent());
    let can_rerun = |collider, is_deep: bool| {
        group_of(collider).map(|group| &groups.all[group]).is_none_or(|group| {
            let has_steps =
                group.steps_left(tick.settings) >= MIN_GROUP_STEPS && allowances.left_for(group) > 0.0;
            group.runs < MAX_RUNS && (has_steps || (is_deep && group.runs < RUNS_FOR_DEEP_OVERLAP))
        })
    };
    let (found, mut leaking) = (escapes.len(), vec![false; groups.all.len()]);
    escapes.retain(|&Escape { member, other, is_deep, .. }| {
        let leaks = |&group: &usize| {
            world.dynamic_parent(other).is_none() && groups.all[group].runs < MAX_RUNS + RUNS_FOR_THE_LEVEL
        };
        (can_rerun(member, is_deep) && can_rerun(other, is_deep))
            || group_of(member).filter(leaks).inspect(|&group| leaking[group] = true).is_some()
    });
    for group in (0..leaking.len()).filter(|&group| leaking[group]) {
        let farthest = groups.outcomes[group].as_ref().map_or(0.0, Outcome::farthest);
        groups.add_scenery_within(start, group, farthest);
    }
    escapes.len() == found
}

fn grow<C>(
    start: TickStart<impl View>,
    groups: &mut Groups<C>,
    &Escape { member, other, travel, .. }: &Escape,
) {
    let Some(group) = groups.group_of(start.world.dynamic_parent(member)) else { return };
    if let Some(body) = start.world.dynamic_parent(other) {
        let margin = travel * (groups.all[group].runs as f32 / RUNS_TO_FULL_MARGIN).min(1.0);
        groups.add_body(start, group, body, margin);
    } else {
        groups.all[group].scenery.push(other);
        groups.outcomes[group] = None;
    }
}
