#[path = "../both/mod.rs"]
mod both;

use tickwright::dim2 as api;

use api::rapier::prelude::*;

fn about_z(spin: f32) -> AngVector {
    spin
}
