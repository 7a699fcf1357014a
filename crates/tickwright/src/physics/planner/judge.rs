//! The rules: whether a pair is fast, and how long a step it can stand.

use super::dim;
use super::glance::plainly_calm;
use super::motion::Mover;
use super::pieces;
use super::sweep::{Gap, Sweep};

/// The share of its gap that a contact lets close in a step without acting. It looks one step past its own.
pub(super) const UNFELT: f32 = 0.45;

/// The two lengths that a pair is judged by, in the world's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Limits {
    /// How deep one step may take a pair.
    pub(crate) tolerance: f32,
    /// Within this gap the engine makes contacts.
    pub(crate) prediction: f32,
}

impl Limits {
    /// A step can bring a pair to within a quarter of the tolerance, and the next must find contacts. So the
    /// prediction is the engine's own only if that is long enough.
    pub(crate) fn new(tolerance: f32, prediction: f32) -> Self {
        Self { tolerance, prediction: prediction.max(tolerance / 2.0) }
    }

    /// A mover that reaches no further than this in a tick is fast with no other such mover.
    pub(crate) fn slow_reach(&self, thickness: f32) -> f32 {
        self.thinned(thickness).hold / 2.0
    }

    /// How far a pair may close in a step, however near it starts.
    pub(crate) fn hold(&self, a: &Mover, b: &Mover) -> f32 {
        self.for_pair(a, b).hold
    }

    #[inline]
    pub(super) fn for_pair(&self, a: &Mover, b: &Mover) -> Room {
        let (a, b) = (a.extent, b.extent);
        self.thinned((a.thickness + b.thickness).min(1.5 * a.radius.min(b.radius)))
    }

    /// The limits for a pair that is this thick together. Small bodies get less room than the tolerance, or
    /// they would be through a mesh before they were ever deep in it.
    fn thinned(&self, thickness: f32) -> Room {
        let share = if thickness >= 2.0 * self.tolerance {
            1.0
        } else if thickness > 0.0 {
            (thickness / 2.0 / self.tolerance).max(0.05)
        } else {
            0.5
        };
        let depth = self.tolerance * share;
        Room { depth, hold: (self.prediction * share).max(depth), precision: depth / 8.0 }
    }
}

pub(super) struct Room {
    pub(super) depth: f32,
    /// How far a pair may close in a step, however near it starts.
    pub(super) hold: f32,
    pub(super) precision: f32,
}

impl Room {
    /// The gap below which a pair that starts at `gap` needs a shorter step. An overlap that is already
    /// there is the solver's to undo, and only its growth counts.
    pub(super) fn floor(&self, gap: f32) -> f32 {
        (-self.depth).min(gap.max(0.0) - self.hold * 0.65).min(gap - self.depth / 2.0)
    }
}

/// The longest step that a fast pair can stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub(crate) length: f32,
    /// Whether the pair is struck in that step, rather than brought near.
    pub(crate) blow: bool,
    /// The gap at the start.
    pub(crate) gap: f32,
    pub(crate) closing_speed: f32,
}

/// `None` if one step of `time` holds the pair.
pub(crate) fn stride(a: &Mover, b: &Mover, limits: Limits, time: f32) -> Option<Stride> {
    stride_beyond(a, b, limits, time, f32::MIN)
}

/// As [`stride`], leaving out the pieces whose gap is below `least_gap`: those that are passing through each other.
pub(crate) fn stride_beyond(
    a: &Mover,
    b: &Mover,
    limits: Limits,
    time: f32,
    least_gap: f32,
) -> Option<Stride> {
    if a.reach_towards(b, time) <= limits.hold(a, b) {
        return None;
    }
    let mut shortest: Option<Stride> = None;
    pieces::for_each(a, b, time, limits.prediction, &mut |a, b| {
        if let Some(stride) = convex_stride(a, b, limits, time)
            && stride.gap >= least_gap
            && shortest.is_none_or(|shortest| stride.length < shortest.length)
        {
            shortest = Some(stride);
        }
    });
    shortest
}

