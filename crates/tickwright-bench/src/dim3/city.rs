//! A driven city: 108 ray-cast vehicles and 10 trailers on a mesh level, 60 people on character controllers who turn into
//! ragdolls when they are hit, 200 props and 400 posts.

use tickwright::dim3::rapier::control::{
    DynamicRayCastVehicleController, KinematicCharacterController, WheelTuning,
};
use tickwright::dim3::rapier::prelude::*;
use tickwright::dim3::{Overlap, Ticker};

use super::rig::{Game, Rig};
use super::worlds::mesh;
use crate::measure::Subject;

/// Six avenues of two lanes run along x, and three streets of two lanes cross them.
const AVENUES: u8 = 6;
const STREETS: u8 = 3;
const BLOCK: [f32; 2] = [90.0, 40.0];
/// From the middle of a road to the middle of a lane.
const LANE: f32 = 2.0;
const SPEED: f32 = 14.0;

/// The `user_data` of a vehicle's collider.
const CAR: u128 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Hooks {
    None,
    /// The ground's friction depends on the place.
    Friction,
    /// Every car's pairs go through a filter.
    Filter,
}

impl PhysicsHooks for Hooks {
    fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
        Some(SolverFlags::COMPUTE_RIGID_IMPULSES)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let is_wet = context.colliders[context.collider2].translation().x < 0.0;
        if let Some(contacts) = context.rigid_mut().filter(|_| is_wet) {
            *contacts.friction = 0.3;
        }
    }
}

struct City {
    hooks: Hooks,
    /// Each with whether it has an engine.
    vehicles: Vec<(DynamicRayCastVehicleController, bool)>,
    /// Each with the way that they walk.
    people: Vec<(RigidBodyHandle, Vector)>,
}

/// The hull of a car that faces along x.
pub fn chassis(scale: f32) -> ColliderBuilder {
    let outline = [
        [2.1, -0.2, 0.8],
        [1.7, -0.4, 0.9],
        [-1.8, -0.4, 0.9],
        [-2.1, 0.2, 0.8],
        [2.0, 0.15, 0.75],
        [0.4, 0.8, 0.7],
        [-1.3, 0.8, 0.7],
    ];
    let points: Vec<_> =
        outline.iter().flat_map(|&[x, y, z]| [z, -z].map(|z| Vector::new(x, y, z) * scale)).collect();
    ColliderBuilder::convex_hull(&points).expect("the points are not flat")
}

pub fn city(hooks: Hooks) -> Box<dyn Subject> {
    let (mut world, mut random) = (PhysicsWorld::default(), fastrand::Rng::with_seed(3));
    let flag =
        if hooks == Hooks::Friction { ActiveHooks::MODIFY_SOLVER_CONTACTS } else { ActiveHooks::empty() };
    world.insert_collider(mesh(160, 4.0).active_hooks(flag), None);
    let mut city = City { hooks, vehicles: Vec::new(), people: Vec::new() };
    for i in 0..108_u8 {
        let (road, side, row) =
            (i % (AVENUES + STREETS), f32::from(i / 9 % 2) * 2.0 - 1.0, f32::from(i / 18));
        let along = row * 40.0 + random.f32() * 22.0;
        let (place, way) = match road.checked_sub(AVENUES) {
            None => (Vector::new(along, 0.85, f32::from(road) * BLOCK[1] + side * LANE), Vector::X * side),
            Some(street) => (
                Vector::new(f32::from(street) * BLOCK[0] + 31.0 + side * LANE, 0.85, along + 9.0),
                Vector::Z * side,
            ),
        };
        let car = city.add_vehicle(&mut world, place, way, true);
        if i % 11 == 0 {
            let (trailer, hitch) =
                (city.add_vehicle(&mut world, place - way * 5.0, way, false), Vector::X * 2.5);
            world.insert_impulse_joint(
                car,
                trailer,
                SphericalJointBuilder::new().local_anchor1(-hitch).local_anchor2(hitch),
            );
        }
    }
    // A place on the pavement of an avenue, so far from its middle.
    let mut pavement = |i: u16, out: f32, height: f32| {
        let (avenue, side) =
            (f32::from(i % u16::from(AVENUES)), f32::from(i / u16::from(AVENUES) % 2) * 2.0 - 1.0);
        let along = f32::from(random.u8(..STREETS)) * BLOCK[0] - 52.0 + random.f32() * 76.0;
        (Vector::new(along, height, avenue * BLOCK[1] + side * out), Vector::Z * -side)
    };
    for i in 0..400 {
        world.insert_collider(ColliderBuilder::cylinder(2.0, 0.1).translation(pavement(i, 4.5, 2.0).0), None);
    }
    for i in 0..200 {
        let shape = if i % 2 == 0 {
            ColliderBuilder::cuboid(0.3, 0.4, 0.3)
        } else {
            ColliderBuilder::cylinder(0.4, 0.28)
        };
        let out = if i % 13 == 0 { 2.5 } else { 5.4 };
        world.insert(RigidBodyBuilder::dynamic().translation(pavement(i, out, 0.4).0), shape.mass(12.0));
    }
    for i in 0..60 {
        let (place, across) = pavement(i, 6.5 + f32::from(i % 7), 0.92);
        let body = RigidBodyBuilder::kinematic_position_based().translation(place);
        let person = world.insert(body, ColliderBuilder::capsule_y(0.6, 0.3)).0;
        city.people.push((person, if i % 5 < 2 { across } else { Vector::X }));
    }
    Rig::of_game(world, city)
}

