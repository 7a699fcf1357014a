//! UDP on loopback, made worse: each packet is late, and some are lost, doubled or overtaken.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

/// The most milliseconds by which a packet is earlier or later than the mean.
const JITTER: u64 = 10;
const LOSS: f32 = 0.05;
const DOUBLING: f32 = 0.02;

pub struct Link {
    socket: UdpSocket,
    random: fastrand::Rng,
    /// One way, in milliseconds.
    delay: u64,
    on_the_way: Vec<(Instant, SocketAddr, Vec<u8>)>,
}

impl Link {
    /// The `round_trip` is in milliseconds.
    pub fn open(seed: u64, round_trip: u64) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket,
            random: fastrand::Rng::with_seed(seed),
            delay: round_trip / 2,
            on_the_way: Vec::new(),
        })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    pub fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        let copies = match self.random.f32() {
            ..LOSS => 0,
            luck if luck < LOSS + DOUBLING => 2,
            _ => 1,
        };
        for _ in 0..copies {
            let due = Instant::now()
                + Duration::from_millis((self.delay + self.random.u64(..=2 * JITTER)).saturating_sub(JITTER));
            self.on_the_way.push((due, to, packet.to_vec()));
        }
    }

    /// Sends what is due, and gives what has come.
    pub fn poll(&mut self) -> Vec<(SocketAddr, Vec<u8>)> {
        let now = Instant::now();
        for (_, to, packet) in self.on_the_way.extract_if(.., |(due, ..)| *due <= now) {
            // One that can't be sent is one more that is lost.
            let _ = self.socket.send_to(&packet, to);
        }
        let mut buffer = [0; 2048];
        let next =
            || self.socket.recv_from(&mut buffer).ok().map(|(size, from)| (from, buffer[..size].to_vec()));
        std::iter::from_fn(next).collect()
    }
}
