//! Reads a Rapier world for the planner: where each collider is, how it moves, and which may meet.

mod body_motion;
mod filter;

use std::sync::Arc;

use super::dim::{self, rapier::prelude::*};
use super::planner::{self, Extent, Index, Key, Limits, Motion, Mover, Path};
use super::world::{self, View, collider_pose, is_live};
use dim::parry::bounding_volume::BoundingVolume;

pub(super) use body_motion::{MAX_TURN, body_motion};
pub(super) use filter::{collide, sense};

/// How far, in tolerances, a slow body may creep before its box is filed anew.
const SLACK: f32 = 8.0;

/// The stretch of time that a survey looks ahead.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub(super) limits: Limits,
    pub(super) time: f32,
    /// The engine will slow any faster spin to this.
    pub(super) spin_cap: f32,
}

/// What the last survey saw of one collider.
#[derive(Clone)]
struct Entry {
    handle: ColliderHandle,
    pose: Pose,
    /// Held so that an edit in place makes a new shape, which shows. Not for shapes of many parts, which
    /// would be dear to copy and are cheap to measure.
    shape: Option<SharedShape>,
    extent: Extent,
    skin: f32,
    /// Around all that it may come near.
    aabb: Aabb,
    /// Its place among the swift colliders' motions.
    swift: Option<u32>,
}

/// Every collider is looked at in every survey, since Rapier does not tell what the game has spawned, moved
/// or kicked. What is kept between surveys only saves work, and changes no result.
#[derive(Clone, Default)]
pub(super) struct Survey {
    outlook: Outlook,
    /// By the index in the collider's handle.
    entries: Vec<Option<Entry>>,
    motions: Vec<Motion>,
    index: Index,
    pairs: Vec<[u32; 2]>,
    has_sensors: bool,
}

impl Survey {
    pub(super) fn refresh(&mut self, world: View, outlook: Outlook) {
        if outlook.limits != self.outlook.limits {
            *self = Self::default();
        }
        self.outlook = outlook;
        self.motions.clear();
        self.has_sensors = false;
        let mut next = 0;
        for (handle, collider) in world.colliders.iter() {
            let id = id(handle);
            if self.entries.len() <= id {
                self.entries.resize(id + 1, None);
            }
            let body = world.body_of(collider);
            if is_live(collider, body) && self.look_at(world, handle, collider, body) {
                self.has_sensors |= collider.is_sensor();
                (next..id).for_each(|gone| self.forget(gone));
                next = id + 1;
            }
        }
        (next..self.entries.len()).for_each(|gone| self.forget(gone));

        self.index.settle();
        self.pairs.clear();
        let aabb = |id: u32| self.entries[id as usize].as_ref().map(|entry| &entry.aabb);
        self.index.pairs(|a, b| {
            if aabb(a).zip(aabb(b)).is_some_and(|(a, b)| a.intersects(b)) {
                self.pairs.push([a.min(b), a.max(b)]);
            }
        });
    }

    /// False for a collider that is not finite, which Rapier sets aside.
    fn look_at(
        &mut self,
        world: View,
        handle: ColliderHandle,
        collider: &Collider,
        body: Option<&RigidBody>,
    ) -> bool {
        let Outlook { limits, time, .. } = self.outlook;
        let (pose, skin, shape) =
            (collider_pose(collider, body), collider.contact_skin(), collider.shared_shape());
        let slot = &mut self.entries[id(handle)];
        let known = slot.as_ref().filter(|entry| entry.handle == handle);
        let held =
            known.filter(|entry| entry.shape.as_ref().is_some_and(|held| Arc::ptr_eq(&held.0, &shape.0)));
        let motion = collider
            .parent()
            .zip(body)
            .and_then(|(parent, body)| body_motion(world, parent, body, self.outlook));
        let unmoved = |entry: &Entry| entry.swift.is_none() && entry.pose == pose && entry.skin == skin;
        if motion.is_none() && held.is_some_and(unmoved) {
            return true;
        }

        let extent = held.map_or_else(|| Extent::of(&*shape.0), |entry| entry.extent);
        let mover = Mover::new(&*shape.0, extent, skin, pose, motion.unwrap_or_default());
        let reach = mover.reach(time);
        if !(pose.is_finite() && reach.is_finite() && extent.centre.is_finite() && skin.is_finite()) {
            return false;
        }
        let slow_reach = limits.slow_reach(extent.thickness);
        let margin = limits.prediction / 2.0;
        let (aabb, swift) = if reach > slow_reach {
            let aabb = mover.swept_box(time, margin);
            self.index.set_swift(id(handle) as u32, aabb);
            self.motions.push(mover.motion);
            (aabb, Some(self.motions.len() as u32 - 1))
        } else {
            let aabb = mover.swept_box(0.0, margin + slow_reach);
            self.index.set_slow(id(handle) as u32, aabb, limits.tolerance * SLACK);
            (aabb, None)
        };
        let shape = match held {
            Some(_) => slot.take().and_then(|entry| entry.shape),
            None => shape.is_convex().then(|| shape.clone()),
        };
        *slot = Some(Entry { handle, pose, shape, extent, skin, aabb, swift });
        true
    }

