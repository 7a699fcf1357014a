//! All that the shared source needs to know about three dimensions.

pub(super) use kernel::dim::{
    rotation, rotation_from, rotation_numbers, spin_from, spin_numbers, spin_rate, turn_between,
};
pub(super) use rapier3d::{self as rapier, parry};
pub(super) use tickwright_kernel::dim3 as kernel;

use parry::math::{AngVector, Rotation, Vector};
use parry::query::RayIntersection;
use parry::shape::{Shape, TriMesh, TriMeshFlags};
use rapier::dynamics::{FrictionModel, IntegrationParameters, JointAxesMask, MassProperties, RigidBody};

/// A bound on how fast a free body's spin changes, from torque and from tumbling, in rad/s².
pub(super) fn spin_drift(body: &RigidBody, spin: AngVector) -> f32 {
    let mass = body.mass_properties();
    let mut torque = body.user_torque();
    if body.gyroscopic_forces_enabled()
        && spin.length_squared() > tickwright_kernel::constants::TUMBLING_SPIN_SQUARED
    {
        let axes = *body.rotation() * mass.local_mprops.principal_inertia_local_frame;
        let momentum = axes * (mass.local_mprops.principal_inertia() * (axes.inverse() * spin));
        torque -= spin.cross(momentum);
    }
    if torque == Vector::ZERO { 0.0 } else { (mass.effective_world_inv_inertia * torque).length() }
}

pub(super) fn angle_between(a: Vector, b: Vector) -> f32 {
    a.angle_between(b)
}

/// Splits a velocity that is stored as numbers in a row, the linear part first.
pub(super) fn split_velocity(row: &[f32]) -> (Vector, AngVector) {
    (Vector::from_slice(row), Vector::from_slice(&row[3..]))
}

pub(super) fn inertia_axes(mass: &MassProperties) -> Rotation {
    mass.principal_inertia_local_frame
}

/// No mass, with these axes.
pub(super) fn with_inertia_axes(axes: Rotation) -> MassProperties {
    MassProperties { principal_inertia_local_frame: axes, ..MassProperties::default() }
}

pub(super) fn is_gyroscopic(body: &RigidBody) -> bool {
    body.gyroscopic_forces_enabled()
}

pub(super) fn spin_energy(body: &RigidBody) -> f32 {
    let mass = &body.mass_properties().local_mprops;
    let spin = (*body.rotation() * mass.principal_inertia_local_frame).inverse() * body.angvel();
    spin.dot(mass.principal_inertia() * spin) / 2.0
}

/// The angle of the part of a rotation that is about a joint's locked axes. It is exact only for small ones.
pub(super) fn locked_turn(rotation: Rotation, locked: JointAxesMask) -> f32 {
    let axes = [JointAxesMask::ANG_X, JointAxesMask::ANG_Y, JointAxesMask::ANG_Z];
    2.0 * (rotation.xyz() * Vector::from_array(axes.map(|axis| f32::from(locked.contains(axis))))).length()
}

pub(super) fn set_gyroscopic(body: &mut RigidBody, on: bool) {
    body.enable_gyroscopic_forces(on);
}

pub(super) fn has_coulomb_friction(parameters: &IntegrationParameters) -> bool {
    parameters.friction_model == FrictionModel::Coulomb
}

pub(super) fn set_coulomb_friction(parameters: &mut IntegrationParameters, on: bool) {
    parameters.friction_model = if on { FrictionModel::Coulomb } else { FrictionModel::Simplified };
}

/// Whether a ray met a one-sided surface from behind. `normal` is that of the hit, in the shape's frame.
pub(super) fn is_open_side(shape: &dyn Shape, hit: &RayIntersection, normal: Vector) -> bool {
    let is_one_sided = |mesh: &TriMesh| mesh.flags().contains(TriMeshFlags::FIX_INTERNAL_EDGES);
    let front = match shape.as_trimesh().filter(|&mesh| is_one_sided(mesh)) {
        Some(mesh) => mesh.triangle(hit.subshape).normal(),
        None => shape.as_heightfield().map(|_| Vector::Y),
    };
    front.is_some_and(|front| front.dot(normal) < 0.0)
}

/// The corners of a box or a hull.
pub(super) fn corners(shape: &dyn Shape) -> Option<Vec<Vector>> {
    let of_a_box = shape.as_cuboid().map(|cuboid| cuboid.local_aabb().vertices().into());
    of_a_box.or_else(|| Some(shape.as_convex_polyhedron()?.points().into()))
}
