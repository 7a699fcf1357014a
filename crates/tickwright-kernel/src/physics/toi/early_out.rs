//! The early out: a cheap proof that one step is safe for a pair. It settles most, such as a car on the road.

use super::dim::{self, parry};
use super::motion::{Motion, SweptShape};
use super::surface::Surface;
use crate::Tolerances;
use crate::constants::{ACCELERATED_TRAVEL, INACTIVE_CLOSING};
use parry::math::{DIM, Vector};

/// Whether one step of `time` is sure to hold the pair, since the balls around them stay apart, or one of them is a
/// box or is flat and the other stays before its face. False proves nothing.
#[inline]
pub fn is_trivially_safe(a: &SweptShape, b: &SweptShape, tolerances: Tolerances, time: f32) -> bool {
    let (large, small) = if a.extent.radius >= b.extent.radius { (a, b) } else { (b, a) };
    (large.extent.cuboid.is_none() && stay_apart(a, b, tolerances, time))
        || stays_before(large, small, tolerances, time)
        || stays_before(small, large, tolerances, time)
}

#[inline]
fn stay_apart(a: &SweptShape, b: &SweptShape, tolerances: Tolerances, time: f32) -> bool {
    let (axis, distance) = (b.centre() - a.centre()).normalize_and_length();
    let gap = a.gap_between_balls(b);
    let pair = a.tolerances_with(b, tolerances);
    let closing = (a.motion.velocity - b.motion.velocity).dot(axis) * time;
    if gap > tolerances.prediction {
        return closing.max(0.0) + a.max_deviation(time) + b.max_deviation(time)
            <= gap - pair.lowest_gap(gap);
    }
    // Only for balls that turn about their centres is this the very contact that the engine makes.
    let exact = a.extent.is_ball() && b.extent.is_ball() && a.arm + b.arm == 0.0;
    exact
        && distance > 0.0
        && closing <= if gap > 0.0 { gap * INACTIVE_CLOSING } else { gap - pair.lowest_gap(gap) }
}

/// Whether one of a pair is flush with one of the other's `surfaces`, and the other is sure to stay before that.
#[inline]
pub(crate) fn stays_on(
    a: &SweptShape,
    b: &SweptShape,
    surfaces: &[Surface],
    tolerances: Tolerances,
    time: f32,
) -> bool {
    flush_side(a, b, surfaces).is_some_and(|(surface, piece, other)| {
        let normal = piece.pose.inverse_transform_vector(surface.normal);
        let face =
            Face { normal, height: -surface.height_of(piece.pose.translation) - piece.skin, inset: f32::MAX };
        stays_before_face(piece, other, face, tolerances, time)
    })
}

/// Whether a shape is sure to stay before a surface that does not move.
pub(crate) fn stays_on_still(
    shape: &SweptShape,
    surface: &Surface,
    tolerances: Tolerances,
    time: f32,
) -> bool {
    let face = Face { normal: surface.normal, height: 0.0, inset: f32::MAX };
    surface.with_slab(Motion::default(), |slab| stays_before_face(slab, shape, face, tolerances, time))
}

/// The surface that one side of a pair is flush with, that side, and the other.
#[inline]
pub(super) fn flush_side<'a, 's>(
    a: &'a SweptShape<'s>,
    b: &'a SweptShape<'s>,
    surfaces: &'a [Surface],
) -> Option<(&'a Surface, &'a SweptShape<'s>, &'a SweptShape<'s>)> {
    surfaces.iter().find_map(|surface| {
        let (piece, other) =
            if (a.centre() - b.centre()).dot(surface.normal) < 0.0 { (a, b) } else { (b, a) };
        surface.is_flush(piece).then_some((surface, piece, other))
    })
}

#[inline]
fn stays_before(owner: &SweptShape, other: &SweptShape, tolerances: Tolerances, time: f32) -> bool {
    let between = other.pose.translation - owner.pose.translation;
    let offset = if other.extent.centre == Vector::ZERO {
        between
    } else {
        between + other.pose.transform_vector(other.extent.centre)
    };
    Face::towards(owner, owner.pose.inverse_transform_vector(offset))
        .is_some_and(|face| stays_before_face(owner, other, face, tolerances, time))
}

#[inline]
fn stays_before_face(
    owner: &SweptShape,
    other: &SweptShape,
    face: Face,
    tolerances: Tolerances,
    time: f32,
) -> bool {
    let Some(support) = other.shape.as_support_map() else { return false };
    let between = other.pose.translation - owner.pose.translation;
    let axis = owner.pose.transform_vector(face.normal);
    let back = other.pose.inverse_transform_vector(-axis);
    let nearest = support.local_support_point(back);
    let gap = between.dot(axis) - nearest.dot(back) - face.height - owner.skin - other.skin;

    let pair = owner.tolerances_with(other, tolerances);
    let in_contact = gap <= tolerances.prediction;
    // Beside an edge, the engine's contact may have another normal than this face's.
    let squarely = || {
        let point = || owner.pose.inverse_transform_vector(between + other.pose.transform_vector(nearest));
        face.inset >= other.extent.radius
            || Face::towards(owner, point())
                .is_some_and(|there| there.normal == face.normal && there.inset >= 0.0)
    };
    if in_contact && !(gap > -pair.max_closing && squarely()) {
        return false;
    }
    let (a, b) = (&owner.motion, &other.motion);
    let mut error_bound = a.spin_drift * owner.arm + b.spin_drift * other.arm;
    if !in_contact {
        error_bound += a.acceleration.dot(axis).max(0.0) + (-b.acceleration.dot(axis)).max(0.0);
    }
    let spare = gap
        - pair.lowest_gap(gap)
        - ((a.velocity - b.velocity).dot(axis) + error_bound * ACCELERATED_TRAVEL * time).max(0.0) * time;
    let turning = |rate_a: f32, rate_b: f32| (rate_a * owner.arm + rate_b * other.arm) * time;
    turning(owner.spin_rate, other.spin_rate) <= spare
        || turning(dim::spin_across(a.spin, axis), dim::spin_across(b.spin, axis)) <= spare
}

/// A face of a box or of a flat piece, in the piece's own frame.
pub(super) struct Face {
    pub(super) normal: Vector,
    /// How far along the normal it is from the frame's origin.
    height: f32,
    /// How far in from its edges the point is that it was picked for. A mesh's inner edges are none.
    inset: f32,
}

impl Face {
    /// The face that looks at a point.
    #[inline]
    pub(super) fn towards(owner: &SweptShape, point: Vector) -> Option<Self> {
        if let Some(half) = owner.extent.cuboid {
            let outside = point.abs() - half;
            let facing = outside.max_position();
            let mut normal = Vector::ZERO;
            normal[facing] = point[facing].signum();
            return Some(Self {
                normal,
                height: half[facing],
                inset: -(0..DIM).filter(|&i| i != facing).map(|i| outside[i]).fold(f32::MIN, f32::max),
            });
        }
        let normal = dim::flat_normal(owner.shape)?;
        let normal = normal * normal.dot(point - owner.extent.centre).signum();
        Some(Self { normal, height: normal.dot(owner.extent.centre), inset: f32::MAX })
    }
}
