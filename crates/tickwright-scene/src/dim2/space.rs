//! The description's values as those of `rapier2d`, and back. The checks leave nothing outside the plane.

use super::library::rapier::math::{Rotation as Turn, Vector as Vec2};
use super::library::rapier::prelude::{JointAxis, MassProperties, RigidBodyBuilder};
use crate::{Axis, Dimensions, Numbers, Rotation, Vector};

pub(super) const DIMENSIONS: Dimensions = Dimensions::Two;
pub(super) const TURNS: &[Axis] = &[Axis::TurnZ];
pub(super) const SLIDES: &[Axis] = &[Axis::X, Axis::Y];
/// What a hinge leaves free.
pub(super) const HINGE: Axis = Axis::TurnZ;

pub(super) fn vector([x, y, _]: Vector) -> Vec2 {
    Vec2::new(x, y)
}

pub(super) fn turning([_, _, z]: Vector) -> f32 {
    z
}

pub(super) fn rotation(rotation: Rotation) -> Turn {
    let Rotation::Angle(angle) = rotation else { return Turn::IDENTITY };
    let (sin, cos) = libm::sincosf(angle);
    Turn::from_cos_sin_unchecked(cos, sin)
}

/// The rotation that takes x to `axis`.
pub(super) fn x_along(axis: Vector) -> Turn {
    let axis = vector(axis).normalize();
    Turn::from_cos_sin_unchecked(axis.x, axis.y)
}

pub(super) fn hinge_frame(_axis: Vector) -> Turn {
    Turn::IDENTITY
}

pub(super) fn joint_axis(axis: Axis) -> JointAxis {
    match axis {
        Axis::X => JointAxis::LinX,
        Axis::Y => JointAxis::LinY,
        _ => JointAxis::AngX,
    }
}

pub(super) fn set_inertia(mass: &mut MassProperties, moments: Vector, _axes: Rotation) {
    mass.inv_principal_inertia = turning(moments).recip();
}

/// The inertia of a solid disc for each unit of mass and squared radius.
pub(super) const BALL_INERTIA: f32 = 0.5;

pub(super) fn has_inertia(mass: &MassProperties) -> bool {
    mass.inv_principal_inertia.is_finite() && mass.inv_principal_inertia > 0.0
}

pub(super) fn rotation_numbers(rotation: &Turn) -> Numbers {
    Numbers::new([libm::atan2f(rotation.sin(), rotation.cos())])
}

pub(super) fn spin_numbers(spin: f32) -> Numbers {
    Numbers::new([spin])
}

/// A plane has none.
pub(super) fn without_gyroscopic_forces(body: RigidBodyBuilder) -> RigidBodyBuilder {
    body
}

/// A share of the short way from one rotation to another.
pub(super) fn slerp(from: Turn, to: Turn, share: f32) -> Turn {
    let way = from.inverse() * to;
    (from * rotation(Rotation::Angle(libm::atan2f(way.sin(), way.cos()) * share))).normalize()
}

pub(super) fn from_vector(vector: Vec2) -> Vector {
    [vector.x, vector.y, 0.0]
}

pub(super) fn from_turning(turning: f32) -> Vector {
    [0.0, 0.0, turning]
}

pub(super) fn from_rotation(rotation: Turn) -> Rotation {
    Rotation::Angle(libm::atan2f(rotation.sin(), rotation.cos()))
}

/// The principal moments, infinite where Rapier has none, and their axes.
pub(super) fn inertia(mass: &MassProperties) -> (Vector, Rotation) {
    (from_turning(mass.inv_principal_inertia.recip()), Rotation::default())
}
