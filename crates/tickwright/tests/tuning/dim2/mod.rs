#[path = "../both/mod.rs"]
mod both;

use tickwright::dim2 as api;

use api::rapier::prelude::*;

fn about_z(spin: f32) -> AngVector {
    spin
}

/// It is solid from above.
fn one_sided_ground() -> ColliderBuilder {
    use api::rapier::parry::shape::{Polyline, PolylineFlags};
    let ends = vec![Vector::X * 9.0, Vector::X * -9.0];
    ColliderBuilder::new(SharedShape::new(Polyline::with_flags(ends, None, PolylineFlags::ORIENTED)))
}

/// Flat ground at zero, 24 m across, in pieces of a metre: a mesh, and a height field.
fn seamed_grounds() -> [ColliderBuilder; 2] {
    let points = (-12..=12).map(|x| Vector::X * x as f32).collect();
    [
        ColliderBuilder::polyline(points, None),
        ColliderBuilder::heightfield(vec![0.0; 25], Vector::new(24.0, 1.0)),
    ]
}

/// How far a turning platform has turned. In the plane it can only rock.
fn turned(seconds: f32) -> AngVector {
    0.05 * (1.0 - (2.0 * seconds).cos())
}
