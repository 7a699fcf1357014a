//! Works out in which order a game added things to one of Rapier's sets and removed others.
//!
//! The order decides which handles later things get, and it can be read from the handles themselves: a new one's
//! generation is the number of removals so far, and its index is the one that was freed last.

use std::collections::{HashMap, VecDeque};

use crate::recording::entry::Id;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// It was added, or only borrowed.
    Touch(Id),
    Remove(Id),
}

/// Merges what was `touched` and what was `removed`, each in its own order, and counts the `removals`. A thing that
/// was added and removed again is in both.
pub(super) fn merge(
    removals: &mut u32,
    touched: &[Id],
    removed: &[Id],
    is_known: impl Fn(Id) -> bool,
) -> Vec<Step> {
    let mut steps = Vec::with_capacity(touched.len() + removed.len());
    let rank: HashMap<Id, usize> = removed.iter().copied().zip(0..).collect();
    let mut due: VecDeque<Id> = removed.iter().copied().filter(|&id| is_known(id)).collect();
    let mut holders: HashMap<u32, Id> = due.iter().map(|&id| (id.0, id)).collect();
    for &id in touched {
        if is_known(id) {
            steps.extend((!rank.contains_key(&id)).then_some(Step::Touch(id)));
            continue;
        }
        let holder = holders.remove(&id.0);
        let count = (id.1.saturating_sub(*removals) as usize).max(holder.iter().len()).min(due.len());
        // What had this index must be gone by now, whatever its rank.
        if let Some(place) = holder.and_then(|holder| due.iter().position(|&one| one == holder))
            && place >= count
            && let Some(holder) = due.remove(place)
        {
            due.insert(count - 1, holder);
        }
        for gone in due.drain(..count) {
            holders.remove(&gone.0);
            steps.push(Step::Remove(gone));
        }
        *removals = id.1.max(*removals + count as u32);
        steps.push(Step::Touch(id));
        if let Some(own) = rank.get(&id) {
            due.insert(due.partition_point(|other| rank[other] < *own), id);
            holders.insert(id.0, id);
        }
    }
    *removals += due.len() as u32;
    steps.extend(due.into_iter().map(Step::Remove));
    steps
}
