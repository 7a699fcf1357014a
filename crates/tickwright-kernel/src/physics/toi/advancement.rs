//! Conservative advancement: follows the gap between two convex pieces through time.
//!
//! The distance between two shapes' extreme points along any axis is never more than their real gap. So an
//! axis along which they stay apart proves that they do, and the time at which it closes is safe to skip to.

use super::dim::{self, parry};
use super::early_out::Face;
use super::motion::SweptShape;
use crate::constants::*;
use parry::math::{Pose, Vector};
use parry::query::details::{
    contact_ball_ball, contact_ball_convex_polyhedron, contact_convex_polyhedron_ball,
    contact_support_map_support_map,
};
use parry::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry::shape::{Shape, SupportMap};

/// The gap along an axis at some time. It is negative where the pieces overlap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub(super) time: f32,
    pub(super) width: f32,
    /// From the first piece towards the second.
    pub(super) axis: Vector,
}

pub(super) struct Advancement<'a> {
    a: SweptShape<'a>,
    b: SweptShape<'a>,
    supports: [&'a dyn SupportMap; 2],
    horizon: f32,
    /// The error that is allowed in a gap.
    precision: f32,
    /// Whether forces count: not once contacts exist, which hold any force.
    pub(super) accelerated: bool,
}

impl<'a> Advancement<'a> {
    /// `None` unless both are convex.
    pub(super) fn new(a: &SweptShape<'a>, b: &SweptShape<'a>, horizon: f32, precision: f32) -> Option<Self> {
        let supports = [a.shape.as_support_map()?, b.shape.as_support_map()?];
        // Far from the world's origin, an `f32` is too coarse for gaps of a millimetre.
        let origin = b.pose.translation;
        let [a, b] = [a, b].map(|swept| {
            let mut swept = *swept;
            swept.pose.translation -= origin;
            swept.motion.pivot -= origin;
            swept
        });
        Some(Self { a, b, supports, horizon, precision, accelerated: true })
    }

    /// The same, with a share of its error.
    pub(super) fn finer(&self, share: f32) -> Self {
        Self { precision: self.precision * share, ..*self }
    }

    /// The gap at the start along the face of one piece that looks at the other, where it is a box or is flat.
    /// It costs far less than `nearest`.
    pub(super) fn face_gap(&self, side: usize) -> Option<Gap> {
        let poses = [self.a.pose, self.b.pose];
        let axis = self.face(side, &poses)?;
        Some(Gap { time: 0.0, width: self.width(&poses, axis, 0.0), axis })
    }

    fn face(&self, side: usize, poses: &[Pose; 2]) -> Option<Vector> {
        let (owner, other, sign) = if side == 0 { (&self.a, &self.b, 1.0) } else { (&self.b, &self.a, -1.0) };
        let centre = poses[side].inverse_transform_point(poses[1 - side] * other.extent.centre);
        Some(poses[side].transform_vector(Face::towards(owner, centre)?.normal) * sign)
    }

    /// The gap along the line between the nearest points.
    pub(super) fn nearest(&self, time: f32) -> Gap {
        let poses = self.poses(time);
        let along = |axis| Gap { time, width: self.width(&poses, axis, time), axis };
        let wider = |best: Gap, axis: Option<Vector>| {
            axis.map(along).filter(|gap| gap.width > best.width).unwrap_or(best)
        };
        let between = poses[1] * self.b.extent.centre - poses[0] * self.a.extent.centre;
        let mut best = along(between.normalize_or(Vector::Y));
        for side in 0..2 {
            best = wider(best, self.face(side, &poses));
        }
        best = wider(best, self.normal(&poses, Vector::ZERO));
        // Shapes that overlap give a better normal when they are held a little apart.
        let apart = self.a.extent.radius.min(self.b.extent.radius) * NORMAL_STANDOFF;
        for _ in 0..MAX_ADVANCEMENTS {
            let before = best.width;
            if before < -self.precision {
                best = wider(best, self.normal(&poses, best.axis * (apart - before)));
            }
            if best.width <= before + self.precision * NORMAL_GAIN {
                break;
            }
        }
        best
    }

