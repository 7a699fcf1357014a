//! Finds what each swift collider may meet, without testing each against every other.
//!
//! The layout of the trees, and the slack on Rapier's boxes, depend on history. So what they return is tested
//! again against exact boxes, and is sorted wherever order matters: no decision depends on either.

use super::dim::{parry, rapier::prelude::*};
use super::world::View;
use super::{Survey, id};
use crate::buffers;
use parry::bounding_volume::BoundingVolume;
use parry::partitioning::{Bvh, BvhBuildStrategy};

/// Up to this many colliders that are apart go into the tree one by one, in the memory that it has.
const FEW: usize = 64;

impl Survey {
    pub(super) fn search(&mut self, world: View) {
        self.plant_tree();
        let (mut pairs, mut sensed) = (std::mem::take(&mut self.pairs), std::mem::take(&mut self.sensed));
        pairs.clear();
        sensed.clear();
        let collider = |id| world.colliders.get_unknown_gen(id);
        for entry in self.entries.iter().filter(|entry| entry.takes_part()) {
            let Some((own, handle)) = collider(entry.id) else { continue };
            let mut found = |id: u32| match collider(id) {
                Some((other, _)) if other.parent().is_some() && other.parent() == own.parent() => {}
                Some((other, other_handle)) if own.is_sensor() || other.is_sensor() => {
                    sensed.push([handle, other_handle])
                }
                Some(_) => buffers::push(&mut pairs, [entry.id.min(id), entry.id.max(id)]),
                None => {}
            };
            // Of two that are both in Rapier's tree, the swifter finds the other.
            let around =
                self.widened(&entry.aabb, if entry.apart { self.longest_reach } else { entry.reach });
            for id in world.tree.intersect_aabb(&around) {
                let is_ours = match self.entry(id) {
                    Some(other) => {
                        !other.apart
                            && (entry.apart || (other.reach, id) < (entry.reach, entry.id))
                            && other.aabb.intersects(&entry.aabb)
                    }
                    None => entry.reach > 0.0,
                };
                if is_ours {
                    found(id);
                }
            }
            if entry.apart && entry.reach > 0.0 {
                let is_ours =
                    |&id: &u32| self.entry(id).is_some_and(|other| other.reach == 0.0 || id > entry.id);
                self.tree.intersect_aabb(&entry.aabb).filter(is_ours).for_each(found);
            }
        }
        (self.pairs, self.sensed) = (pairs, sensed);
    }

    fn plant_tree(&mut self) {
        let apart = || self.entries.iter().filter(|entry| entry.apart && entry.takes_part());
        if self.tree.leaf_count() as usize > FEW || apart().count() > FEW {
            self.tree = Bvh::from_iter(
                BvhBuildStrategy::Binned,
                apart().map(|entry| (entry.id as usize, entry.aabb)),
            );
            return;
        }
        let any_leaf = |tree: &Bvh| tree.leaves(|_| true).next();
        while let Some(leaf) = any_leaf(&self.tree) {
            self.tree.remove(leaf);
        }
        apart().for_each(|entry| self.tree.insert(entry.aabb, entry.id));
    }

    /// A box that takes in where Rapier has any collider that may get into `aabb` from `reach` away.
    fn widened(&self, aabb: &Aabb, reach: f32) -> Aabb {
        let limits = self.outlook.limits;
        let margin = reach + limits.prediction + limits.tolerance;
        Aabb::new(aabb.mins - margin, aabb.maxs + margin)
    }

    /// Replaces `found` with the colliders that may come into a box, in the order of their handles.
    pub(crate) fn within(&self, world: View, aabb: &Aabb, found: &mut Vec<ColliderHandle>) {
        let around = self.widened(aabb, self.longest_reach);
        let in_place =
            world.tree.intersect_aabb(&around).filter(|&id| self.entry(id).is_none_or(|entry| !entry.apart));
        found.clear();
        found.extend(in_place.chain(self.tree.intersect_aabb(aabb)).filter_map(|id| {
            let (_, handle) = world.colliders.get_unknown_gen(id)?;
            let exact = match self.entry(id) {
                Some(entry) => entry.aabb,
                None => self.bounds(&self.mover(world, handle)?).0,
            };
            exact.intersects(aabb).then_some(handle)
        }));
        found.sort_unstable_by_key(|&handle| id(handle));
    }
}

impl super::Entry {
    fn takes_part(&self) -> bool {
        self.aabb.mins.x <= self.aabb.maxs.x
    }
}
