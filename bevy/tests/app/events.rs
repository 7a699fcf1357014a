use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_rapier3d::rapier::prelude as rapier;
use bevy_tickwright::dim3::{EventKind, TickEvent, Touches};

use crate::support::*;

fn sorted(mut pair: [Entity; 2]) -> [Entity; 2] {
    pair.sort();
    pair
}

#[test]
fn a_crash_gives_each_kind_of_message_once_at_any_frame_rate() {
    for rate in [20.0, 64.0, 500.0] {
        let mut app = ticked(rate);
        app.listen::<TickEvent>();
        app.listen::<CollisionEvent>();
        app.listen::<ContactForceEvent>();
        let bouncy = (ActiveEvents::all(), Restitution::coefficient(1.0));
        let cars = sorted([-5.0, 5.0].map(|x| app.spawn((car(x, 30.0), bouncy))));
        app.frames((rate * 0.3) as usize);

        let events = app.heard::<TickEvent>();
        assert_eq!(
            events.iter().map(|one| one.kind).collect::<Vec<_>>(),
            [EventKind::ContactBegan, EventKind::ContactEnded]
        );
        assert_eq!(
            (sorted([events[0].a.entity(), events[0].b.entity()]), events[0].context),
            (cars, app.context())
        );
        let impulse = 1200.0 * (30.0 + app.get::<Velocity>(cars[0]).linear.x.abs());
        assert_near(events[0].impulse, impulse, 100.0);
        let [CollisionEvent::Started(a, b, _), CollisionEvent::Stopped(..)] = app.heard()[..] else {
            panic!()
        };
        assert_eq!(sorted([a, b]), cars);
        let forces = app.heard::<ContactForceEvent>();
        assert!(forces.iter().all(|one| sorted([one.collider1, one.collider2]) == cars));
        assert_near(forces.iter().map(|one| one.total_force_magnitude * TICK).sum(), impulse, 100.0);
    }
}

#[test]
fn a_despawned_body_is_named_though_another_has_taken_its_index() {
    for is_paused_between in [false, true] {
        let mut app = ticked(64.0);
        app.listen::<TickEvent>();
        app.listen::<CollisionEvent>();
        let floor = app.spawn((floor(), ActiveEvents::COLLISION_EVENTS, CollidingEntities::default()));
        let context = app.context();
        app.frames(1);
        app.edit::<RapierConfiguration>(context).physics_pipeline_active = !is_paused_between;
        let body = app.spawn((RigidBody::Dynamic, Transform::from_xyz(0.0, 0.5, 0.0)));
        let collider = app.spawn((Collider::ball(0.5), Transform::default(), ChildOf(body)));
        app.frames(2);
        app.edit::<RapierConfiguration>(context).physics_pipeline_active = true;
        app.frames(3);
        assert!(app.world().get::<CollidingEntities>(floor).unwrap().contains(collider));

        app.edit::<RapierConfiguration>(context).physics_pipeline_active = !is_paused_between;
        app.world_mut().despawn(body);
        app.spawn(ball(Vec3::Y * 50.0));
        app.frames(2);
        app.edit::<RapierConfiguration>(context).physics_pipeline_active = true;
        app.frames(2);
        let [_, ended] = app.heard::<TickEvent>()[..] else { panic!() };
        let gone = if ended.a.collider == floor { ended.b } else { ended.a };
        assert_eq!((ended.kind, gone.body, gone.collider), (EventKind::ContactEnded, Some(body), collider));
        let [_, CollisionEvent::Stopped(a, b, _)] = app.heard()[..] else { panic!() };
        assert_eq!(sorted([a, b]), sorted([floor, collider]));
        assert!(app.world().get::<CollidingEntities>(floor).unwrap().is_empty());
    }
}

