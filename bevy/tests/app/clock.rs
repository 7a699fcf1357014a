use std::time::Duration;

use bevy::diagnostic::DiagnosticsStore;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_tickwright::dim3::PhysicsTicker;
use bevy_tickwright::tickwright::Settings;
use bevy_tickwright::{TickSettings, diagnostics};

use crate::drawing::assert_smooth;
use crate::support::*;

fn ticks_in(app: &mut App, frames: usize) -> u64 {
    let context = app.context();
    let ticks = |app: &App| app.world().get::<PhysicsTicker>(context).unwrap().ticks();
    let before = ticks(app);
    app.frames(frames);
    ticks(app) - before
}

fn dropped(app: &App) -> f64 {
    app.world().resource::<DiagnosticsStore>().get(&diagnostics::DROPPED_TIME).unwrap().value().unwrap()
}

#[test]
fn a_hitch_runs_a_bounded_number_of_ticks_and_the_rest_is_dropped() {
    let mut app = ticked(64.0);
    app.frames_take(2.0);
    assert_eq!(ticks_in(&mut app, 1), 5);
    assert_eq!(dropped(&app), 2000.0 - 5000.0 / 64.0);
    for ticks in [2, 9] {
        app.insert_resource(TickSettings(Settings::builder().max_ticks_per_frame(ticks).build().unwrap()));
        assert_eq!(ticks_in(&mut app, 1), u64::from(ticks));
    }
    app.frames_take(TICK.into());
    assert_eq!((ticks_in(&mut app, 1), dropped(&app)), (1, 0.0));
}

#[test]
fn the_games_own_lower_bound_holds() {
    let mut app = ticked(1.0);
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::from_secs_f32(TICK * 3.0));
    assert_eq!(ticks_in(&mut app, 2), 6);
}

#[test]
fn a_high_tick_rate_and_fast_forward_drop_no_time() {
    let mut app = ticked(25.0);
    app.insert_resource(Time::<Fixed>::from_hz(500.0));
    assert_eq!(ticks_in(&mut app, 2), 40);
    let mut app = ticked(64.0);
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(10.0);
    assert_eq!(ticks_in(&mut app, 2), 20);
}

#[test]
fn the_rate_comes_from_the_clock_the_settings_or_the_timestep_mode() {
    let ways: [fn(&mut App) -> &mut App; 4] = [
        |app| app.insert_resource(Time::<Fixed>::from_hz(20.0)),
        |app| app.insert_resource(TickSettings(Settings::builder().hz(20.0).build().unwrap())),
        |app| app.insert_resource(TimestepMode::Fixed { dt: 0.05, substeps: 1 }),
        |app| app.insert_resource(TimestepMode::Interpolated { dt: 0.05, time_scale: 1.0, substeps: 1 }),
    ];
    for set_rate in ways {
        let mut app = ticked(99.0);
        let body = app.spawn((flying(Vec3::ZERO, Vec3::X), TransformInterpolation::default()));
        assert_eq!(ticks_in(set_rate(&mut app), 100), 20);
        assert_near(simulated(&app, body).x, 1.0, 1e-4);
        assert_smooth(&mut app, body, 1.0);
    }
}

#[test]
fn the_timestep_modes_time_scale_and_substeps_hold_beside_a_rate() {
    let mut app = ticked(144.0);
    app.insert_resource(TickSettings(Settings::builder().hz(60.0).build().unwrap()));
    app.insert_resource(TimestepMode::Variable { max_dt: 1.0 / 60.0, time_scale: 0.5, substeps: 3 });
    let body = app.spawn(flying(Vec3::ZERO, Vec3::X * 8.0));
    assert_eq!(ticks_in(&mut app, 25), 30);
    assert_smooth(&mut app, body, 4.0);
}

#[test]
fn slow_motion_is_smooth_and_keeps_the_ticks_length() {
    let mut app = ticked(64.0);
    let body = app.spawn(flying(Vec3::ZERO, Vec3::X * 8.0));
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.25);
    assert_eq!(ticks_in(&mut app, 40), 10);
    assert_smooth(&mut app, body, 8.0);
}

#[test]
fn each_kind_of_pause_holds_a_body_still_and_catches_nothing_up() {
    let ways: [fn(&mut App, bool); 3] = [
        |app, paused| {
            let mut time = app.world_mut().resource_mut::<Time<Virtual>>();
            if paused { time.pause() } else { time.unpause() }
        },
        |app, paused| {
            let context = app.context();
            app.edit::<RapierConfiguration>(context).physics_pipeline_active = !paused;
        },
        |app, paused| {
            app.insert_resource(TimestepMode::Variable {
                max_dt: TICK,
                time_scale: f32::from(!paused),
                substeps: 1,
            });
        },
    ];
    for pause in ways {
        let mut app = ticked(144.0);
        let body = app.spawn(flying(Vec3::ZERO, Vec3::X * 64.0));
        app.frames(10);
        pause(&mut app, true);
        app.frames(3);
        let held = app.place(body);
        for _ in 0..20 {
            app.update();
            assert_eq!(app.place(body), held);
        }
        pause(&mut app, false);
        assert_eq!(ticks_in(&mut app, 9), 4);
        assert_near(simulated(&app, body).x, 8.0, 1e-3);
    }
}
