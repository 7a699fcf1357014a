//! The shapes that differ between the dimensions. `None` means that Parry could not build one.

use super::library::rapier::prelude::{Pose, SharedShape, TypedShape, Vector};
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

/// One of Parry's shapes as shapes of a scene, with the radius that rounds them. Empty if there is no such shape.
pub(super) fn describe(shape: TypedShape) -> (Vec<Shape>, f32) {
    let points = |points: &[Vector]| points.iter().copied().map(space::from_vector).collect::<Vec<_>>();
    match shape {
        TypedShape::ConvexPolygon(hull) => (vec![Shape::Hull(points(hull.points()))], 0.0),
        TypedShape::RoundConvexPolygon(round) => {
            (vec![Shape::Hull(points(round.inner_shape.points()))], round.border_radius)
        }
        TypedShape::Segment(line) => (vec![Shape::Polyline(points(&[line.a, line.b]))], 0.0),
        TypedShape::Polyline(lines) => {
            let mut runs: Vec<Vec<Vector>> = Vec::new();
            for line in lines.segments() {
                match runs.last_mut().filter(|run| run.last() == Some(&line.a)) {
                    Some(run) => run.push(line.b),
                    None => runs.push(vec![line.a, line.b]),
                }
            }
            (runs.iter().map(|run| Shape::Polyline(points(run))).collect(), 0.0)
        }
        TypedShape::HeightField(field) => {
            let heights = field.heights().iter().map(|height| height * field.scale().y).collect();
            (vec![Shape::HeightField { size: [field.scale().x, 0.0], heights: vec![heights] }], 0.0)
        }
        _ => (Vec::new(), 0.0),
    }
}
