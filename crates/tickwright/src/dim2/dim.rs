//! All that the shared source needs to know about two dimensions. The three-dimensional twin has the docs.

pub(super) use kernel::dim::{
    rotation, rotation_from, rotation_numbers, spin_from, spin_numbers, spin_rate, turn_between,
};
pub(super) use rapier2d::{self as rapier, parry};
pub(super) use tickwright_kernel::dim2 as kernel;

use parry::math::{AngVector, Rotation, Vector};
use parry::query::RayIntersection;
use parry::shape::{PolylineFlags, Shape};
use rapier::dynamics::{IntegrationParameters, JointAxesMask, MassProperties, RigidBody};

pub(super) fn spin_drift(body: &RigidBody, _spin: AngVector) -> f32 {
    (body.mass_properties().effective_world_inv_inertia * body.user_torque()).abs()
}

pub(super) fn angle_between(a: Vector, b: Vector) -> f32 {
    a.angle_to(b).abs()
}

pub(super) fn split_velocity(row: &[f32]) -> (Vector, AngVector) {
    (Vector::from_slice(row), row[2])
}

pub(super) fn inertia_axes(_mass: &MassProperties) -> Rotation {
    Rotation::IDENTITY
}

pub(super) fn with_inertia_axes(_axes: Rotation) -> MassProperties {
    MassProperties::default()
}

pub(super) fn is_gyroscopic(_body: &RigidBody) -> bool {
    false
}

pub(super) fn spin_energy(body: &RigidBody) -> f32 {
    body.mass_properties().local_mprops.principal_inertia() * body.angvel() * body.angvel() / 2.0
}

pub(super) fn locked_turn(rotation: Rotation, locked: JointAxesMask) -> f32 {
    if locked.contains(JointAxesMask::ANG_X) {
        Vector::new(rotation.re - 1.0, rotation.im).length()
    } else {
        0.0
    }
}

pub(super) fn set_gyroscopic(_body: &mut RigidBody, _on: bool) {}

pub(super) fn has_coulomb_friction(_parameters: &IntegrationParameters) -> bool {
    false
}

pub(super) fn set_coulomb_friction(_parameters: &mut IntegrationParameters, _on: bool) {}

pub(super) fn is_open_side(shape: &dyn Shape, hit: &RayIntersection, normal: Vector) -> bool {
    let line = shape.as_polyline().filter(|line| line.flags().contains(PolylineFlags::ORIENTED));
    line.and_then(|line| line.segment(hit.subshape).normal()).is_some_and(|front| front.dot(normal) < 0.0)
}

pub(super) fn corners(shape: &dyn Shape) -> Option<Vec<Vector>> {
    let of_a_box = shape.as_cuboid().map(|cuboid| cuboid.local_aabb().vertices().into());
    of_a_box.or_else(|| Some(shape.as_convex_polygon()?.points().into()))
}
