//! The two buffers through which lists of numbers cross to and from JavaScript.

/// Ids travel in `output` as floats, which hold them exactly up to sixteen million.
#[derive(Default)]
pub(crate) struct Exchange {
    pub(crate) input: Vec<u32>,
    output: Answer,
}

#[derive(Default)]
pub(crate) struct Answer(Vec<f32>);

impl Answer {
    #[inline(never)]
    pub(crate) fn put(&mut self, numbers: &[f32]) {
        self.0.extend_from_slice(numbers);
    }
}

impl Exchange {
    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader(self.input.iter())
    }

    /// Replaces the output, and gives the address of its length, which the numbers follow.
    pub(crate) fn answer(&mut self, write: &mut dyn FnMut(&mut Answer)) -> *const f32 {
        self.output.0.clear();
        self.output.put(&[0.0]);
        write(&mut self.output);
        self.output.0[0] = (self.output.0.len() - 1) as f32;
        self.output.0.as_ptr()
    }
}

/// Reads the input in order, and zeros past its end.
pub(crate) struct Reader<'a>(std::slice::Iter<'a, u32>);

impl Reader<'_> {
    #[inline(never)]
    pub(crate) fn word(&mut self) -> u32 {
        self.0.next().copied().unwrap_or(0)
    }

    pub(crate) fn number(&mut self) -> f32 {
        f32::from_bits(self.word())
    }

    #[inline(never)]
    pub(crate) fn numbers<const N: usize>(&mut self) -> [f32; N] {
        std::array::from_fn(|_| self.number())
    }

    /// A count, and then that many items.
    pub(crate) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.word()).map(|_| item(self)).collect()
    }
}

#[unsafe(no_mangle)]
extern "C" fn exchange_new() -> Box<Exchange> {
    Box::default()
}

/// Makes the input this many words long, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn exchange_input(exchange: &mut Exchange, words: usize) -> *mut u32 {
    exchange.input.clear();
    // A level's mesh passes through once, and its room need not be kept.
    exchange.input.shrink_to(words.max(1 << 16));
    exchange.input.resize(words, 0);
    exchange.input.as_mut_ptr()
}

/// The hash of the input: FNV-1a on whole words, with a shift so that high bits reach low ones.
#[unsafe(no_mangle)]
extern "C" fn exchange_hash(exchange: &Exchange) -> u64 {
    exchange.input.iter().fold(0xcbf2_9ce4_8422_2325, |hash: u64, &word| {
        let hash = (hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
        hash ^ (hash >> 29)
    })
}
