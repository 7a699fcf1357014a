//! Finds the pairs that may meet: by a sweep among the colliders that move, and in a tree of those that don't.
//!
//! The tree's layout depends on history, so what it returns is tested again and sorted.

use super::body::Caps;
use super::dim::parry;
use super::{Scene, numbers};
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::math::Vector;
use parry::partitioning::{Bvh, BvhBuildStrategy};

/// The tree is built anew once this many colliders, and a sixteenth of its size, have come to rest outside it.
const FEW: usize = 32;

/// The colliders that don't move. One that wakes or goes keeps its leaf, and is passed over.
#[derive(Default)]
pub(super) struct Still {
    tree: Bvh,
    /// By leaf.
    ids: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) id: u32,
    /// Around all that it may cover.
    pub(super) aabb: Aabb,
}

#[inline(always)]
pub(super) fn near(a: &Aabb, b: &Aabb, margin: f32) -> bool {
    (a.mins - b.maxs).cmple(Vector::splat(margin)).all()
        && (b.mins - a.maxs).cmple(Vector::splat(margin)).all()
}

/// One sort serves every list, which keeps the download small.
pub(super) fn sort(pairs: &mut [[u32; 2]]) {
    pairs.sort_unstable_by_key(|&[high, low]| (u64::from(high) << 32) | u64::from(low));
}

/// A word that sorts as the number does.
fn ordered(number: f32) -> u32 {
    let bits = number.to_bits();
    if number.is_sign_negative() { !bits } else { bits | (1 << 31) }
}

impl Scene {
    pub(super) fn survey(&mut self, caps: Caps) {
        for (row, body) in self.rows.iter_mut().zip(&mut self.bodies) {
            let was_active = body.active;
            body.active = row.awake + std::mem::take(&mut row.changed) > 0.0;
            if body.active || was_active {
                body.pose = numbers::pose(row.pose);
                body.motion = row.motion(&body.pose, self.time, caps);
                body.trail = Vec::new();
            }
        }
        self.trailed.clear();
        self.place_colliders();
        self.find_pairs();
    }

    /// Has the next survey see the changes that the last one saw.
    pub(super) fn keep_changes(&mut self) {
        for (row, body) in self.rows.iter_mut().zip(&self.bodies) {
            row.changed = body.active.into();
        }
        for collider in self.colliders.iter_mut().flatten() {
            collider.changed = collider.active;
        }
    }

    fn place_colliders(&mut self) {
        self.swept.clear();
        let mut resting = 0;
        for (id, collider) in (0..).zip(&mut self.colliders) {
            let Some(collider) = collider else { continue };
            let body = collider.traits.body.map(|body| &self.bodies[body as usize]);
            collider.active = std::mem::take(&mut collider.changed) || body.is_some_and(|body| body.active);
            collider.planted &= !collider.active;
            if collider.planted {
                continue;
            }
            let pose = body.map_or(collider.traits.offset, |body| body.pose * collider.traits.offset);
            let mover = collider.moving(pose, body.map(|body| body.motion).unwrap_or_default());
            if !collider.traits.enabled || !mover.is_finite() {
                collider.aabb = Aabb::new_invalid();
                continue;
            }
            let swift = mover.reach(self.time) > self.limits.slow_reach(mover.extent.thickness);
            let aabb = mover.swept_box(self.time, 0.0);
            (collider.pose, collider.aabb, collider.swift) = (pose, aabb, swift);
            resting += usize::from(!collider.active);
            self.swept.push(Entry { id, aabb });
        }
        if resting > FEW + self.still.ids.len() / 16 {
            self.plant();
        }
    }

    fn plant(&mut self) {
        let (mut ids, mut boxes) = (Vec::new(), Vec::new());
        self.swept.clear();
        for (id, collider) in (0..).zip(&mut self.colliders) {
            let Some(collider) = collider.as_mut().filter(|one| one.aabb.mins.x <= one.aabb.maxs.x) else {
                continue;
            };
            collider.planted = !collider.active;
            if collider.planted {
                ids.push(id);
                boxes.push(collider.aabb);
            } else {
                self.swept.push(Entry { id, aabb: collider.aabb });
            }
        }
        self.still = Still { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), ids };
    }

    fn find_pairs(&mut self) {
        let (mut pairs, mut sensed) = (std::mem::take(&mut self.pairs), std::mem::take(&mut self.sensed));
        pairs.clear();
        sensed.clear();
        let margin = self.limits.prediction;
        let mut add = |a: u32, b: u32| {
            let ids = [a.min(b), a.max(b)];
            let Some(pair) = self.both(ids).filter(|[a, b]| a.active || b.active) else { return };
            if self.collide(pair) {
                pairs.push(ids);
            } else if self.sense(pair) {
                sensed.push(ids);
            }
        };
        let (axis, line) = self.line_up();
        for (place, entry) in line.iter().enumerate() {
            let end = entry.aabb.maxs[axis] + 2.0 * margin;
            for other in &line[place + 1..] {
                if other.aabb.mins[axis] > end {
                    break;
                } else if near(&entry.aabb, &other.aabb, margin) {
                    add(entry.id, other.id);
                }
            }
            if !self.still.ids.is_empty() && self.collider(entry.id).is_some_and(|own| own.active) {
                self.visit_still(&entry.aabb, margin, &mut |other| add(entry.id, other));
            }
        }
        sort(&mut pairs);
        sort(&mut sensed);
        (self.pairs, self.sensed) = (pairs, sensed);
    }

    /// The axis along which the swept colliders are most spread, and they in order along it.
    fn line_up(&self) -> (usize, Vec<Entry>) {
        let (mut sum, mut squares, mut sizes) =
            (Vector::ZERO, Vector::ZERO, Vector::splat(f32::MIN_POSITIVE));
        for Entry { aabb, .. } in &self.swept {
            let centre = aabb.center() - self.swept[0].aabb.center();
            (sum, squares, sizes) = (sum + centre, squares + centre * centre, sizes + aabb.extents());
        }
        let axis = ((squares - sum * sum / self.swept.len().max(1) as f32) / (sizes * sizes)).max_position();
        let mut order: Vec<_> =
            (0..).zip(&self.swept).map(|(place, entry)| [ordered(entry.aabb.mins[axis]), place]).collect();
        sort(&mut order);
        (axis, order.iter().map(|&[_, place]| self.swept[place as usize]).collect())
    }

    fn visit_still(&self, aabb: &Aabb, margin: f32, visit: &mut dyn FnMut(u32)) {
        let loose = aabb.loosened(2.0 * margin);
        for leaf in self.still.tree.leaves(|node| near(&node.aabb(), &loose, 0.0)) {
            let id = self.still.ids[leaf as usize];
            if self.collider(id).is_some_and(|other| other.planted && near(&other.aabb, aabb, margin)) {
                visit(id);
            }
        }
    }

    /// Pairs of `id` and each other collider that may come within `margin` of a box, on its course or its trail.
    pub(super) fn around(&self, id: u32, aabb: &Aabb, margin: f32, trails: bool) -> Vec<[u32; 2]> {
        let mut found = Vec::new();
        self.visit_still(aabb, margin, &mut |other| found.push([id, other]));
        for entry in self.swept.iter().chain(if trails { &self.trailed[..] } else { &[] }) {
            if near(&entry.aabb, aabb, margin) {
                found.push([id, entry.id]);
            }
        }
        found.retain(|&[_, other]| other != id);
        sort(&mut found);
        found.dedup();
        found
    }
}
