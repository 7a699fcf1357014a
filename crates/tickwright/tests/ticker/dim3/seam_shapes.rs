//! The floors and wheels of the tests of seams.

use super::api::rapier::parry::utils::Array2;
use super::api::rapier::prelude::*;

/// Where the middles of square tiles are on a floor that goes from -2 to `length` along x.
pub fn places(length: f32, tile: f32) -> Vec<Vector> {
    let (along, across) = (((length + 2.0) / tile) as i32, (2.0 / tile).ceil() as i32);
    let at = |x: i32, z: i32| Vector::new((x as f32 + 0.5) * tile - 2.0, 0.0, (z as f32 + 0.5) * tile);
    (0..along).flat_map(|x| (-across..across).map(move |z| at(x, z))).collect()
}

pub fn cuboid(half: Vector) -> SharedShape {
    SharedShape::new(Cuboid::new(half))
}

pub fn hull(half: Vector) -> SharedShape {
    SharedShape::convex_hull(&Cuboid::new(half).to_trimesh().0).unwrap()
}

/// Level squares around these places, as they come and with the flag that mends inner edges.
pub fn meshes(places: &[Vector], tile: f32) -> Vec<SharedShape> {
    let corners =
        [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)].map(|(x, z)| Vector::new(x, 0.0, z) * tile);
    let points: Vec<_> = places.iter().flat_map(|&place| corners.map(|corner| place + corner)).collect();
    let triangles: Vec<_> = (0..places.len() as u32)
        .map(|i| i * 4)
        .flat_map(|i| [[i, i + 1, i + 2], [i, i + 2, i + 3]])
        .collect();
    let mesh = |flags| SharedShape::trimesh_with_flags(points.clone(), triangles.clone(), flags).unwrap();
    vec![mesh(TriMeshFlags::empty()), mesh(TriMeshFlags::FIX_INTERNAL_EDGES)]
}

/// It reaches `length` every way.
pub fn field(length: f32, tile: f32) -> SharedShape {
    let points = (2.0 * length / tile) as usize + 1;
    SharedShape::heightfield(Array2::zeros(points, points), Vector::new(2.0 * length, 1.0, 2.0 * length))
}

/// What rolls along x, besides a ball.
pub fn wheels(radius: f32) -> Vec<(&'static str, ColliderBuilder)> {
    let wheels = [
        ("cylinder", ColliderBuilder::cylinder(0.15, radius)),
        ("round cylinder", ColliderBuilder::round_cylinder(0.15, radius - 0.05, 0.05)),
        ("log", ColliderBuilder::capsule_y(0.4, radius)),
    ];
    wheels.map(|(name, wheel)| (name, wheel.rotation(Vector::X * std::f32::consts::FRAC_PI_2))).into()
}

/// A turn about the vertical.
pub fn heading(angle: f32) -> Pose {
    Pose::new(Vector::ZERO, Vector::Y * angle)
}
