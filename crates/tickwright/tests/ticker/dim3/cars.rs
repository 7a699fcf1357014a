//! Cars on a road, turned off the axes.

use super::api::{Report, Ticker, state_hash};
use super::both::{ticker, worst_depth};
use super::*;
use tickwright::Policy;

const HEADING: f32 = 0.7;

fn road() -> PhysicsWorld {
    let mut world = PhysicsWorld::default();
    let ice = ColliderBuilder::cuboid(300.0, 0.5, 300.0)
        .friction(0.0)
        .friction_combine_rule(CoefficientCombineRule::Min);
    world.insert_collider(ice.translation(Vector::Y * -0.5), None);
    world
}

/// Adds a box that stands at `x`, `z` of the turned road, and drives along it.
fn place(
    world: &mut PhysicsWorld,
    (half, mass): (Vector, f32),
    [x, z]: [f32; 2],
    yaw: f32,
    speed: f32,
) -> RigidBodyHandle {
    let turn = Rotation::from_rotation_y(HEADING);
    let body = RigidBodyBuilder::dynamic()
        .translation(turn * Vector::new(x, half.y, z))
        .rotation(Vector::Y * (HEADING + yaw))
        .linvel(turn * Vector::Z * speed);
    world.insert(body, ColliderBuilder::cuboid(half.x, half.y, half.z).mass(mass)).0
}

const CAR: (Vector, f32) = (Vector::new(0.9, 0.6, 2.2), 1200.0);
const PERSON: (Vector, f32) = (Vector::new(0.25, 0.9, 0.2), 75.0);

#[test]
fn a_car_into_a_car_or_a_person_at_100_metres_a_second_sinks_under_two_centimetres() {
    for (target, offsets) in [(CAR, [0.0, 0.7, 1.65]), (PERSON, [0.0, 0.5, 1.05])] {
        let worst = |policy| {
            let mut worst = 0.0_f32;
            for (offset, yaw) in
                offsets.into_iter().flat_map(|offset| [0.0, 0.1, 0.6, 1.57].map(|yaw| (offset, yaw)))
            {
                for phase in [0.0, 0.4, 0.8, 1.2] {
                    let mut world = road();
                    let pair = [
                        place(&mut world, CAR, [0.0, 0.0], 0.0, 100.0),
                        place(&mut world, target, [offset, 7.0 + phase], yaw, 0.0),
                    ];
                    worst = worst.max(worst_depth(&mut ticker(policy), &mut world, &pair, 25));
                }
            }
            worst
        };
        for policy in [Policy::Local, Policy::Adaptive] {
            assert!(worst(policy) < 0.02, "{policy}: {}", worst(policy));
        }
        assert!(worst(Policy::Plain) > 0.5);
    }
}

#[test]
fn a_square_head_on_stops_dead() {
    let cases = [5.0, 15.0, 50.0]
        .into_iter()
        .flat_map(|speed| (0..60_u8).map(move |phase| (speed, f32::from(phase) / 60.0)));
    for (policy, (speed, phase)) in cases.flat_map(|case| [(Policy::Local, case), (Policy::Adaptive, case)]) {
        let (mut world, mut ticker) = (road(), ticker(policy));
        let apart = 4.4 + speed / 30.0 * (1.0 + phase);
        let pair =
            [(0.0, speed), (apart, -speed)].map(|(z, speed)| place(&mut world, CAR, [0.0, z], 0.0, speed));
        (0..8).for_each(|_| _ = ticker.tick(&mut world));
        for car in pair.map(|car| &world.bodies[car]) {
            assert!(
                car.linvel().length() < 0.2 && car.angvel().length() < 0.1,
                "{policy} at {speed}, {phase}: {:?}",
                car.vels()
            );
        }
    }
}

#[test]
fn traffic_that_does_not_crash_takes_one_step_with_rapiers_own_bits() {
    let scenes: [fn(&mut PhysicsWorld); 5] = [
        |world| (0..6_u8).for_each(|i| _ = place(world, CAR, [0.0, f32::from(i) * 4.6], 0.0, 30.0)),
        |world| _ = [place(world, CAR, [0.0, -2.0], 0.0, 25.0), place(world, CAR, [1.805, 0.0], 0.0, 21.0)],
        |world| _ = [place(world, CAR, [0.0, -9.0], 0.0, 50.0), place(world, CAR, [1.85, 9.0], 0.0, -50.0)],
        |world| {
            let [chaser, _] = [0.0, 4.4].map(|z| place(world, CAR, [0.0, z], 0.0, 20.0));
            world.bodies[chaser].add_force(Rotation::from_rotation_y(HEADING) * Vector::Z * 6000.0, true);
        },
        |world| {
            place(world, CAR, [0.0, 0.0], 0.0, 0.0);
            (0..12_u8).for_each(|i| {
                _ = place(world, PERSON, [1.25 + 0.6 * f32::from(i % 3), -3.0 - f32::from(i / 3)], 0.0, 1.4)
            });
        },
    ];
    for (i, scene) in scenes.into_iter().enumerate() {
        let (mut ours, mut rapiers, mut ticker) = (road(), road(), Ticker::default());
        scene(&mut ours);
        scene(&mut rapiers);
        for _ in 0..90 {
            rapiers.step();
            assert_eq!(
                (ticker.tick(&mut ours).steps(), state_hash(&ours.bodies)),
                (1, state_hash(&rapiers.bodies)),
                "scene {i}"
            );
        }
    }
}

