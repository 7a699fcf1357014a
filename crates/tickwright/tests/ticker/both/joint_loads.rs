//! What a game reads on its joints, and how they stand a crash.

use super::*;

/// A sign of 100 kg on a post.
fn sign(joint: impl Into<GenericJoint>, gravity: f32) -> (PhysicsWorld, ImpulseJointHandle) {
    let mut world = PhysicsWorld { gravity: v(gravity, 0.0), ..PhysicsWorld::default() };
    let post = world.insert_body(RigidBodyBuilder::fixed());
    let sign = add(&mut world, RigidBodyBuilder::dynamic().can_sleep(false), block(1.0, 1.0).mass(100.0));
    let joint = world.insert_impulse_joint(post, sign, joint);
    (world, joint)
}

type Reading = fn(&ImpulseJoint) -> f32;

/// Three joints that hold along x, each with where its impulse is read.
fn holds() -> [(GenericJoint, Reading); 3] {
    let slider = PrismaticJointBuilder::new(Vector::X);
    [
        (FixedJointBuilder::new().into(), |joint| joint.impulses[0]),
        (slider.limits([-1.0, 0.0]).into(), |joint| joint.data.limits[0].impulse),
        (slider.motor_velocity(0.0, 1e9).into(), |joint| joint.data.motors[0].impulse),
    ]
}

#[test]
fn a_crash_shows_in_a_joints_impulses_for_one_tick() {
    for (policy, phase) in PLANNED.into_iter().flat_map(|policy| PHASES.map(|phase| (policy, phase))) {
        for (warm, (joint, read)) in
            [false, true].into_iter().flat_map(|warm| holds().map(|hold| (warm, hold)))
        {
            let ((mut world, joint), mut ticker) = (sign(joint, 0.0), ticker(policy));
            world.integration_parameters.warmstart_joints = warm;
            let ball =
                add(&mut world, moving(v(-1.53 - phase * 0.45, 0.0), v(30.0, 0.0)), ball(0.5).mass(100.0));
            let loads = [(); 4]
                .map(|()| (ticker.tick(&mut world), read(world.impulse_joints.get(joint).unwrap()).abs()).1);
            // It stops 3,000 N s in a tick of four solver substeps.
            assert!(
                (loads[1] - 750.0).abs() < 40.0 && loads[0] + loads[3] < 1.0,
                "{policy}, {phase}: {loads:?}"
            );
            assert!(world.bodies[ball].linvel().length() < 0.5);
        }
    }
}

#[test]
fn a_steady_load_reads_the_same_however_the_tick_is_cut() {
    for (joint, read) in holds() {
        let load = |policy, steps| {
            let ((mut world, joint), mut ticker) = (sign(joint, 9.81), ticker(policy));
            ticker.set_joint_min_steps(joint, steps).unwrap();
            run(&mut ticker, &mut world, 20);
            read(world.impulse_joints.get(joint).unwrap())
        };
        let calm = load(Policy::Plain, 1);
        assert!(
            calm.abs() > 4.0 && CUTTING.iter().all(|&policy| (load(policy, 8) / calm - 1.0).abs() < 0.02)
        );
    }
}

#[test]
fn an_assembly_that_is_enabled_again_has_its_joints_at_once() {
    for policy in PLANNED {
        let (mut world, mut ticker) = (space(), ticker(policy));
        add_fixed(&mut world, v(1.0, 0.0), block(1.0, 9.0));
        let parts = [0.0, -1.5].map(|x| add(&mut world, moving(v(x, 0.0), Vector::ZERO), ball(0.2)));
        world.insert_impulse_joint(parts[0], parts[1], FixedJointBuilder::new().local_anchor1(v(-1.5, 0.0)));
        for enabled in [true, false, true] {
            ticker.tick(&mut world);
            parts.iter().for_each(|&part| world.bodies[part].set_enabled(enabled));
        }
        parts.iter().for_each(|&part| world.bodies[part].set_linvel(v(50.0, 0.0), true));
        run(&mut ticker, &mut world, 3);
        assert_near(world.bodies[parts[1]].translation(), v(-1.2, 0.0), SOLID);
        assert_near(world.bodies[parts[1]].linvel(), Vector::ZERO, 0.1);
    }
}

/// A cannonball has just struck a light chain with a heavy load.
fn struck_chain(policy: Policy) -> (PhysicsWorld, Ticker) {
    let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
    let mut above = world.insert_body(RigidBodyBuilder::fixed());
    for i in 1..=6_u8 {
        let link = add(
            &mut world,
            moving(v(0.0, -0.3 * f32::from(i)), Vector::ZERO),
            ball(0.12).mass(if i == 6 { 30.0 } else { 1.0 }),
        );
        world.insert_impulse_joint(
            above,
            link,
            hinge().local_anchor1(v(0.0, -0.15)).local_anchor2(v(0.0, 0.15)),
        );
        above = link;
    }
    let shot = add(&mut world, moving(v(-0.9, -1.8), v(60.0, 0.0)), ball(0.1).mass(10.0));
    ticker.tick(&mut world);
    world.remove_body(shot);
    (world, ticker)
}

#[test]
fn a_struck_chain_holds_while_it_whips_about() {
    for policy in PLANNED {
        let (mut world, mut ticker) = struck_chain(policy);
        for tick in 0..40 {
            ticker.tick(&mut world);
            for (_, joint) in world.impulse_joints.iter() {
                let anchor =
                    |body, frame: Pose| world.bodies.get(body).unwrap().position() * frame.translation;
                let gap = anchor(joint.body1(), joint.data.local_frame1)
                    .distance(anchor(joint.body2(), joint.data.local_frame2));
                assert!(gap < 0.04, "{policy}: {gap} in tick {tick}");
            }
        }
    }
}

#[test]
fn a_new_ticker_holds_a_struck_chain_as_the_old_one_does() {
    let [(mut world, mut ticker), (mut twin, _)] = [Policy::Local; 2].map(struck_chain);
    assert!(run(&mut ticker, &mut world, 20)[0].is_cut());
    (0..20).for_each(|_| _ = Ticker::default().tick(&mut twin));
    assert_eq!(api::state_hash(&world.bodies), api::state_hash(&twin.bodies));
}
