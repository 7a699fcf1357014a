//! One beginning and one end for each touch.

use super::*;
use EventKind::{ContactBegan, ContactEnded};

#[test]
fn a_bounce_gives_one_beginning_with_its_place_and_impulse_and_one_end() {
    for (policy, phase) in PLANNED.into_iter().flat_map(|policy| PHASES.map(|phase| (policy, phase))) {
        let mut world = space();
        let a = add(&mut world, moving(v(-2.0 - phase, 1.0), v(40.0, 0.0)), ball(0.3).restitution(1.0));
        let b = add(&mut world, moving(v(2.0 + phase, 1.0), v(-40.0, 0.0)), ball(0.3).restitution(1.0));
        let reports = run(&mut ticker(policy), &mut world, 10);
        assert_eq!(kinds(&reports), [ContactBegan, ContactEnded], "{policy} at {phase}");
        let (report, began) =
            reports.iter().find_map(|report| Some((report, report.events().first()?))).unwrap();
        assert_eq!((began.a.body, began.b.body, began.tick), (Some(a), Some(b), report.tick()));
        assert_eq!(began.a.collider, world.bodies[a].colliders()[0]);
        assert_near(began.point, v(0.0, 1.0), 0.02);
        assert_near(began.normal, Vector::X, 1e-3);
        assert!((began.impulse - 80.0).abs() < 0.5);
    }
}

#[test]
fn a_near_miss_gives_none() {
    let mut world = space();
    add(&mut world, moving(v(-2.0, 0.0), v(20.0, 0.0)), block(2.0, 1.0));
    add(&mut world, moving(v(2.0, 1.01), v(-20.0, 0.0)), block(2.0, 1.0));
    assert_eq!(kinds(&run(&mut Ticker::default(), &mut world, 20)), []);
}

#[test]
fn bounces_within_one_tick_come_in_order() {
    let mut world = space();
    let walls = [0.5, -0.5].map(|x| add_fixed(&mut world, v(x, 0.0), block(0.1, 4.0).restitution(1.0)));
    add(&mut world, moving(Vector::ZERO, v(150.0, 0.0)), ball(0.05).restitution(1.0));
    let report = Ticker::default().tick(&mut world);
    let seen: Vec<_> = report.events().iter().map(|event| (event.kind, event.a.body.unwrap())).collect();
    let wanted = [0, 1, 0].map(|wall| [(ContactBegan, walls[wall]), (ContactEnded, walls[wall])]);
    assert_eq!(seen, wanted.concat());
}

#[test]
fn a_mesh_and_a_body_of_many_colliders_touch_once_until_one_is_removed() {
    for policy in CUTTING.into_iter().chain([Policy::Plain]) {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        let points: Vec<_> = (-9..=9_i8).map(|i| v(f32::from(i) / 2.0, 0.0)).collect();
        let floor = world.insert_collider(sheet(&points), None);
        let table = world.insert_body(moving(v(0.1, 0.4), v(0.0, -3.0)));
        for x in [-1.0, 1.0] {
            world.insert_collider(block(1.2, 0.4).translation(v(x, 0.0)).mass(5.0), Some(table));
        }
        assert_eq!(kinds(&run(&mut ticker, &mut world, 120)), [ContactBegan], "{policy}");
        assert!(world.bodies[table].is_sleeping());
        assert_eq!(ticker.touches().count(), 1);

        world.remove_body(table);
        let report = ticker.tick(&mut world);
        let [ended] = report.events() else { panic!("{report:?}") };
        assert_eq!((ended.kind, ended.a.body, ended.b.collider), (ContactEnded, Some(table), floor));
        assert_eq!(ticker.touches().count(), 0);
    }
}

#[test]
fn touches_tell_the_weight_of_a_tick_calm_or_cut() {
    for policy in CUTTING {
        let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
        let floor = add_floor(&mut world);
        let weight =
            add(&mut world, moving(v(0.0, 0.5), Vector::ZERO).can_sleep(false), block(1.0, 1.0).mass(60.0));
        let mut reports = Vec::new();
        for steps in [1, 6, 1] {
            ticker.set_body_settings(weight, BodySettings::default().min_steps(steps)).unwrap();
            reports.extend(run(&mut ticker, &mut world, 20));
            let touch = ticker.touch(weight, floor).unwrap();
            assert!((touch.impulse - 9.81).abs() < 0.2, "{policy}, {steps} steps: {}", touch.impulse);
            assert_near(touch.normal, Vector::Y, 1e-3);
        }
        assert_eq!(kinds(&reports), [ContactBegan]);
    }
}

#[test]
fn a_run_that_is_redone_tells_its_events_once() {
    let mut world = space();
    // A glancing blow sends the second ball to a third, which was out of the first run's reach.
    for (place, speed) in [(v(-0.5, -0.141), 150.0), (v(0.0, 0.0), 0.0), (v(0.7, 0.7), 0.0)] {
        add(&mut world, moving(place, v(speed, 0.0)), ball(0.1).restitution(1.0));
    }
    let report = Ticker::default().tick(&mut world);
    assert_eq!(kinds(&[report]), [ContactBegan, ContactEnded, ContactBegan, ContactEnded]);
}

#[test]
fn a_sleepers_touch_ends_when_it_is_teleported_or_disabled() {
    let changes: [fn(&mut RigidBody); 2] =
        [|body| body.set_translation(v(0.0, 9.0), false), |body| body.set_enabled(false)];
    for change in changes {
        let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
        add_floor(&mut world);
        let sleepers =
            [0.0, 3.0, 6.0, 9.0].map(|x| add(&mut world, moving(v(x, 0.5), Vector::ZERO), block(1.0, 1.0)));
        assert_eq!(kinds(&run(&mut ticker, &mut world, 60)), [ContactBegan; 4]);
        change(&mut world.bodies[sleepers[0]]);
        assert_eq!(kinds(&run(&mut ticker, &mut world, 2)), [ContactEnded]);
        assert_eq!(ticker.touches().count(), 3);
    }
}
