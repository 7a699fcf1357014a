//! A server's end of the way to one client: which bodies go into each packet.

use super::State;
use super::dim::parry::math::Vector;
use super::downlink::*;
use super::quantized::{Precision, Quantized, Scale};
use crate::net::bits::{FRAMING, MAX_PACKET};
use crate::net::constants::{FINE_SHARE, HALF_PRIORITY_DISTANCE, LEAVING_RADII, MOST_LEAVERS, NEWS_PRIORITY};
use crate::net::uplink::Uplink;
use crate::net::{Fault, InputBuffer};
use crate::{Map, sort};

/// The bytes of a header and of a body with the most data.
const LEAST_ROOM: usize = 400;

/// What a server may spend on one client.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// Of packets, without the transport's own headers.
    pub bytes_per_second: f32,
    /// The most bytes of one.
    pub packet_size: usize,
    /// Metres. The client is told of nothing that is further, but for what it owns.
    pub radius: f32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { bytes_per_second: 16_000.0, packet_size: 1200, radius: 150.0 }
    }
}

impl Limits {
    /// `None` unless such a packet has room for its header, `data` bytes of the game's, and the largest body.
    pub fn with_packet_size(self, packet_size: usize, data: usize) -> Option<Self> {
        (data + LEAST_ROOM..=MAX_PACKET).contains(&packet_size).then_some(Self { packet_size, ..self })
    }
}

/// A body that the client may be told of.
#[derive(Clone, Copy, Debug)]
pub struct Replica<'a> {
    /// The game's own number for it.
    pub id: u64,
    /// As the tick left it.
    pub state: State,
    /// The game's own bytes, such as its driver's input.
    pub data: &'a [u8],
    /// It is sent this many times as often as another at its distance.
    pub priority: f32,
    /// Whether the client steers it. It is then sent first, and exactly.
    pub is_owned: bool,
}

/// A body in the client's interest, or one whose leaving it has not acknowledged.
#[derive(Clone, Debug)]
struct Known {
    /// What to send, what was sent last, and the tick since which that has been the same.
    now: Entry,
    sent: Option<Entry>,
    sent_since: u64,
    /// The last tick at which it was sent as at rest, or as gone.
    rested: Option<u64>,
    acked: Option<Baseline>,
    /// It grows while the body waits.
    urgency: f32,
    listed: u64,
}

impl Known {
    fn is_at_rest(&self) -> bool {
        self.now.state.is_none_or(|quantized| quantized.state.is_at_rest())
    }

    fn is_silent(&self) -> bool {
        self.is_at_rest()
            && self.sent.as_ref() == Some(&self.now)
            && self.acked.is_some_and(|(tick, _)| tick >= self.sent_since)
    }

    /// Whether the client may take it to be at rest.
    fn may_seem_at_rest(&self) -> bool {
        self.rested.is_some_and(|rested| self.acked.is_none_or(|(tick, _)| tick <= rested))
    }
}

/// All that a server remembers of one client.
#[derive(Clone, Debug, Default)]
pub struct Connection {
    /// They may be changed at any time.
    pub limits: Limits,
    /// The client's.
    pub inputs: InputBuffer,
    known: Map<u64, Known>,
    sent: Packets,
    /// The ticks of those that are not acknowledged, and that of the newest which is.
    unacked: Vec<u64>,
    acked: Option<u64>,
    offset: Option<i64>,
    /// The bytes that may be sent now. It is negative after a packet that had to be larger.
    allowance: f32,
}

impl Connection {
    /// Takes a packet from the client. `now` is the server's last tick.
    pub fn receive(&mut self, packet: &[u8], now: u64) -> Result<(), Fault> {
        let Uplink { stamp, acks, tick, inputs } = Uplink::read(packet)?;
        self.offset = self.offset.max(Some(now as i64 - stamp as i64));
        (0..).zip(inputs).for_each(|(age, input)| self.inputs.put(tick - age, input, now));
        for tick in self.unacked.extract_if(.., |tick| acks.is_some_and(|acks| acks.contains(*tick))) {
            self.acked = self.acked.max(Some(tick));
            let entries = self.sent.iter().filter(|sent| sent.tick == tick).flat_map(|sent| &sent.entries);
            for (place, entry) in entries.enumerate() {
                if let Some(known) = self.known.get_mut(&entry.id) {
                    known.acked = known.acked.max(Some((tick, place)));
                }
            }
        }
        Ok(())
    }

    /// Whether so many bodies have left, with no word from the client, that it must be dropped.
    pub fn is_abandoned(&self) -> bool {
        self.known.len() > MOST_LEAVERS
            && self.known.values().filter(|known| known.now.state.is_none()).count() > MOST_LEAVERS
    }

    /// The tick of the last packet. The next must have a later one.
    pub fn last_tick(&self) -> Option<u64> {
        self.sent.back().map(|sent| sent.tick)
    }

