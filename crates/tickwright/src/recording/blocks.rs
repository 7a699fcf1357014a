//! A recording's bytes: the mark and the format, and then blocks of whole entries.
//!
//! A block is its packed length, its unpacked length, its checksum and its deflated entries. Each checksum goes on
//! from the one before, so blocks can't be lost or swapped unnoticed. Each entry comes after its length.

use std::ops::Range;

use super::entry::Entry;
use super::refusal;
use crate::{Error, wire};

const MARK: &[u8; 4] = b"TWRC";
const FORMAT: u32 = 2;

pub(crate) const MAX_BLOCK: usize = 64 << 20;
const MAX_UNPACKED: u64 = 8 << 30;
/// A block is closed once it has this much.
const FULL: usize = 1 << 20;

/// Appends an entry to a run of them, unless it would not fit in a block.
pub(crate) fn push(entries: &mut Vec<u8>, entry: &Entry) -> bool {
    let start = entries.len();
    entries.extend([0; 4]);
    wire::write(entry, entries);
    let length = entries.len() - start - 4;
    let fits = length + 4 + FULL <= MAX_BLOCK;
    entries[start..][..4].copy_from_slice(&(length as u32).to_le_bytes());
    entries.truncate(if fits { entries.len() } else { start });
    fits
}

/// Takes the bytes of one entry off the front of a run.
pub(super) fn take<'a>(entries: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = wire::take_u32(entries)?;
    entries.split_off(..length as usize)
}

fn checksum(before: u32, length: u32, packed: &[u8]) -> u32 {
    let mut sum = crc32fast::Hasher::new_with_initial(before);
    sum.update(&length.to_le_bytes());
    sum.update(packed);
    sum.finalize()
}

#[derive(Clone)]
pub(crate) struct Writer {
    /// What has been written, and not yet taken.
    pub(crate) bytes: Vec<u8>,
    sum: u32,
    /// The entries that wait for their block to fill.
    open: Vec<u8>,
    /// How many bytes of entries have been added.
    pub(crate) unpacked: usize,
}

impl Writer {
    pub(crate) fn new() -> Self {
        Self { bytes: [*MARK, FORMAT.to_le_bytes()].concat(), sum: 0, open: Vec::new(), unpacked: 0 }
    }

    /// Adds an entry, unless it would not fit in a block.
    pub(crate) fn push(&mut self, entry: &Entry) -> bool {
        let mut bytes = Vec::new();
        let fits = push(&mut bytes, entry);
        self.extend(&bytes);
        fits
    }

    /// Adds a run of entries.
    pub(crate) fn extend(&mut self, entries: &[u8]) {
        self.open.extend_from_slice(entries);
        self.unpacked = self.unpacked.saturating_add(entries.len());
        if self.open.len() >= FULL {
            self.flush();
        }
    }

    /// The whole file.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.flush();
        self.bytes
    }

    /// Writes what has been added as one block or more.
    pub(crate) fn flush(&mut self) {
        let open = std::mem::take(&mut self.open);
        let mut entries = &open[..];
        while !entries.is_empty() {
            let mut rest = entries;
            while entries.len() - rest.len() < FULL && take(&mut rest).is_some() {}
            let block = &entries[..entries.len() - rest.len()];
            let (packed, length) = (deflate(block), block.len() as u32);
            self.sum = checksum(self.sum, length, &packed);
            self.bytes.extend([packed.len() as u32, length, self.sum].into_iter().flat_map(u32::to_le_bytes));
            self.bytes.extend(packed);
            entries = rest;
        }
    }
}

pub(super) struct Block {
    pub(super) packed: Range<usize>,
    length: usize,
}

impl Block {
    pub(super) fn unpack(&self, file: &[u8]) -> Option<Vec<u8>> {
        inflate(&file[self.packed.clone()], self.length)
    }
}

/// The blocks that are sound, from the start, and what is wrong with the next if there is more.
pub(super) fn find(file: &[u8]) -> Result<(Vec<Block>, Option<String>), Error> {
    if file.is_empty() {
        return Err(refusal("it is empty"));
    }
    let mut rest = file.strip_prefix(MARK).ok_or_else(|| refusal("it does not start as a recording does"))?;
    let format = wire::take_u32(&mut rest).ok_or_else(|| refusal("it is cut off in its first bytes"))?;
    if !(1..=FORMAT).contains(&format) {
        return Err(refusal(format!(
            "it is of format {format}, and this version reads up to format {FORMAT}"
        )));
    }
    let (mut blocks, mut before, mut total) = (Vec::new(), 0, 0);
    while !rest.is_empty() {
        let start = file.len() - rest.len();
        let [size, length, sum] = [(); 3].map(|()| wire::take_u32(&mut rest));
        let packed = size.and_then(|size| rest.split_off(..size as usize));
        let (Some(length), Some(sum), Some(packed)) = (length, sum, packed) else {
            return Ok((blocks, Some(format!("it is cut off in the block at byte {start}"))));
        };
        if checksum(before, length, packed) != sum || length == 0 {
            return Ok((blocks, Some(format!("it is damaged in the block at byte {start}"))));
        }
        (before, total) = (sum, total + u64::from(length));
        if length as usize > MAX_BLOCK {
            return Err(refusal(format!(
                "the block at byte {start} is over the limit of {} MiB",
                MAX_BLOCK >> 20
            )));
        }
        if total > MAX_UNPACKED {
            return Err(refusal(format!("it unpacks to over the limit of {} GiB", MAX_UNPACKED >> 30)));
        }
        blocks.push(Block { packed: start + 12..start + 12 + packed.len(), length: length as usize });
    }
    Ok((blocks, None))
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, 4)
}

/// Gives exactly `length` bytes or nothing, and never takes much more memory than that.
fn inflate(bytes: &[u8], length: usize) -> Option<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, length).ok().filter(|raw| raw.len() == length)
}