#[test]
fn wheels_and_balls_that_roll_fast_take_one_step() {
    let mut world = road();
    let wheel = RigidBodyBuilder::dynamic()
        .translation(Vector::Y * 0.4)
        .rotation(Vector::Z * std::f32::consts::FRAC_PI_2);
    world.insert(
        wheel.linvel(Vector::Z * 16.0).angvel(Vector::X * 40.0),
        ColliderBuilder::cylinder(0.15, 0.4),
    );
    let points: Vec<_> = (0..30_u8).map(|i| v(f32::from(i), 9.0)).collect();
    world.insert_collider(sheet(&points), None);
    let ball =
        RigidBodyBuilder::dynamic().translation(v(1.0, 9.5)).linvel(v(20.0, 0.0)).angvel(about_z(-40.0));
    world.insert(ball, ColliderBuilder::ball(0.5));
    let mut ticker = Ticker::default();
    assert!(!(0..60).map(|_| ticker.tick(&mut world)).any(|report| Report::is_cut(&report)));
}

#[test]
fn a_rider_stays_on_a_turntable_whose_angle_wraps() {
    let slip = |policy| {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        // A recycled contact keeps its lever arm as the table turns, which would blur the measure.
        world.integration_parameters.contact_recycling = false;
        let turn =
            |tick: u8| Rotation::from_rotation_y((5.0 + f32::from(tick) / 60.0) % std::f32::consts::TAU);
        let table = RigidBodyBuilder::kinematic_position_based().pose(Pose::from_rotation(turn(0)));
        let (table, _) = world.insert(table, ColliderBuilder::cuboid(3.0, 0.1, 3.0).friction(1.0));
        let seat = Vector::new(1.5, 0.35, 0.0);
        let rider = RigidBodyBuilder::dynamic().pose(Pose::from_parts(turn(0) * seat, turn(0)));
        let rider = rider.linvel(Vector::Y.cross(turn(0) * seat)).angvel(Vector::Y);
        let (rider, _) = world.insert(rider, ColliderBuilder::cuboid(0.25, 0.25, 0.25).friction(1.0));
        let mut worst = 0.0_f32;
        for tick in 1..120 {
            world.bodies[table].set_next_kinematic_rotation(turn(tick));
            ticker.tick(&mut world);
            assert_eq!(*world.bodies[table].rotation(), turn(tick));
            worst = worst.max(world.bodies[rider].linvel().distance(Vector::Y.cross(turn(tick) * seat)));
        }
        worst
    };
    for policy in [Policy::Local, Policy::Adaptive, Policy::Uniform, Policy::Fixed(4)] {
        assert!(slip(policy) < 0.05, "{policy}: {}", slip(policy));
    }
    assert!(slip(Policy::Plain) > 0.1);
}

#[test]
fn a_hull_that_tumbles_on_a_mesh_road_stays_out_of_it() {
    let outline =
        [(1.0, -0.7, 0.85), (0.8, -1.0, 1.0), (-0.85, -1.0, 1.0), (-1.0, -0.6, 0.9), (1.0, 0.2, 0.8)];
    let top = [(-1.0, 0.5, 0.85), (0.35, 0.7, 1.0), (0.15, 2.0, 0.75), (-0.6, 2.0, 0.75)];
    let corners =
        outline.into_iter().chain(top).flat_map(|(x, y, z)| [Vector::new(x, y, z), Vector::new(x, y, -z)]);
    let corners: Vec<_> = corners.map(|corner| corner * Vector::new(2.1, 0.38, 0.9)).collect();
    let grid =
        (0..900_u16).map(|i| Vector::new(f32::from(i / 30) * 4.0 - 9.0, 0.0, f32::from(i % 30) * 4.0 - 60.0));
    let cells = (0..870).filter(|i| i % 30 < 29).flat_map(|i| [[i, i + 1, i + 30], [i + 1, i + 31, i + 30]]);
    let road = ColliderBuilder::trimesh_with_flags(
        grid.collect(),
        cells.collect(),
        TriMeshFlags::FIX_INTERNAL_EDGES,
    );
    let road = road.unwrap();
    for (policy, seed) in [Policy::Local, Policy::Adaptive]
        .into_iter()
        .flat_map(|policy| (0..40).map(move |seed| (policy, seed)))
    {
        let (mut world, mut ticker) = (PhysicsWorld::default(), both::ticker(policy));
        let mut random = fastrand::Rng::with_seed(seed);
        world.insert_collider(road.clone(), None);
        let velocity = Vector::new(15.0 + random.f32() * 20.0, 0.0, random.f32() * 6.0 - 3.0);
        let body = RigidBodyBuilder::dynamic()
            .translation(Vector::Y * 2.5)
            .linvel(velocity)
            .angvel(random_spin(&mut random, 7.0));
        let (car, _) =
            world.insert(body, ColliderBuilder::convex_hull(&corners).unwrap().mass(1300.0).friction(0.3));
        for tick in 0..150 {
            ticker.tick(&mut world);
            let lowest =
                corners.iter().map(|&corner| (world.bodies[car].position() * corner).y).fold(9.0, f32::min);
            assert!(lowest > -0.02, "{policy}, seed {seed}, tick {tick}: {lowest}");
        }
    }
}
