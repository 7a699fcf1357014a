//! Which pairs are near after a step. Asking rapier.js about a contact is dear, so this spares most of the asking.

use super::Scene;
use super::collider::Collider;
use super::dim::{self, parry};
use super::planner::{self, Motion};
use crate::exchange::Answer;
use parry::math::{DIM, Pose, Vector};

/// A gap that was worked out, which holds while the two hardly move against each other.
#[derive(Clone, Copy)]
pub(super) struct Known {
    ids: [u32; 2],
    /// The smaller one's pose in the larger one's frame.
    relative: Pose,
    gap: f32,
}

/// The gap from a box's face to a convex shape, and whether the shape's nearest point is before that face. If it
/// is not, the true gap may be wider.
fn face_gap(owner: &Collider, other: &Collider, relative: &Pose) -> Option<(f32, bool)> {
    let (half, support) = (owner.shape.as_cuboid()?.half_extents, other.shape.as_support_map()?);
    let centre = relative * other.extent.centre;
    let axis = (centre.abs() - half).max_position();
    let mut normal = Vector::ZERO;
    normal[axis] = centre[axis].signum();
    let nearest = support.support_point(relative, -normal);
    let gap = nearest.dot(normal) - half[axis] - owner.traits.skin - other.traits.skin;
    Some((gap, (0..DIM).all(|i| i == axis || nearest[i].abs() <= half[i]) && gap > -half[axis]))
}

/// How far any point of a collider is between two of its poses.
fn drift(collider: &Collider, from: &Pose, to: &Pose) -> f32 {
    let turn = dim::spin_rate(dim::turn_between(from.rotation, to.rotation));
    from.translation.distance(to.translation)
        + turn * (collider.extent.centre.length() + collider.extent.radius)
}

impl Scene {
    /// Writes the ids of each pair that is within the prediction distance now, and then 0 unless it is within
    /// `slop`; else 1 if an id stood for another collider at the last listing, and 2 if not.
    pub(super) fn near_pairs(&mut self, slop: f32, out: &mut Answer) {
        let within = self.limits.prediction.max(slop);
        let mut kept = Vec::new();
        for &ids in &self.pairs {
            let Some([a, b]) = self.both(ids) else { continue };
            let gap = self.rough_gap(ids, [a, b], [slop, within], &mut kept);
            if gap <= within {
                let close = if a.born == self.listings || b.born == self.listings { 1.0 } else { 2.0 };
                out.put(&[ids[0] as f32, ids[1] as f32, if gap <= slop { close } else { 0.0 }]);
            }
        }
        (self.gaps, self.listings) = (kept, self.listings.wrapping_add(1));
    }

    /// A gap that is on the same side of both `marks` as the true one.
    fn rough_gap(
        &self,
        ids: [u32; 2],
        [a, b]: [&Collider; 2],
        marks: [f32; 2],
        kept: &mut Vec<Known>,
    ) -> f32 {
        let (large, small) = if a.extent.radius >= b.extent.radius { (a, b) } else { (b, a) };
        let poses = [self.pose_now(large), self.pose_now(small)];
        let relative = poses[0].inv_mul(&poses[1]);
        if let Some((gap, exact)) = face_gap(large, small, &relative)
            && (exact || gap > marks[1])
        {
            return gap;
        }
        let holds = |known: &Known| {
            let drift = 2.0 * drift(small, &known.relative, &relative);
            marks.iter().all(|mark| (known.gap - mark).abs() > drift)
        };
        let known =
            self.gaps.binary_search_by_key(&ids, |known| known.ids).ok().map(|place| self.gaps[place]);
        let known = known.filter(holds).unwrap_or_else(|| {
            let [a, b] =
                [large.moving(poses[0], Motion::default()), small.moving(poses[1], Motion::default())];
            let far = 2.0 * marks[1];
            let gap = if a.is_finite() && b.is_finite() { planner::gap(&a, &b, far) } else { None };
            Known { ids, relative, gap: gap.unwrap_or(far) }
        });
        kept.push(known);
        known.gap
    }
}
