//! A game that does a little of everything, by its seed and the tick's number alone.

use super::*;
use tickwright::Ccd;

pub fn arena(seed: u64) -> PhysicsWorld {
    let (mut world, mut random) = (PhysicsWorld::default(), fastrand::Rng::with_seed(seed));
    match seed % 2 {
        0 => _ = world.insert_collider(rough_ground(12.0, 12), None),
        _ => {
            _ = world
                .insert(RigidBodyBuilder::fixed().translation(v(0.0, -6.0)), ColliderBuilder::new(cube(6.0)))
        }
    }
    for side in [-1.0, 1.0] {
        world.insert_collider(block(0.2, 8.0).translation(v(side * 5.0, 4.0)), None);
    }
    world.insert_collider(block(3.0, 2.0).translation(v(0.0, 1.5)).sensor(true), None);
    world.insert(RigidBodyBuilder::kinematic_position_based().translation(v(3.0, 0.5)), block(1.5, 0.3));
    let bodies: Vec<_> = (0..8).map(|_| spawn(&mut world, &mut random)).collect();
    join(&mut world, bodies[0], bodies[1]);
    world
}

fn cube(half: f32) -> SharedShape {
    SharedShape::new(Cuboid::new(Vector::splat(half)))
}

fn any_vector(random: &mut fastrand::Rng, most: f32) -> Vector {
    Vector::from_array(std::array::from_fn(|_| (random.f32() * 2.0 - 1.0) * most))
}

fn any_shape(random: &mut fastrand::Rng) -> SharedShape {
    let cloud: Vec<_> = (0..12).map(|_| any_vector(random, 0.5)).collect();
    let parts = [-0.3, 0.3].map(|x| (Pose::from_translation(v(x, 0.0)), cube(0.25)));
    let mut shapes = own_shapes();
    shapes.extend([SharedShape::ball(0.4), cube(0.4), SharedShape::capsule_y(0.3, 0.2)]);
    shapes.extend([SharedShape::convex_hull(&cloud).unwrap(), SharedShape::compound(parts.to_vec())]);
    shapes.swap_remove(random.usize(..shapes.len()))
}

fn spawn(world: &mut PhysicsWorld, random: &mut fastrand::Rng) -> RigidBodyHandle {
    let place = v(random.f32() * 8.0 - 4.0, random.f32() * 4.0 + 1.0);
    let body =
        RigidBodyBuilder::dynamic().translation(place).linvel(v(random.f32() - 0.5, -random.f32()) * 20.0);
    let collider = ColliderBuilder::new(any_shape(random)).density(random.f32() * 900.0 + 100.0);
    world.insert(body.angvel(about_z(random.f32())).linear_damping(1.0).angular_damping(2.0), collider).0
}

fn join(world: &mut PhysicsWorld, a: RigidBodyHandle, b: RigidBodyHandle) -> ImpulseJointHandle {
    let half = (world.bodies[b].translation() - world.bodies[a].translation()) / 2.0;
    let [first, second] =
        [(a, half), (b, -half)].map(|(body, arm)| world.bodies[body].rotation().inverse() * arm);
    world.impulse_joints.insert(a, b, hinge().local_anchor1(first).local_anchor2(second), true)
}

/// Replaces what has left the arena or is disabled, now and then, so that a long game stays lively.
pub fn restock(seed: u64, world: &mut PhysicsWorld, tick: u64) {
    let is_lost = |body: &RigidBody| body.translation().length() > 40.0 || !body.is_enabled();
    let lost =
        world.bodies.iter().find(|(_, body)| tick.is_multiple_of(20) && is_lost(body)).map(|found| found.0);
    if let Some(body) = lost {
        world.remove_body(body);
        spawn(world, &mut fastrand::Rng::with_seed(!(seed << 32 | tick)));
    }
}

