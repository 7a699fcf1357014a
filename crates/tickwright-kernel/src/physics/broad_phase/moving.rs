//! Lists the colliders that are not slow, or that the engine's tree may have in the wrong place, each with its swept box.

use super::dim::parry;
use super::engine::{Body, View};
use super::motion::{Horizon, swept_shape};
use super::motion_filter::{MotionClass, visit_moving_bodies};
use super::packet::{HAS_PACKED_INSTRUCTIONS, overlaps_along_each_axis};
use super::toi::{SweptShape, swept_aabb};
use crate::sort;
use crate::{BodyId, ColliderId, buffers};
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

/// Up to this many leaves go into the tree one by one, in the memory that it has.
const FEW_LEAVES: usize = 64;

/// Each leaf is inserted anew once in this many refreshes, which keeps neighbours together as they move.
const REINSERTED: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) index: u32,
    /// Around all that it may come near, perhaps with room to spare. Empty if it takes no part in the step.
    pub(super) aabb: Aabb,
    /// How far it may get. Zero if it is slow.
    pub(super) reach: f32,
    /// Whether it is in our own tree, and its place in the engine's is not to be trusted.
    pub(super) in_own_tree: bool,
}

impl Entry {
    pub(super) fn is_a_leaf(&self) -> bool {
        self.in_own_tree && self.aabb.mins.x <= self.aabb.maxs.x
    }
}

#[derive(Clone, Default)]
pub(super) struct MovingColliders {
    pub(super) horizon: Horizon,
    pub(super) entries: Vec<Entry>,
    /// By a collider's index, its place in `entries`. A place whose entry has another index means that it has none.
    places: Vec<u32>,
    /// The furthest that any collider which is not in our own tree may get.
    longest_reach: f32,
    pub(super) own_tree: Bvh,
    pub(super) maybe_creeping: Vec<BodyId>,
    workspace: BvhWorkspace,
    removed: Vec<u32>,
    round: u32,
}

impl MovingColliders {
    pub(super) fn refresh(&mut self, world: &impl View, horizon: Horizon) {
        self.horizon = horizon;
        self.entries.clear();
        self.maybe_creeping.clear();
        self.longest_reach = 0.0;
        world.visit_changed_colliders(|collider| self.look_at(world, collider, true));
        world.visit_changed_bodies(|body| {
            world.body(body).colliders().for_each(|collider| self.look_at(world, collider, false));
            self.note_if_slow(world, body);
        });
        visit_moving_bodies(world, horizon, |id, class| {
            let body = world.body(id);
            for collider in body.colliders().filter(|_| !matches!(class, MotionClass::Creeping)) {
                match (class, world.tree().leaf_node(collider.index)) {
                    (MotionClass::Steady { reach, max_deviation }, Some(leaf)) => {
                        let margin = max_deviation + horizon.tolerances.prediction / 2.0;
                        let aabb = swept_aabb(leaf.aabb(), body.velocity().linear * horizon.time, margin);
                        self.add(Entry { index: collider.index, aabb, reach, in_own_tree: false });
                    }
                    _ => self.look_at(world, collider, false),
                }
            }
            self.note_if_slow(world, id);
        });
        self.update_own_tree();
    }

    #[inline]
    fn note_if_slow(&mut self, world: &impl View, body: BodyId) {
        if world
            .body(body)
            .colliders()
            .any(|one| self.entry(one.index).is_none_or(|entry| entry.reach == 0.0))
        {
            buffers::push(&mut self.maybe_creeping, body);
        }
    }

    fn look_at(&mut self, world: &impl View, collider: ColliderId, changed: bool) {
        let index = collider.index;
        if self.entry(index).is_some() || !world.has_collider(collider) {
            return;
        }
        let shape = swept_shape(world, collider, self.horizon);
        let (aabb, reach) = shape.map_or((Aabb::new_invalid(), 0.0), |shape| self.bounds(&shape));
        // A search of the engine's tree must look as far as the fastest in it goes, so bullets go in our own.
        let in_own_tree =
            changed || world.tree().leaf_node(index).is_none() || reach > world.parameters().length_unit;
        if in_own_tree || reach > 0.0 {
            self.add(Entry { index, aabb, reach, in_own_tree });
        }
    }

