use super::*;

/// Where a ball at 6 m/s is drawn in frames of a quarter of a tick, when a rollback of 4 ticks moves it by `shift`.
fn drawn(mut ticker: Ticker, shift: f32) -> Vec<Vector> {
    let mut world = space();
    let ball = add_ball(&mut world, Vector::ZERO, v(6.0, 0.0));
    let (mut saved, mut all) = (None, Vec::new());
    for frame in 0..400 {
        if frame == 25 {
            saved = Some(ticker.save(&mut world));
        } else if frame == 41 {
            ticker.roll_back(&mut world, saved.as_ref().unwrap());
            let moved = world.bodies[ball].translation() + v(0.0, shift);
            world.bodies[ball].set_translation(moved, true);
            while ticker.is_replay() {
                ticker.tick(&mut world);
            }
        }
        ticker.advance(&mut world, 0.25 / 60.0, |_| {});
        all.push(ticker.pose(ball).unwrap().translation);
    }
    assert_eq!(world.bodies[ball].translation().y, shift);
    all.split_off(4)
}

fn smoothed() -> Ticker {
    let mut ticker = Ticker::default();
    ticker.set_smoothing(0.1, 2.0).unwrap();
    ticker
}

fn largest_rise(path: &[Vector]) -> f32 {
    path.windows(2).map(|pair| pair[1].y - pair[0].y).fold(0.0, f32::max)
}

#[test]
fn after_a_rollback_frames_blend_between_the_corrected_poses() {
    let path = drawn(Ticker::default(), 0.5);
    assert!(path.windows(2).all(|pair| (pair[1].x - pair[0].x - 0.025).abs() < 1e-4));
    assert_eq!(largest_rise(&path), 0.5);
}

#[test]
fn smoothing_spreads_the_jump_and_ends_on_the_true_pose() {
    let path = drawn(smoothed(), 0.5);
    assert!(path.windows(2).all(|pair| (pair[1].x - pair[0].x - 0.025).abs() < 1e-4));
    assert!(largest_rise(&path) < 0.025);
    assert_eq!(path[path.len() - 1].y, 0.5);
}

#[test]
fn a_large_error_is_shown_at_once() {
    assert_eq!(largest_rise(&drawn(smoothed(), 5.0)), 5.0);
    assert!(smoothed().set_smoothing(f32::NAN, 1.0).is_err());
}

#[test]
fn a_game_that_drives_its_own_ticks_can_draw() {
    let (mut world, mut ticker) = (space(), Ticker::default());
    let ball = add_ball(&mut world, Vector::ZERO, v(60.0, 0.0));
    ticker.draw(&mut world, DT, 0.0);
    ticker.tick(&mut world);
    assert_eq!(ticker.pose(ball), None);
    ticker.draw(&mut world, DT, 0.25);
    assert!((ticker.pose(ball).unwrap().translation.x - 0.25).abs() < 1e-4);
}
