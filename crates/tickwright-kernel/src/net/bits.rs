//! Packets as strings of bits, the lowest bit of each byte first, with a checksum at the end.

/// Why a packet was refused.
pub type Fault = &'static str;

const CUT_OFF: Fault = "it is cut off";
const FORMAT: u8 = 1;
/// The mark, the format and the checksum.
pub(crate) const FRAMING: usize = 1 + 1 + 4;
/// No packet is longer.
pub(crate) const MAX_PACKET: usize = 1 << 16;

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    bytes
        .iter()
        .fold(0x811c_9dc5, |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
        .to_le_bytes()
}

#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// In bits.
    length: usize,
}

impl Writer {
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    /// Takes back all that was written after it had this length.
    pub(crate) fn truncate(&mut self, length: usize) {
        self.length = length;
        self.bytes.truncate(length.div_ceil(8));
        if let Some(last) = self.bytes.last_mut().filter(|_| !length.is_multiple_of(8)) {
            *last &= (1 << (length % 8)) - 1;
        }
    }

    pub(crate) fn flag(&mut self, flag: bool) {
        if self.length.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[self.length / 8] |= u8::from(flag) << (self.length % 8);
        self.length += 1;
    }

    pub(crate) fn bits(&mut self, value: u64, count: u32) {
        (0..count).for_each(|bit| self.flag(value >> bit & 1 == 1));
    }

    /// An exponential Golomb code. A number under `2^order` takes `order + 1` bits, and each doubling two more.
    pub(crate) fn number(&mut self, value: u64, order: u32) {
        let high = u128::from(value >> order) + 1;
        let width = high.ilog2();
        (0..=width).for_each(|bit| self.flag(bit == width));
        self.bits(high as u64, width);
        self.bits(value, order);
    }

    /// The sign goes in the lowest bit.
    pub(crate) fn signed(&mut self, value: i64, order: u32) {
        self.number((value << 1 ^ value >> 63) as u64, order);
    }

    /// One bit, if they are the same as bytes that the reader has.
    pub(crate) fn bytes(&mut self, bytes: &[u8], known: &[u8]) {
        self.flag(bytes != known);
        if bytes != known {
            self.number(bytes.len() as u64, 2);
            bytes.iter().for_each(|&byte| self.bits(byte.into(), 8));
        }
    }

    /// The packet. Its `mark` says what kind it is.
    pub(crate) fn seal(&self, mark: u8) -> Vec<u8> {
        let mut packet = [&[mark, FORMAT][..], &self.bytes].concat();
        packet.extend(checksum(&packet));
        packet
    }
}

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    /// In bits.
    place: usize,
}

impl<'a> Reader<'a> {
    /// Gives the packet's mark too.
    pub(crate) fn open(packet: &'a [u8]) -> Result<(u8, Self), Fault> {
        if packet.len() > MAX_PACKET {
            return Err("it is over 64 KiB");
        }
        let (sealed, sum) = packet.split_last_chunk().ok_or(CUT_OFF)?;
        let (&[mark, format], bytes) = sealed.split_first_chunk().ok_or(CUT_OFF)?;
        if *sum != checksum(sealed) {
            Err("it is damaged, cut off or of another kind")
        } else if format != FORMAT {
            Err("it is of a later format")
        } else {
            Ok((mark, Self { bytes, place: 0 }))
        }
    }

    pub(crate) fn flag(&mut self) -> Result<bool, Fault> {
        let bit = self.bytes.get(self.place / 8).ok_or(CUT_OFF)? >> (self.place % 8) & 1;
        self.place += 1;
        Ok(bit == 1)
    }

    pub(crate) fn bits(&mut self, count: u32) -> Result<u64, Fault> {
        (0..count).try_fold(0, |value, bit| Ok(value | u64::from(self.flag()?) << bit))
    }

    pub(crate) fn number(&mut self, order: u32, most: u64) -> Result<u64, Fault> {
        const TOO_LARGE: Fault = "a number is out of range";
        let mut width = 0;
        while !self.flag()? {
            width = Some(width + 1).filter(|&width| width <= 64 - order).ok_or(TOO_LARGE)?;
        }
        let high = (1_u128 << width | u128::from(self.bits(width)?)) - 1;
        let value = high << order | u128::from(self.bits(order)?);
        if value <= most.into() { Ok(value as u64) } else { Err(TOO_LARGE) }
    }

    /// It is within `2^53` of zero.
    pub(crate) fn signed(&mut self, order: u32) -> Result<i64, Fault> {
        let value = self.number(order, 1 << 54)? as i64;
        Ok(value >> 1 ^ -(value & 1))
    }

    pub(crate) fn bytes(&mut self, known: &[u8], most: usize) -> Result<Vec<u8>, Fault> {
        if !self.flag()? {
            return Ok(known.to_vec());
        }
        (0..self.number(2, most as u64)?).map(|_| Ok(self.bits(8)? as u8)).collect()
    }

    pub(crate) fn finish(self) -> Result<(), Fault> {
        if self.place.div_ceil(8) == self.bytes.len() { Ok(()) } else { Err("it goes on past its end") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_width_come_back() {
        let values = || (0..64).flat_map(|bit| [1 << bit, (1 << bit) - 1]).chain([u64::MAX]);
        for order in [0, 3, 8] {
            let mut writer = Writer::default();
            values().for_each(|value| writer.number(value, order));
            [0, -1, 1 << 52, -(1 << 52)].into_iter().for_each(|value| writer.signed(value, order));
            let packet = writer.seal(7);
            let (mark, mut reader) = Reader::open(&packet).unwrap();
            values().for_each(|value| assert_eq!(reader.number(order, u64::MAX), Ok(value)));
            assert_eq!([(); 4].map(|()| reader.signed(order).unwrap()), [0, -1, 1 << 52, -(1 << 52)]);
            assert_eq!((mark, reader.finish()), (7, Ok(())));
        }
    }

    #[test]
    fn what_is_taken_back_leaves_no_bits() {
        let (mut kept, mut cut) = (Writer::default(), Writer::default());
        [&mut kept, &mut cut].into_iter().for_each(|writer| writer.bits(5, 11));
        cut.bits(u64::MAX, 30);
        cut.truncate(11);
        assert_eq!(cut.seal(0), kept.seal(0));
    }
}
