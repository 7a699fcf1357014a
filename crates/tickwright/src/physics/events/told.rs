//! Which events the game has had before, when ticks run again after a rollback.

use std::collections::VecDeque;

use super::event::Owner;
use super::{Event, EventKind, Map};

/// How many ticks of events are remembered.
const MEMORY: u64 = 600;
/// A correction may move an event by this many seconds, and it is still the same one.
const SAME_WITHIN: f32 = 0.25;

type Key = (EventKind, [Owner; 2]);

#[derive(Clone, Default)]
pub(crate) struct Told {
    /// Nothing is remembered for a game that has never saved.
    pub(crate) listening: bool,
    /// The events of ticks that stand, in order.
    standing: VecDeque<(u64, Key)>,
    /// The ticks of those that were rolled back, and have not happened again.
    undone: Map<Key, Vec<u64>>,
}

impl Told {
    pub(crate) fn roll_back(&mut self, tick: u64) {
        while let Some((when, key)) = self.standing.pop_back_if(|(when, _)| *when > tick) {
            self.undone.entry(key).or_default().push(when);
        }
    }

    pub(crate) fn forget(&mut self) {
        self.standing.clear();
        self.undone.clear();
    }

    /// Marks those of a tick's events that have been told, each of which accounts for one.
    pub(crate) fn mark(&mut self, tick: u64, dt: f32, events: &mut [Event]) {
        if !self.listening {
            return;
        }
        let is_recent = |when: u64| when.abs_diff(tick) <= MEMORY;
        while self.standing.pop_front_if(|(when, _)| !is_recent(*when)).is_some() {}
        self.undone.retain(|_, ticks| {
            ticks.retain(|&when| is_recent(when));
            !ticks.is_empty()
        });
        let window = (SAME_WITHIN / dt).round() as u64;
        for event in events {
            let (a, b) = (event.a.owner(), event.b.owner());
            let is_contact = matches!(event.kind, EventKind::ContactBegan | EventKind::ContactEnded);
            let key = (event.kind, if is_contact { [a.min(b), a.max(b)] } else { [a, b] });
            if let Some(ticks) = self.undone.get_mut(&key)
                && let Some(nearest) = (0..ticks.len()).min_by_key(|&place| ticks[place].abs_diff(tick))
                && ticks[nearest].abs_diff(tick) <= window
            {
                ticks.swap_remove(nearest);
                event.replayed = true;
            }
            self.standing.push_back((tick, key));
        }
    }
}
