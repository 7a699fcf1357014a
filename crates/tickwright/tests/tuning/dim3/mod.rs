#[path = "../both/mod.rs"]
mod both;

use tickwright::dim3 as api;

use api::rapier::prelude::*;

fn about_z(spin: f32) -> AngVector {
    Vector::Z * spin
}

/// It is solid from above.
fn one_sided_ground() -> ColliderBuilder {
    let corners = [(-9.0, -9.0), (-9.0, 9.0), (9.0, 9.0), (9.0, -9.0)].map(|(x, z)| Vector::new(x, 0.0, z));
    ColliderBuilder::trimesh_with_flags(
        corners.into(),
        vec![[0, 1, 2], [0, 2, 3]],
        TriMeshFlags::FIX_INTERNAL_EDGES,
    )
    .unwrap()
}

/// Flat ground at zero, 24 m across, in pieces of a metre: a mesh, and a height field.
fn seamed_grounds() -> [ColliderBuilder; 2] {
    let field =
        HeightField::new(api::rapier::parry::utils::Array2::zeros(25, 25), Vector::new(24.0, 1.0, 24.0));
    let (corners, triangles) = field.to_trimesh();
    [ColliderBuilder::trimesh(corners, triangles).unwrap(), ColliderBuilder::new(SharedShape::new(field))]
}

/// How far a turning platform has turned.
fn turned(seconds: f32) -> AngVector {
    Vector::Y * seconds
}
