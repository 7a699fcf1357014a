//! The floors and wheels of the tests of seams.

use super::api::rapier::prelude::*;

pub fn places(length: f32, tile: f32) -> Vec<Vector> {
    (0..((length + 2.0) / tile) as i32).map(|x| Vector::X * ((x as f32 + 0.5) * tile - 2.0)).collect()
}

pub fn cuboid(half: Vector) -> SharedShape {
    SharedShape::new(Cuboid::new(half))
}

pub fn hull(half: Vector) -> SharedShape {
    SharedShape::convex_hull(&Cuboid::new(half).to_polyline()).unwrap()
}

pub fn meshes(places: &[Vector], tile: f32) -> Vec<SharedShape> {
    let points = places.iter().flat_map(|&place| [-0.5, 0.5].map(|side| place + Vector::X * side * tile));
    let segments = (0..places.len() as u32).map(|i| [2 * i, 2 * i + 1]).collect();
    vec![SharedShape::polyline(points.collect(), Some(segments))]
}

pub fn field(length: f32, tile: f32) -> SharedShape {
    SharedShape::heightfield(vec![0.0; (2.0 * length / tile) as usize + 1], Vector::new(2.0 * length, 1.0))
}

pub fn wheels(_radius: f32) -> Vec<(&'static str, ColliderBuilder)> {
    Vec::new()
}

pub fn heading(_angle: f32) -> Pose {
    Pose::IDENTITY
}
