//! A server and a client that talk in packets, over a bad network. Time is counted in the server's ticks.

use super::*;
use api::{Connection, Correction, Predicted, Predictor, Replica, Tick};

/// Each body is pushed by its driver. The first is the player's.
#[derive(Clone)]
pub struct Drivers {
    pub bodies: Vec<RigidBodyHandle>,
    pub pushes: Vec<[u8; 1]>,
    /// It counts the ticks, unless the server changes it.
    pub fuel: u8,
}

impl Predicted for Drivers {
    type World = PhysicsWorld;
    type Input = i8;

    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>, push: &i8) {
        (self.pushes[0], self.fuel) = ([*push as u8], self.fuel.wrapping_add(1));
        for (&body, &[push]) in self.bodies.iter().zip(&self.pushes).filter(|(_, push)| **push != [0]) {
            if let Some(body) = tick.world.bodies.get_mut(body) {
                body.apply_impulse(v(f32::from(push as i8) * 0.003 * body.mass(), 0.0), true);
            }
        }
    }

    fn input_bytes(push: &i8) -> Vec<u8> {
        vec![*push as u8]
    }

    fn on_data(&mut self, id: Option<u64>, data: &[u8]) -> bool {
        let own = id.map_or(&mut self.fuel, |id| &mut self.pushes[id as usize][0]);
        std::mem::replace(own, data[0]) != data[0]
    }
}

pub struct Session {
    pub served: PhysicsWorld,
    pub server: Ticker,
    pub rules: Drivers,
    pub connection: Connection,
    pub world: PhysicsWorld,
    pub ticker: Ticker,
    pub predictor: Predictor<Drivers>,
    /// One way, and up to two ticks more.
    pub delay: u64,
    pub loss: f32,
    /// How fast the client's clock runs.
    pub drift: f64,
    pub sends_pushes: bool,
    /// Every packet of the server's, and of the client's.
    pub sent: [Vec<Vec<u8>>; 2],
    pub on_the_way: [Vec<(u64, Vec<u8>)>; 2],
    pub random: fastrand::Rng,
}

impl Session {
    pub fn new(build: impl Fn(&mut PhysicsWorld) -> Vec<RigidBodyHandle>) -> Self {
        let [(served, _), (world, bodies)] = [(); 2].map(|()| {
            let mut world = space();
            let bodies = build(&mut world);
            (world, bodies)
        });
        let rules = Drivers { pushes: vec![[0]; bodies.len()], bodies, fuel: 0 };
        let mut predictor = Predictor::new(rules.clone());
        (0..).zip(&rules.bodies).for_each(|(id, &body)| predictor.track(id, body));
        predictor.simulate_near([rules.bodies[0]], 30.0).unwrap();
        Self {
            served,
            server: Ticker::default(),
            rules,
            connection: Connection::default(),
            world,
            ticker: Ticker::default(),
            predictor,
            delay: 3,
            loss: 0.05,
            drift: 1.0,
            sends_pushes: true,
            sent: Default::default(),
            on_the_way: Default::default(),
            random: fastrand::Rng::with_seed(5),
        }
    }

    fn send(&mut self, way: usize, packet: Vec<u8>) {
        for _ in 0..usize::from(self.random.f32() >= self.loss) * (1 + usize::from(self.random.u8(..50) == 0))
        {
            self.on_the_way[way]
                .push((self.server.ticks() + self.delay + self.random.u64(..3), packet.clone()));
        }
        self.sent[way].push(packet);
    }

    fn poll(&mut self, way: usize) -> Vec<Vec<u8>> {
        self.on_the_way[way]
            .extract_if(.., |(due, _)| *due <= self.server.ticks())
            .map(|(_, packet)| packet)
            .collect()
    }

    /// A tick of the server, and a frame of the client.
    pub fn frame(&mut self, input: impl FnMut(u64) -> i8) -> Correction {
        self.poll(1).iter().for_each(|packet| self.connection.receive(packet, &self.server).unwrap());
        let push = self.connection.input(self.server.ticks() + 1).map_or(0, |bytes| bytes[0] as i8);
        self.rules.on_tick(&mut self.server.next_tick(&mut self.served), &push);
        self.server.tick(&mut self.served);
        if self.server.ticks().is_multiple_of(3) {
            let replicas =
                (0..).zip(self.rules.bodies.iter().zip(&self.rules.pushes)).map(|(id, (&body, push))| {
                    Replica::new(id, body)
                        .owned(id == 0)
                        .data(&push[..usize::from(self.sends_pushes && id > 0)])
                });
            let centre = self.served.bodies[self.rules.bodies[0]].translation();
            self.connection.set_data(&[self.rules.fuel]).unwrap();
            let packet = self.connection.packet(&mut self.served, &self.server, centre, replicas).unwrap();
            self.send(0, packet);
        }
        self.poll(0).iter().for_each(|packet| self.predictor.receive_packet(packet).unwrap());
        let correction = self.predictor.reconcile(&mut self.world, &mut self.ticker);
        let frame = self.predictor.advance(&mut self.world, &mut self.ticker, self.drift / 60.0, input);
        if frame.ticks() > 0 {
            self.send(1, self.predictor.packet().unwrap());
        }
        correction
    }

    pub fn idle(&mut self, frames: u32) -> Vec<Correction> {
        (0..frames).map(|_| self.frame(|_| 0)).collect()
    }

    pub fn lead(&self) -> i64 {
        self.ticker.ticks() as i64 - self.server.ticks() as i64
    }

    /// How far a body is from where the server's would be at the client's tick, if it kept its velocity.
    pub fn gap(&self, id: usize) -> f32 {
        let (own, served) =
            (&self.world.bodies[self.rules.bodies[id]], &self.served.bodies[self.rules.bodies[id]]);
        own.translation().distance(served.translation() + served.linvel() * self.lead() as f32 * DT)
    }
}

/// Balls in space, each with its place and its speed along x.
pub fn balls(all: &[(f32, f32, f32)]) -> Session {
    Session::new(|world| all.iter().map(|&(x, y, speed)| add_ball(world, v(x, y), v(speed, 0.0))).collect())
}
