//! The shapes that differ between the dimensions. `None` means that Parry could not build one.

pub(super) use super::braces::braced;
use super::library::rapier::parry::shape::{HeightFieldFlags, TriMeshFlags};
use super::library::rapier::parry::utils::Array2;
use super::library::rapier::prelude::{SharedShape, Vector};
use super::{convex_parts, space};
use crate::hull::Hull;
use crate::{Mesh, Shape, geometry};

pub(super) fn build(shape: &Shape) -> Option<SharedShape> {
    match *shape {
        Shape::Box([x, y, z]) => Some(SharedShape::cuboid(x / 2.0, y / 2.0, z / 2.0)),
        Shape::Hull(ref points) => Hull::of(points).map(|hull| SharedShape::new(hull.shape)),
        Shape::Cylinder { radius, height } => Some(SharedShape::cylinder(height / 2.0, radius)),
        Shape::Cone { radius, height } => Some(SharedShape::cone(height / 2.0, radius)),
        Shape::HeightField { size: [x, z], ref heights } => {
            let (rows, columns) = (heights.len(), heights[0].len());
            let by_column = (0..columns).flat_map(|column| heights.iter().map(move |row| row[column]));
            let grid = Array2::new(rows, columns, by_column.collect());
            let flags = HeightFieldFlags::FIX_INTERNAL_EDGES;
            Some(SharedShape::heightfield_with_flags(grid, Vector::new(x, 1.0, z), flags))
        }
        _ => None,
    }
}

pub(super) fn mesh(mesh: &Mesh, dynamic: bool) -> Option<SharedShape> {
    if dynamic {
        return convex_parts::approximate(mesh);
    }
    let vertices = mesh.vertices.iter().copied().map(space::vector).collect();
    let triangles = geometry::real_triangles(mesh).collect();
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags::DELETE_DUPLICATE_TRIANGLES;
    SharedShape::trimesh_with_flags(vertices, triangles, flags).ok()
}