#[test]
fn touches_give_the_weight_on_each_support() {
    let mut app = ticked(64.0);
    let floor = app.spawn(floor());
    let [low, high] = [0.5, 1.5].map(|y| app.spawn((ball(Vec3::Y * y), ColliderMassProperties::Mass(64.0))));
    app.frames(20);
    let look = move |touches: Touches| {
        assert_eq!(
            (touches.iter().count(), touches.of(low).count(), touches.between(high, floor)),
            (2, 2, None)
        );
        for (a, b, up, weight) in [(floor, low, 1.0, 2.0), (low, high, 1.0, 1.0), (high, low, -1.0, 1.0)] {
            let touch = touches.between(a, b).unwrap();
            assert_eq!((touch.a.entity(), touch.b.entity()), (a, b));
            assert_near(touch.normal.y, up, 1e-3);
            assert_near(touch.impulse, 9.81 * weight, 0.3);
        }
    };
    app.world_mut().run_system_once(look).unwrap();
}

#[derive(Clone, Default)]
struct Counter(Arc<[AtomicU32; 2]>);

impl rapier::EventHandler for Counter {
    fn handle_collision_event(
        &self,
        _: &rapier::RigidBodySet,
        _: &rapier::ColliderSet,
        _: rapier::CollisionEvent,
        _: Option<&rapier::ContactPair>,
    ) {
        self.0[0].fetch_add(1, Ordering::Relaxed);
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &rapier::RigidBodySet,
        _: &rapier::ColliderSet,
        _: &rapier::ContactPair,
        _: f32,
    ) {
        self.0[1].fetch_add(1, Ordering::Relaxed);
    }

    fn handle_soft_body_tear_event(&self, _: &rapier::SoftBodySet, _: &rapier::SoftBodyTearEvent) {}
}

#[test]
fn the_games_own_event_handler_is_called_as_under_the_stock_plugin() {
    let counts = [ticked(64.0), stock(64.0)].map(|mut app| {
        let (context, counter) = (app.context(), Counter::default());
        app.edit::<RapierContextSimulation>(context).set_event_handler(counter.clone());
        app.spawn(floor());
        app.spawn((ball(Vec3::Y * 0.5), ActiveEvents::all()));
        app.frames(10);
        counter.0.each_ref().map(|count| count.load(Ordering::Relaxed))
    });
    assert_eq!(counts, [[1, 10]; 2]);
}

#[test]
fn a_body_that_is_not_finite_is_quarantined_alone_and_can_come_back() {
    let mut app = ticked(64.0);
    app.listen::<PhysicsQuarantineEvent>();
    let [bad, good] = [0.0, 5.0].map(|z| app.spawn(flying(Vec3::Z * z, Vec3::X * 64.0)));
    app.frames(2);
    app.edit::<Velocity>(bad).linear.x = f32::NAN;
    app.frames(3);
    assert_eq!(
        app.heard::<PhysicsQuarantineEvent>().iter().map(|one| &one.bodies[..]).collect::<Vec<_>>(),
        [[bad]]
    );
    assert_near(app.place(bad).x, 2.0, 1e-4);
    assert_near(simulated(&app, good).x, 5.0, 1e-4);

    let mut entity = app.world_mut().entity_mut(bad);
    assert!(entity.take::<RigidBodyDisabled>().is_some());
    entity.insert(Velocity::linear(Vec3::X * 64.0));
    app.frames(2);
    assert_near(simulated(&app, bad).x, 4.0, 1e-4);
}

#[test]
fn a_body_may_be_reweighed_and_then_despawned_between_two_ticks() {
    let mut app = ticked(64.0);
    let loaded = (
        AdditionalMassProperties::Mass(5.0),
        ColliderMassProperties::Mass(1.0),
        ReadMassProperties::default(),
    );
    let [gone, kept] = [0.0, 5.0].map(|z| app.spawn((ball(Vec3::Z * z), loaded)));
    app.frames(2);
    app.frames_take(0.001);
    for body in [gone, kept] {
        app.world_mut().entity_mut(body).remove::<AdditionalMassProperties>();
    }
    app.frames(1);
    app.world_mut().despawn(gone);
    app.frames(20);
    assert_eq!(app.get::<ReadMassProperties>(kept).mass, 1.0);
}
