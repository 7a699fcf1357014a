use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::drawing::assert_smooth;
use crate::support::*;

fn walk(mut controller: Single<&mut KinematicCharacterController>, time: Res<Time>) {
    controller.translation = Some(Vec3::X * 4.0 * time.delta_secs());
}

fn walker(rate: f64, has_body: bool, in_tick: bool) -> (App, Entity) {
    let mut app = ticked(rate);
    let place = Transform::from_xyz(0.0, 1.0, 0.0);
    let walker = app.spawn((Collider::ball(0.5), place, KinematicCharacterController::default()));
    if has_body {
        app.world_mut().entity_mut(walker).insert(RigidBody::KinematicPositionBased);
    }
    if in_tick {
        app.add_systems(FixedUpdate, walk);
    } else {
        app.add_systems(Update, walk);
    }
    (app, walker)
}

#[test]
fn a_character_is_smooth_and_keeps_its_speed_from_either_schedule() {
    for rate in [30.0, 60.0, 144.0] {
        for (has_body, in_tick) in [(false, false), (false, true), (true, false), (true, true)] {
            let (mut app, walker) = walker(rate, has_body, in_tick);
            app.frames(10);
            assert_smooth(&mut app, walker, 4.0);
        }
    }
}

#[test]
fn a_character_stops_at_a_wall_and_reports_it() {
    for has_body in [false, true] {
        let (mut app, walker) = walker(144.0, has_body, false);
        let wall = app.spawn((Collider::cuboid(0.05, 5.0, 5.0), Transform::from_xyz(1.55, 0.0, 0.0)));
        app.frames(80);
        assert_near(app.place(walker).x, 0.99, 0.02);
        let output = app.world().get::<KinematicCharacterControllerOutput>(walker).unwrap();
        assert_eq!(output.collisions[0].entity, wall);
    }
}

#[test]
fn moves_asked_for_in_a_pause_do_not_add_up() {
    let mut app = ticked(60.0);
    let walker =
        app.spawn((Collider::ball(0.5), Transform::default(), KinematicCharacterController::default()));
    app.frames(3);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    for _ in 0..50 {
        app.edit::<KinematicCharacterController>(walker).translation = Some(Vec3::X);
        app.update();
    }
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    app.frames(5);
    assert_near(app.place(walker).x, 1.0, 1e-3);
}
