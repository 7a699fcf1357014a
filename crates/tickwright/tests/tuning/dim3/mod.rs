#[path = "../both/mod.rs"]
mod both;

use tickwright::dim3 as api;

use api::rapier::prelude::*;

fn about_z(spin: f32) -> AngVector {
    Vector::Z * spin
}
