mod brawl;
mod connection;
mod drawing;
mod flights;
mod large_worlds;
mod matches;
mod packets;
mod prediction;
mod proxies;
mod recordings;
mod sessions;
mod shots;
mod snapshots;
mod soak;
mod spawns;
mod states;

use super::*;
use api::{Report, Ticker, state_hash};
use tickwright::{BodySettings, Policy, Settings};

const DT: f32 = 1.0 / 60.0;

fn ticker(policy: Policy) -> Ticker {
    Ticker::new(Settings::builder().policy(policy).build().unwrap())
}

fn space() -> PhysicsWorld {
    PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() }
}

fn add_ball(world: &mut PhysicsWorld, position: Vector, velocity: Vector) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(position).linvel(velocity);
    world.insert(body, ColliderBuilder::ball(0.5).mass(1.0).restitution(1.0)).0
}

/// How many seeds a property test tries. `TICKWRIGHT_CASES` asks for more.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("TICKWRIGHT_CASES").map_or(usual, |cases| cases.parse().unwrap())
}
