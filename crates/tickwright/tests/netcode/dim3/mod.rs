#[path = "../both/mod.rs"]
mod both;

use tickwright::dim3 as api;

use api::rapier::parry::{math::IVector, utils::Array2};
use api::rapier::prelude::*;

const RECORDING_1: &[u8] = include_bytes!("../fixtures/format-1-3d.twr");
const RECORDING_2: &[u8] = include_bytes!("../fixtures/format-2-3d.twr");
const SNAPSHOT_1: &[u8] = include_bytes!("../fixtures/snapshot-1-3d.bin");
const STATES_1: &[u8] = include_bytes!("../fixtures/states-1-3d.bin");
const PACKETS_1: &[u8] = include_bytes!("../fixtures/packets-1-3d.bin");

fn v(x: f32, y: f32) -> Vector {
    Vector::new(x, y, 0.0)
}

fn about_z(angle: f32) -> AngVector {
    Vector::Z * angle
}

fn block(width: f32, height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(width / 2.0, height / 2.0, 0.5)
}

fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new(Vector::Z)
}

/// A strip of ground from -`size` to `size`, in many pieces.
fn rough_ground(size: f32, pieces: u32) -> ColliderBuilder {
    let points =
        (0..=pieces).map(|i| v((i as f32 / pieces as f32 * 2.0 - 1.0) * size, i as f32 * 0.618 % 0.05));
    let vertices = points.flat_map(|point| [point - Vector::Z * size, point + Vector::Z * size]).collect();
    let triangles =
        (0..pieces).map(|i| i * 2).flat_map(|i| [[i, i + 1, i + 2], [i + 2, i + 1, i + 3]]).collect();
    ColliderBuilder::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES).unwrap()
}

fn own_shapes() -> Vec<SharedShape> {
    vec![
        SharedShape::cylinder(0.3, 0.4),
        SharedShape::cone(0.4, 0.3),
        SharedShape::round_cylinder(0.3, 0.3, 0.05),
        SharedShape::round_cuboid(0.3, 0.2, 0.3, 0.05),
    ]
}

fn own_levels() -> Vec<SharedShape> {
    let heights = Array2::from_fn(4, 6, |i, j| (i * j % 3) as f32 * 0.2);
    let filled: Vec<_> = (-4..4).flat_map(|x| (-2..2).map(move |z| IVector::new(x, -1, z))).collect();
    vec![
        SharedShape::heightfield(heights, Vector::new(9.0, 1.0, 9.0)),
        SharedShape::voxels(Vector::ONE, &filled),
    ]
}
