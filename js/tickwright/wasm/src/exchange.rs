//! The two buffers through which lists of numbers cross to and from JavaScript. Each item is a word or the bits of a float.

use std::cell::Cell;

use tickwright_kernel::{BodyId, ColliderId, Party};

thread_local! {
    static INPUT: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
    static OUTPUT: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
}

/// What JavaScript last sent. Reading past its end gives zeros.
pub(crate) struct Input {
    words: Vec<u32>,
    next: usize,
}

impl Input {
    pub(crate) fn take() -> Self {
        Self { words: INPUT.take(), next: 0 }
    }

    #[inline(never)]
    pub(crate) fn word(&mut self) -> u32 {
        self.next += 1;
        self.words.get(self.next - 1).copied().unwrap_or(0)
    }

    pub(crate) fn flag(&mut self) -> bool {
        self.word() != 0
    }

    pub(crate) fn number(&mut self) -> f32 {
        f32::from_bits(self.word())
    }

    #[inline(never)]
    pub(crate) fn numbers<const N: usize>(&mut self) -> [f32; N] {
        std::array::from_fn(|_| self.number())
    }

    pub(crate) fn collider(&mut self) -> ColliderId {
        ColliderId { index: self.word(), generation: self.word() }
    }

    /// As [`Output::party`] writes it.
    pub(crate) fn party(&mut self) -> Party {
        let (collider, body) = (self.collider(), BodyId { index: self.word(), generation: self.word() });
        Party { collider, body: Some(body).filter(|&body| body != BodyId::INVALID) }
    }

    /// A count, and then that many items.
    pub(crate) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.word()).map(|_| item(self)).collect()
    }

    /// As [`Output::bytes`] writes them.
    pub(crate) fn bytes(&mut self) -> Vec<u8> {
        self.list(Self::word).into_iter().flat_map(u32::to_le_bytes).collect()
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        INPUT.set(std::mem::take(&mut self.words));
    }
}

/// A list for JavaScript, which lasts until the next one is begun.
pub(crate) struct Output(Vec<u32>);

impl Output {
    pub(crate) fn begin() -> Self {
        let mut words = OUTPUT.take();
        words.clear();
        words.push(0);
        Self(words)
    }

    #[inline(never)]
    pub(crate) fn words(&mut self, words: &[u32]) {
        self.0.extend_from_slice(words);
    }

    #[inline(never)]
    pub(crate) fn numbers(&mut self, numbers: &[f32]) {
        self.0.extend(numbers.iter().map(|number| number.to_bits()));
    }

    pub(crate) fn collider(&mut self, collider: ColliderId) {
        self.words(&[collider.index, collider.generation]);
    }

    /// Its collider, and then its body.
    pub(crate) fn party(&mut self, party: Party) {
        let body = party.body.unwrap_or(BodyId::INVALID);
        self.words(&[party.collider.index, party.collider.generation, body.index, body.generation]);
    }

    /// A count of words, and then the bytes, padded with zeros.
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.words(&[bytes.len().div_ceil(4) as u32]);
        let word = |four: &[u8]| four.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        self.0.extend(bytes.chunks(4).map(word));
    }

    /// Gives the address of its length, which its words follow.
    pub(crate) fn finish(mut self) -> *const u32 {
        self.0[0] = self.0.len() as u32 - 1;
        let address = self.0.as_ptr();
        OUTPUT.set(self.0);
        address
    }
}

/// Makes the input this many words long, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn exchange_input(words: usize) -> *mut u32 {
    let mut input = Input::take();
    input.words.clear();
    // A level's mesh passes through once, and its room need not be kept.
    input.words.shrink_to(words.max(1 << 16));
    input.words.resize(words, 0);
    input.words.as_mut_ptr()
}

/// The hash of the input: FNV-1a on whole words, with a shift so that high bits reach low ones.
#[unsafe(no_mangle)]
extern "C" fn exchange_hash() -> u64 {
    Input::take().words.iter().fold(0xcbf2_9ce4_8422_2325, |hash: u64, &word| {
        let hash = (hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
        hash ^ (hash >> 29)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_out_reads_back_in() {
        let parties = [None, Some(BodyId { index: 3, generation: 1 })]
            .map(|body| Party { body, collider: ColliderId::at(7) });
        let mut output = Output::begin();
        parties.into_iter().for_each(|party| output.party(party));
        output.bytes(&[1, 2, 3, 4, 5]);
        INPUT.set(output.0[1..].to_vec());

        let mut input = Input::take();
        assert_eq!([input.party(), input.party()], parties);
        assert_eq!(input.bytes(), [1, 2, 3, 4, 5, 0, 0, 0]);
        assert_eq!(input.word(), 0);
    }
}
