use tickwright::{Layers, Material};

use super::*;

#[test]
fn solver_settings_act_as_rapier_s_own_and_leave_the_world_s_alone() {
    let set = Bench::stack(&[1.0, 5.0])
        .with(|all| all.solver_iterations(9).prediction_distance(0.05).allowed_overlap(0.001))
        .run(20);
    let mut own = Bench::stack(&[1.0, 5.0]);
    let parameters = &mut own.world.integration_parameters;
    (parameters.num_solver_iterations, parameters.normalized_prediction_distance) = (9, 0.05);
    parameters.normalized_allowed_linear_error = 0.001;
    assert_eq!(api::state_hash(&set.world.bodies), api::state_hash(&own.run(20).world.bodies));
    assert_ne!(
        api::state_hash(&set.world.bodies),
        api::state_hash(&Bench::stack(&[1.0, 5.0]).run(20).world.bodies)
    );
    assert_eq!(set.world.integration_parameters, IntegrationParameters::default());
}

#[test]
fn caps_hold_by_world_and_by_body() {
    let whirling = || {
        let mut bench = Bench::default();
        for x in [0.0, -9.0] {
            bench.add(at(x, 0.0).linvel(v(30.0, 0.0)).angvel(about_z(20.0)), ColliderBuilder::ball(0.5));
        }
        bench
    };
    let rates = |bench: &Bench, index| {
        let body = bench.body(index);
        let rim = body.velocity_at_point(body.center_of_mass() + Vector::X) - body.linvel();
        [body.linvel().length().round(), rim.length().round()]
    };
    assert_eq!(rates(&whirling().run(5), 0), [30.0, 20.0]);
    let own = BodySettings::default().max_speed(4.0).max_spin(8.0);
    let capped = whirling().with(|all| all.max_speed(10.0).max_spin(5.0)).with_body(1, own).run(5);
    assert_eq!(rates(&capped, 0), [10.0, 5.0]);
    assert_eq!(rates(&capped, 1), [4.0, 8.0]);
    assert!(capped.body(1).translation().x < -9.0 + 4.01 * 5.0 / 60.0);
}

#[test]
fn sleep_settings_decide_when_a_body_sleeps() {
    let creeping = |can_sleep| {
        let mut bench = Bench::space();
        bench.add(at(0.0, 0.0).linvel(v(0.3, 0.0)).can_sleep(can_sleep), block(1.0, 1.0));
        bench
    };
    assert!(!creeping(true).run(60).body(0).is_sleeping());
    assert!(creeping(true).with(|all| all.sleep_speed(0.5)).run(60).body(0).is_sleeping());
    assert!(!creeping(false).with(|all| all.sleep_speed(0.5)).run(60).body(0).is_sleeping());
    let patient = creeping(true).with(|all| all.sleep_speed(0.5).sleep_time(2.0)).run(60);
    assert!(!patient.body(0).is_sleeping() && patient.run(70).body(0).is_sleeping());
}

#[test]
fn a_sleeper_wakes_when_its_support_changes() {
    type Change = fn(&mut PhysicsWorld, RigidBodyHandle, ColliderHandle);
    let changes: [(&str, Change); 9] = [
        ("nothing", |_, _, _| {}),
        ("body removed", |world, body, _| drop(world.remove_body(body))),
        ("collider removed", |world, _, collider| drop(world.remove_collider(collider))),
        ("moved", |world, body, _| world.bodies[body].set_translation(v(0.0, -9.0), false)),
        ("shrunk", |world, _, collider| world.colliders[collider].set_shape(SharedShape::ball(0.01))),
        ("another layer", |world, _, collider| {
            world.colliders[collider].set_collision_groups(InteractionGroups::none())
        }),
        ("a sensor", |world, _, collider| world.colliders[collider].set_sensor(true)),
        ("collider disabled", |world, _, collider| world.colliders[collider].set_enabled(false)),
        ("body disabled", |world, body, _| world.bodies[body].set_enabled(false)),
    ];
    for policy in [Policy::Plain, Policy::Uniform, Policy::Adaptive, Policy::Local] {
        // The support is the floor, or the lowest crate.
        for (support, (name, change)) in
            [0, 1].into_iter().flat_map(|support| changes.map(|change| (support, change)))
        {
            let mut bench = Bench::stack(&[1.0; 3]).under(policy).run(90);
            assert!(bench.body(3).is_sleeping());
            let (body, collider) = (bench.handle(support), bench.body(support).colliders()[0]);
            change(&mut bench.world, body, collider);
            let fell = bench.run(30).body(3).translation().y < 2.2;
            assert_eq!(fell, name != "nothing", "{name}, of body{support}, under {policy}");
        }
    }
}

#[test]
fn under_the_safe_speed_a_shot_with_no_ccd_is_stopped() {
    let mut bench = Bench::range(1.0);
    let safe = api::safe_speed(&mut bench.world, &bench.ticker).unwrap();
    assert_eq!(safe.thinnest.body, Some(bench.handle(1)));
    assert!((safe.speed - 0.6).abs() < 1e-4 && safe.thickness == 0.02);
    let passes = |speed| {
        let mut bench = Bench::range(speed).with_body(0, BodySettings::default().ccd(Ccd::Off));
        let shot = bench.handle(0);
        bench.world.bodies[shot].set_translation(v(-0.1, 0.0), true);
        let end = bench.run(30);
        end.body(0).translation().x > end.body(1).translation().x
    };
    assert!(!passes(safe.speed) && passes(safe.speed * 50.0));
    assert!(api::safe_speed(&mut PhysicsWorld::default(), &bench.ticker).is_none());
}

#[test]
fn layers_and_materials_reach_rapier() {
    let mut layers = Layers::new(["level", "crates", "ghosts"]).unwrap();
    layers.collide("crates", "level").unwrap();
    let mut bench = Bench::default();
    let within = |name| block(1.0, 1.0).collision_groups(layers.get(name).unwrap().into());
    bench.add(RigidBodyBuilder::fixed(), within("level"));
    bench.add(at(0.0, 1.0), api::made_of(within("crates"), Material::named("wood").unwrap()));
    bench.add(at(0.0, 1.0), within("ghosts"));
    let end = bench.run(60);
    assert!(end.body(1).translation().y > 0.9 && end.body(2).translation().y < -3.0);
    assert!((end.body(1).mass() - 600.0).abs() < 0.1);
}
