//! The description's values as those of `rapier3d`, and back.

use super::library::rapier::math::{Rotation as Turn, Vector as Vec3};
use super::library::rapier::prelude::{JointAxis, MassProperties, RigidBodyBuilder};
use crate::{Axis, Dimensions, Numbers, Rotation, Vector};

pub(super) const DIMENSIONS: Dimensions = Dimensions::Three;
pub(super) const TURNS: &[Axis] = &Axis::ANGULAR;
pub(super) const SLIDES: &[Axis] = &Axis::LINEAR;
/// What a hinge leaves free, in the axes of [`hinge_frame`].
pub(super) const HINGE: Axis = Axis::TurnX;

pub(super) fn vector(vector: Vector) -> Vec3 {
    vector.into()
}

pub(super) fn turning(vector: Vector) -> Vec3 {
    vector.into()
}

pub(super) fn rotation(rotation: Rotation) -> Turn {
    match rotation {
        Rotation::Quaternion(parts) => Turn::from_array(parts).normalize(),
        Rotation::Angle(angle) => {
            let (sin, cos) = libm::sincosf(angle / 2.0);
            Turn::from_xyzw(0.0, 0.0, sin, cos)
        }
    }
}

/// The rotation that takes x to `axis`.
pub(super) fn x_along(axis: Vector) -> Turn {
    // `from_rotation_arc` snaps axes within a thousandth of a radian of x or -x, so go by way of y for those.
    let axis = vector(axis).normalize();
    if axis.x.abs() < 0.9 {
        Turn::from_rotation_arc(Vec3::X, axis)
    } else {
        Turn::from_rotation_arc(Vec3::Y, axis) * Turn::from_rotation_arc(Vec3::X, Vec3::Y)
    }
}

pub(super) fn hinge_frame(axis: Vector) -> Turn {
    x_along(axis)
}

pub(super) fn joint_axis(axis: Axis) -> JointAxis {
    use JointAxis::{AngX, AngY, AngZ, LinX, LinY, LinZ};
    [LinX, LinY, LinZ, AngX, AngY, AngZ][axis as usize]
}

pub(super) fn set_inertia(mass: &mut MassProperties, moments: Vector, axes: Rotation) {
    mass.inv_principal_inertia = Vec3::from(moments).recip();
    mass.principal_inertia_local_frame = rotation(axes);
}

/// The inertia of a solid ball for each unit of mass and squared radius.
pub(super) const BALL_INERTIA: f32 = 0.4;

pub(super) fn has_inertia(mass: &MassProperties) -> bool {
    mass.inv_principal_inertia.is_finite() && mass.inv_principal_inertia.min_element() > 0.0
}

pub(super) fn rotation_numbers(rotation: &Turn) -> Numbers {
    Numbers::new(rotation.to_array())
}

pub(super) fn spin_numbers(spin: Vec3) -> Numbers {
    Numbers::new(spin.to_array())
}

/// Rapier's gyroscopic term can't take an infinite moment of inertia.
pub(super) fn without_gyroscopic_forces(body: RigidBodyBuilder) -> RigidBodyBuilder {
    body.gyroscopic_forces_enabled(false)
}

/// A share of the short way from one rotation to another.
pub(super) fn slerp(from: Turn, to: Turn, share: f32) -> Turn {
    from.slerp(to, share).normalize()
}

pub(super) fn from_vector(vector: Vec3) -> Vector {
    vector.into()
}

pub(super) fn from_turning(turning: Vec3) -> Vector {
    turning.into()
}

pub(super) fn from_rotation(rotation: Turn) -> Rotation {
    if rotation == Turn::IDENTITY { Rotation::default() } else { Rotation::Quaternion(rotation.to_array()) }
}

/// The principal moments, infinite where Rapier has none, and their axes.
pub(super) fn inertia(mass: &MassProperties) -> (Vector, Rotation) {
    (mass.inv_principal_inertia.recip().into(), from_rotation(mass.principal_inertia_local_frame))
}
