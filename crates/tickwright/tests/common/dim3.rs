//! What differs in three dimensions when a test builds a world.

use super::api::rapier::parry::utils::Array2;
use super::api::rapier::prelude::*;

/// A vector. Two dimensions drop its `z`.
pub(super) fn v(x: f32, y: f32, z: f32) -> Vector {
    Vector::new(x, y, z)
}

pub(super) fn about_z(angle: f32) -> AngVector {
    Vector::Z * angle
}

pub(super) fn spin(x: f32, y: f32, z: f32) -> AngVector {
    v(x, y, z)
}

/// A turn about the vertical.
pub(super) fn heading(angle: f32) -> Pose {
    Pose::new(Vector::ZERO, Vector::Y * angle)
}

pub(super) fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new(Vector::Z)
}

/// A joint that turns every way.
pub(super) fn socket() -> GenericJoint {
    SphericalJointBuilder::new().into()
}

/// A level square with no thickness, `cells` across, that faces up.
pub(super) fn sheet(half: f32, cells: u32, one_sided: bool) -> SharedShape {
    let at = |i: u32| 2.0 * half * i as f32 / cells as f32 - half;
    let points = (0..=cells).flat_map(|x| (0..=cells).map(move |z| v(at(x), 0.0, at(z)))).collect();
    let row = cells + 1;
    let corners = (0..cells).flat_map(|x| (0..cells).map(move |z| x * row + z));
    let triangles = corners.flat_map(|i| [[i, i + 1, i + row], [i + 1, i + row + 1, i + row]]).collect();
    let flags = if one_sided { TriMeshFlags::FIX_INTERNAL_EDGES } else { TriMeshFlags::empty() };
    SharedShape::trimesh_with_flags(points, triangles, flags).unwrap()
}

pub(super) fn field(half: f32) -> SharedShape {
    SharedShape::heightfield(Array2::zeros(17, 17), v(2.0 * half, 1.0, 2.0 * half))
}
