//! Decisions at the moment of impact.

use super::*;

#[test]
fn a_projectile_that_ends_at_its_first_hit_never_ricochets() {
    for policy in PLANNED {
        let shoot = |ends| {
            let (mut world, mut ticker) = (space(), ticker(policy));
            let targets = [1.0, -0.5].map(|x| {
                add(&mut world, moving(v(x, 0.0), Vector::ZERO), block(0.2, 1.0).mass(100.0).restitution(1.0))
            });
            let shot = add(&mut world, moving(Vector::ZERO, v(200.0, 0.0)), ball(0.05).restitution(1.0));
            ticker.set_body_settings(shot, BodySettings::default().ends_at_first_hit(ends)).unwrap();
            let reports = run(&mut ticker, &mut world, 1);
            let spent: Vec<_> =
                reports[0].events().iter().filter(|event| event.kind == EventKind::Spent).collect();
            if ends {
                assert_eq!(
                    spent.iter().map(|event| (event.a.body, event.b.body)).collect::<Vec<_>>(),
                    [(Some(shot), Some(targets[0]))]
                );
                assert_near(world.bodies[shot].translation(), v(0.85, 0.0), SOLID);
                assert!(!world.bodies[shot].is_enabled());
                assert_eq!(kinds(&run(&mut ticker, &mut world, 3)), []);
            }
            targets.map(|target| world.bodies[target].linvel().x.abs() > 1.0)
        };
        assert_eq!((shoot(true), shoot(false)), ([true, false], [true, true]));
    }
}

#[test]
fn a_hard_blow_breaks_through_and_a_soft_one_does_not() {
    for (policy, window) in PLANNED
        .into_iter()
        .flat_map(|policy| [(policy, RigidBodyBuilder::fixed()), (policy, RigidBodyBuilder::dynamic())])
    {
        let throw = |speed: f32| {
            let (mut world, mut ticker) = (space(), ticker(policy));
            let window = add(&mut world, window.clone(), block(0.05, 2.0).mass(1e4));
            let wall = add_fixed(&mut world, v(0.6, 0.0), block(0.05, 2.0));
            let stone = add(&mut world, moving(v(-0.3, 0.0), v(speed, 0.0)), ball(0.1).mass(2.0));
            ticker.set_body_settings(window, BodySettings::default().breaks_at(60.0)).unwrap();
            let reports = run(&mut ticker, &mut world, 4);
            let broke = kinds(&reports).contains(&EventKind::Broke);
            assert_eq!(world.bodies[window].is_enabled(), !broke);
            let at_wall = reports[0]
                .events()
                .iter()
                .find(|event| event.a.body == Some(wall))
                .map(|event| event.impulse.round());
            (broke, at_wall, world.bodies[stone].translation().x > 0.0)
        };
        assert_eq!(throw(100.0), (true, Some(140.0), true), "{policy}");
        assert_eq!(throw(25.0), (false, None, false), "{policy}");
    }
}

#[test]
fn a_wall_that_two_crashes_break_in_one_tick_breaks_once() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    let wall = add_fixed(&mut world, Vector::ZERO, block(0.05, 40.0));
    let stones =
        [v(-1.0, -9.0), v(-0.5, 9.0)].map(|place| add(&mut world, moving(place, v(100.0, 0.0)), ball(0.1)));
    ticker.set_body_settings(wall, BodySettings::default().breaks_at(10.0)).unwrap();
    let report = ticker.tick(&mut world);
    let breakers: Vec<_> = report
        .events()
        .iter()
        .filter(|event| event.kind == EventKind::Broke)
        .map(|event| event.b.body)
        .collect();
    assert_eq!(breakers, [Some(stones[1])]);
}

#[test]
fn what_breaks_under_a_weight_does_not_depend_on_how_the_tick_is_cut() {
    for policy in CUTTING.into_iter().chain([Policy::Plain]) {
        // 500 kg give 82 N s in a tick.
        let breaks = |impulse| {
            let (mut world, mut ticker) = (PhysicsWorld::default(), ticker(policy));
            let plank = add_fixed(&mut world, v(0.0, -0.1), block(3.0, 0.2));
            let load = add(&mut world, moving(v(0.0, 0.5), Vector::ZERO), block(1.0, 1.0).mass(500.0));
            ticker.set_body_settings(plank, BodySettings::default().breaks_at(impulse)).unwrap();
            ticker.set_body_settings(load, BodySettings::default().min_steps(4)).unwrap();
            kinds(&run(&mut ticker, &mut world, 10)).contains(&EventKind::Broke)
        };
        assert_eq!([60.0, 120.0].map(breaks), [true, false], "{policy}");
    }
}

#[test]
fn a_kinematic_bullet_hits_a_kinematic_player_at_any_speed() {
    for (policy, phase) in PLANNED.into_iter().flat_map(|policy| PHASES.map(|phase| (policy, phase))) {
        for (speed, ends) in [(0.2, true), (50.0, true), (50.0, false), (300.0, true)] {
            let (mut world, mut ticker) = (space(), ticker(policy));
            let player = ball(0.08).active_collision_types(ActiveCollisionTypes::all());
            let player = add(
                &mut world,
                RigidBodyBuilder::kinematic_position_based(),
                player.active_events(ActiveEvents::all()),
            );
            let start = v(-0.14 - speed * DT * (1.01 + phase), 0.0);
            let bullet =
                RigidBodyBuilder::kinematic_velocity_based().translation(start).linvel(v(speed, 0.0));
            let bullet = add(&mut world, bullet, ball(0.06));
            ticker.set_body_settings(bullet, BodySettings::default().ends_at_first_hit(ends)).unwrap();
            let (sender, heard) = std::sync::mpsc::channel();
            let handler = ChannelEventCollector::new(
                sender,
                std::sync::mpsc::channel().0,
                std::sync::mpsc::channel().0,
            );
            let reports: Vec<_> = (0..30).map(|_| ticker.tick_with(&mut world, &(), &handler)).collect();
            let wanted = [EventKind::ContactBegan, EventKind::Spent, EventKind::ContactEnded];
            let wanted: Vec<_> =
                wanted.into_iter().filter(|&kind| ends || kind != EventKind::Spent).collect();
            assert_eq!(kinds(&reports), wanted, "{policy} at {speed}, phase {phase}");
            assert!(
                reports
                    .iter()
                    .flat_map(Report::events)
                    .all(|event| [event.a.body, event.b.body].contains(&Some(player)))
            );
            assert_eq!(heard.try_iter().map(CollisionEvent::started).collect::<Vec<_>>(), [true, false]);
            if ends && speed > 1.0 {
                assert_near(world.bodies[bullet].translation(), v(-0.14, 0.0), SOLID);
            }
        }
    }
}
