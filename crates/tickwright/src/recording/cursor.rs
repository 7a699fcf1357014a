//! A place in a recording's entries.

use std::sync::Arc;

use super::entry::Entry;
use super::{Contents, Recording, blocks};
use crate::wire;

/// Where a whole description of the world starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Keyframe {
    pub(super) tick: u64,
    pub(super) block: usize,
    pub(super) offset: usize,
    /// How many entries before it end a tick.
    pub(super) ends_before: u64,
}

/// Gives the entries up to the last whole tick, with one block unpacked at a time.
#[derive(Clone)]
pub(crate) struct Cursor {
    pub(crate) recording: Recording,
    next_block: usize,
    unpacked: Arc<Vec<u8>>,
    offset: usize,
    ends_left: u64,
}

impl Cursor {
    pub(super) fn at(recording: &Recording, keyframe: Keyframe) -> Self {
        let mut cursor = Self {
            recording: recording.clone(),
            next_block: keyframe.block,
            unpacked: Arc::default(),
            offset: 0,
            ends_left: recording.0.summary.ends - keyframe.ends_before,
        };
        cursor.unpack_next();
        cursor.offset = keyframe.offset;
        cursor
    }

    /// The next entry that is no part of a later keyframe.
    pub(crate) fn next_in_play(&mut self) -> Option<Entry> {
        loop {
            match self.next()? {
                Entry::Keyframe(_) => _ = self.find(Entry::ends_tick)?,
                entry => return Some(entry),
            }
        }
    }

    fn unpack_next(&mut self) -> Option<()> {
        let Contents { bytes, blocks, .. } = &*self.recording.0;
        self.unpacked = Arc::new(blocks.get(self.next_block)?.unpack(bytes)?);
        (self.next_block, self.offset) = (self.next_block + 1, 0);
        Some(())
    }
}

impl Iterator for Cursor {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if self.ends_left == 0 {
            return None;
        }
        if self.offset == self.unpacked.len() {
            self.unpack_next()?;
        }
        let mut rest = &self.unpacked[self.offset..];
        let entry: Entry = wire::read(blocks::take(&mut rest)?)?;
        self.offset = self.unpacked.len() - rest.len();
        self.ends_left -= u64::from(entry.ends_tick());
        Some(entry)
    }
}
