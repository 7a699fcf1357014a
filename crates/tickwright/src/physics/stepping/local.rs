//! The local policy: planned steps for each crash group in a side world, and one step for the main world.

use super::crashes::{Crashes, Group, Start};
use super::dim::rapier::prelude::*;
use super::escapes::{self, Escape};
use super::events::Party;
use super::impacts::Impacts;
use super::planned::{FastPair, find_fast};
use super::report::Facts;
use super::rules::Rules;
use super::run::{Run, Span, Witness};
use super::soft_ccd::SoftCcd;
use super::survey::{Survey, id};
use super::witness::{Ledgers, MainWitness};
use super::world::WorldParts;
use super::write_back::{self, Held};
use super::{Map, piles, side_world, telling};

/// How often a group may grow and run again.
const MAX_RUNS: u32 = 6;

/// A run may take this many steps whatever the budget, or it would do little better than a calm tick.
const MIN_STEPS: u32 = 3;

/// A group can't be copied, so the whole world must be stepped. Nothing has changed yet.
pub(super) struct Uncopyable;

pub(super) fn tick(
    world: &mut WorldParts,
    rules: Rules,
    survey: &mut Survey,
    ledgers: &mut Ledgers,
    facts: &mut Facts,
) -> Result<(), Uncopyable> {
    survey.refresh(world.view(), rules.whole_tick());
    let start = Start { world: world.view(), rules, survey };
    let mut fast = Vec::new();
    find_fast(start.world, rules, survey, rules.dt, &mut fast);
    let mut crashes = gather(start, &fast);
    let mild = piles::prepare(start, &mut crashes, &fast);
    let cut = crashes.groups.iter().any(|group| !group.members.is_empty());
    if cut {
        facts.capped = run_groups(start, world, &mut crashes, &mut ledgers.sensing.pairs)
            .inspect_err(|_| ledgers.sensing.pairs.clear())?;
    }

    let (parameters, span) =
        (rules.calm_step(world.parameters), Span { start: 0.0, end: rules.dt, whole: true });
    let held = Held::out_of_the_step(world, rules, &crashes);
    let apart = cut.then(|| telling::tell(&crashes, ledgers, facts));
    let mut soft_ccd = SoftCcd::default();
    let mut in_place = Run { steps: 1, capped: !mild.is_empty(), ..Run::default() };
    for FastPair { pair, stride } in mild {
        soft_ccd.want(pair);
        in_place.note_cut(pair, stride.closing_speed);
    }
    in_place.report(facts, |collider| Party::of(world.colliders, collider));
    soft_ccd.lend(world, &parameters);
    let impacts = Impacts::before_step(world, rules.overrides);
    let mut witness = MainWitness::new(ledgers, rules);
    if cut {
        witness = witness.leaving_out(&crashes);
    }
    witness.take_step(world, Some(survey), &parameters, span);
    soft_ccd.take_back(world);
    let impacts = impacts.after_step(world, rules.overrides);
    held.write_back(world, &parameters, &crashes);
    witness.after_step(world, span, &impacts);
    if let Some(apart) = apart {
        telling::finish(world, rules, &crashes, ledgers, apart);
    }
    Ok(())
}

fn gather(start: Start, fast: &[FastPair]) -> Crashes {
    let Start { world, rules, survey } = start;
    let mut crashes = Crashes::default();
    for FastPair { pair, stride } in fast {
        let mut group = crashes.new_group();
        for &collider in pair {
            if let Some((body, mover)) = world.dynamic_parent(collider).zip(survey.mover(world, collider)) {
                // A first guess, which only saves runs: what it misses is found afterwards.
                let margin = (stride.closing_speed * rules.dt).min(mover.extent.radius) / 4.0;
                group = crashes.enlist(start, group, body, margin);
            }
        }
        crashes.groups[group].scenery.extend(pair.iter().filter(|&&one| world.dynamic_parent(one).is_none()));
        crashes.groups[group].crashing = true;
    }
    for (body, _) in rules.overrides.stiff(world) {
        if !world.bodies[body].is_sleeping() && crashes.group_of(Some(body)).is_none() {
            let group = crashes.new_group();
            crashes.enlist(start, group, body, 0.0);
        }
    }
    crashes
}

