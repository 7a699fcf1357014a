//! Makes the crash groups of a tick.

use super::checks::{Findings, bodies_at_risk};
use super::engine::{Body, View};
use super::groups::Groups;
use super::pairs::solidity::stiff_bodies;
use super::piles::prepare_piles;
use super::start::TickStart;
use super::triage::Verdict;
use crate::budget::Budget;
use crate::constants::FIRST_MARGIN;
use crate::plan::heap::outruns_equal_steps;
use crate::plan::step::retry_length;
use crate::tolerances::FastPair;
use crate::{BodyId, Map};

/// Makes groups of the pairs that triage gave side worlds, and of the bodies that need one whatever they hit.
pub(crate) fn gather_groups<C>(
    start: TickStart<impl View>,
    budget: Budget,
    verdict: &mut Verdict,
) -> Groups<C> {
    let mut groups = Groups::new(if verdict.stands_out { budget } else { budget.after(verdict.heap.steps) });
    verdict.planned.iter().for_each(|fast| _ = add_pair(start, &mut groups, fast, true, &verdict.exempt));
    verdict.unplanned.iter().for_each(|fast| _ = add_pair(start, &mut groups, fast, false, &verdict.exempt));
    add_stiff_bodies(start, &mut groups);
    prepare_piles(start, &mut groups, &verdict.planned, &mut verdict.heap);
    if verdict.heap.steps > 0 && budget.plans_limbs {
        add_joints_at_risk(start, &mut groups);
    }
    groups
}

/// Adds groups for the pairs that the main world's step missed and the joints that it strained. That step counts as one
/// of each group's substeps, though the group does not keep it.
pub(crate) fn regroup<C>(start: TickStart<impl View>, groups: &mut Groups<C>, findings: &Findings) {
    for missed in &findings.missed {
        let place = add_pair(start, groups, missed, true, &Map::default());
        let (group, retry) = (&mut groups.all[place], retry_length(&[*missed], start.tick.dt));
        group.first_step = group.first_step.into_iter().chain(retry).reduce(f32::min);
        (group.steps, groups.outcomes[place]) = (group.steps.max(1), None);
    }
    for &body in &findings.strained {
        let place = groups.new_group();
        let place = groups.add_body(start, place, body, 0.0);
        let group = &mut groups.all[place];
        (group.crashing, group.planned, group.strained) = (true, true, true);
        (group.steps, groups.outcomes[place]) = (group.steps.max(1), None);
    }
}

/// Puts a pair's bodies in a group, and gives that.
fn add_pair<C>(
    start: TickStart<impl View>,
    groups: &mut Groups<C>,
    fast: &FastPair,
    is_afforded: bool,
    exempt: &Map<BodyId, ()>,
) -> usize {
    let (TickStart { world, tick, .. }, FastPair { pair, limit }) = (start, *fast);
    let mut place = groups.new_group();
    for collider in pair {
        if let Some((body, shape)) = world.dynamic_parent(collider).zip(start.swept(collider)) {
            groups.all[place].exempt |= exempt.contains_key(&body);
            let margin = (limit.closing_speed * tick.dt).min(shape.extent.radius) * FIRST_MARGIN;
            place = groups.add_body(start, place, body, margin);
        }
    }
    let is_unplanned = !is_afforded || start.has_unplanned_limb(groups.budget, pair);
    // A shot would tear a limb off in equal substeps.
    let needs_a_plan = !is_unplanned || (is_afforded && outruns_equal_steps(tick, fast));
    let group = &mut groups.all[place];
    group.scenery.extend(pair.into_iter().filter(|&one| world.dynamic_parent(one).is_none()));
    (group.crashing, group.planned) = (true, group.planned || needs_a_plan);
    group.unplanned.extend(is_unplanned.then_some(*fast));
    place
}

/// Puts each awake body that asks for more than one step in a group.
fn add_stiff_bodies<C>(start: TickStart<impl View>, groups: &mut Groups<C>) {
    for (body, _) in stiff_bodies(start.world).filter(|&(body, _)| !start.world.body(body).is_sleeping()) {
        let place = groups.group_of(Some(body)).unwrap_or_else(|| groups.new_group());
        let group = &mut groups.all[place];
        (group.planned, group.exempt, group.overgrown) = (true, true, false);
        groups.add_body(start, place, body, 0.0);
    }
}

/// A heap's substeps are not checked for strained joints. So an assembly that may get them gets a side world, whose substeps are.
fn add_joints_at_risk<C>(start: TickStart<impl View>, groups: &mut Groups<C>) {
    for body in bodies_at_risk(start.world, start.tick) {
        if groups.group_of(Some(body)).is_none() {
            let place = groups.new_group();
            (groups.all[place].crashing, groups.all[place].planned) = (true, true);
            groups.add_body(start, place, body, 0.0);
        }
    }
}
