//! Assemblies of many bodies: their own parts, and crowds of them.

use super::*;

/// A figure of six links that stands on the floor, each hinged to the last.
fn add_figure(world: &mut PhysicsWorld, x: f32) -> Vec<RigidBodyHandle> {
    let link = |i: u8| {
        add(
            world,
            moving(v(x, 0.15 + 0.3 * f32::from(i)), Vector::ZERO),
            ColliderBuilder::capsule_y(0.08, 0.07).mass(10.0),
        )
    };
    let links: Vec<_> = (0..6).map(link).collect();
    for pair in links.windows(2) {
        let joint = hinge().local_anchor1(v(0.0, 0.15)).local_anchor2(v(0.0, -0.15)).contacts_enabled(false);
        world.insert_impulse_joint(pair[0], pair[1], joint);
    }
    links
}

#[test]
fn the_parts_of_one_assembly_cause_no_cuts_unless_they_are_important() {
    let cuts = |parts: u8, important| {
        let (mut world, mut ticker) = (space(), Ticker::default());
        let ends = add_crash(&mut world, Vector::ZERO);
        let between =
            (2..parts).map(|i| add(&mut world, moving(v(0.0, f32::from(i) * 2.0), Vector::ZERO), ball(0.1)));
        let all: Vec<_> = [ends[0]].into_iter().chain(between).chain([ends[1]]).collect();
        for pair in all.windows(2) {
            world.insert_impulse_joint(pair[0], pair[1], RopeJointBuilder::new(50.0));
        }
        ticker.set_body_settings(ends[0], BodySettings::default().important(important)).unwrap();
        run(&mut ticker, &mut world, 3).iter().any(Report::is_cut)
    };
    assert_eq!([cuts(3, false), cuts(6, false), cuts(6, true)], [true, false, true]);
}

/// A car runs into twelve figures. Gives the reports, the deepest that it was in one, and the widest
/// gap in a joint.
fn run_into_a_crowd(mut ticker: Ticker) -> (Vec<Report>, f32, f32) {
    let mut world = PhysicsWorld::default();
    add_floor(&mut world);
    let links: Vec<_> = (0..12_u8).flat_map(|i| add_figure(&mut world, f32::from(i) * 0.8)).collect();
    let car = add(&mut world, moving(v(-3.0, 0.6), v(20.0, 0.0)), block(4.0, 1.2).mass(1500.0).friction(0.0));
    let (mut deepest, mut widest) = (0.0_f32, 0.0_f32);
    let tick = |_| {
        let report = ticker.tick(&mut world);
        deepest = links.iter().map(|&link| depth(&world, car, link)).fold(deepest, f32::max);
        for (_, joint) in world.impulse_joints.iter() {
            let anchor =
                |body: RigidBodyHandle, frame: Pose| world.bodies[body].position() * frame.translation;
            widest = widest.max(
                anchor(joint.body1(), joint.data.local_frame1)
                    .distance(anchor(joint.body2(), joint.data.local_frame2)),
            );
        }
        report
    };
    let reports = (0..40).map(tick).collect();
    assert!(
        links
            .iter()
            .all(|&link| world.bodies[link].translation().y > 0.0
                || ticker.settings().policy() == Policy::Plain)
    );
    (reports, deepest, widest)
}

#[test]
fn a_crowd_takes_a_few_equal_steps_and_is_more_solid_than_under_one() {
    let [(reports, deepest, widest), (_, plain_deepest, plain_widest)] =
        [Policy::Local, Policy::Plain].map(|policy| run_into_a_crowd(ticker(policy)));
    assert!(deepest < plain_deepest / 2.0, "{deepest} against {plain_deepest}");
    assert!(widest < plain_widest, "{widest} against {plain_widest}");
    assert!(reports.iter().map(Report::steps).sum::<u32>() < 8 * 40);
    assert!(reports.iter().flat_map(Report::reasons).any(|reason| reason == Reason::WorldBudget));
}
