//! Nothing that a game passes in panics or poisons the world.

use super::*;

#[test]
fn bad_frame_times_and_arguments_change_nothing() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    let [a, _] = add_crash(&mut world, Vector::ZERO);
    for time in [f64::NAN, -1.0, f64::INFINITY] {
        assert_eq!(ticker.advance(&mut world, time, |_| {}).ticks(), 0);
        assert!(ticker.set_time_scale(time).is_err());
    }
    for settings in [BodySettings::default().min_steps(0), BodySettings::default().breaks_at(f32::NAN)] {
        assert!(ticker.set_body_settings(a, settings).is_err());
    }
    assert_eq!(ticker.body_settings(a), BodySettings::default());
    assert_eq!(ticker.advance(&mut world, 1.0 / 60.0, |_| {}).ticks(), 1);
}

#[test]
fn a_world_with_no_usable_dt_stands_still() {
    for dt in [0.0, -1.0, f32::NAN] {
        let (mut world, mut ticker) = (space(), Ticker::default());
        let [a, _] = add_crash(&mut world, Vector::ZERO);
        world.integration_parameters.dt = dt;
        ticker.tick(&mut world);
        assert_eq!(ticker.advance(&mut world, 1.0, |_| {}).ticks(), 0);
        assert_eq!(world.bodies[a].translation(), v(-1.2, 0.0));
    }
}

#[test]
fn a_removed_bodys_handle_is_harmless() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    let [a, b] = add_crash(&mut world, Vector::ZERO);
    let joint = world.insert_impulse_joint(a, b, RopeJointBuilder::new(9.0));
    ticker.advance(&mut world, 0.05, |_| {});
    world.remove_body(a);
    ticker.set_body_settings(a, BodySettings::default().min_steps(4).breaks_at(1.0)).unwrap();
    ticker.set_joint_min_steps(joint, 4).unwrap();
    assert!(!ticker.advance(&mut world, 0.02, |_| {}).reports()[0].is_cut());
    assert_eq!(
        (ticker.pose(a), ticker.touch(a, b), ticker.body_settings(a)),
        (None, None, BodySettings::default())
    );
    assert_eq!(ticker.pose(RigidBodyHandle::invalid()), None);
}

#[test]
fn a_body_that_is_not_finite_or_absurdly_fast_harms_no_other() {
    let spoilers: [fn(&mut RigidBody); 6] = [
        |body| body.set_linvel(Vector::NAN, true),
        |body| body.set_angvel(about_z(f32::INFINITY), true),
        |body| body.set_translation(Vector::NAN, true),
        |body| body.add_force(Vector::NAN, true),
        |body| body.set_linvel(v(0.0, -1e30), true),
        |body| body.add_force(v(0.0, -1e30), true),
    ];
    for (policy, spoil) in CUTTING.into_iter().flat_map(|policy| spoilers.map(|spoil| (policy, spoil))) {
        let (mut world, mut ticker) = (space(), ticker(policy));
        let pair = add_crash(&mut world, Vector::ZERO);
        add_fixed(&mut world, v(0.0, -5.0), block(99.0, 1.0));
        let bad = add(&mut world, moving(v(20.0, 0.0), Vector::ZERO), block(1.0, 1.0));
        ticker.tick(&mut world);
        spoil(&mut world.bodies[bad]);
        run(&mut ticker, &mut world, 5);
        assert!(pair.iter().all(|&body| world.bodies[body].translation().length() < 3.0), "{policy}");
    }
}

#[test]
fn a_body_that_is_not_finite_is_reported_once_and_spares_what_it_touches() {
    let spoilers: [fn(&mut PhysicsWorld, RigidBodyHandle); 8] = [
        |world, body| world.bodies[body].add_force(Vector::NAN, true),
        |world, body| world.bodies[body].add_torque(about_z(f32::INFINITY), true),
        |world, body| world.bodies[body].set_gravity_scale(f32::NAN, true),
        |world, body| world.bodies[body].set_linear_damping(f32::NAN),
        |world, body| world.bodies[body].set_linvel(Vector::NAN, true),
        |world, body| world.bodies[body].apply_impulse(Vector::NAN, true),
        |world, body| world.bodies[body].set_translation(Vector::NAN, true),
        |world, body| world.colliders[world.bodies[body].colliders()[0]].set_friction(f32::NAN),
    ];
    // The middle of a stack goes bad, in a calm tick or as a ball crashes into it.
    let casualties = |policy, spoil: fn(&mut PhysicsWorld, RigidBodyHandle), crash: bool| {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        add_floor(&mut world);
        let stack =
            [0.5, 1.5, 2.5].map(|y| add(&mut world, moving(v(0.0, y), Vector::ZERO), block(1.0, 1.0)));
        run(&mut ticker, &mut world, 5);
        if crash {
            add(&mut world, moving(v(-1.2, 2.2), v(60.0, 0.0)), ball(0.5));
        }
        spoil(&mut world, stack[1]);
        let reports = run(&mut ticker, &mut world, 10);
        let reported: Vec<_> = reports.iter().flat_map(Report::not_finite).copied().collect();
        let others = world.bodies.iter().filter(|&(body, _)| body != stack[1]);
        let harmed = others.filter(|(_, body)| !body.is_enabled() || !body.position().is_finite()).count();
        (reported == [stack[1]], harmed)
    };
    for (place, spoil) in spoilers.into_iter().enumerate() {
        for (policy, crash) in CUTTING.into_iter().flat_map(|policy| [(policy, false), (policy, true)]) {
            assert_eq!(
                casualties(policy, spoil, crash),
                (true, 0),
                "spoiler {place}, {policy}, crash {crash}"
            );
        }
    }
    assert!(spoilers.into_iter().any(|spoil| casualties(Policy::Plain, spoil, false) != (true, 0)));
    assert!(DIM == 2 || casualties(Policy::Plain, spoilers[0], false).1 > 0);
}

#[test]
fn a_jointed_body_that_starts_not_finite_is_disabled_and_can_be_mended() {
    let hang = |policy, start: RigidBodyBuilder| {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        let load = add(&mut world, start, ball(0.5));
        let hook = world.bodies.insert(RigidBodyBuilder::fixed());
        world.insert_impulse_joint(hook, load, RopeJointBuilder::new(2.0));
        for i in 1..9_u8 {
            let other =
                add(&mut world, moving(v(f32::from(i) * 2.0, 0.0), Vector::ZERO), ball(0.5).sensor(true));
            world.insert_impulse_joint(hook, other, RopeJointBuilder::new(99.0));
        }
        assert_eq!(run(&mut ticker, &mut world, 3)[0].not_finite(), [load]);
        world.bodies[load].set_position(Pose::IDENTITY, true);
        world.bodies[load].set_enabled(true);
        let collider = &mut world.colliders[world.bodies[load].colliders()[0]];
        collider.set_position(Pose::IDENTITY);
        collider.set_enabled(true);
        run(&mut ticker, &mut world, 90);
        assert_near(world.bodies[load].translation(), v(0.0, -2.0), 0.05);
    };
    for policy in CUTTING {
        hang(policy, moving(Vector::NAN, Vector::ZERO));
        hang(policy, moving(Vector::ZERO, Vector::NAN));
    }
    assert!(std::panic::catch_unwind(|| hang(Policy::Plain, moving(Vector::NAN, Vector::ZERO))).is_err());
}
