//! Reads a Rapier world for the planner: which colliders are swift, and which may meet them.
//!
//! A survey looks only at what is awake or was just changed, and finds the rest in Rapier's own broad phase.
//! What lasts from one survey to the next only saves work, and changes no result.

mod body_motion;
mod changes;
mod filter;
mod movers;
mod packet;
mod search;
mod sieve;

use super::dim::{self, parry, rapier::prelude::*};
use super::planner::{self, Limits, Mover};
use super::world::{self, View};
use crate::buffers;
use body_motion::body_motion;
use parry::bounding_volume::BoundingVolume;
use parry::partitioning::{Bvh, BvhWorkspace};
use sieve::Stir;

pub(super) use body_motion::MAX_TURN;
pub(super) use changes::{
    changed_bodies, changed_colliders, count_awake, is_awake, is_reshaped, reweighed_bodies, stirred_bodies,
};
pub(super) use filter::{collide, sense, touch_unsolved};
pub(super) use movers::path;
pub(super) use search::overlapping;

/// How many movers are kept at hand while pairs are visited. Neighbours tend to come up again soon.
const AT_HAND: usize = 64;

/// The stretch of time that a survey looks ahead.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub(super) limits: Limits,
    pub(super) time: f32,
    /// The engine will slow any faster spin to this.
    pub(super) spin_cap: f32,
}

/// A collider that is swift, or that the broad phase may have in the wrong place.
#[derive(Clone, Copy)]
struct Entry {
    id: u32,
    /// Around all that it may come near, perhaps with room to spare. Empty if it takes no part in the step.
    aabb: Aabb,
    /// How far it may get; zero unless it is swift.
    reach: f32,
    /// Whether it is in our own tree, and its place in Rapier's is not to be trusted.
    apart: bool,
}

#[derive(Clone, Default)]
pub(super) struct Survey {
    outlook: Outlook,
    entries: Vec<Entry>,
    /// By a collider's id, its place in `entries`. A place whose entry has another id means that it has none.
    places: Vec<u32>,
    /// The furthest that any collider which is not apart may get.
    longest_reach: f32,
    /// The colliders that are apart.
    tree: Bvh,
    workspace: BvhWorkspace,
    gone: Vec<u32>,
    turn: u32,

    found: search::Found,
}

impl Survey {
    pub(super) fn refresh(&mut self, world: View, outlook: Outlook) {
        self.list(world, outlook);
        self.search(world);
    }

    /// For the same world, put back after a step has moved the broad phase's boxes. The pairs stay as they were.
    pub(super) fn follow_step(&mut self, rewound: View) {
        self.list(rewound, self.outlook);
    }

    fn list(&mut self, world: View, outlook: Outlook) {
        self.outlook = outlook;
        self.entries.clear();
        self.longest_reach = 0.0;
        changed_colliders(world, |collider| self.look_at(world, collider, true));

        changed_bodies(world.bodies, |_, body| {
            body.colliders().iter().for_each(|&collider| self.look_at(world, collider, false));
        });
        sieve::sift(world, outlook, world.islands.active_bodies(), |body, stir| {
            for &collider in body.colliders() {
                match (stir, world.tree.leaf_node(id(collider) as u32)) {
                    (Stir::Steady { reach, stray }, Some(leaf)) => {
                        let aabb = planner::swept(
                            leaf.aabb(),
                            body.linvel() * outlook.time,
                            stray + outlook.limits.prediction / 2.0,
                        );
                        self.add(Entry { id: id(collider) as u32, aabb, reach, apart: false });
                    }
                    _ => self.look_at(world, collider, false),
                }
            }
        });
        self.plant_tree();
    }

    fn look_at(&mut self, world: View, handle: ColliderHandle, changed: bool) {
        let id = id(handle) as u32;
        if self.entry(id).is_some() || !world.colliders.contains(handle) {
            return;
        }
        let (aabb, reach) =
            self.mover(world, handle).map_or((Aabb::new_invalid(), 0.0), |mover| self.bounds(&mover));
        // A search for what may come near must look as far as the swiftest, so bullets are kept apart too.
        let apart = changed || world.tree.leaf_node(id).is_none() || reach > world.parameters.length_unit;
        if apart || reach > 0.0 {
            self.add(Entry { id, aabb, reach, apart });
        }
    }

