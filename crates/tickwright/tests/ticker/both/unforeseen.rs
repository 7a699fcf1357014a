//! Speed that a body gets within a step, from a motor, a spring, a joint or a push.

use super::*;
use tickwright::Ccd;

const GAPS: [f32; 4] = [0.05, 0.1, 0.2, 0.3];

/// A box of 20 cm at the origin that has come to rest and sleeps, with a thin wall `gap` beyond it.
fn box_by_a_wall(policy: Policy, gap: f32) -> (PhysicsWorld, Ticker, [RigidBodyHandle; 2]) {
    let (mut world, mut ticker) = (space(), ticker(policy));
    let wall = add_fixed(&mut world, v(0.11 + gap, 0.0), block(0.02, 9.0));
    let body = add(&mut world, RigidBodyBuilder::dynamic(), block(0.2, 0.2).mass(1.0));
    run(&mut ticker, &mut world, 40);
    (world, ticker, [body, wall])
}

#[test]
fn motors_springs_and_joints_send_nothing_through_the_level() {
    type Drive = fn(&mut PhysicsWorld, RigidBodyHandle);
    let drives: [(&str, Drive); 3] = [
        ("motor", |world, body| {
            let base = world.insert_body(RigidBodyBuilder::fixed());
            let motor = PrismaticJointBuilder::new(Vector::X).motor_velocity(30.0, 1e3).motor_max_force(2e3);
            world.insert_impulse_joint(base, body, motor);
        }),
        ("spring", |world, body| {
            let hand = world.insert_body(RigidBodyBuilder::fixed().translation(v(2.0, 0.0)));
            world.insert_impulse_joint(hand, body, SpringJointBuilder::new(0.0, 1200.0, 10.0));
        }),
        ("torso", |world, body| {
            let torso = add(world, moving(v(-1.0, 0.0), v(40.0, 0.0)), ball(0.2).mass(6.0));
            world.insert_impulse_joint(torso, body, hinge().local_anchor1(v(1.0, 0.0)));
        }),
    ];
    for (policy, gap) in PLANNED.into_iter().flat_map(|policy| GAPS.map(|gap| (policy, gap))) {
        for (name, drive) in drives {
            let (mut world, mut ticker, pair) = box_by_a_wall(policy, gap);
            drive(&mut world, pair[0]);
            let depth = worst_depth(&mut ticker, &mut world, &pair, 2);
            let x = world.bodies[pair[0]].translation().x;
            assert!(depth < SOLID && x < gap + SOLID, "{name} under {policy}: at {x} of {gap}, {depth} deep");
        }
    }
}

#[test]
fn debris_that_is_kept_solid_against_the_level_alone_is_not_knocked_through_it() {
    for policy in PLANNED {
        let (mut world, mut ticker, [debris, _]) = box_by_a_wall(policy, 0.3);
        ticker.set_body_settings(debris, BodySettings::default().ccd(Ccd::Level)).unwrap();
        add(&mut world, moving(v(-0.205, 0.0), v(60.0, 0.0)), ball(0.1).mass(3.0));
        run(&mut ticker, &mut world, 2);
        assert!(world.bodies[debris].translation().x < 0.3 + SOLID, "{policy}");
    }
}

/// A flipper that sleeps, with a ball `gap` above it. Its motor starts in the next tick.
fn flipper(policy: Policy, gap: f32) -> (PhysicsWorld, Ticker, RigidBodyHandle) {
    let (mut world, mut ticker) = (space(), ticker(policy));
    let base = world.insert_body(RigidBodyBuilder::fixed());
    let blade =
        add(&mut world, RigidBodyBuilder::dynamic(), block(1.0, 0.06).translation(v(0.5, 0.0)).mass(5.0));
    let joint = world.insert_impulse_joint(base, blade, hinge().limits([0.0, 1.0]));
    let ball = add(&mut world, moving(v(0.8, 0.08 + gap), Vector::ZERO), ball(0.05).mass(0.1));
    add(&mut world, moving(v(0.0, 9.0), v(1.0, 0.0)).angvel(about_z(1.0)).can_sleep(false), block(1.0, 0.3));
    run(&mut ticker, &mut world, 60);
    assert!(world.bodies[blade].is_sleeping());
    world.impulse_joints.get_mut(joint, true).unwrap().data.set_motor_velocity(JointAxis::AngX, 30.0, 1e4);
    (world, ticker, ball)
}

#[test]
fn a_motorised_flipper_hits_a_resting_ball() {
    for (policy, gap) in PLANNED.into_iter().flat_map(|policy| GAPS.map(|gap| (policy, gap / 2.0))) {
        let (mut world, mut ticker, ball) = flipper(policy, gap);
        let report = ticker.tick(&mut world);
        assert!(report.is_cut() && report.cuts().len() == 1);
        assert_eq!(kinds(&[report])[0], EventKind::ContactBegan);
        assert!(world.bodies[ball].linvel().y > 15.0, "{policy}, {gap}: {}", world.bodies[ball].linvel());
    }
}

#[test]
fn a_step_that_is_taken_again_follows_from_the_world_alone_and_spares_bystanders() {
    let (mut world, mut ticker, _) = flipper(Policy::Local, 0.1);
    let start = ticker.save(&mut world);
    let play = |ticker: &mut Ticker, world: &mut PhysicsWorld| {
        let reports = run(ticker, world, 5);
        let bystander = world.bodies.iter().last().unwrap().1;
        (reports[0].is_cut(), api::state_hash(&world.bodies), *bystander.position())
    };
    let first = play(&mut ticker, &mut world);
    ticker.restore(&mut world, &start);
    assert!(first.0 && play(&mut ticker, &mut world) == first);
    ticker.restore(&mut world, &start);
    assert_eq!(play(&mut super::ticker(Policy::Plain), &mut world).2, first.2);
}
