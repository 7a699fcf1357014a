//! Plays a scene on the ticker, and holds what it measures to the scene's bounds.

use super::api::rapier::{parry::query, prelude::*};
use super::api::{Report, Ticker};
use super::build::{self, handle, named};
use super::laws::Game;
use super::space::v;
use crate::scene::{Expectation, Quantity, Scene, Take};
use tickwright::{BodySettings, Policy, Settings};

/// A message for each expectation that the scene does not meet.
pub(super) fn unmet(scene: &Scene, policy: Policy) -> Vec<String> {
    let mut game = build::game(scene);
    let mut ticker = Ticker::new(Settings::builder().policy(policy).build().unwrap());
    for (index, body) in scene.bodies.iter().enumerate() {
        if let Some(impulse) = body.breaks_at {
            let settings = BodySettings::default().breaks_at(impulse);
            ticker.set_body_settings(handle(&game.world, index), settings).unwrap();
        }
    }
    let mut samples = vec![Vec::new(); scene.expectations.len()];
    for tick in 0..game.ticks {
        game.script.iter().filter(|(due, _)| *due == tick).for_each(|(_, action)| action(&mut game.world));
        let report = ticker.tick(&mut game.world);
        for (expected, samples) in scene.expectations.iter().zip(&mut samples) {
            if tick >= expected.from {
                samples.extend(measure(expected, scene, &game, &report));
            }
        }
    }
    scene
        .expectations
        .iter()
        .zip(samples)
        .filter_map(|(expected, samples)| judge(expected, &samples))
        .collect()
}

/// The quantity after one tick: a sample for the tick, for each body, or for each pair.
fn measure(expected: &Expectation, scene: &Scene, game: &Game, report: &Report) -> Vec<f32> {
    let Game { world, frame, .. } = game;
    let bodies = |name: &Option<String>| -> Vec<_> {
        named(scene, world, name.as_ref().expect("the name of a body")).map(|(handle, _)| handle).collect()
    };
    let each = |figure: &dyn Fn(&RigidBody) -> f32| {
        bodies(&expected.of).into_iter().map(|body| figure(&world.bodies[body])).collect()
    };
    let place = |body: &RigidBody| frame.inverse_transform_point(body.translation());
    match expected.quantity {
        Quantity::X => each(&|body| place(body).x),
        Quantity::Y => each(&|body| place(body).y),
        Quantity::Z => each(&|body| place(body).dot(v(0.0, 0.0, 1.0))),
        Quantity::VelocityX => each(&|body| frame.inverse_transform_vector(body.linvel()).x),
        Quantity::VelocityY => each(&|body| body.linvel().y),
        Quantity::Speed => each(&|body| body.linvel().length()),
        Quantity::Disabled => each(&|body| f32::from(!body.is_enabled())),
        Quantity::Overlap => {
            let others = bodies(&expected.against);
            let pairs = bodies(&expected.of).into_iter().flat_map(|a| others.iter().map(move |&b| [a, b]));
            pairs.map(|pair| overlap(world, pair)).collect()
        }
        Quantity::Cut => vec![f32::from(report.is_cut())],
        Quantity::WholeWorld => vec![f32::from(report.whole_world())],
    }
}

fn overlap(world: &PhysicsWorld, pair: [RigidBodyHandle; 2]) -> f32 {
    let [a, b] = pair.map(|body| &world.colliders[world.bodies[body].colliders()[0]]);
    let contact = query::contact(a.position(), a.shape(), b.position(), b.shape(), 0.0).unwrap();
    contact.map_or(0.0, |contact| -contact.dist)
}

fn judge(expected: &Expectation, samples: &[f32]) -> Option<String> {
    let Expectation { quantity, take, .. } = expected;
    let what = format!("{quantity:?} of {} ({take:?})", expected.of.as_deref().unwrap_or("the tick"));
    if samples.is_empty() || !samples.iter().all(|sample| sample.is_finite()) {
        return Some(format!("{what} is missing or not finite"));
    }
    let highest = samples.iter().copied().fold(f32::MIN, f32::max);
    let [low, high] = match take {
        Take::Each => [samples.iter().copied().fold(f32::MAX, f32::min), highest],
        Take::Highest => [highest; 2],
        Take::Sum => [samples.iter().sum(); 2],
    };
    let under = expected.min.filter(|&min| low < min).map(|min| format!("{what} is {low}, under {min}"));
    under.or(expected.max.filter(|&max| high > max).map(|max| format!("{what} is {high}, over {max}")))
}
