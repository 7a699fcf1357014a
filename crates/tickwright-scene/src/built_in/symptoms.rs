//! Scenes with one fault each, for the troubleshooting page.

use std::f32::consts::FRAC_1_SQRT_2;

use tickwright::{Ccd, Policy};

use super::street::{CAR, PERSON, ground, on_ice};
use super::structures;
use crate::{
    Axis, Body, BodyKind, Combine, Dimensions, Joint, JointKind, Motor, Part, Rotation, Scene, Shape,
};

fn weightless(bodies: impl IntoIterator<Item = Body>) -> Scene {
    let mut scene = Scene::new(bodies);
    scene.settings.gravity = [0.0; 3];
    scene
}

pub(super) fn jitter() -> Scene {
    let names = ["upper", "lower", "load"];
    let mut scene = Scene::default();
    for (index, mass) in [1.0, 1.0, 500.0].into_iter().enumerate() {
        let height = -0.5 * (index + 1) as f32;
        let link = Body::new(names[index], Shape::Ball(0.1)).weighing(mass).moving([0.1, 0.0, 0.0]);
        scene.bodies.push(link.at([0.0, height, 0.0]));
        let above = index.checked_sub(1).map(|above| names[above].into());
        scene.joints.push(Joint::between(JointKind::Ball, above, Some(names[index].into())).at([
            0.0,
            height + 0.25,
            0.0,
        ]));
    }
    scene
}

pub(super) fn tunnelling() -> Scene {
    let shot =
        Body::new("shot", Shape::Ball(0.02)).weighing(0.01).at([-7.0, 0.0, 0.0]).moving([300.0, 0.0, 0.0]);
    weightless([
        Body { ccd: Ccd::Level, ..shot },
        Body::new("plate", Shape::Box([0.02, 1.0, 1.0])).weighing(5.0),
    ])
}

pub(super) fn exploding() -> Scene {
    let crates = (0..6u8).map(|i| {
        let place = [0.1 * f32::from(i % 2), 0.5 + 0.4 * f32::from(i), 0.0];
        Body::new(format!("crate{i}"), Shape::Box([1.0; 3])).weighing(10.0).at(place)
    });
    Scene::new(crates.chain([ground(40.0)]))
}

pub(super) fn floaty() -> Scene {
    let mut scene = Scene::new([
        Body::new("crate", Shape::Box([64.0, 64.0, 0.0])).weighing(10.0).at([0.0, 300.0, 0.0]),
        Body::new("floor", Shape::Box([800.0, 40.0, 0.0])).fixed().at([0.0, -20.0, 0.0]),
    ]);
    scene.settings.dimensions = Dimensions::Two;
    scene
}

pub(super) fn sticky() -> Scene {
    let mut player = Body::new("player", Shape::Box([0.6, 1.8, 0.6])).weighing(80.0).at([0.0, 4.0, 0.0]);
    (player.force, player.lock) = ([2400.0, 0.0, 0.0], Axis::ANGULAR.into());
    Scene::new([
        player,
        Body::new("wall", Shape::Box([1.0, 8.0, 4.0])).fixed().at([0.8, 4.0, 0.0]),
        ground(20.0),
    ])
}

fn runner_at(hz: f64) -> Scene {
    let mut scene =
        weightless([Body::new("runner", Shape::Ball(0.5)).weighing(80.0).moving([6.0, 0.0, 0.0])]);
    scene.settings.hz = hz;
    scene
}

pub(super) fn laggy() -> Scene {
    runner_at(15.0)
}

pub(super) fn slow_frames() -> Scene {
    runner_at(240.0)
}

pub(super) fn feather() -> Scene {
    Scene::new([
        Body::new("feather", Shape::Box([0.3, 0.05, 0.1])).weighing(0.005).at([-1.0, 10.0, 0.0]),
        Body::new("anvil", Shape::Box([0.5, 0.3, 0.2])).weighing(100.0).at([1.0, 10.0, 0.0]),
        ground(20.0),
    ])
}

pub(super) fn restless() -> Scene {
    let ball = Body::new("ball", Part::from(Shape::Ball(0.5))).at([0.0, 0.5, 0.0]).moving([1.0, 0.0, 0.0]);
    Scene::new([ball, ground(40.0)])
}

