use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_tickwright::dim3::{EventKind, TickEvent, TickwrightPlugin};
use bevy_tickwright::tickwright::{BodySettings, Ccd, Policy, Settings};
use bevy_tickwright::{BodyTickSettings, TickSettings};

use crate::support::*;

fn head_on(mut app: App, speed: f32) -> f32 {
    let cars = [-5.0, 5.0].map(|x| app.spawn(car(x, speed)));
    deepest(&mut app, cars)
}

#[test]
fn a_head_on_is_within_two_centimetres_where_the_stock_plugin_sinks() {
    for speed in [15.0, 30.0, 50.0] {
        let (ours, theirs) = (head_on(ticked(64.0), speed), head_on(stock(64.0), speed));
        assert!((-0.02..0.02).contains(&ours), "{ours} m at {speed} m/s");
        assert!(theirs > 0.02, "the stock plugin sank {theirs} m at {speed} m/s");
    }
}

#[test]
fn a_calm_scene_moves_as_under_the_stock_plugin() {
    let places = [ticked(64.0), stock(64.0)].map(|mut app| {
        app.spawn(floor());
        let crates: Vec<Entity> = (0..4)
            .map(|level| Transform::from_xyz(0.1 * level as f32, 0.5 + level as f32, 0.0))
            .map(|place| app.spawn((RigidBody::Dynamic, Collider::cuboid(0.5, 0.5, 0.5), place)))
            .collect();
        app.frames(40);
        crates.iter().map(|&one| simulated(&app, one)).collect::<Vec<_>>()
    });
    assert_eq!(places[0], places[1]);
}

#[test]
fn a_vehicle_tows_a_trailer_as_far_at_any_frame_rate_as_under_the_stock_plugin() {
    let [stock, slow, fast] =
        [(stock(64.0), 128), (ticked(32.0), 64), (ticked(128.0), 256)].map(|(mut app, frames)| {
            app.spawn(floor());
            let vehicle = |x: f32, engine_force: f32| {
                let tuning = WheelTuning { suspension_stiffness: 60.0, ..default() };
                let wheels =
                    [(1.0, 0.8), (1.0, -0.8), (-1.0, 0.8), (-1.0, -0.8)].map(|(x, z)| VehicleWheel {
                        engine_force,
                        ..VehicleWheel::new(Vec3::new(x, -0.2, z), Vec3::NEG_Y, Vec3::Z, 0.3, 0.3, tuning)
                    });
                let chassis = (
                    RigidBody::Dynamic,
                    Collider::cuboid(1.5, 0.3, 0.8),
                    ColliderMassProperties::Mass(500.0),
                );
                (chassis, Transform::from_xyz(x, 0.76, 0.0), RayCastVehicleController::new(wheels.into()))
            };
            let car = app.spawn(vehicle(0.0, 600.0));
            let hitch =
                SphericalJointBuilder::new().local_anchor1(Vec3::X * -2.0).local_anchor2(Vec3::X * 2.0);
            let trailer = app.spawn((vehicle(-4.0, 0.0), ImpulseJoint::new(car, hitch)));
            app.frames(frames);
            simulated(&app, trailer)
        });
    assert!(stock.x > -1.0, "{stock}");
    assert_eq!(slow, fast);
    assert_near(fast.distance(stock), 0.0, 0.02);
}

#[test]
fn the_settings_change_during_play() {
    let mut app = ticked(64.0);
    app.frames(3);
    app.insert_resource(TickSettings(Settings::builder().policy(Policy::Plain).build().unwrap()));
    assert!(head_on(app, 50.0) > 0.1);
}

#[test]
fn a_bodys_settings_hold_until_the_component_is_removed() {
    let debris = BodyTickSettings(BodySettings::default().ccd(Ccd::Level));
    let [kept, removed] = [false, true].map(|removes| {
        let mut app = ticked(64.0);
        let cars = [-9.0, 9.0].map(|x| app.spawn((car(x, 50.0), debris)));
        app.frames(1);
        for car in cars.into_iter().filter(|_| removes) {
            app.world_mut().entity_mut(car).remove::<BodyTickSettings>();
        }
        // Bevy forgets a removal in these frames, which have no tick.
        app.frames_take(0.001);
        app.frames(5);
        app.frames_take(TICK.into());
        deepest(&mut app, cars)
    });
    assert!(kept > 0.1 && removed < 0.02, "{kept} and {removed}");
}

#[test]
fn settings_out_of_range_leave_the_body_as_it_was() {
    let mut app = ticked(64.0);
    let body =
        app.spawn((flying(Vec3::ZERO, Vec3::ZERO), BodyTickSettings(BodySettings::default().max_speed(2.0))));
    app.frames(1);
    app.edit::<BodyTickSettings>(body).0 = BodySettings::default().max_speed(-1.0);
    app.edit::<Velocity>(body).linear.x = 50.0;
    app.frames(1);
    assert_near(app.get::<Velocity>(body).linear.x, 2.0, 1e-4);
}

