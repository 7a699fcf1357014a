//! Large worlds in which nothing crashes, in either dimension.

use tickwright_scene::{Body, BodyKind, Dimensions, Joint, JointKind, Scene, Shape};

fn block(dimensions: Dimensions, name: String, [x, y, z]: [f32; 3]) -> Body {
    let mut body = Body::new(name, Shape::Box([x, y, if dimensions == Dimensions::Two { 0.0 } else { z }]));
    body.can_sleep = false;
    body
}

/// Row `row` of a layout is further along z, or further along x where there is no z.
fn in_row(dimensions: Dimensions, row: u32, [width, depth]: [f32; 2], [x, y]: [f32; 2]) -> [f32; 3] {
    if dimensions == Dimensions::Two { [x + row as f32 * width, y, 0.0] } else { [x, y, row as f32 * depth] }
}

fn scene(dimensions: Dimensions, bodies: impl IntoIterator<Item = Body>) -> Scene {
    let mut scene = Scene::new(bodies);
    scene.settings.dimensions = dimensions;
    scene
}

/// 96 pyramids of 210 boxes.
pub fn pyramids(dimensions: Dimensions) -> Scene {
    let cells = || {
        (0..20).flat_map(|level| {
            (0..20 - level).map(move |i| [i as f32 + level as f32 / 2.0, level as f32 + 0.5])
        })
    };
    let places = (0..96).flat_map(|row| cells().map(move |cell| in_row(dimensions, row, [22.0, 2.0], cell)));
    let boxes =
        places.enumerate().map(|(i, place)| block(dimensions, format!("box{i}"), [0.98, 1.0, 1.0]).at(place));
    let ground = block(dimensions, "ground".into(), [5000.0, 1.0, 500.0]).fixed().at([0.0, -0.5, 0.0]);
    scene(dimensions, boxes.chain([ground]))
}

/// A net of 72 by 72 balls and 10,224 joints, which hangs from its top row and sways.
pub fn net(dimensions: Dimensions) -> Scene {
    const SIDE: u32 = 72;
    let place = |i: u32| [(i % SIDE) as f32, -((i / SIDE) as f32), 0.0];
    let knot = |i: u32| {
        let knot = Body::new(format!("knot{i}"), Shape::Ball(0.3)).at(place(i));
        if i < SIDE { knot.fixed() } else { knot.moving([(i / SIDE) as f32 / 12.0, 0.0, 0.0]) }
    };
    let mut scene = scene(dimensions, (0..SIDE * SIDE).map(knot));
    for i in SIDE..SIDE * SIDE {
        for other in [i - SIDE].into_iter().chain((i % SIDE > 0).then_some(i - 1)) {
            scene.joints.push(
                Joint::new(JointKind::Ball, format!("knot{other}"), format!("knot{i}")).at(place(other)),
            );
        }
    }
    scene
}

/// 4,000 kinematic platforms at 3 m/s, of which every other one carries a box.
pub fn platforms(dimensions: Dimensions) -> Scene {
    let bodies = (0..4000).flat_map(|i| {
        let place = |height| in_row(dimensions, i / 64, [4.0, 4.0], [0.0, (i % 64) as f32 * 3.0 + height]);
        let mut platform = block(dimensions, format!("platform{i}"), [2.0, 0.2, 2.0]).at(place(0.0));
        platform.kind = BodyKind::Kinematic;
        let rider = (i % 2 == 0).then(|| block(dimensions, format!("rider{i}"), [0.8; 3]).at(place(0.5)));
        [platform].into_iter().chain(rider).map(|body| body.moving([3.0, 0.0, 0.0]))
    });
    scene(dimensions, bodies)
}

/// 10,000 cars that slide at 20 m/s along 100 roads, one above the other.
pub fn traffic_2d() -> Scene {
    let road = |lane: u32| {
        let mut road = block(Dimensions::Two, format!("road{lane}"), [2000.0, 0.5, 0.0]).fixed();
        road.parts[0].friction = 0.0;
        road.at([450.0, lane as f32 * 3.0 - 0.25, 0.0])
    };
    let car = |i: u32| {
        let mut car = block(Dimensions::Two, format!("car{i}"), [4.4, 1.2, 0.0]).moving([20.0, 0.0, 0.0]);
        car.parts[0].friction = 0.0;
        car.at([(i % 100) as f32 * 9.0, (i / 100) as f32 * 3.0 + 0.6, 0.0])
    };
    scene(Dimensions::Two, (0..100).map(road).chain((0..10_000).map(car)))
}
