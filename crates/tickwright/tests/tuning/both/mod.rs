mod characters;
mod course;
mod doctor;
mod false_alarms;
mod impacts;
mod live;
mod proofs;
mod settings;
mod stress;
mod tuner;

use super::{about_z, api};
use api::rapier::prelude::*;
use api::{Game, Tick, Ticker, Trial};
use tickwright::{BodySettings, Ccd, Policy, Settings, SettingsBuilder};

fn v(x: f32, y: f32) -> Vector {
    Vector::X * x + Vector::Y * y
}

/// A box of this full size in the plane, and a metre deep.
fn block(width: f32, height: f32) -> ColliderBuilder {
    let half = Vector::from_slice(&[width / 2.0, height / 2.0, 0.5]);
    ColliderBuilder::new(SharedShape::new(Cuboid::new(half)))
}

fn at(x: f32, y: f32) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(v(x, y))
}

/// A world and its ticker.
#[derive(Default)]
struct Bench {
    world: PhysicsWorld,
    ticker: Ticker,
}

impl Bench {
    fn space() -> Self {
        let mut bench = Self::default();
        bench.world.gravity = Vector::ZERO;
        bench
    }

    /// `body0` is a floor whose top is at zero.
    fn floor() -> Self {
        let mut bench = Self::default();
        bench.add(RigidBodyBuilder::fixed().translation(v(0.0, -0.5)), block(40.0, 1.0));
        bench
    }

    /// Crates of these masses, from the floor up.
    fn stack(masses: &[f32]) -> Self {
        let mut bench = Self::floor();
        for (level, &mass) in masses.iter().enumerate() {
            bench.add(at(0.0, level as f32 + 0.5), block(1.0, 1.0).mass(mass));
        }
        bench
    }

    /// Links of these masses that hang from `body0`, and swing a little.
    fn chain(masses: &[f32]) -> Self {
        let mut bench = Self::default();
        let mut above = bench.world.bodies.insert(RigidBodyBuilder::fixed());
        for (index, &mass) in masses.iter().enumerate() {
            let link = bench.add(
                at(0.0, -0.5 * (index + 1) as f32).linvel(v(0.1, 0.0)),
                ColliderBuilder::ball(0.1).mass(mass),
            );
            let joint = GenericJointBuilder::new(JointAxesMask::LIN_AXES)
                .local_anchor1(v(0.0, -0.25))
                .local_anchor2(v(0.0, 0.25));
            bench.world.impulse_joints.insert(above, link, joint, true);
            above = link;
        }
        bench
    }

    /// `body0` flies at `body1`, a loose plate 2 cm thick.
    fn range(speed: f32) -> Self {
        let mut bench = Self::space();
        bench.add(at(-0.023 * speed, 0.0).linvel(v(speed, 0.0)), ColliderBuilder::ball(0.02).mass(0.01));
        bench.add(at(0.0, 0.0), block(0.02, 1.0).mass(5.0));
        bench
    }

    /// A ball with this restitution falls on a crate that sleeps, while a lorry far away has much more energy.
    fn launched_sleeper(restitution: f32) -> Self {
        let mut bench = Self::floor();
        bench.add(at(0.0, 0.5).sleeping(true), block(1.0, 1.0).mass(20.0));
        let ball = ColliderBuilder::ball(0.1)
            .restitution(restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        bench.add(at(-2.0, 0.6).linvel(v(20.0, 0.0)), ball.mass(0.01));
        bench.add(at(0.0, 50.0).linvel(v(30.0, 0.0)).gravity_scale(0.0), block(1.0, 1.0).mass(9000.0));
        bench
    }

    /// `body1` flies at `body0`, a thin wall.
    fn shot_at_a_wall(ccd: Ccd) -> Self {
        let mut bench = Self::space();
        bench.add(RigidBodyBuilder::fixed(), block(0.02, 9.0));
        bench.add(at(-1.5, 0.0).linvel(v(60.0, 0.0)), ColliderBuilder::ball(0.05));
        bench.with_body(1, BodySettings::default().ccd(ccd))
    }

    fn add(&mut self, body: RigidBodyBuilder, collider: ColliderBuilder) -> RigidBodyHandle {
        self.world.insert(body, collider).0
    }

    fn with(mut self, change: impl FnOnce(SettingsBuilder) -> SettingsBuilder) -> Self {
        self.ticker.set_settings(change(self.ticker.settings().to_builder()).build().unwrap());
        self
    }

    fn under(self, policy: Policy) -> Self {
        self.with(|settings| settings.policy(policy))
    }

    fn handle(&self, index: u32) -> RigidBodyHandle {
        self.world.bodies.get_unknown_gen(index).unwrap().1
    }

    fn body(&self, index: u32) -> &RigidBody {
        &self.world.bodies[self.handle(index)]
    }

    fn with_body(mut self, index: u32, settings: BodySettings) -> Self {
        self.ticker.set_body_settings(self.handle(index), settings).unwrap();
        self
    }

    fn run(mut self, ticks: u32) -> Self {
        (0..ticks).for_each(|_| drop(self.ticker.tick(&mut self.world)));
        self
    }

    fn trial(mut self) -> Trial {
        Trial::new(&mut self.world, &self.ticker)
    }
}
