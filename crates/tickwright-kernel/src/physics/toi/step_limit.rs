//! Whether a pair is fast, and if so the longest step that it can take.

use std::ptr;

use super::advancement::{Advancement, Gap};
use super::dim;
use super::early_out::{flush_side, is_trivially_safe, stays_on};
use super::motion::SweptShape;
use super::pieces;
use super::surface::Surface;
use crate::constants::*;
use crate::tolerances::{PairTolerances, StepLimit, Tolerances};

/// `None` if one step of `time` holds the pair. A piece that is flush with one of the `surfaces` counts as an endless slab.
pub(crate) fn step_limit(
    a: &SweptShape,
    b: &SweptShape,
    surfaces: &[Surface],
    tolerances: Tolerances,
    time: f32,
) -> Option<StepLimit> {
    step_limit_beyond(a, b, surfaces, tolerances, time, f32::MIN)
}

/// As [`step_limit`], leaving out the pieces whose gap is below `least_gap`: those that are passing through each other.
pub(crate) fn step_limit_beyond(
    a: &SweptShape,
    b: &SweptShape,
    surfaces: &[Surface],
    tolerances: Tolerances,
    time: f32,
    least_gap: f32,
) -> Option<StepLimit> {
    if a.reach_towards(b, time) <= a.tolerances_with(b, tolerances).max_closing {
        return None;
    }
    let mut shortest: Option<StepLimit> = None;
    let mut try_pieces = |a: &SweptShape, b: &SweptShape| {
        if !is_trivially_safe(a, b, tolerances, time)
            && let Some(limit) = ConvexPair::new(a, b, tolerances, time).and_then(|pair| pair.step_limit())
            && limit.gap >= least_gap
            && shortest.is_none_or(|shortest| limit.length < shortest.length)
        {
            shortest = Some(limit);
        }
    };
    let mut last_slab = None;
    pieces::for_each(a, b, time, tolerances.prediction, &mut |a, b| {
        let Some((surface, piece, other)) = flush_side(a, b, surfaces) else { return try_pieces(a, b) };
        // All the pieces of one surface are the same slab.
        let meeting = (ptr::from_ref(surface), ptr::from_ref(other.shape).cast::<()>(), other.pose);
        if last_slab.replace(meeting) != Some(meeting) && !stays_on(a, b, surfaces, tolerances, time) {
            surface.with_slab(piece.motion, |slab| {
                pieces::for_each(slab, other, time, tolerances.prediction, &mut try_pieces);
            });
        }
    });
    shortest
}

/// The limit of two convex shapes that will pass clear within `time`, though it may go less far in the step than contacts hold.
pub(crate) fn near_miss_limit(
    a: &SweptShape,
    b: &SweptShape,
    tolerances: Tolerances,
    time: f32,
) -> Option<StepLimit> {
    let mut limit = None;
    if a.shape.is_convex() && b.shape.is_convex() {
        pieces::for_each(a, b, time, tolerances.prediction, &mut |a, b| {
            limit = ConvexPair::new(a, b, tolerances, time)
                .filter(|pair| pair.may_graze() && !pair.touches())
                .and_then(|pair| pair.limit_for_miss());
        });
    }
    limit
}

/// Two convex pieces, the one of the larger shape first.
struct ConvexPair<'a> {
    advancement: Advancement<'a>,
    start: Gap,
    tolerances: PairTolerances,
    prediction: f32,
    has_flat_piece: bool,
    /// Whether the second piece is round and the first hardly turns.
    may_roll: bool,
}

impl<'a> ConvexPair<'a> {
    fn new(a: &SweptShape<'a>, b: &SweptShape<'a>, tolerances: Tolerances, time: f32) -> Option<Self> {
        let pair = a.tolerances_with(b, tolerances);
        let mut advancement = Advancement::new(a, b, time, pair.precision)?;
        let start = advancement.nearest(0.0);
        let has_contacts = start.width <= tolerances.prediction;
        advancement.accelerated = !has_contacts;
        Some(Self {
            advancement,
            start,
            tolerances: pair,
            prediction: tolerances.prediction,
            has_flat_piece: dim::flat_normal(a.shape).is_some() || dim::flat_normal(b.shape).is_some(),
            may_roll: dim::rolls(b.shape) && a.spin_rate * time < STILL_GROUND_TURN,
        })
    }