    fn normal(&self, poses: &[Pose; 2], shift: Vector) -> Option<Vector> {
        let relative = poses[0].inv_mul(&poses[1].append_translation(shift));
        // On a rounded surface the search ends some degrees out, so it is run on the cores, as the engine's is.
        // Parry's dispatcher would choose as below, and would bring its code for meshes into the npm package.
        let contact = match [self.a.shape, self.b.shape].map(Shape::as_polygonal_feature_map) {
            [Some((a, _)), Some((b, _))] => contact_support_map_support_map(&relative, a, b, f32::MAX)?,
            _ => match [self.a.shape, self.b.shape].map(|shape| shape.as_ball()) {
                [Some(a), Some(b)] => contact_ball_ball(&relative, a, b, f32::MAX)?,
                [Some(a), None] if self.b.shape.is_convex() => {
                    contact_ball_convex_polyhedron(&relative, a, self.b.shape, f32::MAX)?
                }
                [None, Some(b)] if self.a.shape.is_convex() => {
                    contact_convex_polyhedron_ball(&relative, self.a.shape, b, f32::MAX)?
                }
                _ => {
                    contact_support_map_support_map(&relative, self.supports[0], self.supports[1], f32::MAX)?
                }
            },
        };
        poses[0].transform_vector(contact.normal1).try_normalize()
    }

    /// The gap when it first shrinks to `level`, if it does before the horizon.
    pub(super) fn reaches(&self, start: Gap, level: f32) -> Option<Gap> {
        let mut gap = start;
        for _ in 0..MAX_ADVANCEMENTS {
            if gap.width <= level + self.precision {
                break;
            }
            gap = self.nearest(self.closes(gap, level)?);
        }
        Some(gap)
    }

    /// A time up to which the gap stays above `level`, by its one axis; `None` if it does to the horizon.
    pub(super) fn closes(&self, gap: Gap, level: f32) -> Option<f32> {
        let (a, b) = (&self.a, &self.b);
        let left = self.horizon - gap.time;
        let turning = dim::spin_across(a.motion.spin, gap.axis) * a.arm
            + dim::spin_across(b.motion.spin, gap.axis) * b.arm;
        let straight = (a.motion.velocity - b.motion.velocity).dot(gap.axis);
        let speed = straight + turning + self.error_bound(gap.axis) * (self.horizon + gap.time);
        let clearance = gap.width - level;
        if clearance <= 0.0 {
            return Some(gap.time);
        } else if speed * left <= clearance {
            return None;
        }
        let mut latest = gap.time + clearance / speed;
        if turning * left > self.precision {
            // The axis may stay put or turn with either piece: a rider on a turntable needs the latter.
            for rider in [None, Some(0), Some(1)] {
                if rider.is_none_or(|side| [a, b][side].spin_rate > 0.0) {
                    latest = latest.max(self.closes_turning(gap, level, rider)?);
                }
            }
        }
        Some(latest)
    }

    fn closes_turning(&self, gap: Gap, level: f32, rider: Option<usize>) -> Option<f32> {
        let local_axis = rider.map(|side| (side, self.poses(gap.time)[side].rotation.inverse() * gap.axis));
        let clearance_at = |time| {
            let poses = self.poses(time);
            let turned = |(side, axis): (usize, Vector)| poses[side].transform_vector(axis);
            self.width(&poses, local_axis.map_or(gap.axis, turned), time) - level
        };
        // In a time `t`, a point's arc bends away from its chord by `bend * t² / 8`.
        let bend = |swept: &SweptShape| swept.arm * swept.spin_rate * swept.spin_rate;
        let interval = (8.0 * SAMPLE_BEND * self.precision / (bend(&self.a) + bend(&self.b))).sqrt();
        let mut safe = (gap.time, gap.width - level);
        for _ in 0..MAX_SPIN_SAMPLES {
            let time = (safe.0 + interval).min(self.horizon);
            let sample = (time, clearance_at(time));
            if sample.1 < 0.0 {
                return Some(crossing(safe, sample, self.precision, clearance_at));
            } else if time >= self.horizon {
                return None;
            }
            safe = sample;
        }
        Some(safe.0)
    }

