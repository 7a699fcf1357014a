//! Which ticks are cut, and what a cut leaves alone.

use super::*;
use api::state_hash;
use tickwright::Ccd;

#[test]
fn bullets_swap_speeds_where_plain_steps_miss() {
    let speed_after = |policy, phase: f32| {
        let mut world = space();
        let a = add(&mut world, moving(v(0.0, 0.0), v(100.0, 0.0)), ball(0.1).restitution(1.0));
        add(&mut world, moving(v(10.5 + phase * 2.0, 0.0), v(-100.0, 0.0)), ball(0.1).restitution(1.0));
        run(&mut ticker(policy), &mut world, 10);
        world.bodies[a].linvel()
    };
    for phase in PHASES {
        for policy in PLANNED {
            assert_near(speed_after(policy, phase), v(-100.0, 0.0), 0.5);
        }
        assert_eq!(speed_after(Policy::Plain, phase), v(100.0, 0.0));
    }
}

#[test]
fn a_ball_that_passes_a_corner_is_not_kicked() {
    let worst_kick = |policy| {
        let kick = |start: u16| {
            let mut world = space();
            add(&mut world, RigidBodyBuilder::dynamic(), block(1.0, 1.0).mass(50.0));
            let ball =
                add(&mut world, moving(v(0.555, 1.0 + f32::from(start) / 600.0), v(0.0, -20.0)), ball(0.05));
            run(&mut ticker(policy), &mut world, 8);
            world.bodies[ball].linvel().distance(v(0.0, -20.0))
        };
        (0..200).map(kick).fold(0.0, f32::max)
    };
    for policy in PLANNED {
        assert!(worst_kick(policy) < 0.01, "{policy}");
    }
    assert!(worst_kick(Policy::Plain) > 1.0);
}

#[test]
fn a_report_names_the_pair_and_its_speed() {
    for policy in [Policy::Local, Policy::Adaptive, Policy::Uniform] {
        let mut world = space();
        let [a, b] = add_crash(&mut world, Vector::ZERO);
        let reports = run(&mut ticker(policy), &mut world, 12);
        assert_eq!((reports[0].tick(), reports[0].steps(), reports[0].cuts()), (1, 1, &[][..]));
        let [cut] = reports[1].cuts() else { panic!("{:?}", reports[1]) };
        assert_eq!((cut.a.body, cut.b.body), (Some(a), Some(b)));
        assert!((cut.closing_speed - 60.0).abs() < 0.1 && reports[1].is_cut());
        assert_eq!(reports[1].capped(), policy == Policy::Uniform);
        assert_eq!(reports[1].whole_world(), policy != Policy::Local);
        assert!(reports[4..].iter().all(|report| !report.is_cut()));
    }
}

#[test]
fn uniform_takes_the_fewest_steps_of_ten_centimetres() {
    for (closing, steps) in [(5.0, 1), (6.0, 1), (10.0, 2), (12.0, 2), (16.0, 3), (22.0, 4), (90.0, 4)] {
        let mut world = space();
        add(&mut world, moving(v(0.0, 0.0), v(closing, 0.0)), block(1.0, 1.0));
        add(&mut world, moving(v(1.0 + closing * DT * 2.5, 0.0), Vector::ZERO), block(1.0, 1.0));
        let reports = run(&mut ticker(Policy::Uniform), &mut world, 6);
        assert_eq!(reports.iter().map(Report::steps).max(), Some(steps), "closing at {closing}");
    }
}

#[test]
fn the_worlds_parameters_and_bodies_settings_are_left_as_they_were() {
    for policy in CUTTING {
        let mut world = space();
        let [a, _] = add_crash(&mut world, Vector::ZERO);
        add_fixed(&mut world, v(0.0, -3.0), block(9.0, 0.1));
        let faller =
            add(&mut world, moving(v(3.0, -1.5), v(0.0, -60.0)).soft_ccd_prediction(0.01), ball(0.2));
        world.bodies[a].set_linear_damping(0.3);
        assert!(run(&mut ticker(policy), &mut world, 3).iter().any(Report::is_cut));
        assert_eq!(world.integration_parameters, IntegrationParameters::default());
        assert_eq!(
            (world.bodies[a].linear_damping(), world.bodies[faller].soft_ccd_prediction()),
            (0.3, 0.01)
        );
        assert!(
            world.colliders.iter().all(|(_, collider)| collider.solver_groups() == InteractionGroups::all())
        );
    }
}

