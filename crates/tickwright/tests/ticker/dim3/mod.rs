#[path = "../both/mod.rs"]
mod both;
mod cars;
mod seam_shapes;

use tickwright::dim3 as api;

use api::rapier::prelude::*;

/// A vector in the plane that the shared tests play in.
fn v(x: f32, y: f32) -> Vector {
    Vector::new(x, y, 0.0)
}

/// A turn or spin in that plane.
fn about_z(angle: f32) -> AngVector {
    Vector::Z * angle
}

fn z_of(spin: AngVector) -> f32 {
    spin.z
}

/// A box of this full size in the plane, and a metre deep.
fn block(width: f32, height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(width / 2.0, height / 2.0, 0.5)
}

/// A surface with no thickness through the points.
fn sheet(points: &[Vector]) -> ColliderBuilder {
    let vertices =
        points.iter().flat_map(|&point| [point - Vector::Z * 3.0, point + Vector::Z * 3.0]).collect();
    let quads = (0..points.len() as u32 - 1).map(|i| i * 2);
    let triangles = quads.flat_map(|i| [[i, i + 1, i + 2], [i + 2, i + 1, i + 3]]).collect();
    ColliderBuilder::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES).unwrap()
}

fn flat_field(size: f32) -> ColliderBuilder {
    let heights = api::rapier::parry::utils::Array2::zeros(9, 9);
    ColliderBuilder::heightfield(heights, Vector::new(size, 1.0, size))
}

fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new(Vector::Z)
}

fn random_spin(random: &mut fastrand::Rng, most: f32) -> AngVector {
    both::random_direction(random) * random.f32() * most
}

/// One mesh of upright faces, each at its `x` and facing along x by its sign.
fn one_sided_walls(faces: &[(f32, f32)]) -> ColliderBuilder {
    let corners = |&(x, facing): &(f32, f32)| {
        [(-9.0, -9.0), (9.0, -9.0), (0.0, 9.0)].map(|(y, z)| Vector::new(x, y * facing, z))
    };
    let triangles = (0..faces.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let vertices = faces.iter().flat_map(corners).collect();
    ColliderBuilder::trimesh_with_flags(vertices, triangles, TriMeshFlags::FIX_INTERNAL_EDGES).unwrap()
}

/// A soft cube of a metre.
fn jelly(centre: Vector) -> SoftBodyBuilder {
    SoftBodyBuilder::cuboid(centre, Vector::splat(0.5), 3, 3, 3).mass(10.0)
}

/// A spin about a frame's z.
fn turned_spin(frame: Pose, rate: f32) -> AngVector {
    frame.transform_vector(about_z(rate))
}