#[test]
fn a_spent_bullet_is_disabled_where_it_struck_and_can_be_used_again() {
    let mut app = ticked(64.0);
    app.listen::<TickEvent>();
    let wall = app.spawn((Collider::cuboid(0.05, 5.0, 5.0), Transform::from_xyz(7.0, 0.0, 0.0)));
    let ends = BodyTickSettings(BodySettings::default().ends_at_first_hit(true));
    let bullet = app.spawn((flying(Vec3::ZERO, Vec3::X * 300.0), ends));
    app.frames(6);
    let spent: Vec<_> =
        app.heard::<TickEvent>().into_iter().filter(|one| one.kind == EventKind::Spent).collect();
    assert_eq!(
        spent.iter().map(|one| (one.a.entity(), one.b.entity())).collect::<Vec<_>>(),
        [(bullet, wall)]
    );
    assert_near(app.place(bullet).x, 6.45, 0.03);

    let mut entity = app.world_mut().entity_mut(bullet);
    assert!(entity.take::<RigidBodyDisabled>().is_some());
    entity.insert((Transform::IDENTITY, Velocity::linear(Vec3::Y * 64.0)));
    app.frames(3);
    assert_near(simulated(&app, bullet).y, 3.0, 1e-3);
}

#[derive(Component)]
struct Ghost;

#[derive(SystemParam)]
struct Ghosts<'w, 's>(Query<'w, 's, (), With<Ghost>>);

impl BevyPhysicsHooks for Ghosts<'_, '_> {
    fn filter_contact_pair(&self, pair: PairFilterContextView) -> Option<SolverFlags> {
        let is_solid = !self.0.contains(pair.collider1()) && !self.0.contains(pair.collider2());
        is_solid.then_some(SolverFlags::COMPUTE_RIGID_IMPULSES)
    }

    fn filter_intersection_pair(&self, pair: PairFilterContextView) -> bool {
        !self.0.contains(pair.collider1()) && !self.0.contains(pair.collider2())
    }

    fn modify_solver_contacts(&self, mut contacts: ContactModificationContextView) {
        contacts.set_friction(0.0);
    }
}

fn hooked() -> App {
    app_with(TickwrightPlugin::new(RapierPhysicsPlugin::<Ghosts>::default()), 64.0)
}

#[test]
fn the_games_hooks_filter_a_crash_and_a_sensor() {
    for is_ghost in [false, true] {
        let mut app = hooked();
        app.listen::<TickEvent>();
        app.spawn((Collider::ball(0.1), Sensor, Transform::from_xyz(-1.5, 0.0, 0.0)));
        let hooks = ActiveHooks::FILTER_CONTACT_PAIRS | ActiveHooks::FILTER_INTERSECTION_PAIR;
        let cars = [-5.0, 5.0].map(|x| app.spawn((car(x, 50.0), hooks)));
        for car in cars.into_iter().filter(|_| is_ghost) {
            app.world_mut().entity_mut(car).insert(Ghost);
        }
        let overlap = deepest(&mut app, cars);
        assert!(if is_ghost { overlap > 10.0 } else { overlap < 0.02 }, "{overlap}");
        let was_sensed = app.heard::<TickEvent>().iter().any(|event| event.kind == EventKind::SensorEntered);
        assert_eq!(was_sensed, !is_ghost);
    }
}

#[test]
fn the_games_hooks_modify_contacts() {
    let mut app = hooked();
    app.spawn(floor());
    let [icy, rough] =
        [(0.0, ActiveHooks::MODIFY_SOLVER_CONTACTS), (5.0, ActiveHooks::empty())].map(|(z, hooks)| {
            let place = Transform::from_xyz(0.0, 0.5, z);
            app.spawn((
                RigidBody::Dynamic,
                Collider::cuboid(0.5, 0.5, 0.5),
                place,
                Velocity::linear(Vec3::X * 2.0),
                hooks,
            ))
        });
    app.frames(40);
    assert_near(app.get::<Velocity>(icy).linear.x, 2.0, 0.01);
    assert_near(app.get::<Velocity>(rough).linear.x, 0.0, 0.01);
}

#[test]
#[should_panic(expected = "the app has one already: remove that one")]
fn a_rapier_plugin_left_beside_it_is_refused() {
    let rapier = RapierPhysicsPlugin::<NoUserData>::default;
    App::new().add_plugins((rapier(), TickwrightPlugin::new(rapier())));
}