    fn step_limit(&self) -> Option<StepLimit> {
        match self.advancement.reaches(self.start, self.tolerances.lowest_gap(self.start.width)) {
            None => self.limit_for_graze(),
            Some(too_deep) if self.start.width <= self.prediction => self.limit_in_contact(too_deep),
            Some(too_deep) => Some(self.limit_for_approach(too_deep)),
        }
    }

    /// The engine has no contacts for the pair yet, so the step must end just short of the time of impact.
    fn limit_for_approach(&self, too_deep: Gap) -> StepLimit {
        let gap = self.tolerances.precision.min(self.prediction * APPROACH_GAP);
        let near = self.advancement.reaches(self.start, gap).unwrap_or(too_deep);
        self.limit(near.time, false, near)
    }

    /// The engine has speculative contacts for the pair, and the shapes will go too deep.
    fn limit_in_contact(&self, too_deep: Gap) -> Option<StepLimit> {
        if self.is_touching() && self.is_rolling() {
            return None;
        }
        // While the normal still turns, the pair is only brought nearer: the impact must have the last normal.
        let is_impact = self.is_touching() || self.start.axis.dot(too_deep.axis) > STEADY_NORMAL;
        let time = if is_impact { self.contacts_give_way() } else { self.contacts_begin_to_act() };
        Some(self.limit(time.map_or(too_deep.time, |time| time.min(too_deep.time)), is_impact, self.start))
    }

    /// The shapes only graze, or pass clear. But the engine treats a speculative contact as an endless flat wall, which
    /// would give a ghost hit. A mesh's inner edges are left to Rapier's own correction.
    fn limit_for_graze(&self) -> Option<StepLimit> {
        if !self.may_graze() {
            return None;
        }
        if self.is_touching() && !self.would_be_kicked() {
            return Some(self.limit(self.contacts_give_way()?, true, self.start));
        }
        let is_light_touch = !self.is_touching()
            && self.advancement.reaches(self.start, 0.0).is_some()
            && self.contacts_give_way().is_none()
            && !self.would_be_kicked();
        if is_light_touch { None } else { self.limit_for_miss() }
    }

    fn may_graze(&self) -> bool {
        self.start.width <= self.prediction * GRAZING_GAP && !self.has_flat_piece
    }

    /// The step ends before the contacts of a pair that passes clear would act.
    fn limit_for_miss(&self) -> Option<StepLimit> {
        Some(self.limit(self.contacts_begin_to_act()?, false, self.start))
    }

    /// Whether a pair clears by a hair, and yet its contacts would turn it aside by enough to matter.
    fn would_be_kicked(&self) -> bool {
        self.advancement
            .contacts_close(self.prediction, 1.0, self.tolerances.precision * UNFELT_KICK)
            .is_some()
            && !self.touches()
    }

    /// Whether the shapes themselves meet, now or later.
    fn touches(&self) -> bool {
        self.advancement.finer(CLEARANCE).reaches(self.start, 0.0).is_some()
    }

    fn is_touching(&self) -> bool {
        self.start.width <= self.tolerances.precision * TOUCHING_GAP
    }

    /// A ball or wheel that rolls fast sits a centimetre deep in Rapier, and always seems to be sinking. Its one contact holds it.
    fn is_rolling(&self) -> bool {
        let lowest = self.start.width - self.tolerances.max_closing * ROLLING_CLOSING;
        self.may_roll && self.advancement.closes(self.start, lowest).is_none()
    }

    /// The longest step in which the contacts that the engine would make now give no impulse.
    fn contacts_begin_to_act(&self) -> Option<f32> {
        self.advancement.contacts_close(self.prediction, INACTIVE_CLOSING, 0.0)
    }

    /// The longest step that those contacts can hold.
    fn contacts_give_way(&self) -> Option<f32> {
        self.advancement.contacts_close(self.prediction, 1.0, self.tolerances.max_closing)
    }