    fn add(&mut self, entry: Entry) {
        let id = entry.id as usize;
        if self.entry(entry.id).is_some() {
            return;
        }
        if self.places.len() <= id {
            buffers::grow(&mut self.places, id + 1);
            self.places.resize(id + 1, u32::MAX);
        }
        self.places[id] = self.entries.len() as u32;
        buffers::push(&mut self.entries, entry);
        if !entry.apart {
            self.longest_reach = self.longest_reach.max(entry.reach);
        }
    }

    /// A box around all that a mover may come near, and its reach if it is swift.
    fn bounds(&self, mover: &Mover) -> (Aabb, f32) {
        let Outlook { limits, time, .. } = self.outlook;
        let (reach, slow_reach) = (mover.reach(time), limits.slow_reach(mover.extent.thickness));
        let margin = limits.prediction / 2.0;
        if reach > slow_reach {
            (mover.swept_box(time, margin), reach)
        } else {
            (mover.swept_box(0.0, margin + slow_reach), 0.0)
        }
    }

    fn entry(&self, id: u32) -> Option<&Entry> {
        self.entries.get(*self.places.get(id as usize)? as usize).filter(|entry| entry.id == id)
    }

    /// A collider on its way, while the world is as it was surveyed.
    pub(super) fn mover<'a>(&self, world: View<'a>, handle: ColliderHandle) -> Option<Mover<'a>> {
        movers::mover(world, handle, self.outlook)
    }

    /// Visits the pairs, not of sensors, whose boxes overlap and of which one at least is swift, but for those
    /// that a cheap test can `skip`. The pairs come in no set order, but each has its lower id first.
    pub(super) fn visit_pairs(
        &self,
        world: View,
        skip: impl Fn(&Mover, &Mover) -> bool,
        visit: impl FnMut([ColliderHandle; 2], [&Mover; 2]),
    ) {
        self.visit_some_pairs(world, self.candidates(), skip, visit);
    }

    /// What `visit_pairs` goes through, to be shared out.
    pub(super) fn candidates(&self) -> &[[u32; 2]] {
        &self.found.pairs
    }

    pub(super) fn visit_some_pairs(
        &self,
        world: View,
        candidates: &[[u32; 2]],
        skip: impl Fn(&Mover, &Mover) -> bool,
        mut visit: impl FnMut([ColliderHandle; 2], [&Mover; 2]),
    ) {
        let mut handles = [ColliderHandle::invalid(); AT_HAND];
        let mut movers = [const { None }; AT_HAND];
        let mut bounds = [None; AT_HAND];
        for &pair in candidates {
            let [first, second] = pair.map(|id| id as usize % AT_HAND);
            let slots = [first, if second == first { second ^ 1 } else { second }];
            for (wanted, slot) in pair.into_iter().zip(slots) {
                if id(handles[slot]) != wanted as usize
                    && let Some((_, handle)) = world.colliders.get_unknown_gen(wanted)
                {
                    (handles[slot], movers[slot], bounds[slot]) = (handle, self.mover(world, handle), None);
                }
            }
            if let (Some(a), Some(b)) = (&movers[slots[0]], &movers[slots[1]])
                && !skip(a, b)
            {
                let [(box_a, reach_a), (box_b, reach_b)] = [(slots[0], a), (slots[1], b)]
                    .map(|(slot, mover)| *bounds[slot].get_or_insert_with(|| self.bounds(mover)));
                if reach_a + reach_b > 0.0 && box_a.intersects(&box_b) {
                    visit(slots.map(|slot| handles[slot]), [a, b]);
                }
            }
        }
    }

    /// The pairs with a sensor that a swift collider may make.
    pub(super) fn sensed(&self) -> &[[ColliderHandle; 2]] {
        &self.found.sensed
    }

    /// The pairs that a swift collider may make and that the solver may leave alone, as of two kinematic bodies.
    pub(super) fn unsolved(&self) -> &[[ColliderHandle; 2]] {
        &self.found.unsolved
    }
}

/// A collider's place in its set, which orders colliders the same way on every machine.
pub(super) fn id(handle: ColliderHandle) -> usize {
    handle.into_raw_parts().0 as usize
}
