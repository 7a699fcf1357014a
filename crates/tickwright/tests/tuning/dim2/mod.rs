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
