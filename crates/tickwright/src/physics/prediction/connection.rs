//! A server's end of the way to one client.

use super::super::{AsWorld, Ticker};
use super::dim::kernel::net::{self, MAX_BODY_DATA, MAX_GAME_DATA};
use super::dim::rapier::prelude::*;
use super::states::state_of;
use crate::Error;

/// A body that a client may be told of.
#[derive(Clone, Copy, Debug)]
pub struct Replica<'a> {
    id: u64,
    body: RigidBodyHandle,
    data: &'a [u8],
    priority: f32,
    is_owned: bool,
}

impl<'a> Replica<'a> {
    /// `id` is the game's own number for the body, which is the same on every machine. Small ones take fewer bits.
    pub fn new(id: u64, body: RigidBodyHandle) -> Self {
        Self { id, body, data: &[], priority: 1.0, is_owned: false }
    }

    /// Says whether this client steers it, or tows it. Such a body is in every packet, at any distance, and is not quantized.
    pub fn owned(self, is_owned: bool) -> Self {
        Self { is_owned, ..self }
    }

    /// Sends it this many times as often as another body at its distance, when not all fit. Default: 1.
    pub fn priority(self, priority: f32) -> Self {
        Self { priority, ..self }
    }

    /// Up to 255 bytes of the game's own, such as its driver's input or its kind. They take one bit while they stay the same.
    pub fn data(self, data: &'a [u8]) -> Self {
        Self { data, ..self }
    }
}

/// All that a server remembers of one client: what that has acknowledged, and its inputs. The transport is the game's, and may
/// lose, double and reorder packets.
///
/// ```
/// use tickwright::dim3::{Connection, Replica, Ticker, rapier::prelude::*};
///
/// let (mut world, mut ticker, mut client) = (PhysicsWorld::default(), Ticker::default(), Connection::default());
/// let (car, _) = world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(1.0));
///
/// let push = client.input(ticker.ticks() + 1).and_then(|bytes| bytes.first()).map_or(0.0, |&byte| f32::from(byte));
/// world.bodies[car].apply_impulse(Vector::X * push, true);
/// ticker.tick(&mut world);
///
/// let centre = world.bodies[car].translation();
/// let packet = client.packet(&mut world, &ticker, centre, [Replica::new(7, car).owned(true)])?;
/// assert!(packet.len() < 80);
/// # Ok::<(), tickwright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Connection {
    inner: net::Connection,
    data: Vec<u8>,
}

impl Connection {
    /// Limits the bytes a second of packets, without the transport's own headers. Default: 16,000. The client's own bodies and
    /// the game's data are sent even beyond it.
    pub fn set_budget(&mut self, bytes_per_second: f32) -> Result<(), Error> {
        Error::above_zero("bytes_per_second", Some(bytes_per_second))?;
        self.inner.limits.bytes_per_second = bytes_per_second;
        Ok(())
    }

    /// Limits the bytes of one packet. Default: 1,200, which crosses the internet whole.
    pub fn set_packet_size(&mut self, bytes: usize) -> Result<(), Error> {
        self.inner.limits =
            self.inner.limits.with_packet_size(bytes, self.data.len()).ok_or(Error::OutOfRange {
                name: "bytes",
                value: bytes as f64,
                expected: "at least 400 more than the game's data, and at most 65,536",
            })?;
        Ok(())
    }

    /// Tells the client only of what is within `metres`. A body leaves again at 1.1 times that. Default: 150.
    pub fn set_radius(&mut self, metres: f32) -> Result<(), Error> {
        Error::check("metres", metres, metres >= 0.0, "zero or more")?;
        self.inner.limits.radius = metres;
        Ok(())
    }

    /// Sets the game's own state for the next packets, such as the score or the player's fuel. It takes one bit while it stays
    /// the same. It may have 1,024 bytes, and must leave 400 of a packet for the bodies.
    pub fn set_data(&mut self, data: &[u8]) -> Result<(), Error> {
        let limits = self.inner.limits;
        let fits =
            data.len() <= MAX_GAME_DATA && limits.with_packet_size(limits.packet_size, data.len()).is_some();
        Error::check("data", data.len() as f64, fits, "at most 1,024 bytes, and 400 less than a packet")?;
        data.clone_into(&mut self.data);
        Ok(())
    }

    /// Takes a packet from the client's [`Predictor::packet`](super::Predictor::packet). It is safe from any sender.
    pub fn receive(&mut self, packet: &[u8], ticker: &Ticker) -> Result<(), Error> {
        let read = self.inner.receive(packet, ticker.ticks());
        read.map_err(|cause| Error::Unreadable { what: "client's packet", cause: cause.into() })
    }

    /// The client's input for a tick. If that one is late or lost, it is the newest from before it, and `None` once that is over
    /// 15 ticks old. A late input is never used at a later tick than a newer one, so a client can't save up time.
    pub fn input(&mut self, tick: u64) -> Option<&[u8]> {
        self.inner.inputs.take(tick)
    }

    /// How many ticks have had to do without their own input, since the first came.
    pub fn missed_inputs(&self) -> u64 {
        self.inner.inputs.missed()
    }

    /// The packet for the tick that has just run, for a client that is at `centre`. Send one every few ticks.
    ///
    /// List every body each time: it picks those that are near and have news. One that is not listed, was removed or is not
    /// finite leaves. It fails for a client that has let 16,384 bodies leave without a word.
    pub fn packet<'a>(
        &mut self,
        world: &mut impl AsWorld,
        ticker: &Ticker,
        centre: Vector,
        replicas: impl IntoIterator<Item = Replica<'a>>,
    ) -> Result<Vec<u8>, Error> {
        let (tick, dt, world) = (ticker.ticks(), ticker.dt(world), world.parts());
        if let Some(last) = self.inner.last_tick().filter(|&last| last >= tick) {
            return Err(Error::Unsupported(format!(
                "tick {tick} can't have a packet after tick {last} has had one"
            )));
        }
        if self.inner.is_abandoned() {
            return Err(Error::Unsupported(
                "the client has acknowledged nothing for too long: drop it".into(),
            ));
        }
        Error::check("centre", centre.length(), centre.is_finite(), "finite")?;
        let mut all = Vec::new();
        for Replica { id, body, data, priority, is_owned } in replicas {
            Error::above_zero("priority", Some(priority))?;
            Error::check("data", data.len() as f64, data.len() <= MAX_BODY_DATA, "at most 255 bytes")?;
            all.extend(world.bodies.get(body).map(|body| net::Replica {
                id,
                state: state_of(body),
                data,
                priority,
                is_owned,
            }));
        }
        Ok(self.inner.write((tick, dt, world.parameters.length_unit), centre, &self.data, &all))
    }
}
