//! Shapes as flat outlines, for pictures.

use super::rapier::prelude::{Aabb, Cuboid, Pose, Rotation, Shape, Vector};

/// A round outline gets this many corners.
const DIRECTIONS: u8 = 48;
/// No more of one shape's triangles or parts are drawn.
const PIECES: usize = 400;

pub(super) struct Camera {
    pub middle: Vector,
    pub axes: [Vector; 2],
    pub reach: f32,
}

impl Camera {
    pub fn trace(&self, shape: &dyn Shape, pose: &Pose, emit: &mut dyn FnMut(Vec<[f32; 2]>)) {
        let middle = pose.inverse_transform_point(self.middle);
        let seen = Aabb::from_half_extents(middle, Vector::splat(self.reach));
        if let Some(plane) = shape.as_halfspace() {
            let size = 2.0 * self.reach;
            let centre = middle - plane.normal * (middle.dot(plane.normal) + size);
            let frame = Pose::from_parts(centre, Rotation::from_rotation_arc(Vector::Y, plane.normal));
            self.trace(&Cuboid::new(Vector::splat(size)), &(pose * frame), emit);
        } else if shape.compute_local_aabb().intersection(&seen).is_none() {
            // Out of the picture.
        } else if let Some(convex) = shape.as_support_map() {
            let corner = |step: u8| {
                let (sin, cos) =
                    libm::sincosf((f32::from(step) + 0.1) * std::f32::consts::TAU / f32::from(DIRECTIONS));
                let point = convex.support_point(pose, self.axes[0] * cos + self.axes[1] * sin) - self.middle;
                self.axes.map(|axis| point.dot(axis))
            };
            let mut corners: Vec<_> = (0..DIRECTIONS).map(corner).collect();
            corners.dedup();
            emit(corners);
        } else if let Some(composite) = shape.as_composite_shape() {
            for part in composite.bvh().intersect_aabb(&seen).take(PIECES) {
                composite.map_part_at(part, &mut |offset, part, _| {
                    self.trace(part, &offset.map_or(*pose, |offset| pose * offset), emit);
                });
            }
        } else if let Some(field) = shape.as_heightfield() {
            let mut count = 0;
            field.map_elements_in_local_aabb(&seen, &mut |_, flat| {
                count += 1;
                if count <= PIECES {
                    self.trace(flat, pose, emit);
                }
            });
        }
    }
}
