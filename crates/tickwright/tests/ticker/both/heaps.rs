//! Crashes past the world's budget.

use super::*;

/// A wall of 300 bricks, and a ball of 200 kg that is about to strike it. Gives the ball.
fn add_wrecking(world: &mut PhysicsWorld) -> RigidBodyHandle {
    add_floor(world);
    for (column, row) in (0..30_u8).flat_map(|column| (0..10_u8).map(move |row| (column, row))) {
        let place = v(f32::from(column) * 0.301, 0.15 + f32::from(row) * 0.3);
        add(world, moving(place, Vector::ZERO), block(0.3, 0.3).mass(10.0));
    }
    add(world, moving(v(-1.5, 1.5), v(25.0, 0.0)), ball(0.5).mass(200.0))
}

fn with_world_budget(steps: u32) -> Ticker {
    Ticker::new(Settings::builder().world_budget(steps).build().unwrap())
}

/// The reports, and the deepest that any of these bodies was in anything.
fn watch(ticker: &mut Ticker, world: &mut PhysicsWorld, bodies: &[RigidBodyHandle]) -> (Vec<Report>, f32) {
    let mut deepest = 0.0_f32;
    let tick = |_| {
        let report = ticker.tick(world);
        let is_watched = |party: api::Party| party.body.is_some_and(|body| bodies.contains(&body));
        let overlaps = api::overlaps(world).into_iter().filter(|one| is_watched(one.a) || is_watched(one.b));
        deepest = overlaps.map(|one| one.depth).fold(deepest, f32::max);
        report
    };
    ((0..12).map(tick).collect(), deepest)
}

fn wreck(mut ticker: Ticker, important: bool) -> (Vec<Report>, f32) {
    let mut world = PhysicsWorld::default();
    let ball = add_wrecking(&mut world);
    ticker.set_body_settings(ball, BodySettings::default().important(important)).unwrap();
    let found = watch(&mut ticker, &mut world, &[ball]);
    assert!(world.bodies.iter().all(|(_, body)| body.soft_ccd_prediction() == 0.0 && !body.is_ccd_enabled()));
    found
}

#[test]
fn a_heap_takes_no_more_steps_than_the_world_budget_and_the_report_says_so() {
    for budget in [1, 2, 4] {
        let (reports, _) = wreck(with_world_budget(budget), false);
        let in_place = || reports.iter().filter(|report| report.grouped().is_empty());
        assert_eq!(in_place().map(Report::steps).max(), Some(budget));
        assert!(in_place().all(|report| !report.is_cut() || (report.whole_world() && report.capped())));
        assert!(reports.iter().all(|report| report.grouped().len() < 100));
    }
}

#[test]
fn a_heap_sinks_in_less_than_half_as_far_as_under_one_step() {
    let [ours, plain] = [Policy::Local, Policy::Plain].map(|policy| wreck(ticker(policy), false).1);
    assert!(ours < plain / 2.0, "{ours} against {plain}");
}

#[test]
fn a_large_world_budget_plans_a_heap() {
    let (reports, _) = wreck(with_world_budget(1_000_000), false);
    assert!(!reports.iter().any(Report::whole_world));
    assert!(reports.iter().any(|report| report.grouped().len() > 300));
}

#[test]
fn an_important_body_stays_solid_inside_a_heap() {
    let [usual, important] = [false, true].map(|important| wreck(Ticker::default(), important).1);
    assert!(important < SOLID && usual > SOLID, "{important} against {usual}");
}

#[test]
fn two_cars_crash_beside_a_heap_as_they_do_alone() {
    let crash = |with_heap: bool| {
        let mut world = PhysicsWorld::default();
        let cars = add_crash(&mut world, v(-40.0, 20.0));
        if with_heap {
            let ball = add_wrecking(&mut world);
            world.bodies[ball].set_translation(v(-0.7, 1.5), true);
        }
        let (reports, deepest) = watch(&mut Ticker::default(), &mut world, &cars);
        let crashed = |report: &&Report| report.grouped().contains(&cars[0]);
        assert!(deepest < SOLID, "{deepest}");
        assert_eq!(reports.iter().find(crashed).unwrap().whole_world(), with_heap);
        let hit =
            |event: &&api::Event| event.kind == EventKind::ContactBegan && event.a.body == Some(cars[0]);
        let impulse = reports.iter().flat_map(Report::events).find(hit).unwrap().impulse;
        (impulse, world.bodies[cars[0]].linvel())
    };
    let [alone, beside] = [false, true].map(crash);
    assert!((alone.0 / beside.0 - 1.0).abs() < 1e-3, "{alone:?} against {beside:?}");
    assert_near(alone.1, beside.1, 1e-2);
}

#[test]
fn a_loaded_pallet_stays_still_while_a_heap_steps_the_whole_world() {
    let mut world = PhysicsWorld::default();
    add(&mut world, moving(v(-9.0, 0.075), Vector::ZERO).can_sleep(false), block(1.2, 0.15).mass(20.0));
    let load = add(&mut world, moving(v(-9.0, 0.65), Vector::ZERO), block(1.0, 1.0).mass(500.0));
    let ball = add_wrecking(&mut world);
    world.bodies[ball].set_enabled(false);
    let mut ticker = Ticker::default();
    run(&mut ticker, &mut world, 60);
    world.bodies[ball].set_enabled(true);
    let mut whole = 0;
    for _ in 0..20 {
        whole += u32::from(ticker.tick(&mut world).whole_world());
        assert_near(world.bodies[load].linvel(), Vector::ZERO, 0.02);
    }
    assert!(whole > 0);
}

