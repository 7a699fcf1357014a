//! Takes in what the server says. Nothing here touches the world.

use super::super::downlink::Downlink;
use super::super::timeline::Sample;
use super::{Entry, State, Tracker};
use crate::Map;
use crate::net::Admission;
use crate::net::constants::{MOST_STRANGERS, SPAWN_GRACE, WINDOW};

/// What has come since the last reconciling.
#[derive(Clone, Debug, Default)]
pub(super) struct News {
    pub(super) is_any: bool,
    pub(super) is_restart: bool,
    pub(super) has_game_data: bool,
    /// The ids with a newer state, or that have left.
    pub(super) ids: Map<u64, ()>,
    /// The ids that have entered or left, each with whether it was there before.
    pub(super) crossings: Map<u64, bool>,
}

impl News {
    pub(super) fn note(&mut self, id: u64) {
        self.is_any = true;
        self.ids.insert(id, ());
    }
}

impl Tracker {
    /// Takes exact states of one tick, from a server that does not say when a body leaves. `present` is the client's last tick.
    pub fn receive(&mut self, tick: u64, states: impl Iterator<Item = (u64, State)>, present: u64) {
        if self.admit(tick, present) != Admission::Refused {
            states.for_each(|(id, state)| {
                self.hear(id, Sample { tick, state, is_exact: true, data: Vec::new() })
            });
        }
    }

    pub(in super::super) fn admit_packet(&mut self, tick: u64, present: u64) -> Admission {
        self.is_told_of_leaving = true;
        self.admit(tick, present)
    }

    fn admit(&mut self, tick: u64, present: u64) -> Admission {
        let before = self.gate.newest;
        let admission = self.gate.admit(tick, present);
        if admission == Admission::Restarted {
            self.pace.restart();
            self.game_data.clear();
            (self.news.is_any, self.news.is_restart) = (true, true);
            for (&id, entry) in &mut self.entries {
                entry.timeline.clear();
                (entry.is_told, entry.heard, entry.left) = (false, tick, entry.left.map(|_| 0));
                self.untold.extend(entry.body.map(|_| (id, tick)));
            }
        } else if self.gate.newest > before {
            self.pace.note_newest(tick, before, present);
            self.news.is_any = true;
        }
        admission
    }

    pub(in super::super) fn hear(&mut self, id: u64, sample: Sample) {
        if !self.entries.contains_key(&id) {
            if self.strangers.len() >= MOST_STRANGERS {
                return;
            }
            self.strangers.insert(id, ());
        }
        let entry = self.entries.entry(id).or_default();
        if entry.is_told && entry.left.is_some_and(|left| sample.tick <= left) {
            return;
        }
        if entry.left.is_some() || !entry.is_told {
            if entry.left.take().is_some() || entry.body.is_none() {
                self.news.crossings.entry(id).or_insert(false);
            }
            entry.timeline.clear();
            (entry.is_told, entry.heard, entry.look) = (true, 0, None);
            self.untold.swap_remove(&id);
        }
        let is_newest = sample.tick >= entry.heard;
        entry.heard = entry.heard.max(sample.tick);
        let is_the_same = |last: &Sample| (last.state, &last.data) == (sample.state, &sample.data);
        let is_simulated = self.simulated.contains_key(&id);
        if !is_simulated
            && is_newest
            && sample.state.is_at_rest()
            && entry.timeline.latest().is_some_and(is_the_same)
        {
            return;
        }
        if entry.timeline.insert(sample) && entry.body.is_some() {
            entry.look.iter_mut().for_each(|look| look.is_outdated = true);
            self.moving.extend((!is_simulated).then_some((id, ())));
            if is_newest {
                self.news.note(id);
            }
        }
    }

    /// The packet in which it entered may be still to come.
    pub(in super::super) fn hear_of_leaving(&mut self, id: u64, tick: u64) {
        if !self.entries.contains_key(&id) && self.strangers.len() < MOST_STRANGERS {
            self.strangers.insert(id, ());
            self.entries.insert(id, Entry { left: Some(tick), ..Entry::default() });
        }
        if let Some(entry) = self.entries.get_mut(&id).filter(|entry| !entry.is_told) {
            (entry.is_told, entry.heard) = (true, tick);
            self.untold.swap_remove(&id);
        }
        self.take_to_have_left(id, tick);
    }

    pub(super) fn take_to_have_left(&mut self, id: u64, tick: u64) {
        let Some(entry) = self.entries.get_mut(&id).filter(|entry| entry.heard <= tick) else { return };
        if entry.left.replace(tick).is_none() {
            self.news.crossings.entry(id).or_insert(true);
            self.news.note(id);
        }
        entry.heard = tick;
    }

    /// Takes the game's own state, and what a packet says by leaving bodies out.
    pub(in super::super) fn hear_the_rest(&mut self, packet: &Downlink) {
        let tick = packet.tick;
        if !packet.data.is_empty() {
            let place = self.game_data.partition_point(|(known, _)| *known < tick);
            self.news.has_game_data |= place == self.game_data.len();
            self.game_data.insert(place, (tick, packet.data.clone()));
            while self.game_data.pop_front_if(|(known, _)| *known + WINDOW < tick).is_some() {}
        }
        // The client may have knocked over what the server has not.
        for &id in self.simulated.keys().filter(|_| packet.has_all_wakers) {
            let entry = &mut self.entries[&id];
            let latest =
                entry.timeline.latest().filter(|latest| latest.state.is_at_rest() && latest.tick < tick);
            if let Some(latest) = latest.filter(|_| entry.is_told && entry.left.is_none()) {
                entry.timeline.insert(Sample { tick, ..latest.clone() });
                self.news.note(id);
            }
        }
        if packet.has_all_newcomers {
            let overdue = self.untold.extract_if(.., |_, since| *since + SPAWN_GRACE <= tick);
            for (id, _) in overdue.collect::<Vec<_>>() {
                self.take_to_have_left(id, tick.max(self.entries[&id].heard));
            }
        }
    }
}