#[test]
fn a_far_crash_changes_no_bit_of_a_bystander() {
    let bystander = |policy, crash: bool| {
        let mut world = PhysicsWorld::default();
        add_floor(&mut world);
        let thrown = add(
            &mut world,
            moving(v(50.0, 9.0), v(1.0, 2.0)).angvel(about_z(2.0)).linear_damping(0.3),
            block(1.0, 1.0),
        );
        let sliding = add(&mut world, moving(v(-50.0, 0.5), v(-12.0, 0.0)), block(3.0, 1.0));
        if crash {
            add_crash(&mut world, v(0.0, 0.5));
        }
        run(&mut ticker(policy), &mut world, 30);
        [thrown, sliding].map(|body| (*world.bodies[body].position(), *world.bodies[body].vels()))
    };
    assert_eq!(bystander(Policy::Local, true), bystander(Policy::Local, false));
    assert_ne!(bystander(Policy::Adaptive, true), bystander(Policy::Adaptive, false));
}

fn pile_up(gap: f32) -> (PhysicsWorld, Vec<RigidBodyHandle>) {
    let mut world = space();
    let mut bodies = vec![add(&mut world, moving(v(-3.0, 0.05), v(90.0, 0.0)), block(1.0, 1.0).mass(3000.0))];
    for i in 0..8_u8 {
        bodies.push(add(
            &mut world,
            moving(v(f32::from(i) * (0.4 + gap), 0.0), Vector::ZERO),
            block(0.4, 1.0).mass(300.0),
        ));
    }
    (world, bodies)
}

#[test]
fn a_blow_runs_down_a_queue_within_one_tick() {
    for gap in [0.0, 0.01, 0.05, 0.15, 0.5] {
        let worst = |policy| {
            let (mut world, bodies) = pile_up(gap);
            worst_depth(&mut ticker(policy), &mut world, &bodies, 20)
        };
        for policy in PLANNED {
            assert!(worst(policy) < SOLID, "{policy} with gaps of {gap}: {}", worst(policy));
        }
        assert!(worst(Policy::Plain) > 0.1);
    }
}

#[test]
fn what_one_crash_throws_hits_what_another_throws() {
    let mut world = space();
    let thrown = [-1.0, 1.0].map(|side: f32| {
        add(&mut world, moving(v(side * 1.3, 0.0), v(side * -120.0, 0.0)), ball(0.1).restitution(1.0));
        add(&mut world, moving(v(side * 1.0, 0.0), Vector::ZERO), ball(0.1).restitution(1.0))
    });
    ticker(Policy::Local).tick(&mut world);
    assert!(world.bodies[thrown[0]].translation().x < world.bodies[thrown[1]].translation().x);
}

#[test]
fn a_new_ticker_decides_as_one_that_has_run_all_along() {
    for policy in CUTTING {
        let ((mut kept, _), (mut fresh, _)) = (pile_up(0.05), pile_up(0.05));
        let mut old = ticker(policy);
        for _ in 0..40 {
            let (a, b) = (old.tick(&mut kept), ticker(policy).tick(&mut fresh));
            assert_eq!(
                (a.steps(), a.cuts(), state_hash(&kept.bodies)),
                (b.steps(), b.cuts(), state_hash(&fresh.bodies))
            );
        }
    }
}

#[test]
fn a_cap_on_steps_or_work_is_kept_and_reported() {
    for (settings, most) in [(Settings::builder().max_steps(4), 4), (Settings::builder().budget(27), 6)] {
        let (mut world, _) = pile_up(0.01);
        let reports = run(&mut Ticker::new(settings.build().unwrap()), &mut world, 2);
        assert!(reports[1].capped() && reports[1].steps() <= most, "{:?}", reports[1]);
    }
    assert!(!run(&mut Ticker::default(), &mut pile_up(0.01).0, 2)[1].capped());
}

