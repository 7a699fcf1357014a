//! The city as every machine loads it: 108 ray-cast vehicles and 10 trailers on a mesh, 60 people, 200 props and 400 posts.

use std::ops::Range;

use tickwright::BodySettings;
use tickwright::dim3::Ticker;
use tickwright::dim3::rapier::control::{DynamicRayCastVehicleController, WheelTuning};
use tickwright::dim3::rapier::prelude::*;

/// A body's id on the wire is its place in `Level::bodies`.
pub const CARS: Range<usize> = 0..108;
pub const TRAILERS: Range<usize> = 108..118;
pub const PEOPLE: Range<usize> = 118..178;
/// Every eleventh car tows a trailer.
const TOWING: usize = 11;

/// Six avenues run along x, and three streets cross them.
const AVENUES: usize = 6;
const STREETS: usize = 3;
const BLOCK: [f32; 2] = [90.0, 40.0];
/// From the middle of a road to the middle of a lane.
const LANE: f32 = 2.0;
pub const SPEED: f32 = 14.0;

pub struct Level {
    pub world: PhysicsWorld,
    pub ticker: Ticker,
    pub bodies: Vec<RigidBodyHandle>,
    pub vehicles: Vec<DynamicRayCastVehicleController>,
}

pub fn trailer_of(car: usize) -> Option<usize> {
    car.is_multiple_of(TOWING).then_some(TRAILERS.start + car / TOWING)
}

/// A point on a car's lane, and the way that it goes.
pub fn lane(car: usize) -> (Vector, Vector) {
    let (road, side) = (car % (AVENUES + STREETS), (car / 9 % 2) as f32 * 2.0 - 1.0);
    match road.checked_sub(AVENUES) {
        None => (Vector::new(0.0, 0.85, road as f32 * BLOCK[1] + side * LANE), Vector::X * side),
        Some(street) => {
            (Vector::new(street as f32 * BLOCK[0] + 31.0 + side * LANE, 0.85, 9.0), Vector::Z * side)
        }
    }
}

/// The axis and angle of a vehicle that faces down a lane.
pub fn heading(way: Vector) -> Vector {
    let quarter_turns = if way.x < 0.0 { 2.0 } else { -way.z };
    Vector::Y * quarter_turns * std::f32::consts::FRAC_PI_2
}

/// From 0 to 1. It is simple enough for the browser's copy of this level to have the same.
fn scatter(i: usize) -> f32 {
    (i * i * 37 % 1009) as f32 / 1009.0
}

pub fn load() -> Level {
    let (world, ticker) = (PhysicsWorld::default(), Ticker::default());
    let mut level = Level { world, ticker, bodies: Vec::new(), vehicles: Vec::new() };
    level.world.insert_collider(ground(), None);
    for car in CARS {
        let ((start, way), along) = (lane(car), (car / 18) as f32 * 40.0 + scatter(car) * 22.0);
        level.add_vehicle(start + way.abs() * along, way, 1300.0);
    }
    for car in CARS.step_by(TOWING) {
        let (tractor, (_, way), hitch) = (level.bodies[car], lane(car), Vector::X * 2.5);
        let trailer = level.add_vehicle(level.world.bodies[tractor].translation() - way * 5.0, way, 600.0);
        let joint = SphericalJointBuilder::new().local_anchor1(-hitch).local_anchor2(hitch);
        level.world.insert_impulse_joint(tractor, trailer, joint);
    }
    let pavement = |i: usize, out: f32, height: f32| {
        let (avenue, side) = ((i % AVENUES) as f32, (i / AVENUES % 2) as f32 * 2.0 - 1.0);
        let along = (i / 12 % STREETS) as f32 * BLOCK[0] - 52.0 + scatter(i + out as usize * 500) * 76.0;
        Vector::new(along, height, avenue * BLOCK[1] + side * out)
    };
    for i in 0..PEOPLE.len() {
        let body =
            RigidBodyBuilder::kinematic_position_based().translation(pavement(i, 6.5 + (i % 7) as f32, 0.92));
        let person = level.world.insert(body, ColliderBuilder::capsule_y(0.6, 0.3).mass(75.0)).0;
        let settings = BodySettings::default().breaks_at(2400.0);
        level.ticker.set_body_settings(person, settings).expect("the settings are valid");
        level.bodies.push(person);
    }
    for i in 0..200 {
        let shape = if i % 2 == 0 {
            ColliderBuilder::cuboid(0.3, 0.4, 0.3)
        } else {
            ColliderBuilder::cylinder(0.4, 0.28)
        };
        let body =
            RigidBodyBuilder::dynamic().translation(pavement(i, if i % 13 == 0 { 2.5 } else { 5.4 }, 0.4));
        level.bodies.push(level.world.insert(body, shape.mass(12.0)).0);
    }
    for i in 0..400 {
        level
            .world
            .insert_collider(ColliderBuilder::cylinder(2.0, 0.1).translation(pavement(i, 4.5, 2.0)), None);
    }
    level
}

fn ground() -> ColliderBuilder {
    const SIDE: u32 = 200;
    let vertex = |i: u32| {
        Vector::new((i % SIDE) as f32, 0.0, (i / SIDE) as f32) * 4.0 - Vector::new(280.0, 0.0, 280.0)
    };
    let cells = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE != SIDE - 1);
    let triangles = cells.flat_map(|i| [[i, i + SIDE, i + 1], [i + 1, i + SIDE, i + SIDE + 1]]).collect();
    let vertices = (0..SIDE * SIDE).map(vertex).collect();
    ColliderBuilder::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES)
        .expect("the mesh is valid")
}

impl Level {
    /// It faces along its own x.
    fn add_vehicle(&mut self, place: Vector, way: Vector, mass: f32) -> RigidBodyHandle {
        let side =
            [[2.1, -0.2], [1.7, -0.4], [-1.8, -0.4], [-2.1, 0.2], [2.0, 0.15], [0.4, 0.8], [-1.3, 0.8]];
        let points: Vec<_> =
            side.iter().flat_map(|&[x, y]| [0.85, -0.85].map(|z| Vector::new(x, y, z))).collect();
        let hull = ColliderBuilder::convex_hull(&points).expect("the points are not flat");
        let body = RigidBodyBuilder::dynamic().rotation(heading(way));
        let body = self.world.insert(body.translation(place).linvel(way * SPEED), hull.mass(mass)).0;

        let mut tuning = WheelTuning::default();
        (tuning.suspension_stiffness, tuning.suspension_damping, tuning.suspension_compression) =
            (50.0, 5.0, 5.0);
        tuning.friction_slip = 1.2;
        let mut vehicle = DynamicRayCastVehicleController::new(body);
        for (x, z) in [(1.4, 0.8), (1.4, -0.8), (-1.4, 0.8), (-1.4, -0.8)] {
            vehicle.add_wheel(Vector::new(x, -0.3, z), -Vector::Y, Vector::Z, 0.3, 0.3, &tuning);
        }
        self.vehicles.push(vehicle);
        self.bodies.push(body);
        body
    }
}
