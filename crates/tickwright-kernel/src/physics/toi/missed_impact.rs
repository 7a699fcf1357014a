//! Checks a step that has been taken, by where it really took a pair.

use super::advancement::Advancement;
use super::motion::SweptShape;
use super::pieces;
use crate::constants::{OVERLAP_GROWTH, THROUGH_THIN_SHAPES, TOO_DEEP};
use crate::{StepLimit, Tolerances};

/// The limit that a pair should have had, if its motion over `time` took it too deep, or right through.
pub(crate) fn missed_impact(
    a: &SweptShape,
    b: &SweptShape,
    tolerances: Tolerances,
    time: f32,
) -> Option<StepLimit> {
    let mut shortest: Option<StepLimit> = None;
    pieces::for_each(a, b, time, 0.0, &mut |a, b| {
        if let Some(limit) = convex_missed_impact(a, b, tolerances, time)
            && shortest.is_none_or(|shortest| limit.length < shortest.length)
        {
            shortest = Some(limit);
        }
    });
    shortest
}

fn convex_missed_impact(
    a: &SweptShape,
    b: &SweptShape,
    tolerances: Tolerances,
    time: f32,
) -> Option<StepLimit> {
    let pair = a.tolerances_with(b, tolerances);
    let advancement = Advancement::new(a, b, time, pair.precision)?;
    let least = TOO_DEEP * pair.depth;
    if (0..2)
        .filter_map(|side| advancement.face_gap(side))
        .any(|gap| advancement.closes(gap, -least).is_none())
    {
        return None;
    }
    // A body that tips over an edge keeps that edge still, but the steady motion between its poses dips it.
    let dip = |swept: &SweptShape| swept.arm * (swept.spin_rate * time) * (swept.spin_rate * time) / 8.0;
    let allowed = (least + dip(a) + dip(b))
        .min(least.max(THROUGH_THIN_SHAPES * (a.extent.thickness + b.extent.thickness)));
    let start = advancement.nearest(0.0);
    let overlap = start.width.min(0.0);
    let deep = advancement.reaches(start, overlap - allowed)?;
    let touch = advancement.reaches(start, overlap - pair.depth * OVERLAP_GROWTH).unwrap_or(deep);
    Some(StepLimit {
        length: touch.time,
        is_impact: false,
        gap: start.width,
        closing_speed: advancement.closing_speed(touch),
    })
}
