//! Scenes that strain the solver rather than the planner.

use super::street::{HEADING, ground, turned};
use crate::{Body, Joint, JointKind, Rotation, Scene, Shape};

pub(super) fn stack() -> Scene {
    let crates = (0..10u8).map(|level| {
        Body::new(format!("crate{level}"), Shape::Box([1.0; 3]))
            .weighing(10.0)
            .at([0.0, f32::from(level) + 0.5, 0.0])
            .turned(Rotation::yaw(HEADING + 0.05 * f32::from(level)))
    });
    Scene::new(crates.chain([ground(40.0)]))
}

pub(super) fn chain() -> Scene {
    const LINKS: u8 = 20;
    const LINK: f32 = 0.25;
    const TOP: f32 = 6.0;
    // It starts as a rigid pendulum would at the bottom of its swing.
    const SPIN: f32 = 0.6;
    let hanging = |body: Body, depth: f32| {
        let mut body = body.at([0.0, TOP - depth, 0.0]).moving(turned([SPIN * depth, 0.0, 0.0]));
        body.spin = turned([0.0, 0.0, SPIN]);
        body
    };
    let links = (0..LINKS).map(|i| {
        let link = Body::new(format!("link{i}"), Shape::Capsule { radius: 0.04, length: LINK - 0.08 });
        hanging(link.weighing(1.0), (f32::from(i) + 0.5) * LINK)
    });
    let hook = Body::new("hook", Shape::Box([0.3, 0.1, 0.3])).fixed().at([0.0, TOP + 0.05, 0.0]);
    let mut load =
        hanging(Body::new("load", Shape::Ball(0.3)).weighing(100.0), f32::from(LINKS) * LINK + 0.3);
    load.min_steps = 8;

    let mut scene = Scene::new([hook].into_iter().chain(links).chain([load]));
    scene.joints = (scene.bodies.windows(2).zip(0u8..))
        .map(|(pair, i)| {
            Joint::new(JointKind::Ball, &pair[0].name, &pair[1].name).at([
                0.0,
                TOP - f32::from(i) * LINK,
                0.0,
            ])
        })
        .collect();
    scene
}