/// What a loop does that gives Rapier a hitch's quarter of a second as its `dt`.
pub(super) fn hitch() -> Scene {
    let mut scene = structures::chain();
    (scene.settings.hz, scene.settings.policy) = (4.0, Policy::Plain);
    scene.bodies.iter_mut().for_each(|body| body.min_steps = 1);
    scene
}

pub(super) fn slow_wheel() -> Scene {
    let wheel = Body::new("wheel", Shape::Ball(0.35)).weighing(40.0);
    let motor = Motor { velocity: 110.0, damping: 100.0, max_force: 200.0, ..Motor::default() };
    let hinge = JointKind::Hinge { axis: [0.0, 0.0, 1.0], limits: None, motor: Some(motor) };
    let axle = Joint::between(hinge, None, Some("wheel".into()));
    let mut scene = weightless([wheel]);
    scene.joints.push(axle);
    scene
}

pub(super) fn bending() -> Scene {
    let mut scene = Scene::default();
    for level in 0..5u8 {
        let (name, height) = (format!("block{level}"), f32::from(level) * 0.5);
        let (mass, out) = if level == 4 { (80.0, 0.5) } else { (1.0, 0.0) };
        scene.bodies.push(Body::new(&name, Shape::Box([0.5; 3])).weighing(mass).at([
            out,
            height + 0.25,
            0.0,
        ]));
        let below = level.checked_sub(1).map(|below| format!("block{below}"));
        scene.joints.push(Joint::between(JointKind::Fixed, below, Some(name)).at([0.0, height, 0.0]));
    }
    scene
}

pub(super) fn tumbling() -> Scene {
    weightless([Body {
        spin: [20.0, 1.0, 0.5],
        ..Body::new("plank", Shape::Box([1.0, 0.5, 0.1])).weighing(5.0)
    }])
}

pub(super) fn dozing() -> Scene {
    let ball = Body::new("ball", Shape::Ball(0.25)).at([0.0, 0.25, 0.0]).moving([0.4, 0.0, 0.0]);
    let mut scene = Scene::new([Body { spin: [0.0, 0.0, -1.6], ..ball }, ground(40.0)]);
    // A slope of one degree.
    scene.settings.gravity = [-0.171, -9.808, 0.0];
    scene
}

pub(super) fn bouncy() -> Scene {
    let mut ball = Body::new("ball", Shape::Ball(0.25)).weighing(0.5).at([0.0, 3.25, 0.0]);
    (ball.parts[0].restitution, ball.parts[0].restitution_combine) = (1.02, Combine::Max);
    Scene::new([ball, ground(20.0)])
}

pub(super) fn dead_stop() -> Scene {
    let pedestrian = Body { kind: BodyKind::Kinematic, ..PERSON.on_street("pedestrian", [0.0, 0.0], 0.0) };
    on_ice([CAR.on_street("car", [0.0, -10.0], 15.0), pedestrian])
}

pub(super) fn tiles() -> Scene {
    let tile = |i: u8| {
        let mut tile = Body::new(format!("tile{i}"), Shape::Box([1.0, 0.4, 6.0])).fixed();
        tile.parts[0].friction_combine = Combine::Min;
        tile.at([f32::from(i) - 8.0, -0.2, 0.0])
    };
    let mut sliding = Body::new("crate", Shape::Box([0.8; 3])).at([-7.0, 0.4, -2.0]).moving([1.0, 0.0, 0.0]);
    sliding.parts[0].friction = 0.0;
    let rolling =
        |body: Body, z| Body { spin: [0.0, 0.0, -16.0], ..body.at([-7.0, 0.25, z]).moving([4.0, 0.0, 0.0]) };
    let mut drum = Body::new("drum", Shape::Cylinder { radius: 0.25, height: 0.8 });
    drum.parts[0].rotation = Rotation::Quaternion([FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2]);
    let movers = [sliding, rolling(Body::new("ball", Shape::Ball(0.25)), 0.0), rolling(drum, 2.0)];
    Scene::new(movers.into_iter().chain((0..50).map(tile)))
}

pub(super) fn lip() -> Scene {
    let mut scene = tiles();
    scene.bodies.retain(|body| !["ball", "drum"].contains(&body.name.as_str()));
    scene.bodies[0].velocity[0] = 3.0;
    scene.bodies[6].position[1] += 0.005;
    scene
}
