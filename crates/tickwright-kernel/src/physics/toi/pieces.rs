//! Breaks any two shapes into the convex pieces that may meet.

use super::dim::parry;
use super::motion::{Extent, SweptShape, swept_aabb};
use crate::constants::TRIMMED_BOX;
use parry::bounding_volume::Aabb;
use parry::math::{Pose, Rotation, Vector};
use parry::shape::{Cuboid, Shape, ShapeType};

type Visit<'v> = dyn FnMut(&SweptShape, &SweptShape) + 'v;

/// Visits each pair of convex pieces that may come within `margin` in `time`, the larger shape's piece
/// first. Shapes that Parry can't take apart or treat as convex have no pieces.
pub(super) fn for_each(a: &SweptShape, b: &SweptShape, time: f32, margin: f32, visit: &mut Visit) {
    let (large, small) = if a.extent.radius >= b.extent.radius { (a, b) } else { (b, a) };
    split(large, small, time, margin, &mut |first, _| {
        split(small, first, time, margin, &mut |second, _| visit(first, second))
    });
}

/// Whether a shape of the game's own, which only its query dispatcher knows, may come within `margin` in `time`.
pub(crate) fn has_custom_pieces(a: &SweptShape, b: &SweptShape, time: f32, margin: f32) -> bool {
    is_custom_near(a, b, time, margin) || is_custom_near(b, a, time, margin)
}

fn is_custom_near(whole: &SweptShape, other: &SweptShape, time: f32, margin: f32) -> bool {
    if !matches!(whole.shape.shape_type(), ShapeType::Custom | ShapeType::Compound)
        || whole.shape.as_support_map().is_some()
    {
        return false;
    }
    let mut found = whole.shape.as_composite_shape().is_none();
    parts(whole, &reach(whole, &whole.pose, other, time, margin), &mut |pose, shape| {
        let part = || SweptShape::new(shape, Extent::of(shape), whole.skin, pose, whole.motion);
        found |= shape.as_support_map().is_none() && is_custom_near(&part(), other, time, margin);
    });
    found
}

fn split(whole: &SweptShape, other: &SweptShape, time: f32, margin: f32, visit: &mut Visit) {
    let oversized = whole.extent.radius > other.extent.radius * TRIMMED_BOX;
    let cuboid = whole.shape.as_cuboid().filter(|_| oversized);
    if cuboid.is_none() && whole.shape.as_support_map().is_some() {
        return visit(whole, other);
    }
    let mut emit = |pose: Pose, shape: &dyn Shape| {
        let piece = SweptShape::new(shape, Extent::of(shape), whole.skin, pose, whole.motion);
        let convex = shape.as_support_map().is_some();
        if convex { visit(&piece, other) } else { split(&piece, other, time, margin, visit) }
    };
    if let Some(cuboid) = cuboid {
        trim(
            cuboid.local_aabb(),
            &whole.pose,
            reach(whole, &whole.pose, other, time, margin),
            other,
            &mut emit,
        );
    } else if let Some(half_space) = whole.shape.as_halfspace() {
        let frame =
            whole.pose * Pose::from_rotation(Rotation::from_rotation_arc(Vector::Y, half_space.normal));
        let mut solid = Aabb::new(Vector::MIN, Vector::MAX);
        solid.maxs.y = 0.0;
        // It is endless, so a turn moves its far parts without bound. Only the part that `other` can get to counts.
        let travel =
            (other.motion.velocity - whole.motion.velocity).length() * time + other.max_deviation(time);
        let arm = whole.motion.pivot.distance(other.centre()) + other.extent.radius + travel + margin;
        let near = SweptShape { arm: whole.arm.min(arm), ..*whole };
        trim(solid, &frame, reach(&near, &frame, other, time, margin), other, &mut emit);
    } else {
        parts(whole, &reach(whole, &whole.pose, other, time, margin), &mut emit);
    }
}

/// A box, in a frame that moves with `whole`, around all that `other` may come near.
fn reach(whole: &SweptShape, frame: &Pose, other: &SweptShape, time: f32, margin: f32) -> Aabb {
    let start = other.shape.compute_aabb(&frame.inv_mul(&other.pose));
    let shift = frame.inverse_transform_vector(other.motion.velocity - whole.motion.velocity) * time;
    swept_aabb(
        start,
        shift,
        whole.max_deviation(time) + other.max_deviation(time) + whole.skin + other.skin + margin,
    )
}

/// Emits the part of a box that is in reach, with room to spare so that its new faces are never the nearest.
fn trim(solid: Aabb, frame: &Pose, reach: Aabb, other: &SweptShape, emit: &mut dyn FnMut(Pose, &dyn Shape)) {
    if solid.intersection(&reach).is_some()
        && let Some(kept) = solid.intersection(&swept_aabb(reach, Vector::ZERO, other.extent.radius))
    {
        emit(frame.prepend_translation(kept.center()), &Cuboid::new(kept.half_extents()));
    }
}

fn parts(whole: &SweptShape, reach: &Aabb, emit: &mut dyn FnMut(Pose, &dyn Shape)) {
    if let Some(composite) = whole.shape.as_composite_shape() {
        for part in composite.bvh().intersect_aabb(reach) {
            composite.map_part_at(part, &mut |pose, shape, _| {
                emit(pose.map_or(whole.pose, |pose| whole.pose * pose), shape);
            });
        }
    } else if let Some(field) = whole.shape.as_heightfield() {
        field.map_elements_in_local_aabb(reach, &mut |_, flat| emit(whole.pose, flat));
    } else if let Some(voxels) = whole.shape.as_voxels() {
        let cell = Cuboid::new(voxels.voxel_size() / 2.0);
        for voxel in voxels.voxels_intersecting_local_aabb(reach).filter(|voxel| !voxel.state.is_empty()) {
            emit(whole.pose.prepend_translation(voxel.center), &cell);
        }
    }
}
