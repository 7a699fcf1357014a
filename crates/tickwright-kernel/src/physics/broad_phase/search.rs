//! Finds what each moving collider may meet, without testing each against every other.

use super::dim::parry::bounding_volume::BoundingVolume;
use super::engine::{Collider, View};
use super::moving::{Entry, MovingColliders, overlapping};
use super::packet::{LANES, Packet};
use crate::ids::ordered;
use crate::{Pair, buffers, threads};

/// The fewest packets that are worth a thread.
const GRAIN: usize = 16;

/// A walk of the whole tree lists neighbours together, which pays once one leaf in this many moves.
const WORTH_A_WALK: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Found {
    /// The indices of solids whose boxes may overlap, of which one at least is not slow.
    pub(super) pairs: Vec<[u32; 2]>,
    /// Such pairs of which one is a sensor, in either order.
    pub(super) sensed: Vec<Pair>,
    /// Those of `pairs` that may have contacts but no impulses.
    pub(super) unsolved: Vec<Pair>,
}

impl Found {
    pub(super) fn refresh(&mut self, world: &impl View, moving: &MovingColliders) {
        self.pairs.clear();
        self.sensed.clear();
        self.unsolved.clear();
        let entries: &mut dyn Iterator<Item = &Entry> =
            if moving.entries.len() * WORTH_A_WALK > world.tree().leaf_count() as usize {
                &mut world.tree().leaves(|_| true).filter_map(|index| moving.entry(index))
            } else {
                &mut moving.entries.iter()
            };
        let mut entries = entries.filter(|entry| !entry.in_own_tree).peekable();
        let packets = std::iter::from_fn(|| {
            let mut packet = entries.peek().map(|_| Packet::default())?;
            while entries.next_if(|entry| packet.add(entry.index, &entry.aabb)).is_some() {}
            Some(packet)
        });
        let search = |packet: &Packet, found: &mut Self| found.search_together(world, moving, packet);
        threads::gather(packets, (moving.entries.len() / LANES, GRAIN), self, search, Self::append);
        for entry in moving.entries.iter().filter(|entry| entry.is_a_leaf()) {
            self.search_alone(world, moving, entry);
        }
    }

    /// For moving colliders that are in the engine's tree. Of two such, the one with the lower index finds the other.
    fn search_together(&mut self, world: &impl View, moving: &MovingColliders, packet: &Packet) {
        let margin = moving.horizon.tolerances.prediction + moving.horizon.tolerances.tolerance;
        for other in overlapping(world.tree(), moving.widened(&packet.around)) {
            match moving.entry(other) {
                Some(entry) if entry.in_own_tree => {}
                Some(entry) => packet
                    .hit_by(entry.aabb.mins, entry.aabb.maxs)
                    .filter(|&index| index < other)
                    .for_each(|index| self.add(world, index, other)),
                None => {
                    let Some(leaf) = world.tree().leaf_node(other) else { continue };
                    packet
                        .hit_by(leaf.mins() - margin, leaf.maxs() + margin)
                        .for_each(|index| self.add(world, index, other));
                }
            }
        }
    }

    /// For a collider in our own tree.
    fn search_alone(&mut self, world: &impl View, moving: &MovingColliders, entry: &Entry) {
        let moves = entry.reach > 0.0;
        for other in overlapping(world.tree(), moving.widened(&entry.aabb)) {
            if moving
                .entry(other)
                .map_or(moves, |other| !other.in_own_tree && other.aabb.intersects(&entry.aabb))
            {
                self.add(world, entry.index, other);
            }
        }
        for other in overlapping(&moving.own_tree, entry.aabb).take_while(|_| moves) {
            if moving.entry(other).is_some_and(|other| other.reach == 0.0 || other.index > entry.index) {
                self.add(world, entry.index, other);
            }
        }
    }

    fn add(&mut self, world: &impl View, a: u32, b: u32) {
        let Some(pair) = world.collider_at(a).zip(world.collider_at(b)).map(Pair::from) else { return };
        let [first, second] = pair.map(|one| world.collider(one));
        if first.parent().is_some() && first.parent() == second.parent() {
            return;
        }
        if first.is_sensor() || second.is_sensor() {
            return self.sensed.push(pair);
        }
        buffers::push(&mut self.pairs, [a.min(b), a.max(b)]);
        let is_unusual = first.has_unusual_collision_types() || second.has_unusual_collision_types();
        if (is_unusual && world.dynamic_parents(pair).next().is_none()) || !first.solver_groups_match(second)
        {
            self.unsolved.push(ordered(pair));
        }
    }

    fn append(&mut self, other: Self) {
        self.pairs.extend(other.pairs);
        self.sensed.extend(other.sensed);
        self.unsolved.extend(other.unsolved);
    }
}
