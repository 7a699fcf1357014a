//! What a quiet frame of 1,000 bodies costs, beside bevy_rapier's own plugin. Each frame has one tick.
//!
//! The two apps take each frame in turn, and a frame's least time over the rounds counts.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_rapier3d::prelude::*;
use bevy_tickwright::dim3::TickwrightPlugin;

const BODIES: u16 = 1000;
const ROUNDS: usize = 9;
/// These are not timed. Bodies at rest have gone to sleep by their end.
const LOADING_FRAMES: usize = 160;
const FRAMES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Scene {
    /// Cars that slide over the ground at 20 m/s.
    Driving,
    /// The same with no ground, so that Rapier's step has no contacts to solve.
    Flying,
    Asleep,
}

fn app(scene: Scene, is_stock: bool) -> App {
    let (mut app, rapier) = (App::new(), RapierPhysicsPlugin::<NoUserData>::default());
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 64.0)));
    if is_stock {
        app.add_plugins(rapier);
    } else {
        app.add_plugins(TickwrightPlugin::new(rapier));
    }
    if scene != Scene::Flying {
        app.world_mut().spawn((Collider::cuboid(500.0, 0.5, 500.0), Transform::from_xyz(0.0, -0.5, 0.0)));
    }
    app.world_mut().spawn_batch((0..BODIES).map(move |index| {
        (
            RigidBody::Dynamic,
            Collider::cuboid(2.2, 0.6, 0.9),
            Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min },
            GravityScale(f32::from(scene != Scene::Flying)),
            Transform::from_xyz(
                f32::from(index % 25) * 12.0 - 200.0,
                0.6,
                f32::from(index / 25) * 5.0 - 100.0,
            ),
            Velocity::linear(Vec3::X * if scene == Scene::Asleep { 0.0 } else { 20.0 }),
        )
    }));
    app.finish();
    (0..LOADING_FRAMES).for_each(|_| app.update());
    app
}

fn main() {
    println!("| scene | stock, ms | tickwright, ms | ratio |\n| --- | ---: | ---: | ---: |");
    for scene in [Scene::Driving, Scene::Flying, Scene::Asleep] {
        let mut least = [[f64::MAX; 2]; FRAMES];
        for _ in 0..ROUNDS {
            let mut apps = [true, false].map(|is_stock| app(scene, is_stock));
            for frame in &mut least {
                for (app, least) in apps.iter_mut().zip(frame) {
                    let started = Instant::now();
                    app.update();
                    *least = least.min(started.elapsed().as_secs_f64() * 1e3);
                }
            }
        }
        let [stock, ours] =
            [0, 1].map(|app| least.iter().map(|frame| frame[app]).sum::<f64>() / FRAMES as f64);
        println!("| {scene:?} | {stock:.3} | {ours:.3} | {:.2} |", ours / stock);
    }
}