#[test]
fn pairs_that_cannot_collide_or_opt_out_cause_no_cut() {
    let only = |group| InteractionGroups::new(group, group, InteractionTestMode::And);
    type Change = fn(&mut PhysicsWorld, &mut Ticker, [RigidBodyHandle; 2], [InteractionGroups; 2]);
    let changes: [Change; 6] = [
        |world, _, _, groups| {
            world
                .colliders
                .iter_mut()
                .zip(groups)
                .for_each(|((_, one), groups)| one.set_collision_groups(groups))
        },
        |world, _, _, groups| {
            world
                .colliders
                .iter_mut()
                .zip(groups)
                .for_each(|((_, one), groups)| one.set_solver_groups(groups))
        },
        |world, _, _, _| world.colliders.iter_mut().next().unwrap().1.set_sensor(true),
        |world, _, [a, b], _| {
            _ = world.insert_impulse_joint(a, b, RopeJointBuilder::new(50.0).contacts_enabled(false))
        },
        |_, ticker, [a, _], _| ticker.set_body_settings(a, BodySettings::default().ccd(Ccd::Off)).unwrap(),
        |_, ticker, [_, b], _| ticker.set_body_settings(b, BodySettings::default().ccd(Ccd::Level)).unwrap(),
    ];
    for (i, change) in changes.into_iter().enumerate() {
        let (mut world, mut ticker) = (space(), Ticker::default());
        let pair = add_crash(&mut world, Vector::ZERO);
        change(&mut world, &mut ticker, pair, [only(Group::GROUP_1), only(Group::GROUP_2)]);
        assert!(!run(&mut ticker, &mut world, 2).iter().any(Report::is_cut), "change {i}");
    }
}

#[test]
fn what_the_game_changed_just_before_a_tick_is_solid_in_that_tick() {
    type Change = fn(&mut PhysicsWorld, RigidBodyHandle) -> RigidBodyHandle;
    let fire =
        |world: &mut PhysicsWorld, shot: RigidBodyHandle| world.bodies[shot].set_linvel(v(200.0, 0.0), true);
    let changes: [(&str, Change); 5] = [
        ("kicked", |_, shot| shot),
        ("spawned", |world, _| add(world, moving(v(-1.0, 0.3), Vector::ZERO), ball(0.05))),
        ("teleported", |world, shot| {
            let plate = world.bodies.iter().next().unwrap().0;
            world.bodies[plate].set_translation(v(0.0, 40.0), false);
            world.bodies[shot].set_translation(v(-1.0, 40.0), false);
            shot
        }),
        ("enabled", |world, shot| {
            world.bodies[shot].set_enabled(false);
            world.step();
            world.bodies[shot].set_enabled(true);
            shot
        }),
        ("reshaped", |world, shot| {
            world
                .colliders
                .iter_mut()
                .next()
                .unwrap()
                .1
                .shape_mut()
                .as_cuboid_mut()
                .unwrap()
                .half_extents
                .y = 9.0;
            world.bodies[shot].set_translation(v(-1.0, 5.0), false);
            shot
        }),
    ];
    for (name, change) in changes {
        let speed_after = |policy| {
            let (mut world, mut ticker) = (space(), ticker(policy));
            add(&mut world, RigidBodyBuilder::dynamic(), block(0.05, 1.0).mass(500.0));
            let shot = add(&mut world, moving(v(-1.0, 0.0), Vector::ZERO), ball(0.05));
            run(&mut ticker, &mut world, 60);
            assert!(world.bodies[shot].is_sleeping());
            let shot = change(&mut world, shot);
            fire(&mut world, shot);
            ticker.tick(&mut world);
            world.bodies[shot].linvel().x
        };
        assert!(speed_after(Policy::Local) < 5.0 && speed_after(Policy::Plain) == 200.0, "{name}");
    }
}

#[test]
fn pixels_behave_as_metres_with_a_length_unit() {
    let steps = |unit: f32| {
        let mut world = space();
        world.integration_parameters.length_unit = unit;
        let pair = [-1.0, 1.0].map(|side| {
            add(&mut world, moving(v(side * 1.2, 0.0) * unit, v(side * -30.0, 0.0) * unit), ball(0.5 * unit))
        });
        let steps: Vec<_> = run(&mut Ticker::default(), &mut world, 6).iter().map(Report::steps).collect();
        assert!(depth(&world, pair[0], pair[1]) < SOLID * unit);
        steps
    };
    assert_eq!(steps(100.0), steps(1.0));
}
