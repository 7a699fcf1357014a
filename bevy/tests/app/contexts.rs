use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_tickwright::dim3::{EventKind, PhysicsTicker, TickEvent};
use bevy_tickwright::tickwright::{BodySettings, Policy, Settings};
use bevy_tickwright::{BodyTickSettings, TickSettings};

use crate::drawing::assert_smooth;
use crate::support::*;

#[test]
fn each_context_has_its_own_ticker_and_events() {
    let mut app = ticked(64.0);
    app.listen::<TickEvent>();
    let plain = PhysicsTicker::new(Settings::builder().policy(Policy::Plain).build().unwrap());
    let contexts = [
        app.context(),
        app.spawn(RapierContextSimulation::default()),
        app.spawn((RapierContextSimulation::default(), plain)),
    ];
    app.insert_resource(TickSettings(Settings::default()));
    for (context, is_solid) in contexts.into_iter().zip([true, true, false]) {
        let cars = [-5.0, 5.0].map(|x| app.spawn((car(x, 50.0), RapierContextEntityLink(context))));
        assert_eq!(deepest(&mut app, cars) < 0.02, is_solid);
        let events = app.heard::<TickEvent>();
        let own: Vec<_> = events.iter().filter(|event| cars.contains(&event.a.entity())).collect();
        assert!(
            !own.is_empty()
                && own.iter().all(|event| event.context == context && cars.contains(&event.b.entity()))
        );
    }
}

#[test]
fn a_body_takes_its_settings_to_another_context() {
    let mut app = ticked(64.0);
    let other = app.spawn(RapierContextSimulation::default());
    let body =
        app.spawn((flying(Vec3::ZERO, Vec3::X), BodyTickSettings(BodySettings::default().max_speed(2.0))));
    app.frames(2);
    app.world_mut().entity_mut(body).insert(RapierContextEntityLink(other));
    app.frames(2);
    app.edit::<Velocity>(body).linear.x = 50.0;
    app.frames(1);
    assert_eq!(app.world().get::<RapierRigidBodySet>(other).unwrap().bodies.len(), 1);
    assert_near(app.get::<Velocity>(body).linear.x, 2.0, 1e-4);
}

#[test]
fn a_context_that_only_detects_collisions_moves_nothing_and_can_be_switched_back() {
    let mut app = ticked(64.0);
    app.listen::<CollisionEvent>();
    app.listen::<TickEvent>();
    let context = app.context();
    // Rapier itself can't simulate a body that was added while it only detected collisions.
    let cars = [-5.0, 5.0].map(|x| app.spawn((car(x, 50.0), ActiveEvents::COLLISION_EVENTS)));
    app.frames(1);
    app.edit::<RapierConfiguration>(context).simulation_mode = SimulationMode::CollisionOnly;
    app.spawn((Collider::ball(0.5), Sensor, Transform::from_xyz(5.0, 0.0, 0.0)));
    app.frames(5);
    assert!(matches!(app.heard()[..], [CollisionEvent::Started(..)]));
    assert_eq!(app.place(cars[0]).x, -5.0 + 50.0 * TICK);

    app.edit::<RapierConfiguration>(context).simulation_mode = SimulationMode::Full;
    assert!((-0.02..0.02).contains(&deepest(&mut app, cars)));
    assert!(app.heard::<TickEvent>().iter().any(|event| event.kind == EventKind::ContactBegan));
}

fn rope() -> bevy_rapier3d::rapier::prelude::SoftBodyBuilder {
    bevy_rapier3d::rapier::prelude::SoftBodyBuilder::rope(Vec3::Y * 20.0, Vec3::new(4.0, 20.0, 0.0), 12)
}

#[test]
fn a_soft_body_that_tears_has_its_pieces_spawned_and_the_rest_is_still_drawn_smoothly() {
    let mut app = ticked(144.0);
    app.listen::<SoftBodyTearEvent>();
    let ends = SoftBodyPinnedParticles(vec![0, 11]);
    let soft = app.spawn((SoftBody::new(rope().tear_force(0.01)), ends, Transform::default()));
    let body = app.spawn(flying(Vec3::ZERO, Vec3::X * 6.0));
    assert_smooth(&mut app, body, 6.0);
    let tears = app.heard::<SoftBodyTearEvent>();
    assert!(tears.iter().any(|tear| tear.soft_body == soft && tear.pieces.len() > 1));
}

#[test]
fn a_soft_body_that_cannot_tear_leaves_crashes_solid() {
    let mut app = ticked(64.0);
    let soft = app.spawn((SoftBody::new(rope()), Transform::default()));
    let cars = [-5.0, 5.0].map(|x| app.spawn(car(x, 50.0)));
    assert!(deepest(&mut app, cars) < 0.02);
    let context = app.context();
    let bodies = app.world().get::<RapierRigidBodySet>(context).unwrap();
    assert_near(bodies.soft_body(soft).unwrap().particle_position(0).y, 20.0 - 9.81 / 8.0, 0.1);
}
