//! Where a shape goes if nothing hits it.

use super::dim::{self, parry};
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::math::{AngVector, Pose, Vector};
use parry::shape::{Shape, TypedShape};

/// Distance gained over `t` at a unit acceleration, as a share of `t²`. It is a half in theory, and
/// five eighths with Rapier's four solver iterations.
pub(crate) const ACCELERATED: f32 = 0.65;

/// Stands in for the size of a half-space, so that sums and volumes stay finite.
const HUGE: f32 = 1e9;

/// A steady velocity and spin, and bounds on how they may change.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion {
    /// The point that it turns about, at the start.
    pub(crate) pivot: Vector,
    pub(crate) velocity: Vector,
    pub(crate) spin: AngVector,
    /// From gravity and forces. It is not followed, since a support or a joint may cancel it: it only
    /// narrows the gaps that it points into.
    pub(crate) acceleration: Vector,
    /// A bound on the change of spin, in rad/s².
    pub(crate) spin_drift: f32,
}

impl Motion {
    /// The motion that takes one pose to another in `time`, turning about `local_pivot`.
    pub(crate) fn between(from: &Pose, to: &Pose, local_pivot: Vector, time: f32) -> Self {
        let pivot = from * local_pivot;
        Self {
            pivot,
            velocity: (to * local_pivot - pivot) / time,
            spin: dim::turn_between(from.rotation, to.rotation) / time,
            ..Self::default()
        }
    }

    pub(super) fn velocity_at(&self, point: Vector) -> Vector {
        self.velocity + dim::spin_velocity(self.spin, point - self.pivot)
    }

    /// Where it carries a pose in `time`.
    pub(crate) fn carry(&self, pose: &Pose, time: f32) -> Pose {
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
pub(crate) struct Extent {
    /// The centre and radius of a ball around the shape, in its own frame.
    pub(crate) centre: Vector,
    pub(crate) radius: f32,
    /// Half its least width; zero for a shape of many parts.
    pub(crate) thickness: f32,
    /// Its half sizes, if it is a box.
    pub(super) cuboid: Option<Vector>,
}

impl Extent {
    pub(super) fn is_ball(&self) -> bool {
        self.thickness == self.radius && self.radius < HUGE
    }

    #[inline]
    pub(crate) fn of(shape: &dyn Shape) -> Self {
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

/// A shape on its way.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    pub(crate) shape: &'a dyn Shape,
    pub(crate) extent: Extent,
    pub(crate) skin: f32,
    pub(crate) pose: Pose,
    pub(crate) motion: Motion,
    /// How far from the pivot the shape reaches; zero if turning does not move its surface.
    pub(super) arm: f32,
    pub(super) spin_rate: f32,
}

impl<'a> Mover<'a> {
    #[inline]
    pub(crate) fn new(
        shape: &'a dyn Shape,
        extent: Extent,
        skin: f32,
        pose: Pose,
        mut motion: Motion,
    ) -> Self {
        let mut spin_rate = dim::spin_rate(motion.spin);
        let mut arm = 0.0;
        if spin_rate > 0.0 || motion.spin_drift > 0.0 {
            let centre = if extent.centre == Vector::ZERO { pose.translation } else { pose * extent.centre };
            let offset = centre.distance(motion.pivot);
            arm = if extent.is_ball() { offset } else { offset + extent.radius };
            if arm < extent.radius * 1e-3 {
                (motion.spin, spin_rate, arm) = (AngVector::default(), 0.0, 0.0);
            }
        }
        Self { shape, extent, skin, pose, motion, arm, spin_rate }
    }

    /// The same mover, `time` further on.
    pub(crate) fn after(&self, time: f32) -> Self {
        let pivot = self.motion.pivot + self.motion.velocity * time;
        Self { pose: self.pose_at(time), motion: Motion { pivot, ..self.motion }, ..*self }
    }

    /// The mover that goes back from where this one is after `time`.
    pub(crate) fn reversed(&self, time: f32) -> Self {
        let mut end = self.after(time);
        (end.motion.velocity, end.motion.spin) = (-end.motion.velocity, -end.motion.spin);
        end
    }

    pub(crate) fn is_finite(&self) -> bool {
        let Motion { velocity, acceleration, spin_drift, .. } = self.motion;
        let sum = (self.pose.translation + self.extent.centre + velocity + acceleration).element_sum();
        (sum + spin_drift + self.spin_rate + self.arm + self.skin).is_finite()
            && self.pose.rotation.is_finite()
    }

    pub(super) fn centre(&self) -> Vector {
        if self.extent.centre == Vector::ZERO {
            self.pose.translation
        } else {
            self.pose * self.extent.centre
        }
    }

    /// The gap between the balls around two movers, which theirs is no less than.
    pub(super) fn gap_between_balls(&self, other: &Self) -> f32 {
        self.centre().distance(other.centre())
            - self.extent.radius
            - other.extent.radius
            - self.skin
            - other.skin
    }

    pub(crate) fn spin_rate(&self) -> f32 {
        self.spin_rate
    }

    /// The fastest that its spin moves any point of its surface.
    pub(crate) fn swing(&self) -> f32 {
        self.spin_rate * self.arm
    }

    pub(crate) fn pose_at(&self, time: f32) -> Pose {
        self.motion.carry(&self.pose, time)
    }

    /// How far any point of it may get in `time` from where its velocity alone takes it.
    pub(super) fn stray(&self, time: f32) -> f32 {
        let turn = (self.spin_rate + self.motion.spin_drift * ACCELERATED * time) * time;
        self.arm * turn.min(2.0) + self.motion.acceleration.length() * ACCELERATED * time * time
    }

    /// How far any point of it may get in `time`.
    pub(crate) fn reach(&self, time: f32) -> f32 {
        self.motion.velocity.length() * time + self.stray(time)
    }

    /// How far any point of it may get in `time`, as seen from `other`.
    pub(crate) fn reach_towards(&self, other: &Self, time: f32) -> f32 {
        (self.motion.velocity - other.motion.velocity).length() * time + self.stray(time) + other.stray(time)
    }

    /// A box around all that it may cover in `time`.
    pub(crate) fn swept_box(&self, time: f32, margin: f32) -> Aabb {
        let start = self.shape.compute_aabb(&self.pose);
        let swept = swept(start, self.motion.velocity * time, self.stray(time) + self.skin + margin);
        Aabb::new(swept.mins.max(Vector::splat(-HUGE)), swept.maxs.min(Vector::splat(HUGE)))
    }
}

/// A box around `start` as it is and as it is after `shift`, with a margin.
pub(crate) fn swept(start: Aabb, shift: Vector, margin: f32) -> Aabb {
    let Aabb { mins, maxs } = start.merged(&start.translated(shift));
    Aabb::new(mins - margin, maxs + margin)
}
