//! The packet that a server sends: one tick's news of some bodies, against earlier packets that the client has acknowledged.

use std::collections::VecDeque;

use super::dim::parry::math::DIM;
use super::quantized::{Quantized, Scale};
use crate::net::Fault;
use crate::net::bits::{Reader, Writer};
use crate::net::constants::MAX_TICK;

/// `2` or `3`.
const MARK: u8 = b'0' + DIM as u8;
/// The most bytes of the game's own that go with a body.
pub const MAX_BODY_DATA: usize = 255;
/// The most that go with a packet.
pub const MAX_GAME_DATA: usize = 1024;
/// A baseline is one of the server's last packets, and no more ticks old. The client keeps more, since packets overtake each other.
pub(super) const SERVER_KEEPS: usize = 32;
pub(super) const CLIENT_KEEPS: usize = 64;
pub(super) const OLDEST_BASELINE: u64 = 1023;
pub(super) const MAX_RATE: u64 = 10_000;
const MOST_ENTRIES: usize = 4096;

/// The news of one body.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) id: u64,
    /// `None` if it has left.
    pub(super) state: Option<Quantized>,
    pub(super) data: Vec<u8>,
}

/// Where an earlier entry is: its packet's tick, and its place in that.
pub(super) type Baseline = (u64, usize);

#[derive(Clone, Debug)]
pub(super) struct Downlink {
    pub(super) tick: u64,
    pub(super) scale: Scale,
    /// The newest input that the server has, and the largest of its ticks less a packet's stamp since it last said so.
    pub(super) newest_input: Option<u64>,
    pub(super) offset: Option<i64>,
    /// The game's own state.
    pub(super) data: Vec<u8>,
    pub(super) entries: Vec<Entry>,
    /// Whether each body that the client may take to be at rest still is, but for those here.
    pub(super) has_all_wakers: bool,
    /// Whether the client now has heard of every body in its interest.
    pub(super) has_all_newcomers: bool,
}

/// Recent packets, the oldest first.
pub(super) type Packets = VecDeque<Downlink>;

fn find(packets: &Packets, tick: u64) -> Option<&Downlink> {
    packets.iter().rfind(|packet| packet.tick == tick)
}

/// A packet that is being filled.
pub(super) struct Draft<'a> {
    pub(super) packet: Downlink,
    earlier: &'a Packets,
    writer: Writer,
}

impl<'a> Draft<'a> {
    /// The bits that `seal` adds.
    const END: usize = 3;

    /// Starts on a packet with no entries. The game's data goes against that of the packet of the tick `acked`.
    pub(super) fn new(packet: Downlink, earlier: &'a Packets, acked: Option<u64>) -> Self {
        let (mut writer, Scale { metre, rate }) = (Writer::default(), packet.scale);
        writer.number(packet.tick, 12);
        writer.number(rate, 6);
        writer.flag(metre != 1.0);
        writer.bits(metre.to_bits().into(), if metre != 1.0 { 32 } else { 0 });
        for number in [packet.newest_input.map(|newest| newest as i64 - packet.tick as i64), packet.offset] {
            writer.flag(number.is_some());
            number.into_iter().for_each(|number| writer.signed(number, 3));
        }
        let known = acked.and_then(|tick| find(earlier, tick));
        writer.number(known.map_or(0, |known| packet.tick - known.tick), 3);
        writer.bytes(&packet.data, known.map_or(&[], |known| &known.data));
        Self { packet, earlier, writer }
    }

    /// Adds an entry if the packet then has no more than `bits`, and gives whether it did.
    pub(super) fn add(&mut self, entry: &Entry, baseline: Option<Baseline>, bits: usize) -> bool {
        let (start, writer) = (self.writer.len(), &mut self.writer);
        let known = baseline.and_then(|(tick, place)| {
            Some((&find(self.earlier, tick)?.entries[place], self.packet.tick - tick, place))
        });
        writer.flag(true);
        writer.number(known.map_or(0, |(_, age, _)| age), 4);
        writer
            .number(known.map_or(entry.id, |(.., place)| place as u64), if known.is_some() { 5 } else { 8 });
        writer.flag(entry.state.is_some());
        if let Some(state) = &entry.state {
            let baseline = known.and_then(|(known, age, _)| Some((known.state.as_ref()?, age)));
            state.write(writer, baseline, self.packet.scale);
            writer.bytes(&entry.data, known.map_or(&[], |(known, ..)| &known.data));
        }
        let fits = writer.len() + Self::END <= bits && self.packet.entries.len() < MOST_ENTRIES;
        if fits {
            self.packet.entries.push(entry.clone())
        } else {
            writer.truncate(start)
        }
        fits
    }

    pub(super) fn seal(mut self) -> (Downlink, Vec<u8>) {
        for flag in [false, self.packet.has_all_wakers, self.packet.has_all_newcomers] {
            self.writer.flag(flag);
        }
        (self.packet, self.writer.seal(MARK))
    }
}

impl Downlink {
    /// `None` for a packet whose baselines are no longer among the `earlier` ones.
    pub(super) fn read(bytes: &[u8], earlier: &Packets) -> Result<Option<Self>, Fault> {
        let mut reader = match Reader::open(bytes)? {
            (MARK, reader) => reader,
            (mark, _) if b"23".contains(&mark) => return Err("it has another number of dimensions"),
            _ => return Err("it is not from a server"),
        };
        let (tick, rate) = (reader.number(12, MAX_TICK)?, reader.number(6, MAX_RATE)?);
        let metre = if reader.flag()? { f32::from_bits(reader.bits(32)? as u32) } else { 1.0 };
        if rate == 0 || !(metre.is_normal() && metre > 0.0) {
            return Err("its tick rate or its unit of length is not valid");
        }
        let mut optional = || reader.flag()?.then(|| reader.signed(3)).transpose();
        let (newest_input, offset) =
            (optional()?.map(|ahead| tick.saturating_add_signed(ahead)), optional()?);
        let (scale, oldest) = (Scale { metre, rate }, OLDEST_BASELINE.min(tick));
        // The outer `None` is a baseline that is gone, and the inner one is none.
        let packet_at = |age: u64| if age == 0 { Some(None) } else { find(earlier, tick - age).map(Some) };

        let Some(known) = packet_at(reader.number(3, oldest)?) else { return Ok(None) };
        let (data, mut entries) =
            (reader.bytes(known.map_or(&[], |known| &known.data), MAX_GAME_DATA)?, Vec::new());
        while reader.flag()? {
            if entries.len() == MOST_ENTRIES {
                return Err("it has too many bodies");
            }
            let age = reader.number(4, oldest)?;
            let (id, known) = match packet_at(age) {
                None => return Ok(None),
                Some(None) => (reader.number(8, u64::MAX)?, None),
                Some(Some(packet)) => {
                    let known = packet.entries.get(reader.number(5, MOST_ENTRIES as u64)? as usize);
                    (known.ok_or("it names a body that its baseline lacks")?.id, known)
                }
            };
            let mut entry = Entry { id, state: None, data: Vec::new() };
            if reader.flag()? {
                let baseline = known.and_then(|known| Some((known.state.as_ref()?, age)));
                entry.state = Some(Quantized::read(&mut reader, baseline, scale)?);
                entry.data = reader.bytes(known.map_or(&[], |known| &known.data), MAX_BODY_DATA)?;
            }
            entries.push(entry);
        }
        let (has_all_wakers, has_all_newcomers) = (reader.flag()?, reader.flag()?);
        reader.finish()?;
        Ok(Some(Self { tick, scale, newest_input, offset, data, entries, has_all_wakers, has_all_newcomers }))
    }
}
