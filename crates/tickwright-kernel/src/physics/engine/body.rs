//! A rigid body.

use std::ops::{Add, Mul, Sub};

use super::dim::{self, parry::math::*};
use crate::{BodyId, ColliderId};

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyKind {
    /// Forces and contacts.
    Dynamic,
    /// Nothing.
    Fixed,
    /// The game, which gives it a target pose.
    KinematicByPosition,
    /// The game, which gives it a velocity.
    KinematicByVelocity,
}

/// How a body moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity {
    /// Of its centre of mass.
    pub linear: Vector,
    /// In radians a second.
    pub angular: AngVector,
}

impl Add for Velocity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Velocity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl Mul<f32> for Velocity {
    type Output = Self;

    fn mul(self, scale: f32) -> Self {
        Self { linear: self.linear * scale, angular: self.angular * scale }
    }
}

/// A body's pose and velocity at some moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct BodyState {
    /// The body.
    pub body: BodyId,
    /// Where it is.
    pub pose: Pose,
    /// How it moves.
    pub velocity: Velocity,
}

/// How near a body is to falling asleep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rest {
    /// The seconds for which it has been at rest.
    pub time: f32,
    /// Whether that is enough to sleep.
    pub is_enough: bool,
    /// The speed below which it is at rest, in metres a second.
    pub speed: f32,
}

/// A borrowed body.
pub trait Body: Copy {
    /// What moves it.
    fn kind(self) -> BodyKind;
    /// Whether it takes part in steps.
    fn is_enabled(self) -> bool;
    /// Whether the engine has put it to sleep.
    fn is_sleeping(self) -> bool;
    /// How near it is to that.
    fn rest(self) -> Rest;
    /// Where it is.
    fn pose(self) -> Pose;
    /// Where the game has sent it, if it is kinematic by position.
    fn target(self) -> Pose;
    /// How it moves.
    fn velocity(self) -> Velocity;
    /// In the world.
    fn center_of_mass(self) -> Vector;
    /// In its own frame.
    fn local_center_of_mass(self) -> Vector;
    /// In kilograms.
    fn mass(self) -> f32;
    /// Along each axis of the world. It is zero along one that is locked.
    fn inverse_mass(self) -> Vector;
    /// A bound on how far any point of it is from its centre of mass.
    fn radius(self) -> f32;
    /// The share of gravity that acts on it.
    fn gravity_scale(self) -> f32;
    /// The force that the game has put on it.
    fn force(self) -> Vector;
    /// The torque that the game has put on it.
    fn torque(self) -> AngVector;
    /// A bound on how fast torque and tumbling change this spin, in radians a second squared.
    fn spin_drift(self, spin: AngVector) -> f32;
    /// Whether the engine's cap on spin is lifted for it.
    fn allows_fast_rotation(self) -> bool;
    /// Its linear and its angular damping.
    fn damping(self) -> [f32; 2];
    /// Its dominance group.
    fn dominance(self) -> i8;
    /// How far ahead the engine makes speculative contacts for it.
    fn soft_ccd(self) -> f32;
    /// Whether the engine's own CCD sweeps it against moving bodies.
    fn has_ccd(self) -> bool;
    /// The solver substeps that it asks for beyond the world's.
    fn extra_solver_substeps(self) -> usize;
    /// A number for the soft body that it is part of.
    fn soft_body(self) -> Option<u32>;
    /// Its colliders, disabled ones too.
    fn colliders(self) -> impl Iterator<Item = ColliderId>;

    /// Whether forces move it.
    #[inline]
    fn is_dynamic(self) -> bool {
        self.kind() == BodyKind::Dynamic
    }

    /// Whether it is part of the level.
    #[inline]
    fn is_fixed(self) -> bool {
        self.kind() == BodyKind::Fixed
    }

    /// Whether it may move in the next step without being woken.
    #[inline]
    fn is_awake(self) -> bool {
        self.is_enabled() && !self.is_fixed() && !self.is_sleeping()
    }

    /// Whether it is kinematic, and has a target other than where it is.
    #[inline]
    fn is_driven(self) -> bool {
        self.kind() == BodyKind::KinematicByPosition && self.pose() != self.target()
    }

    /// The speed of its fastest point, if it had this velocity.
    #[inline]
    fn point_speed(self, velocity: Velocity) -> f32 {
        velocity.linear.length() + dim::spin_rate(velocity.angular) * self.radius()
    }

    /// Its weight under this gravity.
    #[inline]
    fn weight(self, gravity: Vector) -> Vector {
        gravity * (self.mass() * self.gravity_scale())
    }
}

/// A change to a body. None wakes it unless it says so.
#[derive(Clone, Copy, Debug)]
pub enum BodyEdit {
    /// Sets both parts of its velocity.
    Velocity(Velocity),
    /// Sets the linear part.
    LinearVelocity(Vector),
    /// Sets the angular part.
    Spin(AngVector),
    /// Adds a linear and an angular impulse.
    Impulse(Vector, AngVector),
    /// Moves it, and makes that its target too.
    Pose(Pose),
    /// Turns it.
    Rotation(Rotation),
    /// Sets a kinematic body's target.
    Target(Pose),
    /// Changes what moves it.
    Kind(BodyKind),
    /// Sets its dominance group.
    Dominance(i8),
    /// Sets its linear and its angular damping.
    Damping([f32; 2]),
    /// Sets how far ahead it gets speculative contacts.
    SoftCcd(f32),
    /// Sets whether the engine's own CCD sweeps it against moving bodies.
    Ccd(bool),
    /// Lifts the cap on its spin, or puts it back. A host that can't leaves it.
    FastRotation(bool),
    /// Sets the seconds for which it has been at rest.
    RestTime(f32),
    /// Wakes it, and leaves its time at rest as it is.
    Wake,
    /// Puts it to sleep.
    Sleep,
    /// Takes it out of the world's steps.
    Disable,
}
