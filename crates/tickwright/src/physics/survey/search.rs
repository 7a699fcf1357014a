//! Finds what each swift collider may meet, without testing each against every other.
//!
//! The layout of the trees, and the slack on Rapier's boxes, depend on history. So what they return is tested
//! again against exact boxes, and is sorted wherever order matters: no decision depends on either.

use super::dim::{parry, rapier::prelude::*};
use super::packet::{LANES, Packet};
use super::world::View;
use super::{Entry, Survey, id};
use crate::{buffers, threads};
use parry::bounding_volume::BoundingVolume;
use parry::partitioning::{Bvh, BvhBuildStrategy};

/// Up to this many leaves go into the tree one by one, in the memory that it has.
const FEW: usize = 64;

/// The fewest packets that are worth a thread.
const GRAIN: usize = 16;

/// Each leaf is put in anew once in this many surveys.
const REPLANTED: u32 = 16;

#[derive(Clone, Default)]
pub(super) struct Found {
    /// Pairs of ids whose boxes may overlap, of which one at least is swift.
    pub(super) pairs: Vec<[u32; 2]>,
    /// Such pairs of which one is a sensor.
    pub(super) sensed: Vec<[ColliderHandle; 2]>,
    /// Those of `pairs` that may have contacts but no impulses.
    pub(super) unsolved: Vec<[ColliderHandle; 2]>,
}

impl Found {
    fn append(&mut self, other: Self) {
        self.pairs.extend(other.pairs);
        self.sensed.extend(other.sensed);
        self.unsolved.extend(other.unsolved);
    }

    fn add(&mut self, world: View, a: u32, b: u32) {
        let Some(((first, handle_a), (second, handle_b))) =
            world.colliders.get_unknown_gen(a).zip(world.colliders.get_unknown_gen(b))
        else {
            return;
        };
        if first.parent().is_some() && first.parent() == second.parent() {
            return;
        }
        if first.is_sensor() || second.is_sensor() {
            self.sensed.push([handle_a, handle_b]);
        } else {
            buffers::push(&mut self.pairs, [a.min(b), a.max(b)]);
            let kinds = first.active_collision_types() | second.active_collision_types();
            let beyond_the_usual = !ActiveCollisionTypes::default().contains(kinds);
            let is_dynamic = |collider| world.body_of(collider).is_some_and(RigidBody::is_dynamic);
            if (beyond_the_usual && !is_dynamic(first) && !is_dynamic(second))
                || !first.solver_groups().test(second.solver_groups())
            {
                self.unsolved.push(if a < b { [handle_a, handle_b] } else { [handle_b, handle_a] });
            }
        }
    }
}

impl Survey {
    pub(super) fn search(&mut self, world: View) {
        let mut found = std::mem::take(&mut self.found);
        found.pairs.clear();
        found.sensed.clear();
        found.unsolved.clear();
        // Rapier's tree lists neighbours together, which is worth a walk if much of it is swift.
        if self.entries.len() * 8 > world.tree.leaf_count() as usize {
            self.search_in_place(
                world,
                world.tree.leaves(|_| true).filter_map(|id| self.entry(id)),
                &mut found,
            );
        } else {
            self.search_in_place(world, self.entries.iter(), &mut found);
        }
        for entry in self.entries.iter().filter(|entry| entry.apart && entry.takes_part()) {
            self.search_apart(world, entry, &mut found);
        }
        self.found = found;
    }

