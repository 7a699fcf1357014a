//! The recent past of some things, at a cost that follows how many of them change.

use std::collections::VecDeque;
use std::hash::Hash;

use crate::Map;

/// For each key, its values, each with the tick from which it held.
#[derive(Clone, Debug)]
pub struct Journal<K, V> {
    tracks: Map<K, VecDeque<(u64, V)>>,
    /// The keys whose tracks may have changed since the oldest tick that is kept.
    recent: Map<K, ()>,
}

impl<K, V> Default for Journal<K, V> {
    fn default() -> Self {
        Self { tracks: Map::default(), recent: Map::default() }
    }
}

impl<K: Copy + Eq + Hash, V: PartialEq> Journal<K, V> {
    /// Notes a value at a tick that is no earlier than the key's last. For a key that it does not have, it asks what the value
    /// was `before`: `None` for a thing that did not exist.
    pub fn record(&mut self, key: K, tick: u64, value: V, before: impl FnOnce() -> Option<V>) {
        let track =
            self.tracks.entry(key).or_insert_with(|| before().map(|old| (0, old)).into_iter().collect());
        if track.back().is_none_or(|(_, last)| *last != value) {
            track.pop_back_if(|(last, _)| *last == tick);
            track.push_back((tick, value));
            self.recent.insert(key, ());
        }
    }

    /// Makes it so that a key has always had this value.
    pub fn reset(&mut self, key: K, value: V) {
        self.tracks.insert(key, [(0, value)].into());
    }

    /// Forgets a key.
    pub fn remove(&mut self, key: K) {
        self.tracks.swap_remove(&key);
        self.recent.swap_remove(&key);
    }

    /// Forgets the keys that fail a test.
    pub fn retain(&mut self, test: impl Fn(K) -> bool) {
        self.tracks.retain(|&key, _| test(key));
        self.recent.retain(|&key, ()| test(key));
    }

    /// A key's value at a tick.
    pub fn at(&self, key: K, tick: u64) -> Option<&V> {
        let track = self.tracks.get(&key)?;
        Some(&track[track.partition_point(|(from, _)| *from <= tick).checked_sub(1)?].1)
    }

    /// Each key with its last value.
    pub fn latest(&self) -> impl Iterator<Item = (K, &V)> {
        self.tracks.iter().filter_map(|(&key, track)| Some((key, &track.back()?.1)))
    }

    /// The keys that may have changed since the oldest tick that is kept.
    pub fn recent(&self) -> impl Iterator<Item = K> {
        self.recent.keys().copied()
    }

    /// Forgets all that came after a tick, and visits the values that this brings back.
    pub fn rewind(&mut self, tick: u64, mut visit: impl FnMut(K, &V)) {
        self.recent.retain(|key, ()| {
            let track = &mut self.tracks[key];
            let length = track.len();
            while track.pop_back_if(|(from, _)| *from > tick).is_some() {}
            let Some((_, value)) = track.back() else { return self.tracks.swap_remove(key).is_none() };
            if track.len() < length {
                visit(*key, value);
            }
            true
        });
    }

    /// Forgets the values that had ended by a tick.
    pub fn forget_before(&mut self, tick: u64) {
        self.recent.retain(|key, ()| {
            let track = &mut self.tracks[key];
            while track.get(1).is_some_and(|(from, _)| *from <= tick) {
                track.pop_front();
            }
            track.back().is_some_and(|(from, _)| *from > tick)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rewind_brings_back_only_what_changed_and_forgets_what_was_born() {
        let mut journal = Journal::default();
        journal.record('a', 3, 1, || Some(0));
        journal.record('a', 6, 2, || None);
        journal.record('b', 4, 7, || Some(6));
        journal.record('c', 6, 9, || None);
        assert_eq!([2, 3, 5, 6].map(|tick| journal.at('a', tick).copied()), [0, 1, 1, 2].map(Some));
        assert_eq!(journal.at('c', 5), None);

        let mut back = Vec::new();
        journal.rewind(5, |key, &value| back.push((key, value)));
        assert_eq!((back, journal.at('c', 9)), (vec![('a', 1)], None));
        journal.forget_before(4);
        assert_eq!((journal.recent().count(), journal.at('b', 4)), (0, Some(&7)));
    }
}
