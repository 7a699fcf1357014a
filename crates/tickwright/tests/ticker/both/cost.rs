//! What can be counted of a tick's cost. Times are the benchmark's to show.

use super::*;
use tickwright::Ccd;

/// Traffic, stacks, sleepers and a sensor, in which nothing crashes.
#[cfg(not(feature = "parallel"))]
fn calm_world() -> PhysicsWorld {
    let mut world = PhysicsWorld::default();
    // A calm tick's step has Rapier's own CCD off, so the step that it is compared with must too.
    world.integration_parameters.max_ccd_substeps = 0;
    add_fixed(
        &mut world,
        v(0.0, -0.5),
        ColliderBuilder::new(SharedShape::new(Cuboid::new(Vector::splat(4500.0).with_y(0.5))))
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min),
    );
    add_fixed(&mut world, Vector::ZERO, block(40.0, 5.0).translation(v(-40.0, 0.0)).sensor(true));
    for i in 0..100_u8 {
        let x = f32::from(i) * 4.7;
        add(&mut world, moving(v(x, 0.6), v(20.0, 0.0)), block(4.4, 1.2));
        add(&mut world, moving(v(-20.0 - x, 0.5), Vector::ZERO).can_sleep(i % 2 == 0), block(1.0, 1.0));
        add(&mut world, moving(v(x * 3.0, 30.0), v(90.0, 0.0)).gravity_scale(0.0), ball(0.1));
    }
    world
}

/// Rayon allocates as its threads see fit, so the counts are only equal without it.
#[cfg(not(feature = "parallel"))]
#[test]
fn a_warm_calm_tick_allocates_nothing_beyond_rapiers_own_step() {
    for frames in [false, true] {
        let (mut ours, mut rapiers, mut ticker) = (calm_world(), calm_world(), Ticker::default());
        for tick in 0..120 {
            let counted = allocation_counter::measure(|| {
                if frames {
                    assert_eq!(ticker.advance(&mut ours, 1.0 / 60.0, |_| {}).ticks(), 1);
                } else {
                    ticker.tick(&mut ours);
                }
            });
            let expected = allocation_counter::measure(|| rapiers.step());
            assert!(!ticker.last_report().is_cut());
            assert!(
                tick < 60 || counted.count_total == expected.count_total,
                "tick {tick}: {counted:?} against {expected:?}"
            );
        }
    }
}

/// A row of `count` crashes, each in a group of its own, with one pile-up that is over the budget.
fn many_crashes(count: u8) -> (PhysicsWorld, [RigidBodyHandle; 2]) {
    let mut world = space();
    let first = add_crash(&mut world, Vector::ZERO);
    (1..count).for_each(|i| _ = add_crash(&mut world, v(0.0, f32::from(i) * 5.0)));
    add(&mut world, moving(v(-2.0, -9.0), v(90.0, 0.0)), ball(0.5).mass(99.0));
    (0..30_u8)
        .for_each(|i| _ = add(&mut world, moving(v(f32::from(i) * 0.21, -9.0), Vector::ZERO), ball(0.1)));
    (world, first)
}

#[test]
fn a_groups_budget_is_its_own() {
    let first_crash = |count| {
        let (mut world, pair) = many_crashes(count);
        let reports = run(&mut Ticker::new(Settings::builder().budget(40).build().unwrap()), &mut world, 2);
        assert!(reports.iter().any(Report::capped) && depth(&world, pair[0], pair[1]) < SOLID);
        pair.map(|body| (*world.bodies[body].position(), *world.bodies[body].vels()))
    };
    assert_eq!(first_crash(1), first_crash(60));
}

#[test]
fn debris_that_opts_out_costs_no_steps_but_stays_on_the_level() {
    let pour = |ccd| {
        let (mut world, mut ticker) = (space(), Ticker::default());
        add_fixed(&mut world, v(0.0, -9.0), block(9.0, 0.05));
        let pair = add_crash(&mut world, Vector::ZERO);
        let faller = add(&mut world, moving(v(3.0, 0.0), v(0.0, -100.0)), ball(0.1));
        for body in [pair[0], faller] {
            ticker.set_body_settings(body, BodySettings::default().ccd(ccd)).unwrap();
        }
        let reports = run(&mut ticker, &mut world, 8);
        (reports[1].is_cut(), world.bodies[faller].translation().y > -9.0)
    };
    assert_eq!([Ccd::All, Ccd::Level, Ccd::Off].map(pour), [(true, true), (false, true), (false, false)]);
}

#[cfg(feature = "parallel")]
#[test]
fn any_number_of_threads_gives_the_same_game() {
    let play = |threads, world_budget| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let (mut world, _) = many_crashes(60);
            let mut ticker = Ticker::new(Settings::builder().world_budget(world_budget).build().unwrap());
            (run(&mut ticker, &mut world, 20), api::state_hash(&world.bodies))
        })
    };
    let (planned, as_a_heap) = (play(1, 1_000_000), play(1, 4));
    assert!(planned.0[1].cuts().len() >= 60 && as_a_heap.0[1].whole_world());
    for threads in [2, 3, 8] {
        assert!(play(threads, 1_000_000) == planned && play(threads, 4) == as_a_heap, "{threads} threads");
    }
}

#[test]
fn any_number_of_bullets_may_follow_any_other() {
    for counts in [[200, 1, 200, 2], [0, 70, 3, 300]] {
        let (mut world, mut ticker) = (space(), Ticker::default());
        add_fixed(&mut world, v(1.0, 0.0), block(0.1, 400.0));
        for count in counts {
            let shots: Vec<_> = (0..count)
                .map(|i: u16| add(&mut world, moving(v(0.0, f32::from(i) / 2.0), v(90.0, 0.0)), ball(0.05)))
                .collect();
            assert_eq!(ticker.tick(&mut world).cuts().len(), shots.len());
            shots
                .into_iter()
                .for_each(|shot| assert!(world.remove_body(shot).unwrap().translation().x < 1.0));
        }
    }
}

#[test]
fn a_mild_blow_to_a_pile_over_the_budget_takes_one_step_and_is_held() {
    let blow = |policy| {
        let mut world = space();
        let row: Vec<_> = (0..30_u8)
            .map(|i| add(&mut world, moving(v(f32::from(i), 0.0), Vector::ZERO), ball(0.5)))
            .collect();
        let striker = add(&mut world, moving(v(-1.025, 0.0), v(4.5, 0.0)), ball(0.5));
        let report =
            Ticker::new(Settings::builder().policy(policy).budget(100).build().unwrap()).tick(&mut world);
        assert_eq!(world.bodies[striker].soft_ccd_prediction(), 0.0);
        (report.steps(), report.capped(), depth(&world, striker, row[0]) < SOLID)
    };
    assert_eq!([Policy::Local, Policy::Plain].map(blow), [(1, true, true), (1, false, false)]);
}

#[cfg(feature = "parallel")]
#[test]
fn planning_that_is_shared_out_gives_the_same_game() {
    let play = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let (mut world, mut random) = (space(), fastrand::Rng::with_seed(1));
            for i in 0..1200_u16 {
                let place = v(f32::from(i % 40), f32::from(i / 40)) * 1.2;
                add(&mut world, moving(place, random_direction(&mut random) * 4.0 + v(20.0, 0.0)), ball(0.5));
            }
            (run(&mut Ticker::default(), &mut world, 4), api::state_hash(&world.bodies))
        })
    };
    let alone = play(1);
    assert!(alone.0.iter().any(Report::capped) && !alone.0[0].is_cut());
    assert!(play(3) == alone);
}