    #[inline]
    fn add(&mut self, entry: Entry) {
        let index = entry.index as usize;
        if self.entry(entry.index).is_some() {
            return;
        }
        if self.places.len() <= index {
            buffers::grow(&mut self.places, index + 1);
            self.places.resize(index + 1, u32::MAX);
        }
        self.places[index] = self.entries.len() as u32;
        buffers::push(&mut self.entries, entry);
        if !entry.in_own_tree {
            self.longest_reach = self.longest_reach.max(entry.reach);
        }
    }

    /// A box around all that a shape may come near, and its reach unless it is slow. Each side of a pair brings half of the
    /// prediction distance.
    pub(super) fn bounds(&self, shape: &SweptShape) -> (Aabb, f32) {
        let Horizon { tolerances, time, .. } = self.horizon;
        let (reach, slow_reach) = (shape.reach(time), tolerances.slow_reach(shape.extent.thickness));
        let margin = tolerances.prediction / 2.0;
        if reach > slow_reach {
            (shape.swept_box(time, margin), reach)
        } else {
            (shape.swept_box(0.0, margin + slow_reach), 0.0)
        }
    }

    #[inline]
    pub(super) fn entry(&self, index: u32) -> Option<&Entry> {
        self.entries.get(*self.places.get(index as usize)? as usize).filter(|entry| entry.index == index)
    }

    /// Bullets stay in the tree from tick to tick, so it is refitted and not rebuilt.
    fn update_own_tree(&mut self) {
        let leaves = || self.entries.iter().filter(|entry| entry.is_a_leaf());
        let kept = leaves().filter(|entry| self.own_tree.leaf_node(entry.index).is_some()).count();
        if leaves().count() > kept * 2 + FEW_LEAVES {
            // Parry's bulk build misplaces the ids of a tree of one or two leaves, which this never is.
            let leaves = leaves().map(|entry| (entry.index as usize, entry.aabb));
            self.own_tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
            return;
        }
        if self.own_tree.leaf_count() as usize > kept * 2 + FEW_LEAVES {
            self.own_tree = Bvh::new();
        }
        let mut removed = std::mem::take(&mut self.removed);
        self.round = (self.round + 1) % REINSERTED;
        let goes = |&index: &u32| {
            index % REINSERTED == self.round || !self.entry(index).is_some_and(Entry::is_a_leaf)
        };
        removed.extend(self.own_tree.leaves(|_| true).filter(goes));
        removed.drain(..).for_each(|index| self.own_tree.remove(index));
        for entry in leaves() {
            self.own_tree.insert_or_update_partially(entry.aabb, entry.index, 0.0);
        }
        self.removed = removed;
        self.own_tree.refit(&mut self.workspace);
    }

    /// A box that takes in where the engine's tree has any collider that may get into `aabb`.
    #[inline]
    pub(super) fn widened(&self, aabb: &Aabb) -> Aabb {
        let margin =
            self.longest_reach + self.horizon.tolerances.prediction + self.horizon.tolerances.tolerance;
        Aabb::new(aabb.mins - margin, aabb.maxs + margin)
    }

    pub(super) fn within(
        &self,
        world: &impl View,
        aabb: &Aabb,
        wanted: &dyn Fn(ColliderId) -> bool,
        found: &mut Vec<ColliderId>,
    ) {
        let in_place = overlapping(world.tree(), self.widened(aabb))
            .filter(|&index| self.entry(index).is_none_or(|entry| !entry.in_own_tree));
        found.clear();
        found.extend(in_place.chain(overlapping(&self.own_tree, *aabb)).filter_map(|index| {
            let id = world.collider_at(index)?;
            let near = self.entry(index).is_none_or(|entry| entry.aabb.intersects(aabb)) && wanted(id);
            (near && self.bounds(&swept_shape(world, id, self.horizon)?).0.intersects(aabb)).then_some(id)
        }));
        sort::distinct(found);
    }
}

/// The leaves whose boxes overlap a box. It is Parry's own search, but with a test that inlines.
#[inline]
pub fn overlapping(tree: &Bvh, aabb: Aabb) -> impl Iterator<Item = u32> {
    tree.leaves(move |node| {
        let (mins, maxs) = (node.mins(), node.maxs());
        if HAS_PACKED_INSTRUCTIONS {
            return (mins - aabb.maxs).max(aabb.mins - maxs).max_element() <= 0.0;
        }
        overlaps_along_each_axis(|axis| mins[axis] <= aabb.maxs[axis] && maxs[axis] >= aabb.mins[axis])
    })
}
