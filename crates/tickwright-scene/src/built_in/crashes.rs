//! Scenes in which one step a tick is not enough. Each impact comes in the first half second.

use std::f32::consts::FRAC_PI_2;

use super::street::{CAR, HEADING, PERSON, on_ice, turned};
use crate::{Body, Joint, JointKind, Rotation, Scene, Shape};

/// A car that drives across the street, towards +x.
fn crossing(name: &str, place: [f32; 2], speed: f32) -> Body {
    CAR.askew(name, place, 0.0, FRAC_PI_2).moving(turned([speed, 0.0, 0.0]))
}

pub(super) fn head_on() -> Scene {
    on_ice([CAR.on_street("a", [0.0, -9.8], 30.0), CAR.askew("b", [0.6, 9.85], -30.0, 0.09)])
}

pub(super) fn rear_end() -> Scene {
    on_ice([CAR.on_street("late", [0.3, -13.25], 45.0), CAR.on_street("slow", [0.0, 0.0], 10.0)])
}

pub(super) fn t_bone() -> Scene {
    on_ice([CAR.on_street("rammer", [0.0, -12.0], 35.0), crossing("crossing", [-1.8, 0.0], 10.0)])
}

pub(super) fn pedestrian() -> Scene {
    on_ice([CAR.on_street("car", [0.0, -8.8], 25.0), PERSON.askew("person", [0.4, 0.0], 0.0, 0.35)])
}

pub(super) fn trailer() -> Scene {
    let mut scene = on_ice([
        CAR.on_street("tractor", [0.0, 0.0], 8.0),
        CAR.on_street("trailer", [0.0, -5.4], 8.0),
        crossing("rammer", [-13.2, -4.0], 40.0),
    ]);
    scene.joints.push(Joint::new(JointKind::Ball, "tractor", "trailer").at(turned([0.0, 0.6, -2.7])));
    scene
}

pub(super) fn thin_wall() -> Scene {
    let wall = Body::new("wall", Shape::Box([90.0, 6.0, 0.05])).fixed();
    on_ice([
        CAR.on_street("car", [0.0, -17.5], 60.0),
        wall.at([0.0, 3.0, 0.0]).turned(Rotation::yaw(HEADING + 0.1)),
    ])
}
