//! Groups so large that their budget covers only a few steps.

use super::crashes::{Crashes, Start};
use super::fast_pairs::FastPair;
use super::heap::Heap;
use crate::Reason;

/// A group whose budget covers fewer steps than this is a pile.
const PILE: u32 = 32;

/// A pile whose budget covers fewer steps than this has none to spare for a second run.
const ONE_RUN: u32 = 4;

/// A pile whose pairs all close less than this many tolerances in the tick is not worth a side world.
const MILD: f32 = 8.0;

/// Readies the largest piles for their one run, and lets go of those in which little happens. Leaves
/// the latter to the `heap`, which holds them in one step.
pub(super) fn prepare(start: Start, crashes: &mut Crashes, fast: &[FastPair], heap: &mut Heap) {
    let Start { world, rules, .. } = start;
    let pile_of = |crashes: &Crashes, fast: &FastPair| {
        let group =
            fast.pair.iter().find_map(|&collider| crashes.group_of(world.dynamic_parent(collider)))?;
        (crashes.groups[group].steps_left(rules.settings) < PILE).then_some(group)
    };
    let travel = |fast: &FastPair| fast.stride.closing_speed * rules.dt;
    for fast in fast.iter().filter(|fast| travel(fast) > MILD * rules.limits.tolerance) {
        // A second run would be dear, so all that the blow may throw something at is taken in now.
        for collider in fast.pair.into_iter().filter(|&collider| world.dynamic_parent(collider).is_some()) {
            if let Some(pile) = pile_of(crashes, fast)
                .filter(|&pile| crashes.groups[pile].steps_left(rules.settings) < ONE_RUN)
            {
                crashes.widen(start, pile, collider, travel(fast));
            }
        }
    }

    let mut needs_steps = vec![false; crashes.groups.len()];
    let hard = fast
        .iter()
        .filter(|fast| travel(fast) > MILD * rules.limits.tolerance)
        .filter_map(|fast| pile_of(crashes, fast));
    let stiff = rules.overrides.stiff(world).filter_map(|(body, _)| crashes.group_of(Some(body)));
    let is_important = |&body: &_| rules.is_important(world, body);
    let important = fast.iter().flat_map(|fast| world.dynamic_parents(fast.pair));
    let important = important.filter(is_important).filter_map(|body| crashes.group_of(Some(body)));
    hard.chain(stiff).chain(important).for_each(|group| needs_steps[group] = true);
    let mild: Vec<_> = fast
        .iter()
        .filter_map(|fast| Some((pile_of(crashes, fast).filter(|&pile| !needs_steps[pile])?, *fast)))
        .collect();
    for (pile, fast) in mild {
        heap.add(1, crashes.dissolve(pile));
        heap.fast.push(fast);
        heap.reasons.add(Reason::Budget);
    }
}
