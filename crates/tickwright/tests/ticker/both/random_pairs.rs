//! Seeded random pairs: any shape, size, turn and spin. Set `TICKWRIGHT_CASES` to try more.

use super::*;
use fastrand::Rng;

pub(super) fn random_shape(random: &mut Rng) -> ColliderBuilder {
    let across = 0.15 * (4.0_f32 / 0.15).powf(random.f32());
    let half = |random: &mut Rng| (0.15 + (across - 0.15) * random.f32()) / 2.0;
    let mut halves = Vector::from_array(std::array::from_fn(|_| half(random)));
    halves.x = across / 2.0;
    let shape = match random.u8(0..4) {
        0 => SharedShape::new(Cuboid::new(halves)),
        1 => SharedShape::ball(across / 2.0),
        2 => SharedShape::capsule_x(halves.x - halves.y + 1e-3, halves.y),
        _ => {
            let points: Vec<_> =
                (0..random.usize(8..24)).map(|_| random_direction(random) * halves).collect();
            SharedShape::convex_hull(&points).unwrap()
        }
    };
    ColliderBuilder::new(shape)
        .density(200.0 + random.f32() * 1800.0)
        .friction(random.f32())
        .restitution(random.f32() * random.f32())
}

/// Two bodies that are aimed to meet some two ticks in.
fn random_crash(seed: u64) -> (PhysicsWorld, [RigidBodyHandle; 2]) {
    let mut random = Rng::with_seed(seed);
    let mut world = PhysicsWorld::default();
    let shapes = [(); 2].map(|()| random_shape(&mut random));
    let radii = [0, 1].map(|i| {
        shapes[i].shape.compute_local_aabb().maxs.max(-shapes[i].shape.compute_local_aabb().mins).length()
    });
    let (heading, closing, share) = (random_direction(&mut random), 2.0 + random.f32() * 148.0, random.f32());
    let aim = random_direction(&mut random).reject_from(heading) * (radii[0] + radii[1]) * random.f32() * 0.5;
    let apart = heading * (radii[0] + radii[1] + closing * DT * (1.0 + random.f32())) + aim;
    let mut starts =
        [(Vector::ZERO, heading * closing * share), (apart, heading * closing * (share - 1.0))].into_iter();
    let bodies = shapes.map(|shape| {
        let (position, velocity) = starts.next().unwrap();
        let body = moving(position, velocity)
            .rotation(random_spin(&mut random, 3.2))
            .angvel(random_spin(&mut random, 30.0));
        add(&mut world, body, shape)
    });
    (world, bodies)
}

fn failures(policy: Policy, cases: u64) -> Vec<(u64, f32)> {
    let worst = |seed| {
        let (mut world, bodies) = random_crash(seed);
        (seed, worst_depth(&mut ticker(policy), &mut world, &bodies, 20))
    };
    (0..cases).map(worst).filter(|&(_, depth)| depth > SOLID).collect()
}

#[test]
fn random_pairs_stay_solid_up_to_150_metres_a_second() {
    let cases = std::env::var("TICKWRIGHT_CASES").map_or(1000, |cases| cases.parse().unwrap());
    for policy in PLANNED {
        assert_eq!(failures(policy, cases), [], "seeds and depths under {policy}");
    }
    assert!(failures(Policy::Plain, 100).len() > 30);
}

#[test]
fn no_random_pair_passes_through_where_fine_steps_hit() {
    let kick = |policy, seed| {
        let (mut world, [a, b]) = random_crash(seed);
        let relative = |world: &PhysicsWorld| world.bodies[a].linvel() - world.bodies[b].linvel();
        let before = relative(&world);
        run(&mut ticker(policy), &mut world, 8);
        relative(&world).distance(before) / before.length()
    };
    let hits: Vec<_> = (0..120).filter(|&seed| kick(Policy::Fixed(128), seed) > 0.3).collect();
    let missed = |policy| hits.iter().filter(|&&seed| kick(policy, seed) == 0.0).count();
    assert_eq!(missed(Policy::Local), 0);
    assert!(missed(Policy::Plain) > 0);
}
