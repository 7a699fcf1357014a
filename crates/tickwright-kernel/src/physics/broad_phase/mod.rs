//! Finds the pairs of colliders that may meet in the coming step.
//!
//! It looks only at what is awake or was just changed, and finds the rest in the engine's own tree. What it keeps from one
//! step to the next only saves work: whatever a tree returns is tested again exactly, and is sorted wherever order matters.

mod motion;
mod motion_filter;
mod moving;
mod packet;
mod search;

use super::dim::{self, parry};
use super::engine::{self, View};
use super::toi::{self, SweptShape};
use crate::{BodyId, ColliderId, Pair};
use moving::MovingColliders;
use parry::bounding_volume::{Aabb, BoundingVolume};

pub use motion::Horizon;
pub use moving::overlapping;

/// How many swept shapes are cached while pairs are visited. Neighbours tend to come up again soon.
const CACHED: usize = 64;

/// The pairs that may meet, for a world as it was at the last [`refresh`](Self::refresh).
#[derive(Clone, Default)]
pub struct BroadPhase {
    moving: MovingColliders,
    found: search::Found,
}

impl BroadPhase {
    /// Looks at a world.
    pub fn refresh(&mut self, world: &impl View, horizon: Horizon) {
        self.moving.refresh(world, horizon);
        self.found.refresh(world, &self.moving);
    }

    /// For the same world, put back after a step has moved the boxes in the engine's tree. The pairs stay as they were.
    pub(super) fn follow_rewind(&mut self, world: &impl View) {
        self.moving.refresh(world, self.moving.horizon);
    }

    /// A collider with its motion. `None` if it takes no part in the step.
    #[inline]
    pub fn swept<'a>(&self, world: &'a impl View, collider: ColliderId) -> Option<SweptShape<'a>> {
        motion::swept_shape(world, collider, self.moving.horizon)
    }

    /// Replaces `found` with the `wanted` colliders that may come into a box, in order.
    pub fn within(
        &self,
        world: &impl View,
        aabb: &Aabb,
        wanted: &dyn Fn(ColliderId) -> bool,
        found: &mut Vec<ColliderId>,
    ) {
        self.moving.within(world, aabb, wanted, found);
    }

    /// Whether a collider is not slow, so that all of its pairs are listed.
    #[inline]
    pub(super) fn is_moving(&self, collider: ColliderId) -> bool {
        self.moving.entry(collider.index).is_some_and(|entry| entry.reach > 0.0)
    }

    /// Bodies among which are all that have a slow collider and yet are not still, some perhaps twice.
    pub(super) fn maybe_creeping(&self) -> &[BodyId] {
        &self.moving.maybe_creeping
    }

    /// Visits the pairs of solids whose swept boxes overlap, and of which one at least is not slow, but for those that a
    /// cheap test can `skip`. They come in no set order.
    pub fn visit_pairs(
        &self,
        world: &impl View,
        skip: impl Fn(&SweptShape, &SweptShape) -> bool,
        mut visit: impl FnMut(Pair, [&SweptShape; 2]),
    ) {
        self.visit_some_pairs(world, &mut self.pairs().iter(), &|_, a, b| skip(a, b), &mut visit);
    }

    /// What `visit_pairs` goes through, to be shared out among threads.
    pub(super) fn pairs(&self) -> &[[u32; 2]] {
        &self.found.pairs
    }

    pub(super) fn visit_some_pairs(
        &self,
        world: &impl View,
        pairs: &mut dyn Iterator<Item = &[u32; 2]>,
        skip: &dyn Fn(Pair, &SweptShape, &SweptShape) -> bool,
        visit: &mut dyn FnMut(Pair, [&SweptShape; 2]),
    ) {
        let mut ids = [ColliderId::INVALID; CACHED];
        let mut shapes = [const { None }; CACHED];
        let mut bounds = [None; CACHED];
        for &pair in pairs {
            let [first, second] = pair.map(|index| index as usize % CACHED);
            let slots = [first, if second == first { second ^ 1 } else { second }];
            for (wanted, slot) in pair.into_iter().zip(slots) {
                if ids[slot].index != wanted
                    && let Some(id) = world.collider_at(wanted)
                {
                    (ids[slot], shapes[slot], bounds[slot]) = (id, self.swept(world, id), None);
                }
            }
            if let (Some(a), Some(b)) = (&shapes[slots[0]], &shapes[slots[1]])
                && !skip(slots.map(|slot| ids[slot]), a, b)
            {
                let [(box_a, reach_a), (box_b, reach_b)] = [(slots[0], a), (slots[1], b)]
                    .map(|(slot, shape)| *bounds[slot].get_or_insert_with(|| self.moving.bounds(shape)));
                if reach_a + reach_b > 0.0 && box_a.intersects(&box_b) {
                    visit(slots.map(|slot| ids[slot]), [a, b]);
                }
            }
        }
    }

    /// The pairs with a sensor that a moving collider may make.
    pub(super) fn sensed(&self) -> &[Pair] {
        &self.found.sensed
    }

    /// The pairs that a moving collider may make and that the solver may leave alone, as it does two kinematic bodies.
    pub(super) fn unsolved(&self) -> &[Pair] {
        &self.found.unsolved
    }
}
