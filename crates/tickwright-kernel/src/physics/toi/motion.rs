//! Where a shape goes if nothing hits it.

use super::dim::{self, parry};
use crate::constants::*;
use crate::tolerances::{PairTolerances, Tolerances};
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::math::{AngVector, Pose, Vector};
use parry::shape::{Shape, TypedShape};

/// A steady velocity and spin, and bounds on how they may change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// The point that it turns about, at the start.
    pub pivot: Vector,
    /// The velocity of that point.
    pub velocity: Vector,
    /// In radians a second.
    pub spin: AngVector,
    /// From gravity and forces. It is not followed, since a support or a joint may cancel it: it only
    /// narrows the gaps that it points into.
    pub acceleration: Vector,
    /// A bound on the change of spin, in rad/s².
    pub spin_drift: f32,
}

impl Motion {
    /// The motion that takes one pose to another in `time`, turning about `local_pivot`.
    #[inline]
    pub fn between(from: &Pose, to: &Pose, local_pivot: Vector, time: f32) -> Self {
        let pivot = from * local_pivot;
        Self {
            pivot,
            velocity: (to * local_pivot - pivot) / time,
            spin: dim::turn_between(from.rotation, to.rotation) / time,
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn velocity_at(&self, point: Vector) -> Vector {
        self.velocity + dim::spin_velocity(self.spin, point - self.pivot)
    }

    /// Where it carries a pose in `time`.
    #[inline]
    pub fn carry(&self, pose: &Pose, time: f32) -> Pose {
        let shift = self.velocity * time;
        if time == 0.0 || self.spin == AngVector::default() {
            return pose.append_translation(shift);
        }
        let turn = dim::rotation(self.spin * time);
        Pose::from_parts(self.pivot + turn * (pose.translation - self.pivot) + shift, turn * pose.rotation)
    }
}

/// A shape's rough size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The centre of a ball around the shape, in its own frame.
    pub centre: Vector,
    /// The radius of that ball.
    pub radius: f32,
    /// Half its least width; zero for a shape of many parts.
    pub thickness: f32,
    /// Its half sizes, if it is a box.
    pub(super) cuboid: Option<Vector>,
}

impl Extent {
    #[inline]
    pub(super) fn is_ball(&self) -> bool {
        self.thickness == self.radius && self.radius < HUGE
    }

    /// Measures a shape.
    #[inline]
    pub fn of(shape: &dyn Shape) -> Self {
        if let TypedShape::Cuboid(cuboid) = shape.as_typed_shape() {
            let half = cuboid.half_extents;
            return Self {
                centre: Vector::ZERO,
                radius: half.length(),
                thickness: half.min_element(),
                cuboid: Some(half),
            };
        }
        let ball = shape.compute_local_bounding_sphere();
        Self {
            centre: ball.center,
            radius: ball.radius.min(HUGE),
            cuboid: None,
            thickness: if shape.as_composite_shape().is_some() {
                0.0
            } else {
                shape.ccd_thickness().min(HUGE)
            },
        }
    }
}

/// Where a body is after `time`, if it keeps its velocity and its spin about `centre`.
pub fn ahead(pose: &Pose, centre: Vector, velocity: Vector, spin: AngVector, time: f32) -> Pose {
    let rotation = dim::rotation(spin * time) * pose.rotation;
    Pose::from_parts(pose * centre + velocity * time - rotation * centre, rotation)
}

/// A shape with its motion over the coming step.
#[derive(Clone, Copy)]
pub struct SweptShape<'a> {
    /// The shape.
    pub shape: &'a dyn Shape,
    /// Its rough size.
    pub extent: Extent,
    /// Its contact skin, which makes it this much larger all round.
    pub skin: f32,
    /// Where it starts.
    pub pose: Pose,
    /// How it moves.
    pub motion: Motion,
    /// How far from the pivot the shape reaches; zero if turning does not move its surface.
    pub(super) arm: f32,
    pub(super) spin_rate: f32,
}

impl<'a> SweptShape<'a> {
    /// Sets a shape in motion.
    #[inline]
    pub fn new(shape: &'a dyn Shape, extent: Extent, skin: f32, pose: Pose, mut motion: Motion) -> Self {
        let mut spin_rate = dim::spin_rate(motion.spin);
        let mut arm = 0.0;
        if spin_rate > 0.0 || motion.spin_drift > 0.0 {
            let centre = if extent.centre == Vector::ZERO { pose.translation } else { pose * extent.centre };
            let offset = centre.distance(motion.pivot);
            arm = if extent.is_ball() { offset } else { offset + extent.radius };
            if arm < extent.radius * NEGLIGIBLE_ARM {
                (motion.spin, spin_rate, arm) = (AngVector::default(), 0.0, 0.0);
            }
        }
        Self { shape, extent, skin, pose, motion, arm, spin_rate }
    }

