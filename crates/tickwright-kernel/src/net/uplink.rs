//! The packet that a client sends: what it has received, its clock, and the inputs that the server may lack.

use super::bits::{Fault, Reader, Writer};
use super::constants::MAX_TICK;

const MARK: u8 = b'I';
/// The most inputs in a packet, and the most bytes of one.
pub(crate) const MOST_INPUTS: usize = 32;
pub(crate) const MAX_INPUT: usize = 255;
/// Older inputs are left out of a packet that has this many bits.
const FULL: usize = 900 * 8;

/// The ticks of some packets that have come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Acks {
    pub(crate) last: u64,
    /// Bit `n` stands for the tick `n + 1` before the last.
    pub(crate) earlier: u64,
}

impl Acks {
    pub(crate) fn of(last: u64, ticks: impl Iterator<Item = u64>) -> Self {
        Self { last, earlier: ticks.filter_map(|tick| Self::bit(last, tick)).fold(0, |all, bit| all | bit) }
    }

    pub(crate) fn contains(self, tick: u64) -> bool {
        tick == self.last || Self::bit(self.last, tick).is_some_and(|bit| self.earlier & bit != 0)
    }

    fn bit(last: u64, tick: u64) -> Option<u64> {
        last.checked_sub(tick + 1).filter(|&age| age < 64).map(|age| 1 << age)
    }
}

pub(crate) struct Uplink {
    pub(crate) stamp: u64,
    pub(crate) acks: Option<Acks>,
    /// The tick of the first input. Each of the others is a tick older than the one before it.
    pub(crate) tick: u64,
    pub(crate) inputs: Vec<Vec<u8>>,
}

impl Uplink {
    pub(crate) fn write(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.number(self.stamp, 12);
        writer.flag(self.acks.is_some());
        if let Some(Acks { last, earlier }) = self.acks {
            writer.number(last, 12);
            writer.bits(earlier, 64);
        }
        writer.number(self.tick, 12);
        let mut known = &[][..];
        for input in self.inputs.iter().take(MOST_INPUTS) {
            if writer.len() > FULL {
                break;
            }
            writer.flag(true);
            writer.bytes(input, known);
            known = input;
        }
        writer.flag(false);
        writer.seal(MARK)
    }

    pub(crate) fn read(packet: &[u8]) -> Result<Self, Fault> {
        let (MARK, mut reader) = Reader::open(packet)? else { return Err("it is not from a client") };
        let stamp = reader.number(12, MAX_TICK)?;
        let acks = if reader.flag()? {
            Some(Acks { last: reader.number(12, MAX_TICK)?, earlier: reader.bits(64)? })
        } else {
            None
        };
        let (tick, mut inputs) = (reader.number(12, MAX_TICK)?, Vec::<Vec<u8>>::new());
        while reader.flag()? {
            if inputs.len() == MOST_INPUTS || inputs.len() as u64 == tick {
                return Err("it has too many inputs");
            }
            inputs.push(reader.bytes(inputs.last().map_or(&[], Vec::as_slice), MAX_INPUT)?);
        }
        reader.finish().map(|()| Self { stamp, acks, tick, inputs })
    }
}
