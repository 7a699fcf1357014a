//! Keeps the tree of the colliders' boxes. Its layout depends on history, but its boxes are exact.

use super::dim::parry::bounding_volume::Aabb;
use super::dim::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

/// Refitting visits every leaf, so it pays once one in this many has moved. Fewer are taken out and put back.
const WORTH_A_REFIT: usize = 16;

/// A leaf that moves is inserted anew once in this many refits, which keeps neighbours together.
const REINSERTED: u32 = 32;

/// The fewest new leaves that are built into a tree in bulk.
const BULK: usize = 64;

#[derive(Default)]
pub(crate) struct Tree {
    pub(crate) bvh: Bvh,
    workspace: BvhWorkspace,
    round: u32,
}

impl Tree {
    /// Gives each index its box, and takes out those with none.
    pub(super) fn update(&mut self, boxes: &[(u32, Option<Aabb>)]) {
        let leaves = || boxes.iter().filter_map(|&(index, aabb)| Some((index as usize, aabb?)));
        if self.bvh.is_empty() && leaves().count() >= BULK {
            self.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves());
            return;
        }
        let refits = boxes.len() * WORTH_A_REFIT > self.bvh.leaf_count() as usize;
        self.round = (self.round + 1) % REINSERTED;
        for &(index, aabb) in boxes {
            if aabb.is_none() || !refits || index % REINSERTED == self.round {
                self.bvh.remove(index);
            }
            if let Some(aabb) = aabb.filter(|_| self.bvh.leaf_node(index).is_none()) {
                self.bvh.insert(aabb, index);
            }
        }
        if refits {
            leaves()
                .for_each(|(index, aabb)| _ = self.bvh.insert_or_update_partially(aabb, index as u32, 0.0));
            self.bvh.refit(&mut self.workspace);
        }
    }
}
