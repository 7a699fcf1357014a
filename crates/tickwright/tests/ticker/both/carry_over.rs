//! A cut tick acts as one tick.

use super::*;

/// A body's state after some ticks on a rope to a crash, which puts it in the crash's group but never pulls.
fn state_after(policy: Policy, cut: bool, body: &RigidBodyBuilder) -> (Pose, RigidBodyVelocity<f32>) {
    let mut world = PhysicsWorld::default();
    let subject =
        add(&mut world, body.clone().translation(v(0.0, 5.0)).user_data(77), block(0.4, 0.2).mass(2.0));
    world.bodies[subject].add_force(v(30.0, 9.0), true);
    world.bodies[subject].add_torque(about_z(0.2), true);
    if cut {
        let [a, _] = add_crash(&mut world, Vector::ZERO);
        world.insert_impulse_joint(subject, a, RopeJointBuilder::new(100.0));
    }
    let mut ticker = ticker(policy);
    ticker.tick(&mut world);
    world.bodies[subject].apply_impulse(v(1.0, 2.0), true);
    assert_eq!(ticker.tick(&mut world).is_cut(), cut);
    assert_eq!(world.bodies[subject].user_data, 77);
    (*world.bodies[subject].position(), *world.bodies[subject].vels())
}

#[test]
fn forces_damping_locks_and_mass_give_what_a_calm_tick_gives() {
    let start = || RigidBodyBuilder::dynamic().linvel(v(3.0, 4.0)).angvel(about_z(2.0));
    let off_centre = MassProperties::from_ball(400.0, 0.2).transform_by(&Pose::from_translation(v(0.7, 0.0)));
    let bodies = [
        start().linear_damping(9.0).angular_damping(14.0),
        start().gravity_scale(-3.0),
        start().locked_axes(LockedAxes::TRANSLATION_LOCKED_X | LockedAxes::ROTATION_LOCKED),
        start().additional_mass_properties(off_centre),
        start().angvel(about_z(300.0)),
    ];
    for (i, body) in bodies.iter().enumerate() {
        let (pose, velocity) = state_after(Policy::Plain, false, body);
        for policy in CUTTING {
            println!("body {i} under {policy}");
            let (cut_pose, cut_velocity) = state_after(policy, true, body);
            assert_near(cut_velocity.linvel, velocity.linvel, 1e-3);
            assert!(
                (z_of(cut_velocity.angvel) - z_of(velocity.angvel)).abs() < 0.15 * f32::from(i == 4) + 1e-3
            );
            // Shorter steps follow a curve more closely, by up to an eighth of a·dt² a tick.
            assert_near(cut_pose * v(0.2, 0.0), pose * v(0.2, 0.0), if i == 4 { 6e-3 } else { 3e-3 });
        }
    }
}

#[test]
fn rapiers_own_short_steps_damp_differently() {
    let mut world = space();
    let body = add(&mut world, moving(Vector::ZERO, v(5.0, 0.0)).linear_damping(9.0), ball(0.1));
    world.integration_parameters.dt = DT / 5.0;
    (0..5).for_each(|_| world.step());
    assert!((world.bodies[body].linvel().x - 5.0 / (1.0 + 9.0 * DT)).abs() > 0.02);
}

#[test]
fn a_dominant_body_is_not_slowed() {
    let mut world = space();
    let [a, b] = add_crash(&mut world, Vector::ZERO);
    world.bodies[a].set_dominance_group(5);
    assert!(worst_depth(&mut Ticker::default(), &mut world, &[a, b], 6) < SOLID);
    assert_eq!(world.bodies[a].linvel(), v(30.0, 0.0));
    assert_near(world.bodies[b].linvel(), v(30.0, 0.0), 0.1);
}

#[test]
fn queries_find_bodies_where_a_cut_tick_left_them() {
    for policy in CUTTING {
        let mut world = space();
        add_fixed(&mut world, Vector::ZERO, block(0.2, 9.0).restitution(1.0));
        let (body, collider) = world.insert(moving(v(-1.0, 0.0), v(200.0, 0.0)), ball(0.2).restitution(1.0));
        ticker(policy).tick(&mut world);
        let centre = world.bodies[body].translation();
        let hit = world.cast_ray(
            &Ray::new(centre + v(0.0, 2.0), -Vector::Y),
            9.0,
            true,
            QueryFilter::only_dynamic(),
        );
        assert!(
            hit.is_some_and(|(hit, far)| hit == collider && (far - 1.8).abs() < 1e-3),
            "{policy}: {hit:?}"
        );
        assert_eq!(world.intersect_point(centre, QueryFilter::only_dynamic()).count(), 1);
    }
}

#[test]
fn sleepers_wake_when_hit_or_pushed_and_sleep_again() {
    for policy in CUTTING {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        add_floor(&mut world);
        let [hit, pushed, kicked, spared] = [0.0, 20.0, 40.0, 60.0]
            .map(|x| add(&mut world, moving(v(x, 0.25), Vector::ZERO), block(1.0, 0.5).mass(40.0)));
        run(&mut ticker, &mut world, 60);
        let asleep =
            |world: &PhysicsWorld| [hit, pushed, kicked, spared].map(|body| world.bodies[body].is_sleeping());
        assert_eq!(asleep(&world), [true; 4]);

        let shot = add(&mut world, moving(v(-1.0, 0.25), v(40.0, 0.0)), ball(0.2));
        world.bodies[pushed].add_force(v(900.0, 0.0), true);
        world.bodies[kicked].apply_impulse(v(40.0, 0.0), true);
        run(&mut ticker, &mut world, 2);
        assert_eq!(asleep(&world), [false, false, false, true], "{policy}");
        assert!([hit, pushed, kicked].iter().all(|&body| world.bodies[body].linvel().x > 0.2), "{policy}");

        world.remove_body(shot);
        world.bodies[pushed].reset_forces(false);
        run(&mut ticker, &mut world, 120);
        assert_eq!(asleep(&world), [true; 4], "{policy}");
    }
}

#[test]
fn a_stack_stands_through_a_hail_of_light_shots() {
    for policy in PLANNED {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        add_floor(&mut world);
        let stack = [0.5, 1.5, 2.5, 3.5, 4.5]
            .map(|y| add(&mut world, moving(v(0.0, y), Vector::ZERO), block(1.0, 1.0).mass(500.0)));
        for _ in 0..120 {
            let shot = add(&mut world, moving(v(-1.0, 0.5), v(60.0, 0.0)), ball(0.05).mass(0.01));
            assert!(ticker.tick(&mut world).is_cut());
            world.remove_body(shot);
        }
        assert_near(world.bodies[stack[4]].translation(), v(0.0, 4.5), 0.03);
    }
}
