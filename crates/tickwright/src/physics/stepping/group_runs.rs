//! Runs each crash group in its side world, until no body has left what its group holds.

use super::assemblies::is_jointed;
use super::budget::side_work;
use super::crashes::{Crashes, Group, Start};
use super::dim::rapier::prelude::*;
use super::dispatcher::SharedNarrowPhase;
use super::escapes::{self, Escape};
use super::heap::{Heap, most_steps};
use super::side_world::Bounds;
use super::survey::id;
use super::world::WorldParts;
use super::{Map, side_world, write_back};
use crate::reason::{Reason, Reasons};

/// How often a group may grow and run again.
const MAX_RUNS: u32 = 6;

/// The runs that it may take beyond those, and beyond its budget, to keep a body from leaving through the level.
const RUNS_FOR_THE_LEVEL: u32 = 2;

/// A run may take this many steps whatever the budget, or it would do little better than a calm tick.
const MIN_STEPS: u32 = 3;

/// A planned crash of no more bodies than this is bounded by its own budget alone, and not by the world's.
const FEW_BODIES: usize = 16;

/// A group can't be copied. The world has not been changed.
pub(super) struct Uncopyable;

/// Runs every group, and grows and reruns those that a body left. Gives why any could not be rerun.
///
/// A group that grows too large is left to the `heap`, and so is one that can't be copied if it `may_dissolve`. In a
/// world with a soft body, that one is left to Rapier's step as it is.
pub(super) fn run(
    start: Start,
    world: &WorldParts,
    narrow_phase: &SharedNarrowPhase,
    crashes: &mut Crashes,
    heap: &mut Heap,
    may_dissolve: bool,
    sensed: &mut Vec<[ColliderHandle; 2]>,
) -> Result<Reasons, Uncopyable> {
    let settings = start.rules.settings;
    let mut stiff = Map::<_, u32>::default();
    for (body, steps) in start.rules.overrides.stiff(start.world) {
        let most = stiff.entry(body).or_default();
        *most = steps.max(*most);
    }
    let mut capped = Reasons::default();
    loop {
        for index in 0..crashes.groups.len() {
            let group = &mut crashes.groups[index];
            if group.outcome.is_some() || group.members.is_empty() {
                continue;
            }
            group.members.sort_unstable_by_key(|body| body.into_raw_parts());
            group.scenery.sort_unstable_by_key(|&collider| id(collider));
            group.scenery.dedup();
            if group.overgrown || !(world.is_all_copyable() || can_copy(world, start, group)) {
                if !(group.overgrown || may_dissolve) {
                    return Err(Uncopyable);
                }
                let reason = match (group.overgrown, world.soft_bodies.is_empty()) {
                    (true, _) => Reason::WorldBudget,
                    (false, true) => Reason::Multibody,
                    (false, false) => Reason::SoftBody,
                };
                let bodies = crashes.dissolve(index);
                capped.add(reason);
                if reason != Reason::SoftBody {
                    heap.add(most_steps(start.rules), bodies);
                    heap.reasons.add(reason);
                }
            }
        }
        if may_dissolve && heap.steps == most_steps(start.rules) {
            join_the_heap(start, crashes, heap);
        }
        let is_bounded = |group: &Group| {
            !group.exempt && (group.members.len() > FEW_BODIES || !group.rough.is_empty() || group.strained)
        };
        let bounded = crashes.groups.iter().filter(|group| is_bounded(group));
        let share = crashes.budget.share(bounded.map(|group| group.members.len()).sum());
        let allowance = |group: &Group| {
            if is_bounded(group) {
                share - group.work / side_work(group.members.len(), 0.0)
            } else {
                f32::INFINITY
            }
        };
        let just_run: Vec<_> = crashes.groups.iter().map(|group| group.outcome.is_none()).collect();
        let mut due: Vec<&mut Group> = crashes
            .groups
            .iter_mut()
            .filter(|group| group.outcome.is_none() && !group.members.is_empty())
            .collect();
        due.retain(|group| !write_back::is_falling_asleep(start.world, group));
        for_each(&mut due, |group| {
            let least = group.members.iter().filter_map(|body| stiff.get(body).copied()).max().unwrap_or(1);
            let (most, allowance) =
                (group.steps_left(settings).max(MIN_STEPS).min(settings.max_steps), allowance(group));
            let outcome = side_world::run(start, narrow_phase, group, Bounds { least, most, allowance });
            group.work += side_work(group.members.len(), outcome.run.cost);
            group.limit = outcome.run.capped.then_some(if outcome.run.cost > allowance || !group.planned {
                Reason::WorldBudget
            } else if most < settings.max_steps {
                Reason::Budget
            } else {
                Reason::MaxSteps
            });
            (group.runs, group.steps) = (group.runs + 1, group.steps + outcome.run.steps);
            group.outcome = Some(outcome);
        });
        // A second run is allowed past the budget where a body would otherwise be left deep in another.
        let can_rerun = |collider: ColliderHandle, deep: bool| {
            crashes
                .group_of(start.world.colliders[collider].parent())
                .map(|group| &crashes.groups[group])
                .is_none_or(|group| {
                    let has_steps = group.steps_left(settings) >= MIN_STEPS && allowance(group) > 0.0;
                    group.runs < MAX_RUNS && (has_steps || (deep && group.runs < 2))
                })
        };
        let mut escapes = escapes::find(start, crashes, &just_run, sensed);
        let found = escapes.len();
        let mut leaking = Vec::new();
        escapes.retain(|&Escape { member, other, deep, .. }| {
            let group = crashes.group_of(start.world.colliders[member].parent());
            let leaks = |&group: &usize| {
                start.world.dynamic_parent(other).is_none()
                    && crashes.groups[group].runs < MAX_RUNS + RUNS_FOR_THE_LEVEL
            };
            (can_rerun(member, deep) && can_rerun(other, deep))
                || group.filter(leaks).inspect(|&group| leaking.push(group)).is_some()
        });
        leaking.sort_unstable();
        leaking.dedup();
        for group in leaking {
            let farthest = crashes.groups[group].outcome.as_ref().map_or(0.0, side_world::Outcome::farthest);
            crashes.take_in_scenery(start, group, farthest);
        }
        if escapes.len() < found {
            capped.add(Reason::Budget);
        }
        if escapes.is_empty() {
            return Ok(capped);
        }
        for escape in escapes {
            grow(start, crashes, &escape);
        }
    }
}

