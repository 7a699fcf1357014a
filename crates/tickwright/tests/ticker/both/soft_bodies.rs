//! Soft bodies are left to Rapier's own step.

use super::*;

/// A soft cube is thrown at the floor and a pinned one is towed, while two crashes go on far away, one on a multibody.
fn particles_after(mut step: impl FnMut(&mut PhysicsWorld)) -> (Vec<Vector>, f32) {
    let mut world = PhysicsWorld::default();
    add_floor(&mut world);
    let thrown = world.insert_soft_body(jelly(v(0.0, 2.0)));
    let towed = world.insert_soft_body(jelly(v(9.0, 20.0)).pinned_particles([0]));
    let (count, pin) =
        (world.soft_bodies[thrown].particles().len(), world.soft_bodies[towed].particles()[0].position());
    (0..count).for_each(|i| {
        world.soft_bodies[thrown].apply_particle_impulse(i, v(0.0, -200.0 / count as f32), true)
    });
    let [a, b] = add_crash(&mut world, v(50.0, 30.0));
    let [link, _] = add_crash(&mut world, v(90.0, 30.0));
    let other = add(&mut world, moving(v(88.8, 32.0), Vector::ZERO), ball(0.2));
    world.insert_multibody_joint(link, other, hinge().local_anchor1(v(0.0, 2.0))).unwrap();
    let mut deepest = 0.0_f32;
    for tick in 1..=20_u8 {
        world.soft_bodies[towed].set_particle_kinematic_target(0, pin + v(0.05 * f32::from(tick), 0.0));
        step(&mut world);
        deepest = deepest.max(depth(&world, a, b));
    }
    let particles = [thrown, towed]
        .into_iter()
        .flat_map(|soft| world.soft_bodies[soft].particles())
        .map(|one| one.velocity());
    (particles.collect(), deepest)
}

#[test]
fn soft_bodies_move_as_in_rapier_and_other_crashes_stay_solid() {
    let (wanted, sunk) = particles_after(PhysicsWorld::step);
    for policy in PLANNED {
        let mut ticker = ticker(policy);
        let (found, depth) = particles_after(|world| assert!(!ticker.tick(world).whole_world()));
        found.iter().zip(&wanted).for_each(|(&found, &wanted)| assert_near(found, wanted, 1e-3));
        assert!(depth < SOLID && sunk > 0.1);
    }
}

#[test]
fn a_soft_body_stops_a_shot_on_its_way_to_a_wall() {
    let end = |policy| {
        let mut world = space();
        world.insert_soft_body(jelly(Vector::ZERO));
        add_fixed(&mut world, v(1.2, 0.0), block(0.1, 9.0));
        let shot = add(&mut world, moving(v(-1.0, 0.1), v(150.0, 0.0)), ball(0.1).mass(0.1));
        ticker(policy).tick(&mut world);
        world.bodies[shot].translation()
    };
    assert!(end(Policy::Plain).x < 0.0);
    assert_eq!(PLANNED.map(end), [end(Policy::Plain); 2]);
}
