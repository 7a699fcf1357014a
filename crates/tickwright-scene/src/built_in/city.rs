//! A city's traffic, as far as a scene can hold it: its cars coast, and its people are ragdolls from the start.

use super::busy::{coasting, scatter};
use super::ragdoll::add_ragdoll;
use super::street::{HEADING, turned};
use crate::{Body, Joint, JointKind, Layer, Rotation, Scene, Shape};

const LANES: usize = 12;
const LANE: f32 = 6.0;

fn in_layer(layer: &str, mut body: Body) -> Body {
    body.parts[0].layers = vec![layer.into()];
    body
}

fn car(name: String, [x, z]: [f32; 2], speed: f32) -> Body {
    let outline = [
        [0.9, 0.0, 1.8],
        [0.8, 0.5, 2.1],
        [0.65, 1.2, 0.4],
        [0.65, 1.2, -1.2],
        [0.85, 0.6, -2.1],
        [0.9, 0.0, -1.9],
    ];
    let hull = outline.into_iter().flat_map(|[x, y, z]| [[x, y, z], [-x, y, z]]).collect();
    let car = Body::new(name, Shape::Hull(hull)).weighing(1300.0).at(turned([x, 0.0, z]));
    in_layer("cars", coasting(car.turned(Rotation::yaw(HEADING)).moving(turned([0.0, 0.0, speed]))))
}

fn road() -> Body {
    const SIDE: u32 = 16;
    let vertices = (0..SIDE * SIDE)
        .map(|i| turned([(i % SIDE) as f32 * 20.0 - 110.0, 0.0, (i / SIDE) as f32 * 40.0 - 200.0]));
    let corners = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE != SIDE - 1);
    let triangles = corners.flat_map(|i| [[i, i + SIDE, i + 1], [i + 1, i + SIDE, i + SIDE + 1]]);
    Body::new("road", Shape::mesh(vertices.collect(), triangles.collect())).fixed()
}

pub(super) fn city() -> Scene {
    let mut scene = Scene::new([road()]);
    scene.layers = ["cars", "props"].map(Layer::new).into();
    for i in 0..108 {
        let (lane, row) = (i % LANES, i / LANES);
        let place = [lane as f32 * LANE, row as f32 * 26.0 + scatter(i) * 6.0];
        // One car in eighteen goes the wrong way.
        let speed = if (lane % 2 == 0) == (i % 18 != 13) { 14.0 } else { -14.0 };
        scene.bodies.push(car(format!("car{i}"), place, speed));
        if i % 11 == 0 {
            let behind = |metres: f32| place[1] - metres * speed.signum();
            scene.bodies.push(car(format!("trailer{i}"), [place[0], behind(5.0)], speed).weighing(600.0));
            let hitch = Joint::new(JointKind::Ball, format!("car{i}"), format!("trailer{i}"));
            scene.joints.push(hitch.at(turned([place[0], 0.4, behind(2.5)])));
        }
    }
    let kerb = |i: usize, pitch: f32| [((i % LANES) as f32 + 0.5) * LANE, (i / LANES) as f32 * pitch];
    for i in 0..400 {
        let [x, z] = kerb(i, 7.0);
        scene
            .bodies
            .push(Body::new(format!("post{i}"), Shape::Box([0.2, 3.0, 0.2])).fixed().at(turned([x, 1.5, z])));
    }
    for i in 0..200 {
        let [x, z] = kerb(i, 14.0);
        let place = turned([x + scatter(i) * if i % 10 == 8 { 2.8 } else { 1.2 }, 0.3, z + 3.5]);
        scene.bodies.push(in_layer(
            "props",
            Body::new(format!("prop{i}"), Shape::Box([0.6; 3])).weighing(15.0).at(place),
        ));
    }
    (0..6_u8).for_each(|i| {
        add_ragdoll(
            &mut scene,
            &format!("person{i}"),
            [f32::from(i) * 2.0 * LANE, 38.0 + f32::from(i) * 27.0],
        )
    });
    scene
}
