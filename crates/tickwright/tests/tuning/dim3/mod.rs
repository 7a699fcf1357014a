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
