//! A server's buffer of one client's inputs.

use std::collections::VecDeque;

use super::constants::{INPUT_HOLD, WINDOW};

/// An input is used at its own tick or not at all. A tick that has none repeats the newest from before it, for a short while.
#[derive(Clone, Debug, Default)]
pub struct InputBuffer {
    /// In the order of their ticks.
    waiting: VecDeque<(u64, Vec<u8>)>,
    held: Option<(u64, Vec<u8>)>,
    /// The last tick that was asked for.
    taken: u64,
    missed: u64,
}

impl InputBuffer {
    /// Takes an input, unless it is too far ahead of `now`, which is the server's last tick.
    pub(crate) fn put(&mut self, tick: u64, input: Vec<u8>, now: u64) {
        if tick <= now + WINDOW
            && tick + INPUT_HOLD > now
            && self.held.as_ref().is_none_or(|(held, _)| *held < tick)
        {
            // A client that has skipped back gives a tick another input.
            match self.waiting.binary_search_by_key(&tick, |(tick, _)| *tick) {
                Ok(place) => self.waiting[place].1 = input,
                Err(place) => self.waiting.insert(place, (tick, input)),
            }
        }
        self.hold_until(now);
    }

    fn hold_until(&mut self, tick: u64) {
        while let Some(due) = self.waiting.pop_front_if(|(own, _)| *own <= tick) {
            self.held = Some(due);
        }
    }

    /// The input to use for a tick.
    pub fn take(&mut self, tick: u64) -> Option<&[u8]> {
        self.hold_until(tick);
        let (own, input) = self.held.as_ref()?;
        self.missed += u64::from(*own != tick && self.taken != tick);
        self.taken = tick;
        (tick <= own + INPUT_HOLD).then_some(input)
    }

    /// How many ticks have had to do without their own input, since the first came.
    pub fn missed(&self) -> u64 {
        self.missed
    }

    /// The tick of the newest input.
    pub(crate) fn newest(&self) -> Option<u64> {
        self.waiting.back().or(self.held.as_ref()).map(|(tick, _)| *tick)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_repeats_the_newest_input_before_it_and_then_lets_go() {
        let mut buffer = InputBuffer::default();
        assert_eq!(buffer.take(1), None);
        [2, 5].into_iter().for_each(|tick| buffer.put(tick, vec![tick as u8], 1));
        assert_eq!(buffer.take(2), Some(&[2][..]));
        assert_eq!(buffer.take(3), Some(&[2][..]));
        buffer.put(3, vec![3], 3);
        buffer.put(5, vec![9], 3);
        assert_eq!(buffer.take(4), Some(&[3][..]));
        assert_eq!((buffer.take(5).map(<[u8]>::to_vec), buffer.missed()), (Some(vec![9]), 2));
        assert_eq!(buffer.take(5 + INPUT_HOLD), Some(&[9][..]));
        assert_eq!(buffer.take(6 + INPUT_HOLD), None);
    }

    #[test]
    fn no_sender_can_make_it_grow_without_end() {
        let mut buffer = InputBuffer::default();
        (0..10_000).for_each(|tick| buffer.put(tick, vec![0], tick / 2));
        assert!(buffer.waiting.len() as u64 <= WINDOW);
    }
}
