//! Convex parts in place of a dynamic body's triangles, which have no inside and are slow to collide.

use super::library::rapier::parry::transformation::vhacd::{VHACD, VHACDParameters};
use super::library::rapier::prelude::{Pose, SharedShape, Vector};
use crate::Mesh;
use crate::geometry::{self, Extent};
use crate::hull::Hull;

/// Voxels along the mesh's longest side. The time grows with its cube, and the parts' outer faces are the
/// mesh's own at any resolution.
const RESOLUTION: u32 = 32;
/// V-HACD halves a mesh once more than it takes to reach this many parts, so there are 32 at most.
const PARTS: u32 = 16;
/// The thickness given to a flat part, as a share of the mesh's size.
const SHEET: f32 = 0.005;

pub(super) fn approximate(mesh: &Mesh) -> Option<SharedShape> {
    let corners: Vec<_> =
        geometry::real_triangles(mesh).flatten().map(|index| mesh.vertices[index as usize]).collect();
    if let Some(hull) = Hull::of(&corners).filter(|hull| hull.is_filled_by(&corners)) {
        return Some(SharedShape::new(hull.shape));
    }
    // V-HACD's thresholds are absolute, so it works on a copy of unit size.
    let corners: Vec<_> = corners.into_iter().map(Vector::from).collect();
    let low = corners.iter().copied().reduce(Vector::min)?;
    let size = (corners.iter().copied().reduce(Vector::max)? - low).max_element();
    let unit: Vec<_> = corners.iter().map(|&corner| (corner - low) / size).collect();
    let triangles: Vec<_> = (0..unit.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();

    let parameters =
        VHACDParameters { resolution: RESOLUTION, max_convex_hulls: PARTS, ..Default::default() };
    let surfaces = VHACD::decompose(&parameters, &unit, &triangles, true)
        .compute_primitive_intersections(&unit, &triangles);
    let parts: Vec<_> = surfaces
        .into_iter()
        .filter_map(|surface| {
            let points: Vec<_> =
                solid(surface)?.into_iter().map(|point| (low + point * size).to_array()).collect();
            Some((Pose::IDENTITY, SharedShape::new(Hull::of(&points)?.shape)))
        })
        .collect();
    (!parts.is_empty()).then(|| SharedShape::compound(parts))
}

/// The points of one part, with some thickness.
fn solid(points: Vec<Vector>) -> Option<Vec<Vector>> {
    match Extent::of(&points.iter().map(Vector::to_array).collect::<Vec<_>>()) {
        Extent::Thin => None,
        Extent::Flat { normal } => Some(
            points.iter().flat_map(|&point| [-0.5, 0.5].map(|side| point + normal * side * SHEET)).collect(),
        ),
        Extent::Solid => Some(points),
    }
}
