//! Judges a step that has been taken, by where it really took a pair.

use super::judge::{Limits, Stride};
use super::motion::Mover;
use super::pieces;
use super::sweep::Sweep;

/// A step went too deep if a pair's overlap grew by this many tolerances. The plan allows it one.
const TOO_DEEP: f32 = 1.5;

/// Thin pieces are through each other before they are deep: this share of their half widths is too deep for them.
const THROUGH: f32 = 0.8;

/// The stride that a pair should have had, if its motion over `time` took it too deep, or right through.
pub(crate) fn sinking(a: &Mover, b: &Mover, limits: Limits, time: f32) -> Option<Stride> {
    let mut shortest: Option<Stride> = None;
    pieces::for_each(a, b, time, 0.0, &mut |a, b| {
        if let Some(stride) = convex_sinking(a, b, limits, time)
            && shortest.is_none_or(|shortest| stride.length < shortest.length)
        {
            shortest = Some(stride);
        }
    });
    shortest
}

fn convex_sinking(a: &Mover, b: &Mover, limits: Limits, time: f32) -> Option<Stride> {
    let room = limits.for_pair(a, b);
    let sweep = Sweep::new(a, b, time, room.precision)?;
    let least = TOO_DEEP * room.depth;
    if (0..2).filter_map(|side| sweep.face_gap(side)).any(|gap| sweep.closes(gap, -least).is_none()) {
        return None;
    }
    // A body that tips over an edge keeps that edge still, but the steady motion between its poses dips it.
    let dip = |mover: &Mover| mover.arm * (mover.spin_rate * time) * (mover.spin_rate * time) / 8.0;
    let allowed =
        (least + dip(a) + dip(b)).min(least.max(THROUGH * (a.extent.thickness + b.extent.thickness)));
    let start = sweep.nearest(0.0);
    let overlap = start.width.min(0.0);
    let deep = sweep.reaches(start, overlap - allowed)?;
    let touch = sweep.reaches(start, overlap - room.depth / 2.0).unwrap_or(deep);
    Some(Stride {
        length: touch.time,
        blow: false,
        gap: start.width,
        closing_speed: sweep.closing_speed(touch),
    })
}