fn convex_stride(a: &Mover, b: &Mover, limits: Limits, time: f32) -> Option<Stride> {
    if plainly_calm(a, b, limits, time) {
        return None;
    }
    let room = limits.for_pair(a, b);
    let mut sweep = Sweep::new(a, b, time, room.precision)?;
    let start = sweep.nearest(0.0);
    let in_contact = start.width <= limits.prediction;
    let touching = start.width <= room.precision * 2.0;
    sweep.accelerated = !in_contact;
    let stride = |length, blow, at: Gap| {
        Some(Stride { length, blow, gap: start.width, closing_speed: sweep.closing_speed(at) })
    };

    let unfelt = || sweep.contacts_close(limits.prediction, UNFELT, 0.0);
    let felt = || sweep.contacts_close(limits.prediction, 1.0, room.hold);

    let Some(deep) = sweep.reaches(start, room.floor(start.width)) else {
        // The shapes only graze, or pass clear; but the engine sees a flat wall. A mesh's inner edges are left
        // to Rapier's own correction. Between boxes, the engine's gap can be less than the true one.
        let is_flat = |mover: &Mover| dim::flat_normal(mover.shape).is_some();
        return if start.width > limits.prediction * 2.0 || is_flat(a) || is_flat(b) {
            None
        } else if touching {
            stride(felt()?, true, start)
        } else if sweep.reaches(start, 0.0).is_none() || felt().is_some() {
            stride(unfelt()?, false, start)
        } else {
            None
        };
    };
    // A ball or wheel that rolls fast sits a centimetre deep in Rapier, and always seems to be sinking. Its one
    // contact holds it.
    let rolls = || {
        dim::rolls(b.shape)
            && a.spin_rate * time < 0.01
            && sweep.closes(start, start.width - room.hold / 2.0).is_none()
    };
    let or_sooner = |time: Option<f32>| time.map_or(deep.time, |time| time.min(deep.time));
    if !in_contact {
        let near = sweep.reaches(start, room.precision.min(limits.prediction / 4.0)).unwrap_or(deep);
        stride(near.time, false, near)
    } else if touching && rolls() {
        None
    } else if touching || start.axis.dot(deep.axis) > 0.9995 {
        stride(or_sooner(felt()), true, start)
    } else {
        // The normal still turns as they near, and the blow must have the last one.
        stride(or_sooner(unfelt()), false, start)
    }
}

/// When two movers first come near.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub(crate) time: f32,
    pub(crate) closing_speed: f32,
}

/// The first meeting to within `distance` in `time`. Of the pieces that meet, the fastest gives the speed.
pub(crate) fn meeting(a: &Mover, b: &Mover, distance: f32, precision: f32, time: f32) -> Option<Meeting> {
    if a.gap_between_balls(b) - a.reach_towards(b, time) > distance + precision {
        return None;
    }
    let mut first: Option<Meeting> = None;
    pieces::for_each(a, b, time, distance + precision, &mut |a, b| {
        let Some(sweep) = Sweep::new(a, b, time, precision) else { return };
        let clear =
            (0..2).filter_map(|side| sweep.face_gap(side)).any(|gap| sweep.closes(gap, distance).is_none());
        if !clear && let Some(gap) = sweep.reaches(sweep.nearest(0.0), distance) {
            let closing_speed = sweep.closing_speed(gap);
            let first = first.get_or_insert(Meeting { time: gap.time, closing_speed });
            first.time = first.time.min(gap.time);
            first.closing_speed = first.closing_speed.max(closing_speed);
        }
    });
    first
}

/// The gap between two movers now, negative where they overlap, if it is at most `within`.
pub(crate) fn gap(a: &Mover, b: &Mover, within: f32) -> Option<f32> {
    let between_balls = a.gap_between_balls(b);
    if between_balls > within || (a.extent.is_ball() && b.extent.is_ball()) {
        return (between_balls <= within).then_some(between_balls);
    }
    let mut least = f32::INFINITY;
    pieces::for_each(a, b, 0.0, within, &mut |a, b| {
        if let Some(sweep) = Sweep::new(a, b, 0.0, 0.0) {
            least = least.min(sweep.nearest(0.0).width);
        }
    });
    (least <= within).then_some(least)
}
