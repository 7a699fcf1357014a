//! The shapes that differ between the dimensions. `None` means that Parry could not build one.

pub(super) use super::braces::braced;
use super::library::rapier::parry::shape::{HeightFieldFlags, TriMeshFlags};
use super::library::rapier::parry::utils::Array2;
use super::library::rapier::prelude::{Cone, Cylinder, SharedShape, TypedShape, Vector};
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

/// One of Parry's shapes as shapes of a scene, with the radius that rounds them. Empty if there is no such shape.
pub(super) fn describe(shape: TypedShape) -> (Vec<Shape>, f32) {
    let hull = |points: &[Vector]| Shape::Hull(points.iter().copied().map(space::from_vector).collect());
    let cylinder =
        |shape: &Cylinder| Shape::Cylinder { radius: shape.radius, height: shape.half_height * 2.0 };
    let cone = |shape: &Cone| Shape::Cone { radius: shape.radius, height: shape.half_height * 2.0 };
    let (shape, rounding) = match shape {
        TypedShape::ConvexPolyhedron(shape) => (hull(shape.points()), 0.0),
        TypedShape::RoundConvexPolyhedron(round) => (hull(round.inner_shape.points()), round.border_radius),
        TypedShape::Cylinder(shape) => (cylinder(shape), 0.0),
        TypedShape::RoundCylinder(round) => (cylinder(&round.inner_shape), round.border_radius),
        TypedShape::Cone(shape) => (cone(shape), 0.0),
        TypedShape::RoundCone(round) => (cone(&round.inner_shape), round.border_radius),
        TypedShape::HeightField(field) => {
            let (grid, scale) = (field.heights(), field.scale());
            let row = |row| (0..grid.ncols()).map(|column| grid[(row, column)] * scale.y).collect();
            (
                Shape::HeightField {
                    size: [scale.x, scale.z],
                    heights: (0..grid.nrows()).map(row).collect(),
                },
                0.0,
            )
        }
        _ => return (Vec::new(), 0.0),
    };
    (vec![shape], rounding)
}