    /// The same shape, `time` further on.
    #[inline]
    pub fn after(&self, time: f32) -> Self {
        let pivot = self.motion.pivot + self.motion.velocity * time;
        Self { pose: self.pose_at(time), motion: Motion { pivot, ..self.motion }, ..*self }
    }

    /// The shape that goes back from where this one is after `time`.
    #[inline]
    pub fn reversed(&self, time: f32) -> Self {
        let mut end = self.after(time);
        (end.motion.velocity, end.motion.spin) = (-end.motion.velocity, -end.motion.spin);
        end
    }

    /// The tolerances of its pair with another shape.
    #[inline]
    pub(crate) fn tolerances_with(&self, other: &Self, tolerances: Tolerances) -> PairTolerances {
        let (a, b) = (self.extent, other.extent);
        tolerances.for_thickness((a.thickness + b.thickness).min(THICKEST_PAIR * a.radius.min(b.radius)))
    }

    /// Whether all of its numbers are.
    #[inline]
    pub fn is_finite(&self) -> bool {
        let Motion { velocity, acceleration, spin_drift, .. } = self.motion;
        let sum = (self.pose.translation + self.extent.centre + velocity + acceleration).element_sum();
        (sum + spin_drift + self.spin_rate + self.arm + self.skin).is_finite()
            && self.pose.rotation.is_finite()
    }

    #[inline]
    pub(crate) fn centre(&self) -> Vector {
        if self.extent.centre == Vector::ZERO {
            self.pose.translation
        } else {
            self.pose * self.extent.centre
        }
    }

    /// The gap between the balls around two shapes, which theirs is no less than.
    #[inline]
    pub(super) fn gap_between_balls(&self, other: &Self) -> f32 {
        self.centre().distance(other.centre())
            - self.extent.radius
            - other.extent.radius
            - self.skin
            - other.skin
    }

    #[inline]
    pub(crate) fn spin_rate(&self) -> f32 {
        self.spin_rate
    }

    /// The fastest that its spin moves any point of its surface.
    #[inline]
    pub fn spin_speed(&self) -> f32 {
        self.spin_rate * self.arm
    }

    #[inline]
    pub(crate) fn pose_at(&self, time: f32) -> Pose {
        self.motion.carry(&self.pose, time)
    }

    /// How far any point of it may get in `time` from where its velocity alone takes it.
    #[inline]
    pub(super) fn max_deviation(&self, time: f32) -> f32 {
        let turn = (self.spin_rate + self.motion.spin_drift * ACCELERATED_TRAVEL * time) * time;
        // No turn moves a point further than across its circle.
        self.arm * turn.min(2.0) + self.motion.acceleration.length() * ACCELERATED_TRAVEL * time * time
    }

    /// How far any point of it may get in `time`.
    #[inline]
    pub fn reach(&self, time: f32) -> f32 {
        self.motion.velocity.length() * time + self.max_deviation(time)
    }

    /// How far any point of it may get in `time`, as seen from `other`.
    #[inline]
    pub fn reach_towards(&self, other: &Self, time: f32) -> f32 {
        (self.motion.velocity - other.motion.velocity).length() * time
            + self.max_deviation(time)
            + other.max_deviation(time)
    }

    /// A box around all that it may cover in `time`.
    #[inline]
    pub fn swept_box(&self, time: f32, margin: f32) -> Aabb {
        let start = self.shape.compute_aabb(&self.pose);
        let swept =
            swept_aabb(start, self.motion.velocity * time, self.max_deviation(time) + self.skin + margin);
        Aabb::new(swept.mins.max(Vector::splat(-HUGE)), swept.maxs.min(Vector::splat(HUGE)))
    }
}

/// A box around `start` as it is and as it is after `shift`, with a margin.
#[inline]
pub(crate) fn swept_aabb(start: Aabb, shift: Vector, margin: f32) -> Aabb {
    let Aabb { mins, maxs } = start.merged(&start.translated(shift));
    Aabb::new(mins - margin, maxs + margin)
}
