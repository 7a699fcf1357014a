//! A recording's recent ticks, which can still be taken back, and the blocks of those before them.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::recording::blocks::{self, Writer};
use crate::recording::entry::Entry;

/// The ticks in a block: what a recorder that is killed may lose.
const BATCH: usize = 30;
/// How many ticks are held back once the game has saved a snapshot.
const HELD: usize = 128;

/// The entries of one tick.
type Page = Arc<Vec<u8>>;

#[derive(Clone)]
pub(super) struct Pages {
    writer: Writer,
    last_written: Page,
    recent: VecDeque<Page>,
    current: Vec<u8>,
    held: usize,
}

#[derive(Clone)]
pub(super) struct Bookmark {
    last: Page,
    current: Vec<u8>,
}

impl Pages {
    pub(super) fn new() -> Self {
        Self {
            writer: Writer::new(),
            last_written: Page::default(),
            recent: VecDeque::new(),
            current: Vec::new(),
            held: 0,
        }
    }

    /// False if the entry is too large.
    pub(super) fn write(&mut self, entry: &Entry) -> bool {
        blocks::push(&mut self.current, entry)
    }

    pub(super) fn turn(&mut self) {
        self.recent.push_back(Arc::new(std::mem::take(&mut self.current)));
        if self.recent.len() >= self.held + BATCH {
            self.close(BATCH);
        }
    }

    pub(super) fn close_all(&mut self) {
        self.close(self.recent.len());
    }

    fn close(&mut self, count: usize) {
        let mut entries = Vec::new();
        for page in self.recent.drain(..count) {
            entries.extend_from_slice(&page);
            self.last_written = page;
        }
        self.writer.write(&entries);
    }

    pub(super) fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.writer.bytes)
    }

    pub(super) fn finish(&mut self) -> Vec<u8> {
        self.write(&Entry::End);
        self.turn();
        self.close_all();
        self.take_bytes()
    }

    pub(super) fn bookmark(&mut self) -> Bookmark {
        self.held = HELD;
        Bookmark {
            last: Arc::clone(self.recent.back().unwrap_or(&self.last_written)),
            current: self.current.clone(),
        }
    }

    /// False, with nothing changed, if the bookmark's page is written or was itself taken back.
    pub(super) fn rewind(&mut self, bookmark: &Bookmark) -> bool {
        let mut pages = std::iter::once(&self.last_written).chain(&self.recent);
        let Some(kept) = pages.position(|page| Arc::ptr_eq(page, &bookmark.last)) else { return false };
        self.recent.truncate(kept);
        self.current.clone_from(&bookmark.current);
        true
    }
}
