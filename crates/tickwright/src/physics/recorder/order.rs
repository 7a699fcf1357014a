//! Works out in which order a game added things to one of Rapier's sets and removed others.
//!
//! The order decides which handles later things get, and it can be read back from handles: a new one's generation is
//! the number of removals so far, and its index is the one that was freed last.

use std::collections::{BTreeSet, HashSet};

use crate::recording::values::Id;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    /// It was added, or only borrowed.
    Touch(Id),
    Remove(Id),
}

/// Merges what was `touched`, in order, with what was `removed`. A thing that was added and removed again is in both.
/// `probe` gives the handles that the set would give to that many more things.
pub(super) fn merge(
    touched: &[Id],
    removed: &[Id],
    is_known: impl Fn(Id) -> bool,
    probe: impl FnOnce(usize) -> Vec<Id>,
) -> Vec<Change> {
    let gone: HashSet<Id> = removed.iter().copied().collect();
    let touched = touched.iter().copied().filter(|&id| !(is_known(id) && gone.contains(&id)));
    if removed.is_empty() || (removed.len() == 1 && touched.clone().all(&is_known)) {
        return touched.map(Change::Touch).chain(removed.iter().copied().map(Change::Remove)).collect();
    }
    let next = probe(removed.len());
    let mut undo = Undo {
        removals: next.first().map_or(0, |id| id.1),
        free: next.iter().rev().map(|id| id.0).collect(),
        left: gone.iter().copied().collect(),
        steps: Vec::new(),
    };
    for id in touched.rev() {
        if !is_known(id) {
            while undo.removals > id.1 && undo.removal() {}
            undo.free.push(id.0);
        }
        undo.steps.push(Change::Touch(id));
    }
    while undo.removal() {}
    undo.left.into_iter().map(Change::Remove).chain(undo.steps.into_iter().rev()).collect()
}

/// A set on its way back in time.
struct Undo {
    removals: u32,
    /// The free indices, with the one that was freed last at the end.
    free: Vec<u32>,
    /// What has been removed and not yet put back.
    left: BTreeSet<Id>,
    steps: Vec<Change>,
}

impl Undo {
    fn removal(&mut self) -> bool {
        let Some(index) = self.free.pop() else { return false };
        self.removals = self.removals.wrapping_sub(1);
        if let Some(&id) = self.left.range((index, 0)..=(index, u32::MAX)).next_back() {
            self.left.remove(&id);
            self.steps.push(Change::Remove(id));
        }
        true
    }
}
