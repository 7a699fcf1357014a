use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_tickwright::dim3::{EventKind, TickEvent, Tickers, TickwrightPlugin};

use crate::support::*;

#[derive(Resource, Default)]
struct Hashes(Vec<u64>);

#[derive(Component)]
struct Lift;

#[derive(Component)]
struct Shell;

#[derive(Component)]
struct Chaser(Entity);

/// Each rule reaches the physics by another way.
fn play(
    mut commands: Commands,
    hashes: Res<Hashes>,
    mut events: MessageReader<TickEvent>,
    (mut lift, mut walker): (Single<&mut Transform, With<Lift>>, Single<&mut KinematicCharacterController>),
    chaser: Single<(&Chaser, &GlobalTransform, &mut ExternalImpulse)>,
    places: Query<&GlobalTransform>,
    shells: Query<(), With<Shell>>,
) {
    let tick = hashes.0.len();
    // It stands still for a while, so its hierarchy is at rest when it starts again.
    lift.translation.y += if tick % 14 < 7 { 0.0 } else { 0.03 };
    walker.translation = Some(Vec3::new(0.05, -0.02, 0.0));
    let (Chaser(target), place, mut push) = chaser.into_inner();
    push.impulse = (places.get(*target).unwrap().translation() - place.translation()) * 0.01;
    if tick.is_multiple_of(9) {
        commands.spawn((flying(Vec3::new(-12.0, 2.0, 0.1), Vec3::new(90.0, -9.0, 0.0)), Shell));
    }
    for event in events.read().filter(|event| event.kind == EventKind::ContactBegan) {
        for shell in [event.a.entity(), event.b.entity()].into_iter().filter(|&one| shells.contains(one)) {
            commands.entity(shell).try_despawn();
        }
    }
}

fn hashes(plugin: TickwrightPlugin, frames: &[f64]) -> Vec<u64> {
    let mut app = app_with(plugin, 60.0);
    app.init_resource::<Hashes>().add_systems(FixedUpdate, play.before(PhysicsSet::SyncBackend)).add_systems(
        FixedLast,
        |mut tickers: Tickers, mut hashes: ResMut<Hashes>| {
            hashes.0.push(tickers.single().unwrap().state_hash())
        },
    );
    app.spawn(floor());
    for level in 0..3 {
        let place = Transform::from_xyz(0.0, 0.5 + level as f32, 0.0).with_scale(Vec3::new(1.0, 1.0, 1.5));
        let arm = (Collider::ball(0.2), Transform::from_xyz(0.0, 0.0, 0.6));
        app.spawn((
            RigidBody::Dynamic,
            Collider::cuboid(0.5, 0.5, 0.5),
            place,
            Velocity::zero(),
            children![arm],
        ));
    }
    let deck = (Collider::cuboid(1.0, 0.1, 1.0), Transform::default());
    app.spawn((Lift, RigidBody::KinematicPositionBased, Transform::from_xyz(0.0, 0.1, 8.0), children![deck]));
    let rider = app.spawn((ball(Vec3::new(0.0, 0.7, 8.0)), Sleeping::default()));
    app.spawn((ball(Vec3::new(6.0, 0.5, 4.0)), Chaser(rider), ExternalImpulse::default()));
    app.spawn((
        Collider::ball(0.4),
        Transform::from_xyz(-4.0, 0.5, 0.3),
        KinematicCharacterController::default(),
    ));
    let room = Transform::from_xyz(3.0, 1.0, -6.0).with_rotation(Quat::from_rotation_y(0.7));
    app.spawn((room, children![(ball(Vec3::Y), Velocity::angular(Vec3::ONE))]));

    for &seconds in frames.iter().cycle() {
        app.frames_take(seconds);
        app.update();
        if app.world().resource::<Hashes>().0.len() >= 90 {
            break;
        }
    }
    app.world().resource::<Hashes>().0[..90].to_vec()
}

#[test]
fn the_game_has_the_same_hashes_at_any_frame_rate() {
    let plugin = || TickwrightPlugin::new(RapierPhysicsPlugin::default());
    let at_60 = hashes(plugin(), &[1.0 / 60.0]);
    assert!(at_60.windows(2).all(|pair| pair[0] != pair[1]));
    let uneven = [0.001, 0.002, 0.001, 0.05, 0.013, 3.0, 0.0, 0.02];
    for frames in [&[1.0 / 30.0][..], &[1.0 / 144.0], &uneven] {
        assert_eq!(hashes(plugin(), frames), at_60, "with frames of {frames:?}");
    }
    let in_fixed_update = |frames| hashes(plugin().in_fixed_update(), frames);
    assert_eq!(in_fixed_update(&uneven), in_fixed_update(&[1.0 / 60.0]));
}
