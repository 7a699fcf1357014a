#[path = "../both/mod.rs"]
mod both;

use tickwright::dim2 as api;

use api::rapier::parry::shape::PolylineFlags;
use api::rapier::prelude::*;

fn v(x: f32, y: f32, _z: f32) -> Vector {
    Vector::new(x, y)
}

fn about_z(angle: f32) -> AngVector {
    angle
}

fn spin(_x: f32, _y: f32, z: f32) -> AngVector {
    z
}

fn heading(_angle: f32) -> Pose {
    Pose::IDENTITY
}

fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new()
}

fn socket() -> GenericJoint {
    hinge().into()
}

fn sheet(half: f32, cells: u32, one_sided: bool) -> SharedShape {
    let points = (0..=cells).map(|i| v(half - 2.0 * half * i as f32 / cells as f32, 0.0, 0.0)).collect();
    let flags = if one_sided { PolylineFlags::ORIENTED } else { PolylineFlags::empty() };
    SharedShape::new(Polyline::with_flags(points, None, flags))
}

fn field(half: f32) -> SharedShape {
    SharedShape::heightfield(vec![0.0; 17], v(2.0 * half, 1.0, 0.0))
}

fn cells(half: i32) -> Vec<IVector> {
    (-half..half).map(|x| IVector::new(x, -1)).collect()
}
