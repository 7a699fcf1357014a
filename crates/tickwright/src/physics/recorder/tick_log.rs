//! A recording's recent ticks, which can still be taken back, and the blocks of those before them.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::recording::blocks::{self, Writer};
use crate::recording::entry::Entry;

/// The ticks in a block: what a recorder that is killed may lose.
const TICKS_PER_BLOCK: usize = 30;
/// How many ticks are held back once the game has saved a snapshot.
const HELD_TICKS: usize = 128;

/// The entries of one tick.
type TickBytes = Arc<Vec<u8>>;

#[derive(Clone)]
pub(super) struct TickLog {
    writer: Writer,
    last_written: TickBytes,
    recent: VecDeque<TickBytes>,
    pub(super) current: Vec<u8>,
    held: usize,
}

#[derive(Clone)]
pub(super) struct LogPosition {
    last: TickBytes,
    current: Vec<u8>,
}

impl TickLog {
    pub(super) fn new(start: &Entry) -> Self {
        let mut current = Vec::new();
        blocks::push(&mut current, start);
        Self {
            writer: Writer::new(),
            last_written: TickBytes::default(),
            recent: VecDeque::new(),
            current,
            held: 0,
        }
    }

    /// False if the entry is too large.
    pub(super) fn write(&mut self, entry: &Entry) -> bool {
        blocks::push(&mut self.current, entry)
    }

    pub(super) fn end_tick(&mut self) {
        self.recent.push_back(Arc::new(std::mem::take(&mut self.current)));
        if self.recent.len() >= self.held + TICKS_PER_BLOCK {
            self.flush(TICKS_PER_BLOCK);
        }
    }

    pub(super) fn flush_all(&mut self) {
        self.flush(self.recent.len());
    }

    fn flush(&mut self, count: usize) {
        for tick in self.recent.drain(..count) {
            self.writer.extend(&tick);
            self.last_written = tick;
        }
        self.writer.flush();
    }

    pub(super) fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.writer.bytes)
    }

    pub(super) fn finish(&mut self) -> Vec<u8> {
        self.write(&Entry::End);
        self.end_tick();
        self.flush_all();
        self.take_bytes()
    }

    pub(super) fn position(&mut self) -> LogPosition {
        self.held = HELD_TICKS;
        LogPosition {
            last: Arc::clone(self.recent.back().unwrap_or(&self.last_written)),
            current: self.current.clone(),
        }
    }

    /// False, with nothing changed, if the position's tick is written or was itself taken back.
    pub(super) fn rewind(&mut self, position: &LogPosition) -> bool {
        let mut ticks = std::iter::once(&self.last_written).chain(&self.recent);
        let Some(kept) = ticks.position(|tick| Arc::ptr_eq(tick, &position.last)) else { return false };
        self.recent.truncate(kept);
        self.current.clone_from(&position.current);
        true
    }
}
