//! Hulls with no thickness, such as a floor made of Blender's Plane.

use tickwright::dim2::rapier::parry::transformation::convex_hull_idx;

use super::math::{Vec2, Vec3};
use crate::geometry::Extent;
use crate::{Shape, Vector};

/// The outline of `points` as triangles, if they lie in one plane.
pub(super) fn of(points: &[Vector]) -> Option<Shape> {
    let is_finite = points.iter().all(|&point| Vec3::from(point).length_squared().is_finite());
    let (true, Extent::Flat { normal }) = (is_finite, Extent::of(points)) else { return None };
    let (across, along) = normal.any_orthonormal_pair();
    let in_plane = |&point: &Vector| {
        let offset = Vec3::from(point) - Vec3::from(points[0]);
        Vec2::new(offset.dot(across), offset.dot(along))
    };
    let outline = convex_hull_idx(&points.iter().map(in_plane).collect::<Vec<_>>());
    let fan = (2..outline.len() as u32).map(|corner| [0, corner - 1, corner]).collect();
    Some(Shape::mesh(outline.into_iter().map(|index| points[index]).collect(), fan))
}
