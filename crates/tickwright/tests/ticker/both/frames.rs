//! The loop, and what is drawn.

use super::*;
use api::state_hash;
use tickwright::{Button, Drawing};

fn uneven() -> impl Iterator<Item = f64> {
    let mut random = fastrand::Rng::with_seed(3);
    std::iter::repeat_with(move || 0.002 + random.f64() * 0.06)
}

fn frame_times() -> Vec<Vec<f64>> {
    let steady = [25.0, 45.0, 60.0, 144.0].map(|fps| vec![1.0 / fps; 300]);
    steady.into_iter().chain([uneven().take(300).collect()]).collect()
}

fn drifting() -> (PhysicsWorld, RigidBodyHandle) {
    let mut world = space();
    let body = add(&mut world, moving(Vector::ZERO, v(3.0, 0.0)).angvel(about_z(6.0)), block(0.2, 0.2));
    (world, body)
}

#[test]
fn the_game_and_its_events_are_the_same_at_any_frame_rate_and_with_no_frames() {
    let start = || {
        let mut world = PhysicsWorld::default();
        add_floor(&mut world);
        let [a, _] = add_crash(&mut world, v(0.0, 3.0));
        (world, Ticker::default(), a)
    };
    let push = |world: &mut PhysicsWorld, body: RigidBodyHandle, tick: u64| {
        world.bodies[body].apply_impulse(v(0.01 * tick as f32, 0.0), true)
    };
    let (mut world, mut ticker, body) = start();
    let (mut hashes, mut events) = (Vec::new(), Vec::new());
    for tick in 1..=100 {
        hashes.push(state_hash(&world.bodies));
        push(&mut world, body, tick);
        events.extend_from_slice(ticker.tick(&mut world).events());
    }
    assert!(events.len() >= 3);
    for times in frame_times() {
        let (mut world, mut ticker, body) = start();
        let (mut seen_hashes, mut seen_events) = (Vec::new(), Vec::new());
        for time in times {
            let frame = ticker.advance(&mut world, time, |tick| {
                seen_hashes.push(state_hash(&tick.world.bodies));
                let number = tick.number();
                push(tick.world, body, number);
            });
            seen_events.extend(frame.events().filter(|event| event.tick <= 100).copied());
        }
        assert_eq!((&seen_hashes[..100], &seen_events), (&hashes[..], &events));
    }
}

#[test]
fn a_steady_body_is_drawn_at_a_steady_speed() {
    for times in frame_times() {
        let worst_error = |drawing| {
            let ((mut world, body), mut ticker) = (drifting(), Ticker::default());
            ticker.set_body_settings(body, BodySettings::default().drawing(drawing)).unwrap();
            ticker.advance(&mut world, 0.02, |_| {});
            let error = |&time: &f64| {
                let before = ticker.pose(body).unwrap();
                ticker.advance(&mut world, time, |_| {});
                let due = Pose::new(Vector::ZERO, about_z(6.0 * time as f32)).rotation * before.rotation;
                let pose = ticker.pose(body).unwrap();
                let turn_error = (pose.rotation * Vector::X).distance(due * Vector::X);
                (pose.translation.x - before.translation.x - 3.0 * time as f32).abs().max(turn_error / 10.0)
            };
            times.iter().map(error).fold(0.0, f32::max)
        };
        assert!(worst_error(Drawing::Interpolate) < 1e-4 && worst_error(Drawing::Extrapolate) < 1e-4);
        assert!(worst_error(Drawing::None) > 0.01 || times[0] == 1.0 / 60.0);
    }
}

#[test]
fn interpolation_is_a_tick_behind_extrapolation() {
    let drawn = [Drawing::Interpolate, Drawing::None, Drawing::Extrapolate].map(|drawing| {
        let ((mut world, body), mut ticker) = (drifting(), Ticker::default());
        ticker.set_body_settings(body, BodySettings::default().drawing(drawing)).unwrap();
        assert_eq!(ticker.advance(&mut world, 2.5 / 60.0, |_| {}).blend(), 0.5);
        (ticker.pose(body).unwrap().translation.x / (3.0 * DT) * 100.0).round()
    });
    assert_eq!(drawn, [150.0, 200.0, 250.0]);
}

