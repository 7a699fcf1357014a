use std::collections::VecDeque;

use super::Snapshot;

/// A ring of recent snapshots, each with the game's own state of that tick.
///
/// ```
/// use tickwright::dim3::{History, Ticker, rapier::prelude::*};
///
/// let (mut world, mut ticker, mut history) = (PhysicsWorld::default(), Ticker::default(), History::new(8));
/// for score in 1..=20 {
///     ticker.tick(&mut world);
///     history.push(ticker.save(&mut world), score);
/// }
/// assert!(history.get(12).is_none());
///
/// let (snapshot, score) = history.get(13).expect("it is one of the last eight");
/// ticker.roll_back(&mut world, snapshot);
/// assert_eq!((ticker.ticks(), *score), (13, 13));
/// ```
#[derive(Clone, Debug)]
pub struct History<G = ()> {
    capacity: usize,
    entries: VecDeque<(Snapshot, G)>,
}

impl<G> History<G> {
    /// Keeps this many snapshots, and at least one.
    pub fn new(capacity: usize) -> Self {
        Self { capacity: capacity.max(1), entries: VecDeque::new() }
    }

    /// Adds the newest. Those of the same tick and later ones are dropped, since they were rolled back.
    pub fn push(&mut self, snapshot: Snapshot, game: G) {
        self.entries.truncate(self.count_before(snapshot.tick()));
        if self.entries.len() == self.capacity {
            self.entries.pop_front();
        }
        self.entries.push_back((snapshot, game));
    }

    /// The snapshot of a tick, if it is kept.
    pub fn get(&self, tick: u64) -> Option<(&Snapshot, &G)> {
        let (snapshot, game) = self.entries.get(self.count_before(tick))?;
        (snapshot.tick() == tick).then_some((snapshot, game))
    }

    /// The ticks that are kept, the oldest first.
    pub fn ticks(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.entries.iter().map(|(snapshot, _)| snapshot.tick())
    }

    /// Drops what is older than a tick, as when that one is confirmed.
    pub fn forget_before(&mut self, tick: u64) {
        self.entries.drain(..self.count_before(tick));
    }

    fn count_before(&self, tick: u64) -> usize {
        self.entries.partition_point(|(snapshot, _)| snapshot.tick() < tick)
    }
}
