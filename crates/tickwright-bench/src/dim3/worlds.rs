//! The worlds that run with no game.

use tickwright::dim3::rapier::prelude::*;
use tickwright_scene::{dim3::Stage, town};

const HEADING: f32 = 0.4;

pub fn traffic(cars: u32, crashes: u32) -> PhysicsWorld {
    Stage::new(&town(cars, crashes)).expect("the town is a valid scene").world
}

fn frictionless(collider: ColliderBuilder) -> ColliderBuilder {
    collider.friction(0.0).friction_combine_rule(CoefficientCombineRule::Min)
}

pub fn ground() -> ColliderBuilder {
    ColliderBuilder::cuboid(1500.0, 0.5, 1500.0).translation(Vector::Y * -0.5)
}

fn on(level: ColliderBuilder) -> PhysicsWorld {
    let mut world = PhysicsWorld::default();
    world.insert_collider(level, None);
    world
}

/// A car at `x`, `z` of a street that is turned off the axes.
fn add_car(world: &mut PhysicsWorld, [x, z]: [f32; 2], yaw: f32, speed: f32) {
    let turn = Rotation::from_rotation_y(HEADING);
    let body = RigidBodyBuilder::dynamic()
        .translation(turn * Vector::new(x, 0.6, z))
        .rotation(Vector::Y * (HEADING + yaw))
        .linvel(turn * Vector::Z * speed);
    world.insert(body, ColliderBuilder::cuboid(0.9, 0.6, 2.2).mass(1200.0));
}

/// The places of a grid, `columns` wide.
fn grid(count: u32, columns: u32, [across, along]: [f32; 2]) -> impl Iterator<Item = [f32; 2]> {
    (0..count).map(move |i| [(i % columns) as f32 * across, (i / columns) as f32 * along])
}

fn add_box(world: &mut PhysicsWorld, position: Vector, can_sleep: bool) {
    world.insert(
        RigidBodyBuilder::dynamic().translation(position).can_sleep(can_sleep),
        ColliderBuilder::cuboid(0.5, 0.5, 0.5),
    );
}

pub fn stacks() -> PhysicsWorld {
    let mut world = on(ground());
    for [x, z] in grid(1000, 32, [2.0, 2.0]) {
        (0..5_u8).for_each(|level| add_box(&mut world, Vector::new(x, f32::from(level) + 0.5, z), false));
    }
    world
}

/// A flat square of `side` vertices each way, from 200 m before the origin.
pub fn mesh(side: u32, cell: f32) -> ColliderBuilder {
    let vertices =
        grid(side * side, side, [cell, cell]).map(|[x, z]| Vector::new(x - 200.0, 0.0, z - 200.0)).collect();
    let cells = (0..side * (side - 1)).filter(|i| i % side != side - 1);
    let triangles = cells.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]).collect();
    ColliderBuilder::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES)
        .expect("the grid is a valid mesh")
}

/// Cars on 200,978 triangles of two metres.
pub fn cars_on_a_mesh() -> PhysicsWorld {
    let mut world = on(frictionless(mesh(318, 2.0)));
    for (i, place) in grid(500, 22, [3.5, 9.0]).enumerate() {
        add_car(&mut world, place, 0.0, if i % 2 == 0 { 20.0 } else { -20.0 });
    }
    world
}

pub fn sleepers() -> PhysicsWorld {
    let mut world = on(frictionless(ground()));
    for [x, z] in grid(10_000, 100, [2.0, 2.0]) {
        add_box(&mut world, Vector::new(-50.0 - x, 0.5, z), true);
    }
    grid(50, 7, [3.5, 9.0]).for_each(|place| add_car(&mut world, place, 0.0, 20.0));
    world
}

/// Balls of 30 cm that fall from up to 14 metres, in 20 layers of `across` by `across`.
pub fn pit(across: u32) -> PhysicsWorld {
    let (mut world, out) = (on(ground()), across as f32 / 4.0 + 0.7);
    for side in [Vector::X, Vector::Z, -Vector::X, -Vector::Z] {
        let half = Vector::new(out, 10.0, out) - side.abs() * (out - 0.2);
        world.insert_collider(
            ColliderBuilder::cuboid(half.x, half.y, half.z).translation(side * out + Vector::Y * 10.0),
            None,
        );
    }
    let mut random = fastrand::Rng::with_seed(1);
    for level in 0..20_u8 {
        for [x, z] in grid(across * across, across, [0.5, 0.5]) {
            let jitter = Vector::new(random.f32(), random.f32(), random.f32()) * 0.15;
            let position = Vector::new(x + 0.9 - out, 2.0 + f32::from(level) * 0.6, z + 0.9 - out) + jitter;
            world.insert(RigidBodyBuilder::dynamic().translation(position), ColliderBuilder::ball(0.15));
        }
    }
    world
}

/// 150 head-ons at 60 m/s in the same tick, near enough for the wrecks to spin into each other.
pub fn mass_crash() -> PhysicsWorld {
    let mut world = on(frictionless(ground()));
    let mut random = fastrand::Rng::with_seed(2);
    for [x, z] in grid(150, 15, [6.0, 24.0]) {
        add_car(&mut world, [x, z], 0.0, 30.0);
        add_car(
            &mut world,
            [x + random.f32() * 1.5, z + 8.7 + random.f32() * 0.5],
            random.f32() * 0.2,
            -30.0,
        );
    }
    world
}

/// Boxes in free flight in one line along an axis, two metres apart: the worst case for a sweep.
pub fn line(count: u32, axis: Vector) -> PhysicsWorld {
    let mut world = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::default() };
    for i in 0..count {
        let body = RigidBodyBuilder::dynamic()
            .translation(axis * (i as f32 * 2.0 - count as f32))
            .linvel(axis * 20.0);
        world.insert(body, ColliderBuilder::cuboid(0.5, 0.5, 0.5));
    }
    world
}

/// 1,000 cars, each with a heading and a speed of its own, whose numbers compress worse than a town's.
pub fn scattered() -> PhysicsWorld {
    let mut world = on(frictionless(ground()));
    for (i, place) in (0_u16..).zip(grid(1000, 32, [14.0, 14.0])) {
        add_car(&mut world, place, f32::from(i) * 2.4, f32::from(i) * 0.618 % 4.0 + 1.0);
    }
    world
}