    /// The packet for a tick of `dt` seconds. The client is at `centre`, and `data` is the game's own state.
    pub fn write(
        &mut self,
        (tick, dt, metre): (u64, f32, f32),
        centre: Vector,
        data: &[u8],
        replicas: &[Replica],
    ) -> Vec<u8> {
        let scale = Scale { metre, rate: ((1.0 / dt).round() as u64).clamp(1, MAX_RATE) };
        let most = self.limits.packet_size as f32;
        let earned =
            self.last_tick().map_or(most, |last| (tick - last) as f32 * dt * self.limits.bytes_per_second);
        self.allowance = (self.allowance + earned).min(most);
        while self.sent.pop_front_if(|sent| tick - sent.tick > OLDEST_BASELINE).is_some() {}
        replicas.iter().for_each(|replica| self.consider(replica, tick, centre, scale));
        let waiting = self.waiting(tick);

        let packet = Downlink {
            tick,
            scale,
            newest_input: self.inputs.newest(),
            offset: self.offset.take(),
            data: data.to_vec(),
            entries: Vec::new(),
            has_all_wakers: true,
            has_all_newcomers: true,
        };
        let mut draft = Draft::new(packet, &self.sent, self.acked);
        // The first that does not fit ends the packet, or smaller ones would spend what it waits for.
        let mut is_full = false;
        for place in waiting {
            let known = &mut self.known[place];
            let bytes = if known.urgency == f32::INFINITY { most } else { self.allowance };
            is_full =
                is_full || !draft.add(&known.now, known.acked, (bytes as usize).saturating_sub(FRAMING) * 8);
            if is_full {
                draft.packet.has_all_wakers &= !known.may_seem_at_rest();
                draft.packet.has_all_newcomers &= known.acked.is_some();
                continue;
            }
            if known.sent.as_ref() != Some(&known.now) {
                (known.sent, known.sent_since) = (Some(known.now.clone()), tick);
            }
            (known.urgency, known.rested) = (0.0, known.rested.max(known.is_at_rest().then_some(tick)));
        }
        let (packet, bytes) = draft.seal();
        self.allowance = (self.allowance - bytes.len() as f32).max(-most);
        self.sent.push_back(packet);
        self.sent.drain(..self.sent.len().saturating_sub(SERVER_KEEPS));
        self.unacked.push(tick);
        self.unacked.drain(..self.unacked.len().saturating_sub(self.sent.len()));
        bytes
    }

    /// Takes a body into the client's interest, if it is near enough.
    fn consider(&mut self, replica: &Replica, tick: u64, centre: Vector, scale: Scale) {
        let Replica { id, state, data, priority, is_owned } = *replica;
        let distance = state.pose.translation.distance(centre) / scale.metre;
        let is_inside = || self.known.get(&id).is_some_and(|known| known.now.state.is_some());
        let radius = self.limits.radius;
        let is_near = distance <= radius || (distance <= radius * LEAVING_RADII && is_inside());
        if !(is_owned || is_near) || state.fault().is_some() {
            return;
        }
        let precision = match is_owned {
            true => Precision::Exact,
            false if state.is_at_rest() || distance <= radius * FINE_SHARE => Precision::Fine,
            false => Precision::Coarse,
        };
        let now = Entry { id, state: Some(Quantized::of(&state, precision, scale)), data: data.to_vec() };
        let known = self.known.entry(id).or_insert_with(|| Known {
            now: now.clone(),
            sent: None,
            sent_since: tick,
            rested: None,
            acked: None,
            urgency: 0.0,
            listed: tick,
        });
        (known.now, known.listed) = (now, tick);
        let is_news = known.sent.is_none() || known.may_seem_at_rest();
        let nearness = HALF_PRIORITY_DISTANCE / (HALF_PRIORITY_DISTANCE + distance);
        known.urgency += priority * nearness * if is_news { NEWS_PRIORITY } else { 1.0 };
        known.urgency = if is_owned { f32::INFINITY } else { known.urgency.min(f32::MAX) };
    }

    /// Lets go of the bodies that were not considered. Gives the places of all that have news, the most urgent first.
    fn waiting(&mut self, tick: u64) -> Vec<usize> {
        self.known.retain(|_, known| {
            if known.listed != tick {
                (known.now.state, known.urgency) = (None, known.urgency + NEWS_PRIORITY);
                known.now.data.clear();
            }
            if known.is_silent() {
                known.urgency = 0.0;
            }
            known.listed == tick || (known.sent.is_some() && !known.is_silent())
        });
        let mut waiting: Vec<usize> =
            (0..self.known.len()).filter(|&place| !self.known[place].is_silent()).collect();
        sort::stable_by(&mut waiting, |&a, &b| self.known[b].urgency.total_cmp(&self.known[a].urgency));
        waiting
    }
}
