//! The gap between two shapes now, and their time of impact.

use super::advancement::{Advancement, manifold};
use super::dim::parry::math::Vector;
use super::motion::SweptShape;
use super::pieces;

/// When two shapes first come near.
#[derive(Clone, Copy, Debug)]
pub struct TimeOfImpact {
    /// In seconds from the start.
    pub time: f32,
    /// How fast their gap shrinks then.
    pub closing_speed: f32,
}

/// When two shapes first come within `distance`, if they do in `time`. Of the pieces that meet, the fastest gives the speed.
pub fn time_of_impact(
    a: &SweptShape,
    b: &SweptShape,
    distance: f32,
    precision: f32,
    time: f32,
) -> Option<TimeOfImpact> {
    if a.gap_between_balls(b) - a.reach_towards(b, time) > distance + precision {
        return None;
    }
    let mut first: Option<TimeOfImpact> = None;
    pieces::for_each(a, b, time, distance + precision, &mut |a, b| {
        let Some(advancement) = Advancement::new(a, b, time, precision) else { return };
        let clear = (0..2)
            .filter_map(|side| advancement.face_gap(side))
            .any(|gap| advancement.closes(gap, distance).is_none());
        if !clear && let Some(gap) = advancement.reaches(advancement.nearest(0.0), distance) {
            let closing_speed = advancement.closing_speed(gap);
            let first = first.get_or_insert(TimeOfImpact { time: gap.time, closing_speed });
            first.time = first.time.min(gap.time);
            first.closing_speed = first.closing_speed.max(closing_speed);
        }
    });
    first
}

/// The gap between two shapes now, negative where they overlap, if it is at most `within`.
pub fn gap(a: &SweptShape, b: &SweptShape, within: f32) -> Option<f32> {
    let between_balls = a.gap_between_balls(b);
    if between_balls > within || (a.extent.is_ball() && b.extent.is_ball()) {
        return (between_balls <= within).then_some(between_balls);
    }
    let mut least = f32::INFINITY;
    pieces::for_each(a, b, 0.0, within, &mut |a, b| {
        if let Some(advancement) = Advancement::new(a, b, 0.0, 0.0) {
            least = least.min(advancement.nearest(0.0).width);
        }
    });
    (least <= within).then_some(least)
}

/// Where two shapes are nearest now, and the normal from the first to the second, if their gap is at most `within`. The point
/// is on the smaller one.
pub fn contact(a: &SweptShape, b: &SweptShape, within: f32) -> Option<(Vector, Vector)> {
    nearest(a, b, within).map(|(_, point, normal)| (point, normal))
}

/// The same, after the gap.
pub(crate) fn nearest(a: &SweptShape, b: &SweptShape, within: f32) -> Option<(f32, Vector, Vector)> {
    let mut nearest = None;
    let mut least = within;
    pieces::for_each(a, b, 0.0, within, &mut |large, small| {
        let gap = Advancement::new(large, small, 0.0, 0.0).map(|advancement| advancement.nearest(0.0));
        if let Some((gap, support)) = gap.filter(|gap| gap.width <= least).zip(small.shape.as_support_map()) {
            (least, nearest) = (gap.width, Some((support.support_point(&small.pose, -gap.axis), gap.axis)));
        }
    });
    nearest.map(|(point, axis)| (least, point, if a.extent.radius >= b.extent.radius { axis } else { -axis }))
}

/// The normal of the contacts that the engine would make between two convex shapes, from the first to the second.
pub(crate) fn contact_normal(a: &SweptShape, b: &SweptShape, prediction: f32) -> Option<Vector> {
    let manifold = manifold(a, b, prediction).filter(|manifold| !manifold.points.is_empty())?;
    Some(a.pose.transform_vector(manifold.local_n1))
}
