//! A person of ten bodies.

use super::street::{HEADING, turned};
use crate::{Body, Joint, JointKind, Rotation, Scene, Shape};

/// Adds one that stands at `[x, z]` of the street.
pub(super) fn add_ragdoll(scene: &mut Scene, name: &str, [x, z]: [f32; 2]) {
    let place = |across: f32, height: f32| turned([x + across, height, z]);
    let mut add =
        |part: &str, shape, mass, [across, height]: [f32; 2], on: Option<(&str, JointKind, f32)>| {
            let body = Body::new(format!("{name}_{part}"), shape).weighing(mass).at(place(across, height));
            if let Some((parent, kind, pivot)) = on {
                scene
                    .joints
                    .push(Joint::new(kind, format!("{name}_{parent}"), &body.name).at(place(across, pivot)));
            }
            scene.bodies.push(body.turned(Rotation::yaw(HEADING)));
        };
    let hinge =
        |limits| JointKind::Hinge { axis: turned([1.0, 0.0, 0.0]), limits: Some(limits), motor: None };
    let (arm, leg) =
        (Shape::Capsule { radius: 0.045, length: 0.2 }, Shape::Capsule { radius: 0.065, length: 0.3 });
    add("torso", Shape::Box([0.34, 0.6, 0.22]), 34.0, [0.0, 1.2], None);
    add("head", Shape::Ball(0.11), 5.0, [0.0, 1.63], Some(("torso", hinge([-0.5, 0.7]), 1.51)));
    for (side, sign) in [("left", -1.0), ("right", 1.0)] {
        let [upper, fore, thigh, shin] =
            ["arm", "forearm", "thigh", "shin"].map(|part| format!("{side}_{part}"));
        add(&upper, arm.clone(), 2.5, [sign * 0.23, 1.3], Some(("torso", JointKind::Ball, 1.45)));
        add(&fore, arm.clone(), 2.0, [sign * 0.23, 1.0], Some((&upper, hinge([-2.4, 0.0]), 1.15)));
        add(&thigh, leg.clone(), 8.0, [sign * 0.1, 0.66], Some(("torso", JointKind::Ball, 0.89)));
        add(&shin, leg.clone(), 4.5, [sign * 0.1, 0.22], Some((&thigh, hinge([0.0, 2.2]), 0.44)));
    }
}
