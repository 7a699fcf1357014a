//! Keeps a hull with wide faces, such as a drum, from sinking into a level of triangles.
//!
//! Parry makes contacts from only the first four corners of a face, and from the nearest point. Where it
//! smooths the level's inner edges it drops that point, and the rest of the face is not solid. So pyramids
//! inside the hull give every corner a face of four.

use super::library::rapier::parry::shape::ConvexPolyhedron;
use super::library::rapier::prelude::{Pose, SharedShape, Vector};

const MAX_BRACES: usize = 32;
/// A face is wide if a corner is farther from its first four than this share of the hull's size.
const WIDE: f32 = 0.1;

/// The shape with braces inside, if it is a hull that needs them. Its mass is no longer the hull's.
pub(super) fn braced(shape: &SharedShape) -> Option<SharedShape> {
    let hull = shape.as_convex_polyhedron()?;
    let inside = shape.mass_properties(1.0).local_com;
    let faces = wide_faces(hull);
    let per_face = (MAX_BRACES / faces.len().max(1)).max(1);
    let braces = faces.iter().take(MAX_BRACES).flat_map(|face| {
        let count = face.len().div_ceil(4).min(per_face);
        (0..count).filter_map(move |brace| {
            let base = (0..4).map(|corner| face[(corner * count + brace) * face.len() / (4 * count)]);
            SharedShape::convex_hull(&base.chain([inside]).collect::<Vec<_>>())
        })
    });
    let parts: Vec<_> =
        [shape.clone()].into_iter().chain(braces).map(|part| (Pose::IDENTITY, part)).collect();
    (parts.len() > 1).then(|| SharedShape::compound(parts))
}

/// The corners of each wide face, in order around it.
fn wide_faces(hull: &ConvexPolyhedron) -> Vec<Vec<Vector>> {
    let reach = WIDE * hull.local_aabb().extents().max_element();
    let faces = hull.faces().iter().map(|face| {
        let corners = &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..];
        corners[..face.num_vertices_or_edges as usize]
            .iter()
            .map(|&i| hull.points()[i as usize])
            .collect::<Vec<_>>()
    });
    let is_wide = |face: &Vec<Vector>| {
        face.iter().skip(4).any(|corner| face[..4].iter().all(|first| first.distance(*corner) > reach))
    };
    faces.filter(is_wide).collect()
}
