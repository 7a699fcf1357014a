//! Seeded random worlds. Set `TICKWRIGHT_CASES` to try more.

use super::random_pairs::random_shape;
use super::*;
use api::{deepest_overlap, state_hash};
use fastrand::Rng;
use std::collections::HashSet;

fn cases(default: u64) -> u64 {
    std::env::var("TICKWRIGHT_CASES").map_or(default, |cases| cases.parse().unwrap())
}

/// Six bodies above a floor, all thrown at one spot.
fn brawl(seed: u64) -> PhysicsWorld {
    let mut random = Rng::with_seed(seed);
    let mut world = PhysicsWorld::default();
    add_fixed(
        &mut world,
        v(0.0, -0.5),
        ColliderBuilder::new(SharedShape::new(Cuboid::new(Vector::splat(30.0).with_y(0.5)))),
    );
    for i in 0..6_u8 {
        let place = v(f32::from(i % 3) * 7.0 - 7.0, f32::from(i / 3) * 7.0 + 4.0);
        let velocity = (v(0.0, 0.5) - place + random_direction(&mut random)) * (3.0 + random.f32() * 2.0);
        let body = moving(place, velocity)
            .rotation(random_spin(&mut random, 3.2))
            .angvel(random_spin(&mut random, 10.0));
        let shape = random_shape(&mut random).mass(50.0 + random.f32() * 450.0);
        add(&mut world, body, shape);
    }
    world
}

fn energy(world: &PhysicsWorld) -> f32 {
    let moving = world.bodies.iter().filter(|(_, body)| body.is_dynamic());
    moving
        .map(|(_, body)| {
            body.vels().kinetic_energy(body.mass_properties()) + body.mass() * 9.81 * body.center_of_mass().y
        })
        .sum()
}

#[test]
fn brawls_stay_solid_and_gain_no_energy() {
    let faults = |policy, cases| {
        let fault = |seed| {
            let (mut world, mut ticker) = (brawl(seed), ticker(policy));
            let (start, mut depth, mut most) = (energy(&world), 0.0_f32, 0.0_f32);
            for _ in 0..60 {
                ticker.tick(&mut world);
                depth = deepest_overlap(&world).map_or(depth, |overlap| overlap.depth.max(depth));
                most = most.max(energy(&world) / start);
            }
            (depth > SOLID || most > 1.01).then_some((seed, depth, most))
        };
        (0..cases).filter_map(fault).collect::<Vec<_>>()
    };
    for policy in PLANNED {
        assert_eq!(faults(policy, cases(100)), [], "{policy}");
    }
    assert!(faults(Policy::Plain, 10).len() > 5);
}

#[test]
fn pairs_that_pass_within_the_prediction_distance_are_kicked_less_than_once_in_two_hundred() {
    let kicked = |policy, seed| {
        let mut random = Rng::with_seed(seed);
        let mut world = space();
        let (heading, speed) = (random_direction(&mut random), 3.0 + random.f32() * 100.0);
        let side = random_direction(&mut random).reject_from(heading).normalize();
        let [first, second] = [(); 2]
            .map(|()| (random_shape(&mut random), Pose::new(Vector::ZERO, random_spin(&mut random, 3.2))));
        let extreme = |(shape, pose): &(ColliderBuilder, Pose), towards| {
            shape.shape.as_support_map().unwrap().support_point(pose, towards)
        };
        let (near, far) = (extreme(&first, side), extreme(&second, -side));
        // The two nearest points pass each other at 4 to 20 mm, within a few centimetres of the end of a tick.
        let start = near - far + side * (0.004 + random.f32() * 0.016)
            - heading * (speed * DT * 3.0 + random.f32() * 0.06);
        add(&mut world, RigidBodyBuilder::dynamic().pose(first.1), first.0);
        let passer = add(
            &mut world,
            RigidBodyBuilder::dynamic().pose(second.1.append_translation(start)).linvel(heading * speed),
            second.0,
        );
        run(&mut ticker(policy), &mut world, 8);
        world.bodies[passer].linvel().distance(heading * speed) > 0.01
    };
    let ghosts = |policy| (0..cases(400)).filter(|&seed| kicked(policy, seed)).count() as u64;
    let [local, adaptive, plain] = [Policy::Local, Policy::Adaptive, Policy::Plain].map(ghosts);
    println!("ghosts: {local} under local, {adaptive} under adaptive, {plain} under plain");
    assert!(local.max(adaptive) < cases(400) / 200 && plain > cases(400) / 20);
}

/// Spawns, removes, teleports, disables and joins bodies at random. Gives the final hash.
fn churn(policy: Policy, seed: u64) -> u64 {
    let mut random = Rng::with_seed(seed);
    let (mut world, mut ticker) = (brawl(seed), ticker(policy));
    add_fixed(&mut world, v(0.0, 2.0), block(6.0, 4.0).sensor(true));
    let (mut touching, mut inside) = (HashSet::new(), HashSet::new());
    for _ in 0..300 {
        let bodies: Vec<_> =
            world.bodies.iter().filter(|(_, body)| body.is_dynamic()).map(|(handle, _)| handle).collect();
        let place = random_direction(&mut random) * 4.0 + v(0.0, 6.0);
        match (random.u8(0..40), random.choice(&bodies).copied(), random.choice(&bodies).copied()) {
            (0..3, ..) => {
                _ = add(
                    &mut world,
                    moving(place, -place * 5.0).linear_damping(2.0),
                    random_shape(&mut random),
                )
            }
            (3..5, Some(body), _) => _ = world.remove_body(body),
            (5, Some(body), _) => world.bodies[body].set_translation(place, random.bool()),
            (6, Some(body), _) => world.bodies[body].set_enabled(random.bool()),
            (7, Some(a), Some(b))
                if a != b && world.bodies[a].is_enabled() && world.bodies[b].is_enabled() =>
            {
                _ = world.insert_impulse_joint(a, b, RopeJointBuilder::new(60.0))
            }
            (8, Some(body), _) => {
                ticker.set_body_settings(body, BodySettings::default().ends_at_first_hit(true)).unwrap()
            }
            (9, Some(body), _) => {
                ticker.set_body_settings(body, BodySettings::default().min_steps(3).breaks_at(9e3)).unwrap()
            }
            (10, Some(body), _) => {
                let collider = world.bodies[body].colliders()[0];
                world.colliders[collider].set_shape(random_shape(&mut random).shape)
            }
            _ => {}
        }
        for event in ticker.tick(&mut world).events() {
            let pair = (event.a.body, event.b.body);
            let fits = match event.kind {
                EventKind::ContactBegan => touching.insert(pair),
                EventKind::ContactEnded => touching.remove(&pair),
                EventKind::SensorEntered => inside.insert(pair),
                EventKind::SensorLeft => inside.remove(&pair),
                _ => !world.bodies[event.a.body.unwrap()].is_enabled(),
            };
            assert!(fits, "{policy}, seed {seed}: {event:?}");
        }
        assert_eq!(touching, ticker.touches().map(|touch| (touch.a.body, touch.b.body)).collect());
        assert!(
            touching
                .iter()
                .chain(&inside)
                .flat_map(|&(a, b)| [a, b])
                .all(|body| world.bodies.contains(body.unwrap()))
        );
    }
    state_hash(&world.bodies)
}

#[test]
fn events_stay_paired_and_games_repeat_under_random_changes() {
    for (policy, seed) in
        CUTTING.into_iter().flat_map(|policy| (0..cases(60) / 20).map(move |seed| (policy, seed)))
    {
        assert_eq!(churn(policy, seed), churn(policy, seed));
    }
}