impl City {
    fn add_vehicle(
        &mut self,
        world: &mut PhysicsWorld,
        place: Vector,
        way: Vector,
        has_engine: bool,
    ) -> RigidBodyHandle {
        let flag = if self.hooks == Hooks::Filter {
            ActiveHooks::FILTER_CONTACT_PAIRS
        } else {
            ActiveHooks::empty()
        };
        let body = RigidBodyBuilder::dynamic().translation(place).rotation(Vector::Y * (-way.z).atan2(way.x));
        let hull =
            chassis(1.0).mass(if has_engine { 1300.0 } else { 600.0 }).user_data(CAR).active_hooks(flag);
        let car = world.insert(body.linvel(way * SPEED), hull).0;
        let mut tuning = WheelTuning::default();
        (tuning.suspension_stiffness, tuning.suspension_damping, tuning.suspension_compression) =
            (50.0, 5.0, 5.0);
        tuning.friction_slip = 1.2;
        let mut vehicle = DynamicRayCastVehicleController::new(car);
        for (x, z) in [(1.4, 0.8), (1.4, -0.8), (-1.4, 0.8), (-1.4, -0.8)] {
            vehicle.add_wheel(Vector::new(x, -0.3, z), -Vector::Y, Vector::Z, 0.3, 0.3, &tuning);
        }
        self.vehicles.push((vehicle, has_engine));
        car
    }

    fn is_about_to_be_hit(&self, world: &PhysicsWorld, place: Vector) -> bool {
        self.vehicles.iter().map(|(vehicle, _)| &world.bodies[vehicle.chassis]).any(|car| {
            let local = car.position().inverse_transform_point(place).abs();
            car.linvel().length() > 2.0 && local.x < 2.9 && local.z < 1.4
        })
    }
}

impl Game for City {
    fn play(&mut self, world: &mut PhysicsWorld, _: &mut Ticker) {
        let dt = world.integration_parameters.dt;
        let PhysicsWorld { broad_phase, narrow_phase, bodies, colliders, .. } = world;
        for (vehicle, has_engine) in &mut self.vehicles {
            let force =
                if *has_engine && bodies[vehicle.chassis].linvel().length() < SPEED { 700.0 } else { 0.0 };
            vehicle.wheels_mut().iter_mut().for_each(|wheel| wheel.engine_force = force);
            let level = QueryFilter::only_fixed();
            vehicle.update_vehicle(
                dt,
                broad_phase.as_query_pipeline_mut(narrow_phase.query_dispatcher(), bodies, colliders, level),
            );
        }
        let (controller, shape) = (KinematicCharacterController::default(), Capsule::new_y(0.6, 0.3));
        for (person, way) in std::mem::take(&mut self.people) {
            let pose = *world.bodies[person].position();
            if self.is_about_to_be_hit(world, pose.translation) {
                world.remove_body(person);
                add_ragdoll(world, pose.translation.with_y(0.0));
                continue;
            }
            let level = world.query_pipeline().with_filter(QueryFilter::only_fixed());
            let moved =
                controller.move_shape(dt, &level, &shape, &pose, (way * 1.4 - Vector::Y) * dt, |_| {});
            world.bodies[person].set_next_kinematic_translation(pose.translation + moved.translation);
            self.people.push((person, way));
        }
    }

    fn hooks(&self) -> Option<&dyn PhysicsHooks> {
        (self.hooks != Hooks::None).then_some(&self.hooks)
    }

    fn judges(&self, world: &PhysicsWorld, overlap: &Overlap) -> bool {
        [overlap.a, overlap.b].iter().all(|side| world.colliders[side.collider].user_data == CAR)
    }
}

fn add_ragdoll(world: &mut PhysicsWorld, feet: Vector) {
    let centre = Vector::Y * 1.2;
    let torso = world
        .insert(
            RigidBodyBuilder::dynamic().translation(feet + centre),
            ColliderBuilder::cuboid(0.17, 0.3, 0.11).mass(34.0),
        )
        .0;
    let mut hang = |(parent, origin): (RigidBodyHandle, Vector),
                    pivot: Vector,
                    drop: f32,
                    shape: ColliderBuilder| {
        let place = pivot - Vector::Y * drop;
        let part =
            world.insert(RigidBodyBuilder::dynamic().translation(feet + place).angular_damping(1.0), shape).0;
        let joint = SphericalJointBuilder::new().local_anchor1(pivot - origin).local_anchor2(pivot - place);
        world.insert_impulse_joint(parent, part, joint.contacts_enabled(false));
        (part, place)
    };
    hang((torso, centre), Vector::Y * 1.51, -0.12, ColliderBuilder::ball(0.11).mass(5.0));
    for side in [-1.0, 1.0] {
        for (across, top, length, radius, mass) in
            [(0.23, 1.45, 0.3, 0.045, 2.5), (0.1, 0.89, 0.44, 0.065, 6.0)]
        {
            let limb = || ColliderBuilder::capsule_y(length / 2.0 - radius, radius).mass(mass);
            let upper = hang((torso, centre), Vector::new(side * across, top, 0.0), length / 2.0, limb());
            hang(upper, Vector::new(side * across, top - length, 0.0), length / 2.0, limb());
        }
    }
}
