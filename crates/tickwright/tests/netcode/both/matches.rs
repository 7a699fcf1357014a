//! A server and a client that get exact states.

use std::collections::VecDeque;

use super::*;
use api::{BodyStates, Correction, Predicted, Predictor, Tick};

pub const LAG: usize = 8;

#[derive(Clone)]
pub struct Pusher(pub RigidBodyHandle);

impl Predicted for Pusher {
    type World = PhysicsWorld;
    type Input = f32;

    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>, push: &f32) {
        tick.world.bodies[self.0].apply_impulse(v(*push, 0.0), true);
    }

    fn input_bytes(push: &f32) -> Vec<u8> {
        push.to_le_bytes().to_vec()
    }
}

/// A server, and a client whose player is the first body. States take `LAG` ticks to arrive.
pub struct Match {
    pub server: (PhysicsWorld, Ticker),
    pub world: PhysicsWorld,
    pub ticker: Ticker,
    pub predictor: Predictor<Pusher>,
    pub bodies: Vec<RigidBodyHandle>,
    on_the_way: VecDeque<BodyStates>,
}

impl Match {
    pub fn new(policy: Policy, build: impl Fn(&mut PhysicsWorld) -> Vec<RigidBodyHandle>) -> Self {
        let [(served, _), (world, bodies)] = [(); 2].map(|()| {
            let mut world = PhysicsWorld::default();
            world.insert_collider(
                ColliderBuilder::new(SharedShape::new(Cuboid::new(Vector::splat(900.0))))
                    .translation(v(0.0, -900.0)),
                None,
            );
            let bodies = build(&mut world);
            (world, bodies)
        });
        let mut predictor = Predictor::new(Pusher(bodies[0]));
        (0..).zip(&bodies).for_each(|(id, &body)| predictor.track(id, body));
        predictor.simulate_near([bodies[0]], 30.0).unwrap();
        Self {
            server: (served, ticker(policy)),
            world,
            ticker: ticker(policy),
            predictor,
            bodies,
            on_the_way: VecDeque::new(),
        }
    }

    /// Both run a tick. Gives the states that arrive.
    pub fn run(&mut self, push: f32) -> Option<BodyStates> {
        let (world, ticker) = &mut self.server;
        world.bodies[self.bodies[0]].apply_impulse(v(push, 0.0), true);
        ticker.tick(world);
        self.on_the_way.push_back(BodyStates::new(
            ticker.ticks(),
            &world.bodies,
            (0..).zip(self.bodies.clone()),
        ));
        self.predictor.tick(&mut self.world, &mut self.ticker, push);
        (self.on_the_way.len() > LAG).then(|| self.on_the_way.pop_front().unwrap())
    }

    pub fn hear(&mut self, states: impl IntoIterator<Item = BodyStates>) -> Correction {
        states.into_iter().for_each(|states| self.predictor.receive(&states));
        self.predictor.reconcile(&mut self.world, &mut self.ticker)
    }

    pub fn tick(&mut self, push: f32) -> Correction {
        let states = self.run(push);
        self.hear(states)
    }

    /// How far a body is from the server's, at the same tick.
    pub fn gap(&self, body: usize) -> f32 {
        self.world.bodies[self.bodies[body]]
            .translation()
            .distance(self.server.0.bodies[self.bodies[body]].translation())
    }
}

pub fn add_car(world: &mut PhysicsWorld, position: Vector, speed: f32) -> RigidBodyHandle {
    let hull = block(4.4, 1.2).mass(1200.0).friction(0.02).friction_combine_rule(CoefficientCombineRule::Min);
    world.insert(RigidBodyBuilder::dynamic().translation(position).linvel(v(speed, 0.0)), hull).0
}

/// How many posts to add: a world with none is copied in each tick, and one with many is not.
pub const SIZES: [u16; 2] = [0, 2000];

pub fn add_posts(world: &mut PhysicsWorld, count: u16) {
    for i in 0..count {
        world.insert_collider(ColliderBuilder::ball(0.1).translation(v(f32::from(i), -2000.0)), None);
    }
}
