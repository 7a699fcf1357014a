//! Pairs of cars meet head-on at rising speeds. Space switches between tickwright and Rapier's plain step, and S
//! switches slow motion on and off.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use bevy_tickwright::TickSettings;
use bevy_tickwright::dim2::{EventKind, TickEvent, TickwrightPlugin};
use bevy_tickwright::tickwright::Policy;

const PIXELS_A_METRE: f32 = 20.0;
const CAR: Vec2 = Vec2::new(4.4 * PIXELS_A_METRE, 1.8 * PIXELS_A_METRE);
/// In metres a second, for each lane.
const SPEEDS: [f32; 5] = [10.0, 30.0, 50.0, 80.0, 150.0];
const TICKS_TO_THE_CRASH: f32 = 16.4;
const TICKS_A_ROUND: u32 = 64;

#[derive(Component)]
struct Car;

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins(TickwrightPlugin::new(RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(
            PIXELS_A_METRE,
        )))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_systems(FixedUpdate, start_round)
        .add_systems(Update, (read_keys, show_crashes))
        .run()
}

fn start_round(
    mut commands: Commands,
    cars: Query<Entity, With<Car>>,
    time: Res<Time>,
    mut ticks: Local<u32>,
) {
    *ticks = (*ticks + 1) % TICKS_A_ROUND;
    if *ticks != 1 {
        return;
    }
    cars.iter().for_each(|car| commands.entity(car).despawn());
    for (lane, speed) in SPEEDS.into_iter().enumerate() {
        let speed = speed * PIXELS_A_METRE;
        let distance = CAR.x / 2.0 + speed * time.delta_secs() * TICKS_TO_THE_CRASH;
        for (side, hue) in [(-1.0, 10.0), (1.0, 210.0)] {
            commands.spawn((
                Car,
                Sprite::from_color(Color::hsla(hue, 0.7, 0.4, 0.8), CAR),
                Transform::from_xyz(side * distance, 200.0 - 100.0 * lane as f32, 0.0),
                RigidBody::Dynamic,
                Collider::cuboid(CAR.x / 2.0, CAR.y / 2.0),
                Velocity::linear(Vec2::NEG_X * side * speed),
                GravityScale(0.0),
            ));
        }
    }
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    mut settings: ResMut<TickSettings>,
    mut time: ResMut<Time<Virtual>>,
    mut window: Single<&mut Window>,
) -> Result {
    if keys.just_pressed(KeyCode::Space) {
        let other = if settings.policy() == Policy::Plain { Policy::Local } else { Policy::Plain };
        settings.0 = settings.to_builder().policy(other).build()?;
    }
    if keys.just_pressed(KeyCode::KeyS) {
        let other = if time.relative_speed() < 1.0 { 1.0 } else { 0.1 };
        time.set_relative_speed(other);
    }
    if settings.is_changed() {
        window.title = format!("Policy: {}. Space switches it, and S slows time", settings.policy());
    }
    Ok(())
}

fn show_crashes(mut events: MessageReader<TickEvent>, mut sprites: Query<&mut Sprite>) {
    let crashes = events.read().filter(|event| event.kind == EventKind::ContactBegan);
    for car in crashes.flat_map(|crash| [crash.a.entity(), crash.b.entity()]) {
        if let Ok(mut sprite) = sprites.get_mut(car) {
            sprite.color = sprite.color.lighter(0.15);
        }
    }
}