#[test]
fn a_bullet_trips_a_thin_gate_while_a_heap_steps_the_whole_world() {
    let mut world = PhysicsWorld::default();
    let wrecker = add_wrecking(&mut world);
    world.bodies[wrecker].set_translation(v(-0.7, 1.5), true);
    add_fixed(&mut world, v(-30.0, 20.0), block(0.02, 4.0).sensor(true));
    add(&mut world, moving(v(-32.0, 20.0), v(300.0, 0.0)), ball(0.02));
    let report = Ticker::default().tick(&mut world);
    let sensed =
        report.events().iter().map(|event| event.kind).filter(|&kind| kind != EventKind::ContactBegan);
    let sensed: Vec<_> = sensed.filter(|&kind| kind != EventKind::ContactEnded).collect();
    assert!(report.whole_world());
    assert_eq!(sensed, [EventKind::SensorEntered, EventKind::SensorLeft]);
}

#[test]
fn a_new_ticker_on_a_copy_of_a_heap_does_the_same() {
    let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
    add_wrecking(&mut world);
    run(&mut ticker, &mut world, 2);
    let (mut copy, mut other) = (PhysicsWorld::default(), Ticker::default());
    other.restore(&mut copy, &ticker.save(&mut world));
    assert!(run(&mut ticker, &mut world, 8).iter().any(Report::whole_world));
    (0..8).for_each(|_| _ = Ticker::default().tick(&mut copy));
    assert_eq!(api::state_hash(&world.bodies), api::state_hash(&copy.bodies));
}

#[test]
fn a_layer_makes_its_bodies_important_and_no_others() {
    let wrecked = |layers: Group, important| {
        let mut world = PhysicsWorld::default();
        let ball = add_wrecking(&mut world);
        let collider = world.bodies[ball].colliders()[0];
        world.colliders[collider]
            .set_collision_groups(InteractionGroups::all().with_memberships(Group::GROUP_3));
        let mut ticker = Ticker::new(Settings::builder().important_layers(layers).build().unwrap());
        ticker.set_body_settings(ball, BodySettings::default().important(important)).unwrap();
        run(&mut ticker, &mut world, 4);
        api::state_hash(&world.bodies)
    };
    let [usual, important] = [false, true].map(|important| wrecked(Group::NONE, important));
    assert_ne!(usual, important);
    assert_eq!([wrecked(Group::GROUP_2, false), wrecked(Group::GROUP_3, false)], [usual, important]);
}

#[test]
fn an_important_crash_keeps_its_bits_among_hundreds_that_are_heavier() {
    let crash = |others: u8| {
        let (mut world, mut ticker) = (space(), Ticker::default());
        let cars = add_crash(&mut world, Vector::ZERO);
        ticker.set_body_settings(cars[0], BodySettings::default().important(true)).unwrap();
        for other in
            (1..=others).flat_map(|i| add_crash(&mut world, v(0.0, f32::from(i) * 3.0))).collect::<Vec<_>>()
        {
            world.bodies[other].set_additional_mass(5.0, true);
        }
        assert_eq!(run(&mut ticker, &mut world, 2)[1].whole_world(), others > 0);
        cars.map(|car| (*world.bodies[car].position(), *world.bodies[car].vels()))
    };
    assert_eq!(crash(0), crash(200));
}

#[test]
fn crashes_past_the_budget_leave_a_large_calm_world_its_one_step() {
    let (mut world, mut ticker) = (space(), with_world_budget(2));
    let pairs: Vec<_> = (0..30_u8).map(|i| add_crash(&mut world, v(0.0, f32::from(i) * 3.0))).collect();
    for i in 0..400_u16 {
        add(&mut world, moving(v(50.0, f32::from(i) * 2.0), v(1.0, 0.0)), ball(0.5));
    }
    let reports = run(&mut ticker, &mut world, 2);
    assert!(reports[1].capped() && !reports[1].whole_world() && reports[1].grouped().len() == 60);
    assert!(pairs.iter().all(|&[a, b]| depth(&world, a, b) < 2.0 * SOLID));
}

#[test]
fn a_heap_that_takes_four_steps_leaves_side_worlds_to_only_a_few_crashes() {
    let mut world = PhysicsWorld::default();
    let wrecker = add_wrecking(&mut world);
    world.bodies[wrecker].set_translation(v(-0.7, 1.5), true);
    for (row, side) in (0..8_u8).flat_map(|row| [(row, -1.0), (row, 1.0)]) {
        let place = v(-60.0 + side * 0.4, 9.0 + f32::from(row) * 3.0);
        add(&mut world, moving(place, v(side * -20.0, 0.0)), ball(0.2).mass(1.0));
    }
    let report = Ticker::default().tick(&mut world);
    assert!(report.whole_world() && (2..16).contains(&report.grouped().len()), "{:?}", report.grouped());
}

#[test]
fn a_fans_blade_does_not_have_a_heaps_steps_taken_again() {
    let mut world = space();
    for i in 0..400_u16 {
        let place = v(f32::from(i % 20) - 9.5, f32::from(i / 20) - 9.5) * 0.21;
        if place.y.abs() > 0.2 {
            add(&mut world, moving(place, Vector::ZERO), ball(0.1));
        }
    }
    add(&mut world, RigidBodyBuilder::kinematic_velocity_based().angvel(about_z(45.0)), block(4.0, 0.05));
    let steps = Ticker::default().tick(&mut world).steps();
    assert!((4..=8).contains(&steps), "{steps}");
}
