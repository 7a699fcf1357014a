//! A flat stretch of the level, which may be made of many pieces.

use super::dim::parry::math::{Pose, Vector};
use super::dim::parry::shape::{HalfSpace, Shape};
use super::motion::{Extent, Motion, SweptShape};

/// The plane of a face that a shape is on, or is about to land on. Contact skins count as part of the level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    /// It points out of the level.
    pub(crate) normal: Vector,
    /// A point near the shape. Heights are taken from it, since far from the world's origin an `f32` is too coarse.
    pub(crate) origin: Vector,
    /// How far along the normal the plane is from that point.
    pub(crate) height: f32,
    /// A piece whose top is no further from the plane is flush with it.
    pub(crate) slack: f32,
}

impl Surface {
    /// How far a point is in front of it.
    #[inline]
    pub(crate) fn height_of(&self, point: Vector) -> f32 {
        (point - self.origin).dot(self.normal) - self.height
    }

    /// How far a shape sticks out in front of it. That is without end unless the shape is convex.
    #[inline]
    pub(crate) fn top_of(&self, shape: &dyn Shape, pose: &Pose, skin: f32) -> f32 {
        let up = pose.inverse_transform_vector(self.normal);
        let top = shape.as_support_map().map_or(f32::INFINITY, |map| map.local_support_point(up).dot(up));
        self.height_of(pose.translation) + top + skin
    }

    /// Lends it as an endless slab.
    #[inline]
    pub(super) fn with_slab<T>(&self, motion: Motion, visit: impl FnOnce(&SweptShape) -> T) -> T {
        let slab = HalfSpace::new(self.normal);
        let pose = Pose::from_translation(self.origin + self.normal * self.height);
        visit(&SweptShape::new(&slab, Extent::of(&slab), 0.0, pose, motion))
    }

    /// Whether a piece reaches up to it, and no further.
    #[inline]
    pub(super) fn is_flush(&self, piece: &SweptShape) -> bool {
        self.top_of(piece.shape, &piece.pose, piece.skin).abs() <= self.slack
    }
}