    fn forget(&mut self, id: usize) {
        if self.entries[id].take().is_some() {
            self.index.remove(id as u32);
        }
    }

    fn entry(&self, handle: ColliderHandle) -> Option<&Entry> {
        self.entries.get(id(handle))?.as_ref().filter(|entry| entry.handle == handle)
    }

    pub(super) fn has_sensors(&self) -> bool {
        self.has_sensors
    }

    /// The pairs whose boxes overlap and of which one at least is swift, in no set order.
    pub(super) fn pairs(&self) -> impl Iterator<Item = [ColliderHandle; 2]> {
        let handle = |id: u32| Some(self.entries[id as usize].as_ref()?.handle);
        self.pairs.iter().filter_map(move |&[a, b]| Some([handle(a)?, handle(b)?]))
    }

    /// Replaces `found` with the colliders that may come into a box, in the order of their handles.
    pub(super) fn within(&self, aabb: &Aabb, found: &mut Vec<ColliderHandle>) {
        found.clear();
        let entries = self.index.within(aabb).filter_map(|id| self.entries[id as usize].as_ref());
        found.extend(entries.filter(|entry| entry.aabb.intersects(aabb)).map(|entry| entry.handle));
        found.sort_unstable_by_key(|&handle| id(handle));
    }

    /// A collider on its way, in the world as it was surveyed. `None` if it takes no part.
    pub(super) fn mover<'a>(&self, world: View<'a>, handle: ColliderHandle) -> Option<Mover<'a>> {
        let entry = self.entry(handle)?;
        let collider = &world.colliders[handle];
        let motion = match entry.swift {
            Some(place) => Some(self.motions[place as usize]),
            None => {
                collider.parent().and_then(|body| body_motion(world, body, &world.bodies[body], self.outlook))
            }
        };
        Some(Mover::new(collider.shape(), entry.extent, entry.skin, entry.pose, motion.unwrap_or_default()))
    }

    pub(super) fn movers<'a>(&self, world: View<'a>, [a, b]: [ColliderHandle; 2]) -> Option<[Mover<'a>; 2]> {
        Some([self.mover(world, a)?, self.mover(world, b)?])
    }

    /// Where a collider was when it was surveyed.
    pub(super) fn pose(&self, handle: ColliderHandle) -> Option<Pose> {
        Some(self.entry(handle)?.pose)
    }

    /// A collider's way through the given poses.
    pub(super) fn path<'a>(
        &self,
        world: View<'a>,
        handle: ColliderHandle,
        keys: &'a [Key],
    ) -> Option<Path<'a>> {
        let entry = self.entry(handle)?;
        let collider = world.colliders.get(handle)?;
        let pivot = match world.body_of(collider).zip(collider.position_wrt_parent()) {
            Some((body, offset)) => offset.inverse_transform_point(body.local_center_of_mass()),
            None => Vector::ZERO,
        };
        Some(Path { shape: collider.shape(), extent: entry.extent, skin: entry.skin, pivot, keys })
    }
}

/// A collider's place in its set, which orders colliders the same way on every machine.
pub(super) fn id(handle: ColliderHandle) -> usize {
    handle.into_raw_parts().0 as usize
}
