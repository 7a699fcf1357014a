//! Piles: groups so large that their own budget covers only a few substeps.

use super::engine::View;
use super::groups::Groups;
use super::pairs::solidity::stiff_bodies;
use super::start::TickStart;
use super::substeps::Heap;
use crate::Reason;
use crate::constants::{MILD_TRAVEL, ONE_RUN_STEPS, PILE_STEPS};
use crate::tolerances::FastPair;

/// Readies the largest piles for their one run. Leaves those in which little happens to the `heap`, which holds them in one step.
pub(super) fn prepare_piles<C>(
    start: TickStart<impl View>,
    groups: &mut Groups<C>,
    fast: &[FastPair],
    heap: &mut Heap,
) {
    let TickStart { world, tick, .. } = start;
    let pile_of = |groups: &Groups<C>, fast: &FastPair, steps: u32| {
        let group = fast.pair.iter().find_map(|&collider| groups.group_of(world.dynamic_parent(collider)))?;
        (groups.all[group].steps_left(tick.settings) < steps).then_some(group)
    };
    let travel = |fast: &FastPair| fast.limit.closing_speed * tick.dt;
    let hard = || fast.iter().filter(|fast| travel(fast) > MILD_TRAVEL * tick.tolerance());
    for fast in hard() {
        // A second run would cost too much, so all that the impact may throw something at is taken in now.
        for collider in fast.pair.into_iter().filter(|&collider| world.dynamic_parent(collider).is_some()) {
            if let Some(pile) = pile_of(groups, fast, ONE_RUN_STEPS) {
                groups.widen(start, pile, collider, travel(fast));
            }
        }
    }

    let mut needs_steps = vec![false; groups.all.len()];
    hard().filter_map(|fast| pile_of(groups, fast, PILE_STEPS)).for_each(|pile| needs_steps[pile] = true);
    let important = fast
        .iter()
        .flat_map(|fast| world.dynamic_parents(fast.pair))
        .filter(|&body| start.is_important(body));
    for body in stiff_bodies(world).map(|(body, _)| body).chain(important) {
        groups.group_of(Some(body)).into_iter().for_each(|group| needs_steps[group] = true);
    }
    let mild = |fast: &FastPair| {
        Some((pile_of(groups, fast, PILE_STEPS).filter(|&pile| !needs_steps[pile])?, *fast))
    };
    for (pile, fast) in fast.iter().filter_map(mild).collect::<Vec<_>>() {
        heap.add(1, groups.dissolve(pile));
        heap.fast.push(fast);
        heap.reasons.add(Reason::Budget);
    }
}