/// The game's changes before the ticker's next tick.
pub fn play(seed: u64, world: &mut PhysicsWorld, ticker: &mut Ticker) {
    let tick = ticker.ticks() + 1;
    let mut random = fastrand::Rng::with_seed(seed << 32 | tick);
    let lift = world.bodies.iter().find(|(_, body)| body.is_kinematic()).unwrap().0;
    world.bodies[lift].set_next_kinematic_translation(v(3.0, 0.5 + (tick % 80).abs_diff(40) as f32 * 0.02));
    // Long lulls let bodies fall asleep.
    for _ in 0..if tick % 150 < 70 { random.usize(..3) } else { 0 } {
        let bodies: Vec<_> =
            world.bodies.iter().filter(|(_, body)| body.is_dynamic()).map(|(handle, _)| handle).collect();
        let [Some(&body), Some(&other)] = [(); 2].map(|()| random.choice(&bodies)) else { return };
        change(world, ticker, &mut random, [body, other], bodies.len());
    }
}

fn change(
    world: &mut PhysicsWorld,
    ticker: &mut Ticker,
    random: &mut fastrand::Rng,
    [body, other]: [RigidBodyHandle; 2],
    count: usize,
) {
    let (collider, mass) = (world.bodies[body].colliders()[0], world.bodies[body].mass());
    let joint = random.choice(world.impulse_joints.iter().map(|(handle, _)| handle).collect::<Vec<_>>());
    let is_jointed = |body| world.impulse_joints.attached_joints(body).next().is_some();
    let loose = !is_jointed(body)
        && !is_jointed(other)
        && world.bodies[body].is_enabled()
        && world.bodies[other].is_enabled();
    match (random.u8(..20), joint) {
        (0 | 1, _) if count < 14 => _ = spawn(world, random),
        (2 | 3, _) if count > 5 => _ = world.remove_body(body),
        (4, _) => {
            let passing = spawn(world, random);
            world.remove_body(passing);
        }
        (5, _) if loose => world.bodies[body].set_translation(v(random.f32() * 6.0 - 3.0, 6.0), true),
        (6, _) => world.bodies[body].add_force(any_vector(random, mass), true),
        (7, _) => world.bodies[body].reset_forces(true),
        (8, _) if body != other && loose => {
            ticker.set_joint_min_steps(join(world, body, other), random.u32(1..4)).unwrap()
        }
        (9, Some(joint)) => _ = world.impulse_joints.remove(joint, true),
        (10, Some(joint)) => {
            world.impulse_joints.get_mut(joint, true).unwrap().data.set_motor_velocity(
                JointAxis::AngX,
                random.f32(),
                1.0,
            );
        }
        (11, _) => world.colliders[collider].set_friction(random.f32()),
        (12, _) => world.colliders[collider].set_shape(any_shape(random)),
        (13, _) if loose || !world.bodies[body].is_enabled() => world.bodies[body].set_enabled(random.bool()),
        (14, _) => _ = world.insert_collider(ColliderBuilder::ball(0.2).translation(v(0.4, 0.0)), Some(body)),
        (15, _) if world.bodies[body].colliders().len() > 1 => _ = world.remove_collider(collider),
        (16, _) => {
            let settings = BodySettings::default().ccd(if random.bool() { Ccd::Level } else { Ccd::All });
            ticker
                .set_body_settings(
                    body,
                    settings.max_speed(30.0).ends_at_first_hit(loose && random.u8(..4) == 0),
                )
                .unwrap();
        }
        (17, _) => {
            world.gravity = v(0.0, -8.0 - random.f32() * 4.0);
            ticker.set_settings(
                ticker.settings().to_builder().tolerance(0.005 + random.f32() / 100.0).build().unwrap(),
            );
        }
        _ => world.bodies[body].apply_impulse(v(random.f32() - 0.5, random.f32() * 0.2) * mass * 60.0, true),
    }
}

/// Plays some ticks, and gives each one's hash and report.
pub fn run(seed: u64, world: &mut PhysicsWorld, ticker: &mut Ticker, ticks: u64) -> Vec<(u64, Report)> {
    let one = |_| {
        play(seed, world, ticker);
        let report = ticker.tick(world);
        (state_hash(&world.bodies), report)
    };
    (0..ticks).map(one).collect()
}
