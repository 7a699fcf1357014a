//! What differs in two dimensions when a test builds a world.

use super::api::rapier::parry::shape::PolylineFlags;
use super::api::rapier::prelude::*;

pub(super) fn v(x: f32, y: f32, _z: f32) -> Vector {
    Vector::new(x, y)
}

pub(super) fn about_z(angle: f32) -> AngVector {
    angle
}

pub(super) fn spin(_x: f32, _y: f32, z: f32) -> AngVector {
    z
}

pub(super) fn heading(_angle: f32) -> Pose {
    Pose::IDENTITY
}

pub(super) fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new()
}

pub(super) fn socket() -> GenericJoint {
    hinge().into()
}

pub(super) fn sheet(half: f32, cells: u32, one_sided: bool) -> SharedShape {
    let points = (0..=cells).map(|i| v(half - 2.0 * half * i as f32 / cells as f32, 0.0, 0.0)).collect();
    let flags = if one_sided { PolylineFlags::ORIENTED } else { PolylineFlags::empty() };
    SharedShape::new(Polyline::with_flags(points, None, flags))
}

pub(super) fn field(half: f32) -> SharedShape {
    SharedShape::heightfield(vec![0.0; 17], v(2.0 * half, 1.0, 0.0))
}
