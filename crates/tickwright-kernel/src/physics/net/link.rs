//! A client's end of the way to its server: it reads the server's packets, and writes its own.

use std::collections::VecDeque;

use super::Tracker;
use super::downlink::{CLIENT_KEEPS, Downlink, Packets};
use super::quantized::Precision;
use super::timeline::Sample;
use crate::net::uplink::{Acks, MAX_INPUT, MOST_INPUTS, Uplink};
use crate::net::{Admission, Fault};

/// All that a client remembers of the packets between it and its server.
#[derive(Clone, Debug, Default)]
pub struct Link {
    /// In the order in which they came.
    received: Packets,
    /// The inputs that the server may lack, the newest first, and the tick of that one.
    inputs: VecDeque<Vec<u8>>,
    tick: u64,
}

impl Link {
    /// Reads a packet from any sender, and gives its news to the tracker. `present` is the client's last tick.
    pub fn receive(&mut self, bytes: &[u8], tracker: &mut Tracker, present: u64) -> Result<(), Fault> {
        let is_new = |packet: &Downlink| self.received.iter().all(|known| known.tick != packet.tick);
        let Some(packet) = Downlink::read(bytes, &self.received)?.filter(is_new) else { return Ok(()) };
        match tracker.admit_packet(packet.tick, present) {
            Admission::Refused => return Ok(()),
            Admission::Restarted => self.received.clear(),
            Admission::Admitted => {}
        }
        packet.offset.into_iter().for_each(|offset| tracker.pace.note_offset(offset));
        let needless = packet.newest_input.unwrap_or(0).max(packet.tick);
        self.inputs.truncate(self.tick.saturating_sub(needless).try_into().unwrap_or(usize::MAX));

        for entry in &packet.entries {
            let Some(sent) = entry.state else {
                tracker.hear_of_leaving(entry.id, packet.tick);
                continue;
            };
            let is_exact = sent.precision == Precision::Exact;
            tracker.hear(
                entry.id,
                Sample { tick: packet.tick, state: sent.state, is_exact, data: entry.data.clone() },
            );
        }
        tracker.hear_the_rest(&packet);
        self.received.push_back(packet);
        self.received.drain(..self.received.len().saturating_sub(CLIENT_KEEPS));
        Ok(())
    }

    /// Takes the input of a tick, to be sent until the server has it.
    pub fn push_input(&mut self, tick: u64, input: Vec<u8>) {
        self.inputs.truncate(if tick == self.tick + 1 { MOST_INPUTS - 1 } else { 0 });
        self.inputs.push_front(input);
        self.tick = tick;
    }

    /// The packet to send now. `None` if an input is over 255 bytes.
    pub fn write(&self, tracker: &Tracker) -> Option<Vec<u8>> {
        let ticks = || self.received.iter().map(|packet| packet.tick);
        let acks = ticks().max().map(|last| Acks::of(last, ticks()));
        let uplink =
            Uplink { stamp: tracker.pace.stamp(), acks, tick: self.tick, inputs: self.inputs.clone().into() };
        self.inputs.iter().all(|input| input.len() <= MAX_INPUT).then(|| uplink.write())
    }
}
