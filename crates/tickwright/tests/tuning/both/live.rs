use api::LoopWatch;
use tickwright::Drawing;
use tickwright::tuning::{Doctor, Rule};

use super::*;

/// What a game does, and when.
#[derive(Clone, Copy, Default)]
struct Habits {
    each_frame: Option<fn(&mut RigidBody, u32)>,
    pushes_in_ticks: bool,
    draws_from_rapier: bool,
}

fn runner() -> Bench {
    let mut bench = Bench::space();
    bench.add(at(0.0, 0.0).linvel(v(2.0, 0.0)), ColliderBuilder::ball(0.5).mass(1.0));
    bench
}

/// The rules that two seconds trip, and the speed at their end.
fn play(mut bench: Bench, fps: u32, habits: Habits) -> (Vec<Rule>, f32) {
    let (mut watch, body) = (LoopWatch::default(), bench.handle(0));
    for frame in 0..2 * fps {
        habits.each_frame.into_iter().for_each(|act| act(&mut bench.world.bodies[body], frame));
        watch.before_frame(&mut bench.world);
        let frame = bench.ticker.advance(&mut bench.world, 1.0 / f64::from(fps), |tick| {
            if habits.pushes_in_ticks {
                tick.world.bodies[body].apply_impulse(v(0.1, 0.0), true);
            }
        });
        watch.after_frame(&mut bench.world, &bench.ticker, &frame);
        let pose = if habits.draws_from_rapier {
            *bench.body(0).position()
        } else {
            bench.ticker.pose(body).unwrap()
        };
        watch.drew(body, pose.translation);
    }
    (watch.findings(&Doctor::default()).iter().map(|found| found.rule).collect(), bench.body(0).linvel().x)
}

#[test]
fn force_outside_tick() {
    let in_frames = |act: fn(&mut RigidBody, u32)| Habits { each_frame: Some(act), ..Habits::default() };
    let [slow, fast] =
        [30, 144].map(|fps| play(runner(), fps, in_frames(|body, _| body.apply_impulse(v(0.1, 0.0), true))));
    assert!(slow.0 == [Rule::ForceOutsideTick] && fast.0 == slow.0 && fast.1 > 2.0 * slow.1);
    let [slow, fast] =
        [30, 144].map(|fps| play(runner(), fps, Habits { pushes_in_ticks: true, ..Habits::default() }));
    assert!(slow.0.is_empty() && fast == slow);

    let jumps = in_frames(|body, frame| body.apply_impulse(v(0.0, f32::from(frame % 20 == 0)), true));
    assert_eq!(play(runner(), 144, jumps).0, []);
    let mut dragged = runner();
    dragged.world.bodies.iter_mut().for_each(|(_, body)| body.set_linear_damping(1.0));
    assert_eq!(play(dragged, 30, in_frames(|body, _| body.set_linvel(v(3.0, 0.0), true))).0, []);
}

#[test]
fn dropped_time() {
    assert_eq!(play(runner(), 10, Habits::default()).0, [Rule::DroppedTime]);
    assert_eq!(play(runner(), 12, Habits::default()).0, []);
    assert_eq!(play(runner().with(|all| all.hz(30.0)), 10, Habits::default()).0, []);
}

#[test]
fn no_interpolation() {
    let raw = || runner().with_body(0, BodySettings::default().drawing(Drawing::None));
    assert_eq!(play(raw(), 144, Habits::default()).0, [Rule::NoInterpolation]);
    assert_eq!(play(raw(), 60, Habits::default()).0, []);
    assert_eq!(
        play(runner(), 50, Habits { draws_from_rapier: true, ..Habits::default() }).0,
        [Rule::NoInterpolation]
    );
    assert_eq!(play(runner(), 144, Habits::default()).0, []);
}

/// The rules that a second trips in which `act` moves a kinematic body, and how far that got.
fn drive(fps: u32, in_ticks: bool, shape: ColliderBuilder, act: fn(&mut RigidBody, f32)) -> (Vec<Rule>, f32) {
    let (mut bench, mut watch) = (Bench::space(), LoopWatch::default());
    let body = bench.add(RigidBodyBuilder::kinematic_position_based(), shape);
    for _ in 0..fps {
        if !in_ticks {
            act(&mut bench.world.bodies[body], 1.0 / fps as f32);
        }
        watch.before_frame(&mut bench.world);
        let frame = bench.ticker.advance(&mut bench.world, 1.0 / f64::from(fps), |tick| {
            let dt = tick.dt();
            if in_ticks {
                act(&mut tick.world.bodies[body], dt);
            }
        });
        watch.after_frame(&mut bench.world, &bench.ticker, &frame);
    }
    let rules = watch.findings(&Doctor::default()).iter().map(|found| found.rule).collect();
    (rules, bench.body(0).translation().x)
}

#[test]
fn target_outside_tick() {
    let walk =
        |body: &mut RigidBody, dt| body.set_next_kinematic_translation(body.translation() + v(dt, 0.0));
    let teleport = |body: &mut RigidBody, dt| body.set_translation(body.translation() + v(dt, 0.0), true);
    let ball = || ColliderBuilder::ball(0.5);
    let [slow, fast] = [30, 144].map(|fps| drive(fps, false, ball(), walk));
    assert!(slow.0 == [Rule::TargetOutsideTick] && fast.0 == slow.0 && fast.1 < 0.5 * slow.1);
    let [slow, fast] = [30, 144].map(|fps| drive(fps, true, ball(), walk));
    assert!(slow.0.is_empty() && fast == slow);

    assert_eq!(drive(144, false, ball(), teleport).0, [Rule::TargetOutsideTick]);
    assert_eq!(drive(144, false, ball().sensor(true), teleport).0, []);
    assert_eq!(drive(144, false, ball(), |body, _| body.set_next_kinematic_translation(v(1.0, 0.0))).0, []);
}
