//! Finds the pairs of boxes that overlap, without testing each against every other.

use super::dim::parry;
use parry::bounding_volume::Aabb;
use parry::partitioning::{Bvh, BvhLeafUpdateStatus, BvhWorkspace};

/// Two trees of boxes: one for the swift, refitted for every search, and one for the level, sleepers and the
/// slow, which is touched only where something moved.
///
/// The trees' layout, and the slack on slow boxes, depend on history. So what they return is a superset in no
/// set order: callers test it exactly and sort it, and no decision depends on either.
#[derive(Clone, Default)]
pub(crate) struct Index {
    swift: Bvh,
    slow: Bvh,
    workspace: BvhWorkspace,
    slow_changes: u32,
}

impl Index {
    pub(crate) fn set_swift(&mut self, id: u32, aabb: Aabb) {
        if self.swift.insert_or_update_partially(aabb, id, 0.0) == BvhLeafUpdateStatus::Inserted {
            self.remove_slow(id);
        }
    }

    pub(crate) fn set_slow(&mut self, id: u32, aabb: Aabb, slack: f32) {
        self.swift.remove(id);
        let status = self.slow.reinsert_or_update_with_change_detection(aabb, id, slack);
        self.slow_changes += u32::from(status != BvhLeafUpdateStatus::Unchanged);
    }

    pub(crate) fn remove(&mut self, id: u32) {
        self.swift.remove(id);
        self.remove_slow(id);
    }

    fn remove_slow(&mut self, id: u32) {
        self.slow_changes += u32::from(self.slow.leaf_node(id).is_some());
        self.slow.remove(id);
    }

    /// Makes the trees ready for searching, after boxes were set.
    pub(crate) fn settle(&mut self) {
        self.swift.refit(&mut self.workspace);
        self.swift.optimize_incremental(&mut self.workspace);
        self.swift.refit(&mut self.workspace);
        if self.slow_changes > self.slow.leaf_count() / 2 {
            self.slow_changes = 0;
            self.slow.refit(&mut self.workspace);
        }
    }

    /// Visits the overlapping pairs of which one at least is swift.
    pub(crate) fn pairs(&mut self, mut visit: impl FnMut(u32, u32)) {
        self.swift.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut visit);
        for (swift, slow) in self.swift.leaf_pairs(&self.slow, |a, b| a.intersects(b)) {
            visit(swift, slow);
        }
    }

    pub(crate) fn within<'a>(&'a self, aabb: &'a Aabb) -> impl Iterator<Item = u32> + 'a {
        self.swift.intersect_aabb(aabb).chain(self.slow.intersect_aabb(aabb))
    }
}
