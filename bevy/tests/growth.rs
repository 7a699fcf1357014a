//! A test program of its own, since it counts all the memory of its process.

use std::alloc::System;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_rapier3d::prelude::*;
use bevy_tickwright::dim3::{TickEvent, TickwrightPlugin};
use bevy_tickwright::{BodyTickSettings, tickwright::BodySettings};

#[global_allocator]
static MEMORY: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

const EACH_TICK: usize = 200;

#[derive(Resource, Default)]
struct Count {
    spawned: usize,
    events: usize,
}

/// Replaces every ball. One in ten is in a sensor, so there are events that name despawned entities.
fn churn(
    mut commands: Commands,
    balls: Query<Entity, With<RigidBody>>,
    mut events: MessageReader<TickEvent>,
    mut count: ResMut<Count>,
) {
    balls.iter().for_each(|ball| commands.entity(ball).despawn());
    commands.spawn_batch((0..EACH_TICK).map(|index| {
        (
            (RigidBody::Dynamic, Collider::ball(0.4), Transform::from_xyz(index as f32, 0.0, 0.0)),
            (ActiveEvents::all(), AdditionalMassProperties::Mass(1.0)),
            BodyTickSettings(BodySettings::default().max_speed(50.0)),
        )
    }));
    count.spawned += EACH_TICK;
    count.events += events.read().count();
}

#[test]
fn a_hundred_thousand_spawns_and_despawns_leave_nothing_behind() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
        .add_plugins(TickwrightPlugin::new(RapierPhysicsPlugin::<NoUserData>::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 64.0)))
        .init_resource::<Count>()
        .add_systems(FixedUpdate, churn);
    app.world_mut().spawn((Collider::cuboid(19.0, 1.0, 1.0), Sensor, Transform::default()));
    let mut memory_after = |spawns: usize| {
        while app.world().resource::<Count>().spawned < spawns {
            app.update();
        }
        MEMORY.allocated()
    };
    // By then Bevy's diagnostics have their whole history.
    let (early, late) = (memory_after(30_000), memory_after(130_000));
    assert!(app.world().resource::<Count>().events > 20_000);
    // The least that could be kept of a spawn is its entity, of 8 bytes.
    assert!(late < early + 50_000, "{early} bytes grew to {late}");
}
