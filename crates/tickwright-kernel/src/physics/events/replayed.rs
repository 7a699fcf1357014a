//! Which events the game has had before, when ticks run again after a rollback.

use std::collections::VecDeque;

use super::event::{Event, EventKind};
use crate::constants::{EVENT_MEMORY, SAME_EVENT_WITHIN};
use crate::{Map, Owner};

type Key = (EventKind, [Owner; 2]);

/// Remembers recent events, to mark those that happen again.
#[derive(Clone, Default)]
pub struct ReplayedEventFilter {
    /// Nothing is remembered for a game that has never saved.
    pub is_on: bool,
    /// The events of ticks that stand, in order.
    standing: VecDeque<(u64, Key)>,
    /// The ticks of those that were rolled back, and have not happened again.
    undone: Map<Key, Vec<u64>>,
}

impl ReplayedEventFilter {
    /// Goes back to the end of a tick.
    pub fn roll_back(&mut self, tick: u64) {
        while let Some((when, key)) = self.standing.pop_back_if(|(when, _)| *when > tick) {
            self.undone.entry(key).or_default().push(when);
        }
    }

    /// Makes all later events new.
    pub fn forget(&mut self) {
        self.standing.clear();
        self.undone.clear();
    }

    /// Marks those of a tick's events that the game has had. Each earlier event accounts for one.
    pub fn mark(
        &mut self,
        tick: u64,
        dt: f32,
        events: impl Iterator<Item = Event>,
    ) -> impl Iterator<Item = Event> {
        let is_recent = |when: u64| when.abs_diff(tick) <= EVENT_MEMORY;
        while self.standing.pop_front_if(|(when, _)| !is_recent(*when)).is_some() {}
        self.undone.retain(|_, ticks| {
            ticks.retain(|&when| is_recent(when));
            !ticks.is_empty()
        });
        let window = (SAME_EVENT_WITHIN / dt).round() as u64;
        events
            .map(move |event| Event { replayed: self.is_on && self.is_repeat(tick, window, &event), ..event })
    }

    fn is_repeat(&mut self, tick: u64, window: u64, event: &Event) -> bool {
        let (a, b) = (event.a.owner(), event.b.owner());
        let is_contact = matches!(event.kind, EventKind::ContactBegan | EventKind::ContactEnded);
        let key = (event.kind, if is_contact { [a.min(b), a.max(b)] } else { [a, b] });
        self.standing.push_back((tick, key));
        let Some(ticks) = self.undone.get_mut(&key) else { return false };
        let nearest = (0..ticks.len()).min_by_key(|&place| ticks[place].abs_diff(tick));
        nearest
            .filter(|&place| ticks[place].abs_diff(tick) <= window)
            .map(|place| ticks.swap_remove(place))
            .is_some()
    }
}
