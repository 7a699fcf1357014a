use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_tickwright::BodyTickSettings;
use bevy_tickwright::tickwright::{BodySettings, Drawing};

use crate::support::*;

/// How fast an entity is drawn to move along x in each of some frames, once it is under way.
pub fn drawn_speeds(app: &mut App, entity: Entity) -> Vec<f32> {
    app.frames(8);
    let speed = |_| {
        let before = app.place(entity).x;
        app.update();
        (app.place(entity).x - before) / app.world().resource::<Time>().delta_secs()
    };
    (0..40).map(speed).collect()
}

#[track_caller]
pub fn assert_smooth(app: &mut App, entity: Entity, speed: f32) {
    drawn_speeds(app, entity).into_iter().for_each(|drawn| assert_near(drawn, speed, speed * 0.01));
}

#[test]
fn a_body_and_its_children_are_drawn_at_an_even_speed() {
    for rate in [30.0, 60.0, 144.0] {
        let mut app = ticked(rate);
        let body = app.spawn(flying(Vec3::ZERO, Vec3::X * 6.0));
        let mesh = app.spawn((Transform::from_xyz(0.0, 1.0, 0.0), ChildOf(body)));
        assert_smooth(&mut app, body, 6.0);
        assert_smooth(&mut app, mesh, 6.0);
    }
}

#[test]
fn a_bodys_drawing_mode_is_kept() {
    let mut app = ticked(144.0);
    let [late, ahead, plain] =
        [(0.0, Drawing::Interpolate), (3.0, Drawing::Extrapolate), (6.0, Drawing::None)].map(
            |(z, drawing)| {
                app.spawn((
                    flying(Vec3::Z * z, Vec3::X * 64.0),
                    BodyTickSettings(BodySettings::default().drawing(drawing)),
                ))
            },
        );
    assert_smooth(&mut app, ahead, 64.0);
    assert!(drawn_speeds(&mut app, plain).contains(&0.0));
    assert_eq!(app.place(plain), simulated(&app, plain));
    assert_near(app.place(ahead).x - app.place(late).x, 1.0, 1e-3);
    assert!(app.place(late).x < app.place(plain).x && app.place(plain).x < app.place(ahead).x);
}

#[test]
fn a_body_turns_evenly_about_its_centre_of_mass() {
    let mut app = ticked(144.0);
    let head = (Collider::ball(0.5), Transform::from_xyz(2.0, 0.0, 0.0));
    let spin = Velocity::angular(Vec3::Y * 30.0);
    let hammer = app.spawn((RigidBody::Dynamic, Transform::default(), GravityScale(0.0), children![head]));
    app.frames(5);
    app.world_mut().entity_mut(hammer).insert(spin);
    app.frames(5);
    for _ in 0..20 {
        let before = app.get::<Transform>(hammer).rotation;
        app.update();
        let now = app.get::<Transform>(hammer);
        assert_near(now.rotation.angle_between(before) * 144.0, 30.0, 0.3);
        assert_near(now.transform_point(Vec3::X * 2.0).distance(Vec3::X * 2.0), 0.0, 1e-3);
    }
}

#[test]
fn a_kinematic_body_is_smooth_and_keeps_its_speed_from_either_schedule() {
    fn drive(mut place: Single<&mut Transform, With<RigidBody>>, time: Res<Time>) {
        place.translation.x += 3.0 * time.delta_secs();
    }
    for (rate, in_tick) in [(30.0, true), (144.0, true), (30.0, false), (144.0, false)] {
        let mut app = ticked(rate);
        let lift = app.spawn((RigidBody::KinematicPositionBased, Collider::ball(0.5), Transform::default()));
        if in_tick {
            app.add_systems(FixedUpdate, drive);
        } else {
            app.add_systems(Update, drive);
        }
        assert_smooth(&mut app, lift, 3.0);
        assert_near(simulated(&app, lift).x, app.place(lift).x, 0.11);
    }
}

#[test]
fn turning_a_body_in_each_frame_neither_slows_it_nor_shakes_it() {
    let mut app = ticked(144.0);
    let player = app.spawn(flying(Vec3::ZERO, Vec3::X * 6.0));
    app.add_systems(Update, |mut place: Single<&mut Transform, With<RigidBody>>| place.rotate_y(0.01));
    assert_smooth(&mut app, player, 6.0);
    assert_near(app.get::<Transform>(player).rotation.angle_between(Quat::IDENTITY), 0.48, 1e-3);
}

#[test]
fn nudging_a_moving_body_in_each_frame_adds_to_its_speed() {
    let mut app = ticked(144.0);
    let player = app.spawn(flying(Vec3::ZERO, Vec3::X * 6.0));
    app.add_systems(Update, |mut place: Single<&mut Transform, With<RigidBody>>| place.translation.x += 0.01);
    app.frames(145);
    assert_near(app.place(player).x, 6.0 + 1.45, 0.01);
}

#[test]
fn a_teleport_is_exact_and_is_not_drawn_on_the_way() {
    fn respawn(mut place: Single<&mut Transform, With<RigidBody>>) {
        if place.translation.x > 2.0 {
            place.translation = Vec3::new(-100.0, 5.0, 0.0);
        }
    }
    for in_tick in [false, true] {
        let mut app = ticked(144.0);
        let body = app.spawn(flying(Vec3::ZERO, Vec3::X * 64.0));
        if in_tick {
            app.add_systems(FixedUpdate, respawn);
        } else {
            app.add_systems(Update, respawn);
        }
        for _ in 0..20 {
            app.update();
            let place = app.place(body);
            assert!(
                if place.y == 0.0 { place.x >= 0.0 } else { place.y == 5.0 && place.x < -90.0 },
                "{place}"
            );
        }
        let x = simulated(&app, body).x;
        assert!(x < -90.0 && (x - x.round()).abs() < 1e-3, "{x}");
    }
}

#[test]
fn a_body_that_sleeps_is_drawn_where_it_is_and_left_alone() {
    let mut app = ticked(50.0);
    app.spawn(floor());
    let body = app.spawn((ball(Vec3::Y), Sleeping::default()));
    app.frames(150);
    assert!(app.get::<Sleeping>(body).sleeping);
    assert_eq!(app.place(body), simulated(&app, body));
    let changed = |app: &App| app.world().entity(body).get_ref::<Transform>().unwrap().last_changed();
    let before = changed(&app);
    app.frames(5);
    assert_eq!(changed(&app), before);
}

#[test]
fn a_body_that_stops_in_a_frames_first_tick_is_not_drawn_moving() {
    let mut app = ticked(25.0);
    let body = app.spawn(flying(Vec3::ZERO, Vec3::X * 64.0));
    app.add_systems(FixedUpdate, |body: Single<(&Transform, &mut Velocity)>| {
        let (place, mut velocity) = body.into_inner();
        velocity.linear.x = if place.translation.x > 2.5 { 0.0 } else { 64.0 };
    });
    app.frames(2);
    assert_near(app.place(body).x, 3.0, 1e-4);
}