/// Equal steps in a side world gain next to nothing once the whole world takes its most, unless they are for limbs.
fn join_the_heap(start: Start, crashes: &mut Crashes, heap: &mut Heap) {
    for index in 0..crashes.groups.len() {
        let Group { members, planned, exempt, outcome, .. } = &crashes.groups[index];
        if !(*planned
            || *exempt
            || outcome.is_some()
            || members.iter().any(|&body| is_jointed(start.world, body)))
        {
            heap.add(0, crashes.dissolve(index));
        }
    }
}

/// Each group's run reads only the main world, so neither their order nor the number of threads matters.
#[cfg(feature = "parallel")]
fn for_each(groups: &mut [&mut Group], run: impl Fn(&mut Group) + Sync) {
    use rayon::prelude::*;
    // A large group has work enough for Rapier's own threads, and they must not wait for each other's groups.
    let is_large = |group: &Group| group.members.len() > 32;
    groups.iter_mut().filter(|group| is_large(group)).for_each(|group| run(group));
    groups.par_iter_mut().filter(|group| !is_large(group)).for_each(|group| run(group));
}

#[cfg(not(feature = "parallel"))]
fn for_each(groups: &mut [&mut Group], run: impl Fn(&mut Group)) {
    groups.iter_mut().for_each(|group| run(group));
}

fn grow(start: Start, crashes: &mut Crashes, Escape { member, other, travel, .. }: &Escape) {
    let Some(group) = crashes.group_of(start.world.dynamic_parent(*member)) else { return };
    match start.world.dynamic_parent(*other) {
        Some(body) => {
            // The more often a group has run, the further it looks, so that a long queue takes few runs.
            let margin = travel * (crashes.groups[group].runs as f32 / 3.0).min(1.0);
            crashes.enlist(start, group, body, margin);
        }
        None => {
            crashes.groups[group].scenery.push(*other);
            crashes.groups[group].outcome = None;
        }
    }
}

fn can_copy(world: &WorldParts, start: Start, group: &Group) -> bool {
    let view = start.world;
    let is_plain = |body: RigidBodyHandle| {
        view.multibody_joints.rigid_body_link(body).is_none() && view.bodies[body].soft_body().is_none()
    };
    let moves_by_itself = |&handle: &ColliderHandle| {
        view.colliders[handle].parent().is_none_or(|body| view.bodies[body].is_fixed() || is_plain(body))
    };
    let is_member = |body: RigidBodyHandle| {
        group.members.binary_search_by_key(&body.into_raw_parts(), |member| member.into_raw_parts()).is_ok()
    };
    let is_tied_to_a_soft_body = |&body: &RigidBodyHandle| {
        let mut ends = view.live_joints(body).flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
        ends.any(|end| view.bodies[end].soft_body().is_some())
    };
    group.members.iter().all(|&body| is_plain(body))
        && !group.members.iter().any(is_tied_to_a_soft_body)
        && group.scenery.iter().all(moves_by_itself)
        && !world
            .soft_bodies
            .iter()
            .any(|(_, soft)| soft.particle_attachments().iter().any(|held| is_member(held.body)))
}
