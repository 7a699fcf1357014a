//! Where colliders really went: what a side world's bodies came near, and what sensors saw.

use super::Scene;
use super::collider::Collider;
use super::dim::parry;
use super::planner::{self, Key, Motion, Path};
use super::survey::{self, Entry};
use crate::exchange::Answer;
use parry::bounding_volume::Aabb;
use parry::math::Vector;

/// Which way a collider with no trail is taken to go.
#[derive(Clone, Copy)]
enum Course {
    /// As surveyed, before the step.
    Foreseen,
    /// Straight to where the step left it.
    Taken,
}

impl Scene {
    pub(super) fn sense(&self, pair: [&Collider; 2]) -> bool {
        pair.iter().any(|collider| collider.traits.sensor) && self.notice(pair)
    }

    fn keys(&self, collider: &Collider, course: Course) -> Vec<Key> {
        let trail = collider.traits.body.map_or(&[][..], |body| &self.bodies[body as usize].trail);
        if trail.len() > 1 {
            return trail.iter().map(|&(time, pose)| (time, pose * collider.traits.offset)).collect();
        }
        let end = match course {
            Course::Foreseen => self.mover(collider).pose_at(self.time),
            Course::Taken => self.pose_now(collider),
        };
        vec![(0.0, collider.pose), (self.time, end)]
    }

    fn path<'a>(&self, collider: &'a Collider, keys: &'a [Key]) -> Option<Path<'a>> {
        let centre = collider.traits.body.map(|body| self.rows[body as usize].centre());
        let pivot =
            centre.map_or(Vector::ZERO, |centre| collider.traits.offset.inverse_transform_point(centre));
        let path = Path {
            shape: &*collider.shape,
            extent: collider.extent,
            skin: collider.traits.skin,
            pivot,
            keys,
        };
        keys.iter().all(|key| key.1.is_finite()).then_some(path)
    }

    /// A box around a collider's trail, and the trail's length.
    pub(super) fn measure_trail(&self, id: u32) -> Option<(Aabb, f32)> {
        let collider = self.collider(id)?;
        let keys = self.keys(collider, Course::Foreseen);
        self.path(collider, &keys).map(|path| (path.swept_box(0.0), path.length()))
    }

    /// Lets others find a collider along its body's trail.
    pub(super) fn note_trail(&mut self, id: u32) {
        self.trailed.retain(|entry| entry.id != id);
        self.trailed.extend(self.measure_trail(id).map(|(aabb, _)| Entry { id, aabb }));
    }

    fn first_meeting(&self, [a, b]: [&Collider; 2], distance: f32, course: Course) -> Option<f32> {
        let keys = [self.keys(a, course), self.keys(b, course)];
        self.path(a, &keys[0])?.legs(self.path(b, &keys[1])?).find_map(|leg| {
            let [a, b] = &leg.movers;
            Some(leg.start + planner::meeting(a, b, distance, self.limits.tolerance / 8.0, leg.length)?.time)
        })
    }

    pub(super) fn trails_meet(&self, pair: [&Collider; 2], distance: f32) -> bool {
        self.first_meeting(pair, distance, Course::Foreseen).is_some()
    }

    /// Writes the ids of each pair that a sensor saw in the step, the time at which it first did, and whether
    /// it still does.
    pub(super) fn sensed_pairs(&self, out: &mut Answer) {
        let mut pairs = self.sensed.clone();
        for Entry { id, aabb } in &self.trailed {
            let around = self.around(*id, aabb, 0.0, true).into_iter().map(|[a, b]| [a.min(b), a.max(b)]);
            pairs.extend(around.filter(|&ids| self.both(ids).is_some_and(|pair| self.sense(pair))));
        }
        survey::sort(&mut pairs);
        pairs.dedup();
        for ids in pairs {
            let Some(pair) = self.both(ids) else { continue };
            let [a, b] = pair.map(|collider| collider.moving(self.pose_now(collider), Motion::default()));
            let inside = a.is_finite() && b.is_finite() && planner::gap(&a, &b, 0.0).is_some();
            // A pair that is outside at both ends must have gone in by more than the search's own error.
            let depth = if inside { 0.0 } else { self.limits.tolerance / 8.0 };
            if let Some(time) =
                self.first_meeting(pair, -depth, Course::Taken).or(inside.then_some(self.time))
            {
                out.put(&[ids[0] as f32, ids[1] as f32, time, inside.into()]);
            }
        }
    }
}