/// Runs every group, and grows and reruns those that a body left. Gives whether one could not be rerun.
fn run_groups(
    start: Start,
    world: &WorldParts,
    crashes: &mut Crashes,
    sensed: &mut Vec<[ColliderHandle; 2]>,
) -> Result<bool, Uncopyable> {
    let settings = start.rules.settings;
    let mut stiff = Map::<_, u32>::default();
    for (body, steps) in start.rules.overrides.stiff(start.world) {
        let most = stiff.entry(body).or_default();
        *most = steps.max(*most);
    }
    let mut capped = false;
    loop {
        let just_run: Vec<_> = crashes.groups.iter().map(|group| group.outcome.is_none()).collect();
        let mut due: Vec<&mut Group> = crashes
            .groups
            .iter_mut()
            .filter(|group| group.outcome.is_none() && !group.members.is_empty())
            .collect();
        for group in &mut due {
            group.members.sort_unstable_by_key(|body| body.into_raw_parts());
            group.scenery.sort_unstable_by_key(|&collider| id(collider));
            group.scenery.dedup();
            if !can_copy(start, world, group) {
                return Err(Uncopyable);
            }
        }
        due.retain(|group| !write_back::is_falling_asleep(start.world, group));
        for_each(&mut due, |group| {
            let least = group.members.iter().filter_map(|body| stiff.get(body).copied()).max().unwrap_or(1);
            let outcome = side_world::run(
                start,
                group,
                least,
                group.steps_left(settings).max(MIN_STEPS).min(settings.max_steps),
            );
            (group.runs, group.steps) = (group.runs + 1, group.steps + outcome.run.steps);
            group.outcome = Some(outcome);
        });
        // A second run is allowed past the budget where a body would otherwise be left deep in another.
        let can_rerun = |collider: ColliderHandle, deep: bool| {
            crashes
                .group_of(start.world.colliders[collider].parent())
                .map(|group| &crashes.groups[group])
                .is_none_or(|group| {
                    group.runs < MAX_RUNS
                        && (group.steps_left(settings) >= MIN_STEPS || (deep && group.runs < 2))
                })
        };
        let mut escapes = escapes::find(start, crashes, &just_run, sensed);
        let found = escapes.len();
        escapes
            .retain(|escape| can_rerun(escape.member, escape.deep) && can_rerun(escape.other, escape.deep));
        capped |= escapes.len() < found;
        if escapes.is_empty() {
            return Ok(capped);
        }
        for escape in escapes {
            grow(start, crashes, &escape);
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

/// Hooks must see the game's own handles, and Rapier has no way to copy a multibody, a soft body or the
/// world's way of handling custom shapes.
fn can_copy(start: Start, world: &WorldParts, group: &Group) -> bool {
    let view = start.world;
    let plain_body = |body: RigidBodyHandle| {
        view.multibody_joints.rigid_body_link(body).is_none() && view.bodies[body].soft_body().is_none()
    };
    let plain_collider = |&handle: &ColliderHandle| {
        let collider = &view.colliders[handle];
        let hooked = collider
            .active_hooks()
            .intersects(ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::MODIFY_SOLVER_CONTACTS);
        !(hooked && start.rules.hooks.is_some()) && collider.shape().shape_type() != ShapeType::Custom
    };
    let moves_by_itself = |&handle: &ColliderHandle| {
        view.colliders[handle].parent().is_none_or(|body| view.bodies[body].is_fixed() || plain_body(body))
    };
    let is_member = |body: RigidBodyHandle| {
        group.members.binary_search_by_key(&body.into_raw_parts(), |member| member.into_raw_parts()).is_ok()
    };
    group
        .members
        .iter()
        .all(|&body| plain_body(body) && view.bodies[body].colliders().iter().all(plain_collider))
        && group.scenery.iter().all(|collider| plain_collider(collider) && moves_by_itself(collider))
        && !world
            .soft_bodies
            .iter()
            .any(|(_, soft)| soft.particle_attachments().iter().any(|held| is_member(held.body)))
}