#[test]
fn a_teleported_or_spawned_body_is_never_drawn_on_the_way_and_hits_nothing() {
    let ((mut world, body), mut ticker) = (drifting(), Ticker::default());
    add_fixed(&mut world, v(20.0, 0.0), block(1.0, 9.0));
    add_fixed(&mut world, v(30.0, 0.0), block(1.0, 9.0).sensor(true));
    ticker.advance(&mut world, 1.5 / 60.0, |_| {});

    let mut spawned = None;
    let frame = ticker.advance(&mut world, 1.0 / 60.0, |tick| {
        tick.world.bodies[body].set_translation(v(50.0, 0.0), true);
        spawned = Some(add(tick.world, moving(v(0.0, 70.0), Vector::ZERO), ball(0.1)));
    });
    assert_near(ticker.pose(body).unwrap().translation, v(50.025, 0.0), 1e-3);
    assert_eq!(ticker.pose(spawned.unwrap()).unwrap().translation, v(0.0, 70.0));
    assert!(frame.events().next().is_none() && !frame.reports()[0].is_cut());

    world.bodies[body].set_translation(v(-9.0, 0.0), true);
    world.remove_body(spawned.unwrap());
    let reused = add(&mut world, moving(v(0.0, -70.0), Vector::ZERO), ball(0.1));
    assert_eq!(ticker.advance(&mut world, 0.001, |_| {}).ticks(), 0);
    assert_eq!(
        [body, reused].map(|body| ticker.pose(body).unwrap().translation),
        [v(-9.0, 0.0), v(0.0, -70.0)]
    );
    assert_eq!(ticker.pose(spawned.unwrap()), None);
}

#[test]
fn a_two_minute_frame_drops_time_and_the_game_goes_on() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    let frame = ticker.advance(&mut world, 120.0, |_| {});
    assert_eq!(frame.ticks(), 5);
    assert!((frame.dropped() - (120.0 - 5.0 / 60.0)).abs() < 1e-9);
    assert!((0..60).all(|_| ticker.advance(&mut world, 1.0 / 60.0, |_| {}).ticks() == 1));
}

#[test]
fn time_can_be_scaled_paused_stepped_and_given_another_rate() {
    let ((mut world, body), mut ticker) = (drifting(), Ticker::default());
    let mut second = |ticker: &mut Ticker| {
        let start = world.bodies[body].translation().x;
        let ticks: u32 = (0..100).map(|_| ticker.advance(&mut world, 0.01, |_| {}).ticks()).sum();
        (ticks, ((world.bodies[body].translation().x - start) * 100.0).round())
    };
    assert_eq!(second(&mut ticker), (60, 300.0));
    ticker.set_time_scale(0.25).unwrap();
    assert_eq!(second(&mut ticker), (15, 75.0));
    ticker.set_time_scale(1.0).unwrap();
    ticker.set_paused(true);
    assert_eq!(second(&mut ticker), (0, 0.0));
    ticker.request_tick();
    assert_eq!(second(&mut ticker), (1, 5.0));
    ticker.set_paused(false);
    ticker.set_settings(ticker.settings().to_builder().hz(144.0).build().unwrap());
    assert_eq!(second(&mut ticker), (144, 300.0));
    assert_eq!(ticker.ticks(), 220);
}

#[test]
fn with_no_rate_set_the_worlds_own_is_kept() {
    let ((mut world, body), mut ticker) = (drifting(), Ticker::default());
    world.integration_parameters.dt = 0.01;
    assert_eq!(ticker.advance(&mut world, 0.03, |tick| assert_eq!(tick.dt(), 0.01)).ticks(), 3);
    assert_near(world.bodies[body].translation(), v(0.09, 0.0), 1e-6);
}

#[test]
fn each_press_reaches_exactly_one_tick() {
    for times in frame_times() {
        let (mut world, mut ticker, mut button) = (space(), Ticker::default(), Button::default());
        let mut jumps = 0;
        for (frame, time) in times.into_iter().enumerate() {
            button.set(frame % 10 == 0);
            ticker.advance(&mut world, time, |_| jumps += u32::from(button.take_press()));
        }
        assert_eq!(jumps, 30);
    }
}

#[test]
fn the_callback_reads_touches_and_changes_the_rate_alike_at_any_frame_rate() {
    let play = |fps: f64| {
        let (mut world, mut ticker) = (PhysicsWorld::default(), Ticker::default());
        let floor = add_floor(&mut world);
        let hopper = add(&mut world, moving(v(0.0, 1.0), Vector::ZERO), ball(0.5));
        let (mut jumps, mut hashes) = (0, Vec::new());
        while hashes.len() < 150 {
            ticker.advance(&mut world, fps.recip(), |tick| {
                hashes.push(api::state_hash(&tick.world.bodies));
                if tick.number() == 40 {
                    tick.set_settings(Settings::builder().hz(30.0).build().unwrap());
                }
                assert_eq!(tick.dt(), if tick.number() < 40 { DT } else { 2.0 * DT });
                assert_eq!(tick.touches().next(), tick.touch(hopper, floor));
                if tick.touch(hopper, floor).is_some() && tick.number() < 150 {
                    tick.world.bodies[hopper].set_linvel(v(0.0, 3.0), true);
                    jumps += 1;
                }
            });
        }
        (jumps, hashes[149])
    };
    let (jumps, hash) = play(144.0);
    assert!((4..20).contains(&jumps), "{jumps}");
    assert_eq!(play(17.0), (jumps, hash));
}
