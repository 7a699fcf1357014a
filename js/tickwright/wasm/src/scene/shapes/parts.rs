//! The shapes of many convex parts.

use super::dim::parry;
use parry::bounding_volume::Aabb;
use parry::math::{Pose, Vector};
use parry::partitioning::{Bvh, BvhBuildStrategy};
use parry::query::details::NormalConstraints;
use parry::shape::{CompositeShape, Cuboid, Segment, Shape, ShapeType, Triangle};

pub(super) enum List {
    Segments(Vec<Vector>, Vec<[u32; 2]>),
    Triangles(Vec<Vector>, Vec<[u32; 3]>),
    /// The centres of equal cells.
    Cells(Vec<Vector>, Cuboid),
    Shapes(Vec<(Pose, Box<dyn Shape>)>),
}

pub(crate) struct Parts {
    list: List,
    tree: Bvh,
}

impl Parts {
    /// `None` if there are none, or one is not finite.
    pub(super) fn new(list: List) -> Option<Self> {
        let count = match &list {
            List::Segments(_, indices) => indices.len(),
            List::Triangles(_, indices) => indices.len(),
            List::Cells(centres, _) => centres.len(),
            List::Shapes(shapes) => shapes.len(),
        };
        let mut parts = Self { list, tree: Bvh::new() };
        let mut leaves = Vec::with_capacity(count);
        for id in 0..count as u32 {
            let mut aabb = Aabb::new_invalid();
            parts.map_part_at(id, &mut |pose, shape, _| {
                aabb = shape.compute_aabb(pose.unwrap_or(&Pose::IDENTITY))
            });
            leaves.push(aabb.extents().is_finite().then_some(aabb)?);
        }
        parts.tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
        (count > 0).then_some(parts)
    }

    /// The kind of Rapier's shape that they are, and half the least width of any.
    pub(super) fn kind_and_thickness(&self) -> (ShapeType, f32) {
        match &self.list {
            List::Segments(..) => (ShapeType::Polyline, 0.0),
            List::Triangles(..) => (ShapeType::TriMesh, 0.0),
            List::Cells(_, cell) => (ShapeType::Voxels, cell.half_extents.min_element()),
            List::Shapes(shapes) => (
                ShapeType::Compound,
                shapes.iter().map(|(_, shape)| shape.ccd_thickness()).fold(f32::MAX, f32::min),
            ),
        }
    }

    /// Visits the parts whose boxes overlap a box.
    pub(super) fn visit_within(&self, aabb: &Aabb, visit: &mut dyn FnMut(&Pose, &dyn Shape)) {
        for id in self.tree.intersect_aabb(aabb) {
            self.map_part_at(id, &mut |pose, shape, _| visit(pose.unwrap_or(&Pose::IDENTITY), shape));
        }
    }
}

impl CompositeShape for Parts {
    fn map_part_at(
        &self,
        id: u32,
        visit: &mut dyn FnMut(Option<&Pose>, &dyn Shape, Option<&dyn NormalConstraints>),
    ) {
        let id = id as usize;
        match &self.list {
            List::Segments(points, indices) => {
                let [a, b] = indices[id];
                visit(None, &Segment::new(points[a as usize], points[b as usize]), None);
            }
            List::Triangles(points, indices) => {
                let [a, b, c] = indices[id];
                visit(None, &Triangle::new(points[a as usize], points[b as usize], points[c as usize]), None);
            }
            List::Cells(centres, cell) => visit(Some(&Pose::from_translation(centres[id])), cell, None),
            List::Shapes(shapes) => visit(Some(&shapes[id].0), &*shapes[id].1, None),
        }
    }

    fn bvh(&self) -> &Bvh {
        &self.tree
    }
}
