#[path = "../both/mod.rs"]
mod both;

use tickwright::dim2 as api;

use api::rapier::parry::math::IVector;
use api::rapier::prelude::*;

const RECORDING_1: &[u8] = include_bytes!("../fixtures/format-1-2d.twr");
const RECORDING_2: &[u8] = include_bytes!("../fixtures/format-2-2d.twr");
const SNAPSHOT_1: &[u8] = include_bytes!("../fixtures/snapshot-1-2d.bin");
const STATES_1: &[u8] = include_bytes!("../fixtures/states-1-2d.bin");
const PACKETS_1: &[u8] = include_bytes!("../fixtures/packets-1-2d.bin");

fn v(x: f32, y: f32) -> Vector {
    Vector::new(x, y)
}

fn about_z(angle: f32) -> AngVector {
    angle
}

fn block(width: f32, height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(width / 2.0, height / 2.0)
}

fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new()
}

fn rough_ground(size: f32, pieces: u32) -> ColliderBuilder {
    let points =
        (0..=pieces).map(|i| v((i as f32 / pieces as f32 * 2.0 - 1.0) * size, i as f32 * 0.618 % 0.05));
    ColliderBuilder::polyline(points.collect(), None)
}

fn own_shapes() -> Vec<SharedShape> {
    vec![SharedShape::round_cuboid(0.3, 0.2, 0.05)]
}

fn own_levels() -> Vec<SharedShape> {
    let filled: Vec<_> = (-4..4).map(|x| IVector::new(x, -1)).collect();
    vec![
        SharedShape::heightfield(vec![0.0, 0.4, 0.1, 0.3], v(9.0, 1.0)),
        SharedShape::voxels(Vector::ONE, &filled),
    ]
}
