//! The shapes that only three dimensions have, as a recording's and back.

use rapier3d::parry::shape::{
    Cone, ConvexPolyhedron, Cylinder, HeightField, HeightFieldCellStatus, HeightFieldFlags, SharedShape,
    TypedShape,
};
use rapier3d::parry::transformation::try_convex_hull;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::Vector;

use super::physics::recorder::numbers::{rounded, triple, vector};
use crate::recording::shape::{Convex, Polyhedron, Shape};
use crate::recording::values::Real;
use crate::wire;

pub(super) fn describe_convex(shape: TypedShape) -> Option<(Convex, Option<f32>)> {
    let cylinder = |own: &Cylinder| Convex::Cylinder(Real(own.half_height), Real(own.radius));
    let cone = |own: &Cone| Convex::Cone(Real(own.half_height), Real(own.radius));
    Some(match shape {
        TypedShape::Cylinder(own) => (cylinder(own), None),
        TypedShape::Cone(own) => (cone(own), None),
        TypedShape::ConvexPolyhedron(own) => (describe_hull(own), None),
        TypedShape::RoundCylinder(round) => (cylinder(&round.inner_shape), Some(round.border_radius)),
        TypedShape::RoundCone(round) => (cone(&round.inner_shape), Some(round.border_radius)),
        TypedShape::RoundConvexPolyhedron(round) => {
            (describe_hull(&round.inner_shape), Some(round.border_radius))
        }
        _ => return None,
    })
}

pub(super) fn build_convex(convex: &Convex, rounding: Option<f32>) -> Option<SharedShape> {
    Some(match convex {
        Convex::Cylinder(half_height, radius) => {
            rounded(Cylinder { half_height: half_height.0, radius: radius.0 }, rounding)
        }
        Convex::Cone(half_height, radius) => {
            rounded(Cone { half_height: half_height.0, radius: radius.0 }, rounding)
        }
        Convex::Polyhedron(hull) => rounded(build_hull(hull)?, rounding),
        Convex::Hull(points) => {
            let points: Vec<_> = points.iter().copied().map(vector).collect();
            let (corners, triangles) = try_convex_hull(&points).ok()?;
            rounded(ConvexPolyhedron::from_convex_mesh(corners, &triangles)?, rounding)
        }
        _ => return None,
    })
}

fn describe_hull(hull: &ConvexPolyhedron) -> Convex {
    let faces = hull.faces().iter().map(|face| {
        let corners = (face.first_vertex_or_edge as usize..).take(face.num_vertices_or_edges as usize);
        let corners =
            corners.map(|corner| [hull.vertices_adj_to_face()[corner], hull.edges_adj_to_face()[corner]]);
        (triple(face.normal), corners.collect())
    });
    // An edge inside a face may name a face that does not exist.
    let last = hull.faces().len().saturating_sub(1) as u32;
    let edges = hull
        .edges()
        .iter()
        .map(|edge| (edge.vertices, edge.faces.map(|face| face.min(last)), triple(edge.dir)));
    let points = hull.points().iter().copied().map(triple).collect();
    Convex::Polyhedron(Polyhedron { points, faces: faces.collect(), edges: edges.collect() })
}

/// Parry has no constructor that keeps faces and edges in a given order, so this lays out its tables and has serde
/// fill them in. A test fails if Parry comes to lay them out otherwise.
fn build_hull(hull: &Polyhedron) -> Option<ConvexPolyhedron> {
    let (mut faces, mut face_points, mut face_edges) = (Vec::new(), Vec::new(), Vec::new());
    let mut around = vec![Vec::new(); hull.points.len()];
    let mut inner = vec![true; hull.edges.len()];
    for (face, (normal, corners)) in (0_u32..).zip(&hull.faces) {
        faces.push((face_points.len() as u32, corners.len() as u32, *normal));
        for &[point, edge] in corners {
            face_points.push(point);
            face_edges.push(edge);
            around[point as usize].push((face, edge));
            inner[edge as usize] = false;
        }
    }
    let spans = around.iter().scan(0, |next: &mut u32, own| {
        let count = own.len() as u32;
        Some((std::mem::replace(next, *next + count), count))
    });
    let spans: Vec<_> = spans.collect();
    let (point_faces, point_edges): (Vec<_>, Vec<_>) = around.into_iter().flatten().unzip();
    let edges: Vec<_> = hull.edges.iter().zip(inner).collect();
    let mut bytes = Vec::new();
    wire::write(
        &(&hull.points, spans, faces, edges, point_faces, point_edges, face_edges, face_points),
        &mut bytes,
    );
    wire::read(&bytes)
}

pub(super) fn describe_field(field: &HeightField) -> Shape {
    Shape::HeightField {
        rows: field.heights().nrows() as u32,
        heights: field.heights().data().iter().copied().map(Real).collect(),
        scale: triple(field.scale()),
        cells: field.cells_statuses().data().iter().map(HeightFieldCellStatus::bits).collect(),
        flags: field.flags().bits().into(),
    }
}

pub(super) fn build_field(
    rows: usize,
    heights: Vec<f32>,
    scale: Vector,
    cells: &[u8],
    flags: u32,
) -> Option<HeightField> {
    let heights = (rows > 1).then(|| Array2::new(rows, heights.len() / rows, heights))?;
    let mut field = HeightField::with_flags(heights, scale, HeightFieldFlags::from_bits_truncate(flags as _));
    for (status, &bits) in field.cells_statuses_mut().data_mut().iter_mut().zip(cells) {
        *status = HeightFieldCellStatus::from_bits_truncate(bits);
    }
    Some(field)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_comes_back_with_the_same_tables() {
        let mut random = fastrand::Rng::with_seed(1);
        let cloud: Vec<_> = (0..40).map(|_| Vector::new(random.f32(), random.f32(), random.f32())).collect();
        let cube: Vec<_> =
            (0..8).map(|i| Vector::from_array([1, 2, 4].map(|bit| (i & bit) as f32))).collect();
        for points in [cloud, cube] {
            let hull = ConvexPolyhedron::from_convex_hull(&points).unwrap();
            let Convex::Polyhedron(stored) = describe_hull(&hull) else { unreachable!() };
            assert_eq!(build_hull(&stored), Some(hull));
        }
    }
}
