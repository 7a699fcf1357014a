//! What the report says of a tick that was capped or took the whole world, and what a profile makes of a run.

use super::*;

fn reasons(settings: tickwright::SettingsBuilder, world: &mut PhysicsWorld) -> Vec<Reason> {
    let reports = run(&mut Ticker::new(settings.build().unwrap()), world, 3);
    assert!(reports.iter().all(|one| (one.capped() || one.whole_world()) == one.reasons().next().is_some()));
    let mut reasons: Vec<_> = reports.iter().flat_map(Report::reasons).collect();
    reasons.sort();
    reasons.dedup();
    reasons
}

#[test]
fn the_setting_that_bound_a_tick_is_named() {
    let crash = |settings| {
        let mut world = space();
        add_crash(&mut world, Vector::ZERO);
        reasons(settings, &mut world)
    };
    assert_eq!(crash(Settings::builder()), []);
    assert_eq!(crash(Settings::builder().max_steps(2)), [Reason::MaxSteps]);
    assert_eq!(crash(Settings::builder().budget(2)), [Reason::Budget]);
    assert_eq!(crash(Settings::builder().policy(Policy::Adaptive)), [Reason::Policy]);

    let mut world = space();
    (0..100_u8).for_each(|i| _ = add_crash(&mut world, v(0.0, f32::from(i) * 3.0)));
    assert_eq!(reasons(Settings::builder(), &mut world), [Reason::WorldBudget]);
}

#[test]
fn a_multibody_is_named() {
    let mut world = space();
    let anchor = world.insert_body(RigidBodyBuilder::fixed().translation(v(0.0, 2.0)));
    let bob = add(&mut world, moving(Vector::ZERO, Vector::ZERO), ball(0.5));
    world.insert_multibody_joint(anchor, bob, hinge().local_anchor2(v(0.0, 2.0)));
    add(&mut world, moving(v(-1.7, 0.0), v(30.0, 0.0)), ball(0.5));
    assert_eq!(reasons(Settings::builder(), &mut world), [Reason::Multibody]);
}

#[test]
fn a_profile_ranks_layers_and_bodies_by_the_work_that_they_cause() {
    let (mut world, mut ticker, mut profiler) = (space(), Ticker::default(), api::Profiler::default());
    add_fixed(&mut world, v(0.0, -9.0), block(9.0, 1.0));
    add(&mut world, moving(v(0.0, -7.0), v(0.0, -30.0)), ball(0.5));
    for car in (0..3_u8).flat_map(|i| add_crash(&mut world, v(0.0, f32::from(i) * 5.0))).collect::<Vec<_>>() {
        let collider = world.bodies[car].colliders()[0];
        world.colliders[collider]
            .set_collision_groups(InteractionGroups::all().with_memberships(Group::GROUP_2));
    }
    for _ in 0..10 {
        let report = ticker.tick(&mut world);
        profiler.add(&mut world, &report);
    }
    let profile = profiler.profile(&["props", "cars"], |party| party.collider.into_raw_parts().0.to_string());
    let layers: Vec<_> =
        profile.layers.iter().map(|cause| [&*cause.a, cause.b.as_deref().unwrap()]).collect();
    assert_eq!(layers, [["cars", "cars"], ["(dynamic)", "(level)"]]);
    assert_eq!((profile.ticks, profile.bodies.len(), profile.worst_tick), (10, 4, 2));
    assert!((profile.bodies.iter().map(|cause| cause.share).sum::<f32>() - 1.0).abs() < 1e-3);
    assert!(profile.cost > 1.0 && profile.worst_cost > profile.cost);
}
