//! Scenes in which too much crashes at once for every pair to be planned.

use super::ragdoll::add_ragdoll;
use super::street::{CAR, HEADING, ground, turned};
use crate::{Body, BodyKind, Combine, Dimensions, Part, Rotation, Scene, Shape};

/// A number from -1 to 1 that looks random, and is the same on every machine.
pub(super) fn scatter(seed: usize) -> f32 {
    ((seed as u32 + 1).wrapping_pow(2).wrapping_mul(0x9e37_79b9) >> 16) as f32 / 32768.0 - 1.0
}

/// The cells of a block, counted along x, then z, then y.
fn cells([across, layers, along]: [usize; 3]) -> impl Iterator<Item = (usize, [f32; 3])> {
    let centred = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
    let cell = move |i: usize| {
        [centred(i % across, across), (i / across / along) as f32, centred(i / across % along, along)]
    };
    (0..across * layers * along).map(move |i| (i, cell(i)))
}

/// A body that slides along the street as if it rolled.
pub(super) fn coasting(mut body: Body) -> Body {
    (body.parts[0].friction, body.parts[0].friction_combine) = (0.02, Combine::Min);
    body
}

pub(super) fn avalanche() -> Scene {
    let cargo = cells([5, 16, 5]).map(|(i, [x, y, z])| {
        let shape = match i % 3 {
            0 => Shape::Cylinder { radius: 0.3, height: 0.8 },
            1 => Shape::Box([0.7, 0.5, 0.6]),
            _ => Shape::Ball(0.3),
        };
        let place = [x + scatter(i) / 8.0, 2.0 + y, z + scatter(i + 999) / 8.0];
        Body::new(format!("cargo{i}"), shape).weighing(40.0).at(turned(place))
    });
    Scene::new(cargo.chain([ground(200.0)]))
}

pub(super) fn demolition() -> Scene {
    let blocks = cells([24, 12, 1]).map(|(i, [x, y, _])| {
        let place = [(x + y % 2.0 / 2.0) * 0.503, 0.125 + y * 0.25, 0.0];
        Body::new(format!("block{i}"), Shape::Box([0.5, 0.25, 0.25]))
            .weighing(25.0)
            .at(turned(place))
            .turned(Rotation::yaw(HEADING))
    });
    Scene::new(blocks.chain([coasting(CAR.on_street("car", [0.0, -12.0], 22.0)), ground(200.0)]))
}

pub(super) fn ragdolls() -> Scene {
    let mut scene = Scene::new([coasting(CAR.on_street("car", [0.0, -5.0], 20.0)), ground(200.0)]);
    for (i, [x, _, z]) in cells([2, 1, 6]) {
        add_ragdoll(&mut scene, &format!("person{i}"), [x * 0.9 + scatter(i) / 8.0, z * 0.8 + 2.0]);
    }
    scene
}

pub(super) fn blast() -> Scene {
    let debris = cells([7, 7, 7]).map(|(i, [x, y, z])| {
        let velocity =
            [x + scatter(i), y - 1.0 + scatter(i + 999), z + scatter(i + 1999)].map(|part| part * 7.0);
        let chunk = Body::new(format!("chunk{i}"), Shape::Box([0.25; 3])).weighing(20.0);
        Body {
            spin: [scatter(i + 2999) * 9.0, 0.0, scatter(i + 3999) * 9.0],
            ..chunk.at([x * 0.26, 0.3 + y * 0.26, z * 0.26]).moving(velocity)
        }
    });
    let wall = |size, position| Part { position, ..Shape::Box(size).into() };
    let sides = [-4.0, 4.0]
        .into_iter()
        .flat_map(|out| [wall([0.15, 2.5, 8.0], [out, 1.25, 0.0]), wall([8.0, 2.5, 0.15], [0.0, 1.25, out])]);
    let roof = wall([8.0, 0.15, 8.0], [0.0, 2.5, 0.0]);
    let bunker =
        Body::compound("bunker", sides.chain([roof]).collect()).fixed().turned(Rotation::yaw(HEADING));
    Scene::new(debris.chain([bunker, ground(40.0)]))
}

pub(super) fn mixer() -> Scene {
    let grains = cells([24, 20, 1]).map(|(i, [x, y, _])| {
        let shape = if i % 2 == 0 { Shape::Ball(0.14) } else { Shape::Box([0.26, 0.26, 0.0]) };
        Body::new(format!("grain{i}"), shape).at([x * 0.32 + scatter(i) / 50.0, 3.5 + y * 0.32, 0.0])
    });
    let wall = |[width, height]: [f32; 2], [x, y]: [f32; 2]| Part {
        position: [x, y, 0.0],
        ..Shape::Box([width, height, 0.0]).into()
    };
    let walls =
        vec![wall([9.0, 0.4], [0.0, -0.2]), wall([0.4, 14.0], [-4.3, 7.0]), wall([0.4, 14.0], [4.3, 7.0])];
    let paddle = Body::new("paddle", Shape::Box([3.2, 0.2, 0.0])).at([0.0, 2.2, 0.0]);
    let paddle = Body { kind: BodyKind::Kinematic, spin: [0.0, 0.0, 4.0], ..paddle };
    let mut scene = Scene::new(grains.chain([paddle, Body::compound("vat", walls).fixed()]));
    scene.settings.dimensions = Dimensions::Two;
    scene
}