    fn limit(&self, length: f32, is_impact: bool, at: Gap) -> StepLimit {
        debug_assert!(length >= 0.0, "a step can't end before it starts");
        StepLimit {
            length,
            is_impact,
            gap: self.start.width,
            closing_speed: self.advancement.closing_speed(at),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::motion::{Extent, Motion};
    use super::dim::parry::math::{Pose, Vector};
    use super::dim::parry::shape::{Ball, Cuboid, Shape};
    use super::*;

    const DT: f32 = 1.0 / 60.0;
    const TOLERANCES: Tolerances = Tolerances { tolerance: 0.01, prediction: 0.02 };

    fn plane(x: f32, y: f32) -> Vector {
        Vector::X * x + Vector::Y * y
    }

    /// The limit for a shape that moves beside a still box, of half size 1, at the origin.
    fn beside_a_box(shape: &dyn Shape, place: Vector, velocity: Vector) -> Option<StepLimit> {
        let still = Cuboid::new(Vector::ONE);
        let motion = Motion { pivot: place, velocity, ..Motion::default() };
        let a = SweptShape::new(&still, Extent::of(&still), 0.0, Pose::IDENTITY, Motion::default());
        let b = SweptShape::new(shape, Extent::of(shape), 0.0, Pose::from_translation(place), motion);
        step_limit(&a, &b, &[], TOLERANCES, DT)
    }

    fn head_on(gap: f32, speed: f32) -> Option<StepLimit> {
        beside_a_box(&Cuboid::new(Vector::splat(0.5)), plane(1.5 + gap, 0.0), plane(-speed, 0.0))
    }

    #[test]
    fn a_pair_that_is_slow_or_far_or_parting_or_sliding_has_no_limit() {
        assert!(head_on(0.0, 0.5).is_none() && head_on(1.0, 50.0).is_none() && head_on(0.0, -50.0).is_none());
        assert!(beside_a_box(&Cuboid::new(Vector::splat(0.2)), plane(-0.5, 1.2), plane(50.0, 0.0)).is_none());
    }

    #[test]
    fn an_approach_ends_within_the_prediction_distance_and_short_of_the_touch() {
        let limit = head_on(0.5, 50.0).unwrap();
        let gap_left = 0.5 - 50.0 * limit.length;
        assert!(!limit.is_impact && gap_left > 0.0 && gap_left < TOLERANCES.prediction, "{limit:?}");
        assert_eq!(limit.closing_speed, 50.0);
    }

    #[test]
    fn a_pair_with_contacts_takes_its_impact_in_a_step_that_closes_little() {
        for gap in [0.0, 0.015, -0.005] {
            let limit = head_on(gap, 50.0).unwrap();
            let closed = 50.0 * limit.length;
            assert!(limit.is_impact && closed > gap && closed <= gap.max(0.0) + 0.02, "{limit:?}");
        }
    }

    #[test]
    fn a_ball_that_will_clear_a_corner_is_kept_from_a_ghost_hit() {
        let limit = beside_a_box(&Ball::new(0.1), plane(-1.05, 1.103), plane(30.0, 0.0)).unwrap();
        assert!(!limit.is_impact && 30.0 * limit.length < 0.05, "{limit:?}");
        assert!(beside_a_box(&Ball::new(0.1), plane(-1.3, 1.103), plane(30.0, 0.0)).is_none());
    }

    #[test]
    fn a_ball_that_meets_a_corner_aslant_is_brought_nearer_before_its_impact() {
        let limit = beside_a_box(&Ball::new(0.1), plane(-1.085, 1.08), plane(30.0, 0.0)).unwrap();
        assert!(!limit.is_impact && limit.gap > 0.01, "{limit:?}");
    }

    #[test]
    fn a_small_shape_gets_a_shorter_step_than_a_large_one() {
        let [small, large] = [0.002, 0.2].map(|radius| {
            beside_a_box(&Ball::new(radius), plane(1.0 + radius, 0.0), plane(-50.0, 0.0)).unwrap()
        });
        assert!(small.length < large.length / 4.0);
    }
}