    /// The first time, if before the horizon, at which a contact that the engine would make now has closed by
    /// `share` of its gap and then by `depth`. The engine keeps a contact's normal for the whole step, so this
    /// is what it will see, and not what the shapes do.
    pub(super) fn contacts_close(&self, prediction: f32, share: f32, depth: f32) -> Option<f32> {
        let (a, b) = (&self.a, &self.b);
        let skins = a.skin + b.skin;
        let manifold = manifold(a, b, prediction)?;
        let axis = a.pose.transform_vector(manifold.local_n1);
        let times = manifold.points.iter().map(|point| {
            let speed = (a.motion.velocity_at(a.pose * point.local_p1)
                - b.motion.velocity_at(b.pose * point.local_p2))
            .dot(axis);
            ((point.dist - skins).max(0.0) * share + depth) / speed
        });
        times.filter(|time| (f32::MIN_POSITIVE..self.horizon).contains(time)).reduce(f32::min)
    }

    /// How fast the nearest points approach.
    pub(super) fn closing_speed(&self, gap: Gap) -> f32 {
        let (a, b) = (&self.a, &self.b);
        if a.spin_rate + b.spin_rate == 0.0 {
            return (a.motion.velocity - b.motion.velocity).dot(gap.axis).max(0.0);
        }
        // A face has many nearest points, each at its own speed, so the gap itself is measured.
        let instant = self.horizon * SPEED_SAMPLE;
        let later = self.width(&self.poses(gap.time + instant), gap.axis, gap.time);
        ((gap.width - later) / instant).max(0.0)
    }

    fn poses(&self, time: f32) -> [Pose; 2] {
        [self.a.pose_at(time), self.b.pose_at(time)]
    }

    fn width(&self, poses: &[Pose; 2], axis: Vector, time: f32) -> f32 {
        let near = self.supports[0].support_point(&poses[0], axis);
        let far = self.supports[1].support_point(&poses[1], -axis);
        let error_bound = if time > 0.0 { self.error_bound(axis) * time * time } else { 0.0 };
        (far - near).dot(axis) - self.a.skin - self.b.skin - error_bound
    }

    /// How much of the gap forces and tumbling may take, over time squared.
    fn error_bound(&self, axis: Vector) -> f32 {
        let (a, b) = (&self.a.motion, &self.b.motion);
        let mut error_bound = a.spin_drift * self.a.arm + b.spin_drift * self.b.arm;
        if self.accelerated {
            error_bound += a.acceleration.dot(axis).max(0.0) + (-b.acceleration.dot(axis)).max(0.0);
        }
        error_bound * ACCELERATED_TRAVEL
    }
}

/// The contacts that the engine would make between two convex shapes.
pub(super) fn manifold(a: &SweptShape, b: &SweptShape, prediction: f32) -> Option<ContactManifold<(), ()>> {
    let (relative, within, mut manifold) =
        (a.pose.inv_mul(&b.pose), prediction + (a.skin + b.skin), ContactManifold::new());
    DefaultQueryDispatcher
        .contact_manifold_convex_convex(&relative, a.shape, b.shape, None, None, within, &mut manifold)
        .ok()?;
    Some(manifold)
}

/// Narrows down where `clearance` passes zero, between a `(time, clearance)` above it and one below.
fn crossing(
    mut above: (f32, f32),
    mut below: (f32, f32),
    precision: f32,
    clearance: impl Fn(f32) -> f32,
) -> f32 {
    for _ in 0..ROOT_ITERATIONS {
        let share = (above.1 / (above.1 - below.1)).clamp(ROOT_BRACKET.0, ROOT_BRACKET.1);
        let time = above.0 + (below.0 - above.0) * share;
        let sample = (time, clearance(time));
        *(if sample.1 < 0.0 { &mut below } else { &mut above }) = sample;
        if above.1 < precision * ROOT_PRECISION {
            break;
        }
    }
    above.0
}
