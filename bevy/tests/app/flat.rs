//! The same source serves both dimensions, so this has only what 2D adds: pixels, and a `z` that is the game's.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use bevy_tickwright::dim2::{Tickers, TickwrightPlugin};

use crate::drawing::assert_smooth;
use crate::support::{Playing, app_with};

fn rapier() -> RapierPhysicsPlugin {
    RapierPhysicsPlugin::pixels_per_meter(100.0)
}

fn car(x: f32, speed: f32) -> impl Bundle {
    let velocity = Velocity::linear(Vec2::NEG_X * x.signum() * speed);
    (
        RigidBody::Dynamic,
        Collider::cuboid(220.0, 90.0),
        Transform::from_xyz(x, 0.0, 7.0),
        velocity,
        GravityScale(0.0),
    )
}

#[test]
fn a_head_on_in_pixels_is_within_two_centimetres_where_the_stock_plugin_sinks() {
    let [ours, theirs] =
        [app_with(TickwrightPlugin::new(rapier()), 64.0), app_with(rapier(), 64.0)].map(|mut app| {
            let [left, right] = [-500.0, 500.0].map(|x| app.spawn(car(x, 5000.0)));
            let overlap = |_| {
                app.update();
                440.0 - (app.place(right).x - app.place(left).x)
            };
            (0..30).map(overlap).fold(f32::MIN, f32::max)
        });
    assert!(ours.abs() < 2.0 && theirs > 10.0, "{ours} and {theirs} pixels");
}

#[test]
fn a_sprite_is_drawn_smoothly_on_the_layer_that_the_game_gives_it() {
    let mut app = app_with(TickwrightPlugin::new(rapier()), 144.0);
    let sprite = app.spawn(car(-500.0, 300.0));
    app.add_systems(Update, |mut place: Single<&mut Transform>| place.translation.z += 1.0);
    assert_smooth(&mut app, sprite, 300.0);
    assert_eq!(app.place(sprite).z, 7.0 + 48.0);
}

#[test]
fn the_hashes_are_the_same_at_any_frame_rate() {
    #[derive(Resource, Default)]
    struct Hashes(Vec<u64>);

    let [slow, usual, fast] = [30.0, 60.0, 144.0].map(|rate| {
        let mut app = app_with(TickwrightPlugin::new(rapier()), rate);
        app.init_resource::<Hashes>().add_systems(
            FixedLast,
            |mut tickers: Tickers, mut hashes: ResMut<Hashes>| {
                hashes.0.push(tickers.single().unwrap().state_hash());
            },
        );
        app.spawn(car(-500.0, 5000.0));
        let askew = app.spawn(car(500.0, 3000.0));
        app.edit::<Transform>(askew).rotate_z(0.4);
        app.frames(rate as usize);
        app.world().resource::<Hashes>().0[..60].to_vec()
    });
    assert!(usual[58] != usual[59] && slow == usual && fast == usual);
}

#[test]
fn both_dimensions_run_in_one_app() {
    let solid = bevy_tickwright::dim3::TickwrightPlugin::new(
        bevy_rapier3d::plugin::RapierPhysicsPlugin::<()>::default(),
    );
    let mut app = app_with((TickwrightPlugin::new(rapier()), solid), 144.0);
    let (sprite, ball) =
        (app.spawn(car(-500.0, 300.0)), app.spawn(crate::support::flying(Vec3::ZERO, Vec3::X)));
    assert_smooth(&mut app, sprite, 300.0);
    assert_smooth(&mut app, ball, 1.0);
}
