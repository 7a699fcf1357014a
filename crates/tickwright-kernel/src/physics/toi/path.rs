//! Where a shape really went in a tick.

use super::dim::{self, parry};
use super::motion::{Extent, Motion, SweptShape, swept_aabb};
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::math::{Pose, Vector};
use parry::shape::Shape;

/// A time in the tick, and a pose at it.
pub type Key = (f32, Pose);

/// A shape that moves steadily from key to key.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    pub(crate) shape: &'a dyn Shape,
    pub(crate) extent: Extent,
    pub(crate) skin: f32,
    /// What it turns about, in its own frame.
    pub(crate) pivot: Vector,
    /// Two at least, in order of time.
    pub(crate) keys: &'a [Key],
}

/// A stretch of time in which two paths both move steadily.
pub(crate) struct Leg<'a> {
    pub(crate) start: f32,
    pub(crate) length: f32,
    pub(crate) shapes: [SweptShape<'a>; 2],
}

impl<'a> Path<'a> {
    fn leg_from(&self, key: usize) -> (SweptShape<'a>, f32) {
        let ((start, from), (end, to)) = (self.keys[key], self.keys[key + 1]);
        let motion = Motion::between(&from, &to, self.pivot, end - start);
        (SweptShape::new(self.shape, self.extent, self.skin, from, motion), end - start)
    }

    fn shapes(&self) -> impl Iterator<Item = (SweptShape<'a>, f32)> {
        (0..self.keys.len() - 1).map(|key| self.leg_from(key))
    }

    pub(crate) fn swept_box(&self, margin: f32) -> Aabb {
        let all = self
            .keys
            .iter()
            .fold(Aabb::new_invalid(), |all, (_, pose)| all.merged(&self.shape.compute_aabb(pose)));
        // Between two keys a point's arc bulges from its chord by its arm times one less the cosine of half the turn.
        let bulge = |keys: &[Key]| 1.0 - dim::half_turn_cosine(keys[0].1.rotation, keys[1].1.rotation);
        let arm = self.extent.centre.distance(self.pivot)
            + if self.extent.is_ball() { 0.0 } else { self.extent.radius };
        swept_aabb(
            all,
            Vector::ZERO,
            arm * self.keys.windows(2).map(bulge).fold(0.0, f32::max) + self.skin + margin,
        )
    }

    /// How far any point of it may have travelled.
    pub(crate) fn length(&self) -> f32 {
        self.shapes().map(|(swept, time)| swept.reach(time)).sum()
    }

    /// The legs of this path and another that covers the same time.
    pub(crate) fn legs(self, other: Self) -> impl Iterator<Item = Leg<'a>> {
        let paths = [self, other];
        let mut keys = [0, 0];
        let mut start = self.keys[0].0;
        std::iter::from_fn(move || {
            let ends = [paths[0].keys.get(keys[0] + 1)?.0, paths[1].keys.get(keys[1] + 1)?.0];
            let end = ends[0].min(ends[1]);
            let shapes = [0, 1].map(|i| paths[i].leg_from(keys[i]).0.after(start - paths[i].keys[keys[i]].0));
            let leg = Leg { start, length: end - start, shapes };
            keys = [0, 1].map(|i| keys[i] + usize::from(ends[i] == end));
            start = end;
            Some(leg)
        })
    }
}