    fn search_in_place<'a>(&self, world: View, entries: impl Iterator<Item = &'a Entry>, found: &mut Found) {
        let mut entries = entries.filter(|entry| !entry.apart).peekable();
        let packets = std::iter::from_fn(|| {
            let mut packet = entries.peek().map(|_| Packet::default())?;
            while entries.next_if(|entry| packet.add(entry.id, &entry.aabb)).is_some() {}
            Some(packet)
        });
        let search = |packet: &Packet, found: &mut Found| self.search_together(world, packet, found);
        threads::gather(packets, (self.entries.len() / LANES, GRAIN), found, search, Found::append);
    }

    /// For swift colliders that are in Rapier's tree. Of two such, the one with the lower id finds the other.
    fn search_together(&self, world: View, packet: &Packet, found: &mut Found) {
        let margin = self.outlook.limits.prediction + self.outlook.limits.tolerance;
        for other in overlapping(world.tree, self.widened(&packet.around)) {
            match self.entry(other) {
                Some(entry) if entry.apart => {}
                Some(entry) => packet
                    .hit_by(entry.aabb.mins, entry.aabb.maxs)
                    .filter(|&id| id < other)
                    .for_each(|id| found.add(world, id, other)),
                None => {
                    let Some(leaf) = world.tree.leaf_node(other) else { continue };
                    packet
                        .hit_by(leaf.mins() - margin, leaf.maxs() + margin)
                        .for_each(|id| found.add(world, id, other));
                }
            }
        }
    }

    fn search_apart(&self, world: View, entry: &Entry, found: &mut Found) {
        let swift = entry.reach > 0.0;
        for other in overlapping(world.tree, self.widened(&entry.aabb)) {
            if self.entry(other).map_or(swift, |other| !other.apart && other.aabb.intersects(&entry.aabb)) {
                found.add(world, entry.id, other);
            }
        }
        for other in overlapping(&self.tree, entry.aabb).take_while(|_| swift) {
            if self.entry(other).is_some_and(|other| other.reach == 0.0 || other.id > entry.id) {
                found.add(world, entry.id, other);
            }
        }
    }

    /// Brings our own tree up to date. Bullets stay in it from tick to tick, so it is refitted and not rebuilt.
    pub(super) fn plant_tree(&mut self) {
        let is_planted = |entry: &&Entry| entry.apart && entry.takes_part();
        let apart = || self.entries.iter().filter(is_planted);
        let kept = apart().filter(|entry| self.tree.leaf_node(entry.id).is_some()).count();
        let count = apart().count();
        if count > kept * 2 + FEW {
            // Parry's bulk build misplaces the ids of a tree of one or two leaves, which this never is.
            self.tree = Bvh::from_iter(
                BvhBuildStrategy::Binned,
                apart().map(|entry| (entry.id as usize, entry.aabb)),
            );
            return;
        }
        if self.tree.leaf_count() as usize > kept * 2 + FEW {
            self.tree = Bvh::new();
        }
        let mut gone = std::mem::take(&mut self.gone);
        // A few are taken out and put back each time, which keeps neighbours together as they move.
        self.turn = (self.turn + 1) % REPLANTED;
        gone.extend(
            self.tree
                .leaves(|_| true)
                .filter(|&id| id % REPLANTED == self.turn || self.entry(id).filter(is_planted).is_none()),
        );
        gone.drain(..).for_each(|id| self.tree.remove(id));
        for entry in apart() {
            self.tree.insert_or_update_partially(entry.aabb, entry.id, 0.0);
        }
        self.gone = gone;
        self.tree.refit(&mut self.workspace);
    }

    /// A box that takes in where Rapier has any collider that may get into `aabb`.
    fn widened(&self, aabb: &Aabb) -> Aabb {
        let limits = self.outlook.limits;
        let margin = self.longest_reach + limits.prediction + limits.tolerance;
        Aabb::new(aabb.mins - margin, aabb.maxs + margin)
    }

    /// Replaces `found` with the `wanted` colliders that may come into a box, in the order of their handles.
    pub(crate) fn within(
        &self,
        world: View,
        aabb: &Aabb,
        wanted: impl Fn(ColliderHandle) -> bool,
        found: &mut Vec<ColliderHandle>,
    ) {
        let around = self.widened(aabb);
        let in_place =
            overlapping(world.tree, around).filter(|&id| self.entry(id).is_none_or(|entry| !entry.apart));
        found.clear();
        found.extend(in_place.chain(overlapping(&self.tree, *aabb)).filter_map(|id| {
            let (_, handle) = world.colliders.get_unknown_gen(id)?;
            let near = self.entry(id).is_none_or(|entry| entry.aabb.intersects(aabb)) && wanted(handle);
            (near && self.bounds(&self.mover(world, handle)?).0.intersects(aabb)).then_some(handle)
        }));
        found.sort_unstable_by_key(|&handle| id(handle));
    }
}

/// As Parry's own search, but with a test that inlines.
pub(crate) fn overlapping(tree: &Bvh, aabb: Aabb) -> impl Iterator<Item = u32> {
    tree.leaves(move |node| (node.mins() - aabb.maxs).max(aabb.mins - node.maxs()).max_element() <= 0.0)
}

impl Entry {
    fn takes_part(&self) -> bool {
        self.aabb.mins.x <= self.aabb.maxs.x
    }
}
