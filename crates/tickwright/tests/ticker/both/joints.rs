//! Joints and multibodies in a crash, and stiff joints.

use super::*;

/// Twenty links that hang from the level, with a load of a hundred links.
fn chain(world: &mut PhysicsWorld) -> (RigidBodyHandle, ImpulseJointHandle) {
    let mut above = world.insert_body(RigidBodyBuilder::fixed().translation(v(0.0, 0.25)));
    let mut joint = ImpulseJointHandle::invalid();
    for i in 0..=20_u8 {
        let link = add(
            world,
            moving(v(0.0, -0.25 - f32::from(i) * 0.5), Vector::ZERO),
            ball(0.2).mass(if i == 20 { 100.0 } else { 1.0 }),
        );
        joint = world.insert_impulse_joint(
            above,
            link,
            hinge().local_anchor1(v(0.0, -0.25)).local_anchor2(v(0.0, 0.25)),
        );
        above = link;
    }
    (above, joint)
}

/// The worst stretch of a swinging chain, as a share of its length.
fn stretch(policy: Policy, ask: impl Fn(&mut Ticker, RigidBodyHandle, ImpulseJointHandle)) -> f32 {
    let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
    let (load, joint) = chain(&mut world);
    world.bodies[load].set_linvel(v(4.0, 0.0), true);
    ask(&mut ticker, load, joint);
    let gaps = |_| {
        ticker.tick(&mut world);
        let anchor = |body: RigidBodyHandle, frame: Pose| world.bodies[body].position() * frame.translation;
        let gap = |joint: &ImpulseJoint| {
            anchor(joint.body1(), joint.data.local_frame1)
                .distance(anchor(joint.body2(), joint.data.local_frame2))
        };
        world.impulse_joints.iter().map(|(_, joint)| gap(joint)).sum::<f32>() / 10.0
    };
    (0..120).map(gaps).fold(0.0, f32::max)
}

#[test]
fn a_loaded_chain_that_asks_for_steps_stretches_under_one_percent() {
    let by_body = |ticker: &mut Ticker, load, _| {
        ticker.set_body_settings(load, BodySettings::default().min_steps(8)).unwrap()
    };
    let by_joint = |ticker: &mut Ticker, _, joint| ticker.set_joint_min_steps(joint, 8).unwrap();
    for policy in CUTTING {
        assert!(stretch(policy, by_body) < 0.01, "{policy}: {}", stretch(policy, by_body));
    }
    assert!(stretch(Policy::Local, by_joint) < 0.01);
    assert!(stretch(Policy::Plain, by_body) > 0.03, "{}", stretch(Policy::Plain, by_body));
}

#[test]
fn a_stiff_chain_takes_its_steps_alone_and_still_falls_asleep() {
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    let (load, _) = chain(&mut world);
    ticker.set_body_settings(load, BodySettings::default().min_steps(8)).unwrap();
    let mut alone = PhysicsWorld::default();
    let [near, same] =
        [&mut world, &mut alone].map(|world| add(world, moving(v(3.0, 0.0), v(1.0, 5.0)), ball(0.2)));
    let report = ticker.tick(&mut world);
    alone.step();
    assert_eq!((report.steps(), report.whole_world()), (8, false));
    assert_eq!(world.bodies[near].position(), alone.bodies[same].position());

    let reports = run(&mut ticker, &mut world, 400);
    assert!(world.bodies[load].is_sleeping() && !reports[399].is_cut());
    assert!(world.bodies[load].translation().y > -10.35);
    world.bodies[load].apply_impulse(v(100.0, 0.0), true);
    assert_eq!(ticker.tick(&mut world).steps(), 8);
}

/// A door on a hinge at the origin, and a shot that strikes it near its free end.
fn door(joint: RevoluteJointBuilder, multibody: bool) -> (PhysicsWorld, RigidBodyHandle, RigidBodyHandle) {
    let mut world = space();
    let frame = world.insert_body(RigidBodyBuilder::fixed());
    let door = add(&mut world, moving(v(0.5, 0.0), Vector::ZERO), block(1.0, 0.05).mass(10.0));
    let joint = joint.local_anchor2(v(-0.5, 0.0));
    if multibody {
        world.insert_multibody_joint(frame, door, joint).unwrap();
    } else {
        world.insert_impulse_joint(frame, door, joint);
    }
    let shot = add(&mut world, moving(v(0.7, -2.3), v(0.0, 60.0)), ball(0.05).mass(0.5));
    (world, door, shot)
}

#[test]
fn a_hinge_and_its_limit_hold_in_a_crash() {
    for (policy, multibody) in PLANNED.into_iter().flat_map(|policy| [(policy, false), (policy, true)]) {
        let (mut world, door, shot) = door(hinge().limits([-0.1, 0.3]), multibody);
        let mut ticker = ticker(policy);
        assert!(worst_depth(&mut ticker, &mut world, &[door, shot], 3) < SOLID);
        assert_eq!(ticker.last_report().whole_world(), multibody || policy == Policy::Adaptive);
        assert!(world.bodies[shot].linvel().y < 6.0);
        let mut widest = 0.0_f32;
        for _ in 0..20 {
            ticker.tick(&mut world);
            assert_near(world.bodies[door].position() * v(-0.5, 0.0), Vector::ZERO, 0.01);
            widest = widest.max(world.bodies[door].translation().y / 0.5);
        }
        assert!((0.28..0.36).contains(&widest), "{policy}, multibody {multibody}: opened to {widest}");
    }
    let (mut world, _, shot) = door(hinge(), false);
    run(&mut ticker(Policy::Plain), &mut world, 6);
    assert_eq!(world.bodies[shot].linvel().y, 60.0);
}

#[test]
fn a_motor_gives_the_same_speed_however_the_tick_is_cut() {
    let spin = |policy, steps| {
        let motor =
            hinge().motor_velocity(5.0, 1000.0).motor_max_force(4.0).motor_model(MotorModel::ForceBased);
        let (mut world, door, shot) = door(motor, false);
        world.remove_body(shot);
        let mut ticker = ticker(policy);
        ticker.set_body_settings(door, BodySettings::default().min_steps(steps)).unwrap();
        run(&mut ticker, &mut world, 30);
        z_of(world.bodies[door].angvel())
    };
    let calm = spin(Policy::Plain, 1);
    assert!((calm - 0.6).abs() < 0.02, "{calm}");
    for policy in CUTTING {
        assert!((spin(policy, 7) - calm).abs() < 0.01, "{policy}: {}", spin(policy, 7));
    }
}

#[test]
fn a_loaded_chain_is_not_flung_apart_by_the_short_steps_of_light_blows() {
    for policy in PLANNED {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        let (load, _) = chain(&mut world);
        world.bodies[load].set_linvel(v(4.0, 0.0), true);
        for _ in 0..120 {
            let beside = world.bodies[load].translation() - v(0.6, 0.0);
            let shot = add(&mut world, moving(beside, v(60.0, 0.0)), ball(0.05).mass(0.001));
            assert!(ticker.tick(&mut world).is_cut());
            world.remove_body(shot);
            assert!(world.bodies.iter().all(|(_, link)| link.linvel().length() < 9.0), "{policy}");
        }
    }
}
