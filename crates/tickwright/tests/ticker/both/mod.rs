mod bad_input;
mod carry_over;
mod cost;
mod crashes;
mod custom_shapes;
mod edits;
mod events;
mod frames;
mod handlers;
mod heaps;
mod hooks;
mod impacts;
mod joint_loads;
mod joints;
mod kinematics;
mod level;
mod limbs;
mod pushes;
mod random_pairs;
mod random_worlds;
mod reasons;
mod resting;
mod seams;
mod sensors;
mod soft_bodies;
mod unforeseen;
mod walls;

use super::{
    about_z, api, block, flat_field, hinge, jelly, one_sided_walls, random_spin, seam_shapes, sheet, v, z_of,
};
use api::rapier::{parry, prelude::*};
use api::{EventKind, Report, Ticker};
use tickwright::{BodySettings, Policy, Reason, Settings};

const DT: f32 = 1.0 / 60.0;
const SOLID: f32 = 0.02;
/// Where in a tick the hit falls.
const PHASES: [f32; 5] = [0.0, 0.17, 0.4, 0.66, 0.93];
const PLANNED: [Policy; 2] = [Policy::Local, Policy::Adaptive];
const CUTTING: [Policy; 4] = [Policy::Local, Policy::Adaptive, Policy::Uniform, Policy::Fixed(5)];

pub(super) fn ticker(policy: Policy) -> Ticker {
    Ticker::new(Settings::builder().policy(policy).build().unwrap())
}

/// A world with no gravity.
fn space() -> PhysicsWorld {
    PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() }
}

fn moving(position: Vector, velocity: Vector) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(position).linvel(velocity)
}

fn ball(radius: f32) -> ColliderBuilder {
    ColliderBuilder::ball(radius).mass(1.0).friction(0.0)
}

fn add(world: &mut PhysicsWorld, body: RigidBodyBuilder, collider: ColliderBuilder) -> RigidBodyHandle {
    world.insert(body, collider).0
}

fn add_fixed(world: &mut PhysicsWorld, position: Vector, collider: ColliderBuilder) -> RigidBodyHandle {
    add(world, RigidBodyBuilder::fixed().translation(position), collider)
}

/// A floor whose top is at zero.
fn add_floor(world: &mut PhysicsWorld) -> RigidBodyHandle {
    add_fixed(world, v(0.0, -0.5), block(900.0, 1.0))
}

/// Two balls of half a metre that meet at `centre` in the second tick, closing at 60 m/s.
fn add_crash(world: &mut PhysicsWorld, centre: Vector) -> [RigidBodyHandle; 2] {
    [-1.0, 1.0].map(|side| add(world, moving(centre + v(side * 1.2, 0.0), v(side * -30.0, 0.0)), ball(0.5)))
}

fn run(ticker: &mut Ticker, world: &mut PhysicsWorld, ticks: usize) -> Vec<Report> {
    (0..ticks).map(|_| ticker.tick(world)).collect()
}

fn kinds(reports: &[Report]) -> Vec<EventKind> {
    reports.iter().flat_map(Report::events).map(|event| event.kind).collect()
}

/// How deep two bodies are in each other, by Parry and not by the code under test.
pub(super) fn depth(world: &PhysicsWorld, a: RigidBodyHandle, b: RigidBodyHandle) -> f32 {
    let colliders = |body: RigidBodyHandle| {
        world.bodies[body].colliders().iter().map(|&collider| &world.colliders[collider])
    };
    let depth = |a: &Collider, b: &Collider| {
        let contact = parry::query::contact(a.position(), a.shape(), b.position(), b.shape(), 0.0).unwrap();
        contact.map_or(0.0, |contact| -contact.dist)
    };
    colliders(a).flat_map(|a| colliders(b).map(move |b| depth(a, b))).fold(0.0, f32::max)
}

/// The deepest that any two of `bodies` get in each other in some ticks.
pub(super) fn worst_depth(
    ticker: &mut Ticker,
    world: &mut PhysicsWorld,
    bodies: &[RigidBodyHandle],
    ticks: usize,
) -> f32 {
    let mut worst = 0.0_f32;
    for _ in 0..ticks {
        ticker.tick(world);
        for (i, &a) in bodies.iter().enumerate() {
            worst = bodies[..i].iter().map(|&b| depth(world, a, b)).fold(worst, f32::max);
        }
    }
    worst
}

pub(super) fn random_direction(random: &mut fastrand::Rng) -> Vector {
    let mut points =
        std::iter::repeat_with(|| Vector::from_array(std::array::from_fn(|_| random.f32() * 2.0 - 1.0)));
    points.find(|point| (0.1..1.0).contains(&point.length())).unwrap().normalize()
}

#[track_caller]
fn assert_near(found: Vector, wanted: Vector, tolerance: f32) {
    assert!(found.distance(wanted) <= tolerance, "{found} is not within {tolerance} of {wanted}");
}
