//! The shapes that differ between the dimensions. `None` means that Parry could not build one.

use super::library::rapier::prelude::{Pose, SharedShape, Vector};
use super::space;
use crate::{Mesh, Shape, geometry};

pub(super) fn build(shape: &Shape) -> Option<SharedShape> {
    match shape {
        Shape::Box([x, y, _]) => Some(SharedShape::cuboid(x / 2.0, y / 2.0)),
        Shape::Hull(points) => SharedShape::convex_hull(&vectors(points)),
        Shape::HeightField { size: [x, _], heights } => {
            Some(SharedShape::heightfield(heights[0].clone(), Vector::new(*x, 1.0)))
        }
        Shape::Polyline(points) => Some(SharedShape::polyline(vectors(points), None)),
        _ => None,
    }
}

/// A polygon's sides have two corners, and Parry uses both.
pub(super) fn braced(_shape: &SharedShape) -> Option<SharedShape> {
    None
}

fn vectors(points: &[crate::Vector]) -> Vec<Vector> {
    points.iter().copied().map(space::vector).collect()
}

/// In a plane, triangles are solid and convex already, so a dynamic body needs nothing else.
pub(super) fn mesh(mesh: &Mesh, _dynamic: bool) -> Option<SharedShape> {
    let triangles = geometry::real_triangles(mesh).map(|triangle| {
        let [a, b, c] = triangle.map(|index| space::vector(mesh.vertices[index as usize]));
        let anticlockwise = (b - a).perp_dot(c - a) > 0.0;
        (
            Pose::IDENTITY,
            if anticlockwise { SharedShape::triangle(a, b, c) } else { SharedShape::triangle(a, c, b) },
        )
    });
    Some(SharedShape::compound(triangles.collect()))
}
