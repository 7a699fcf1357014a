#[path = "../both/mod.rs"]
mod both;
#[path = "../../common/dim2.rs"]
mod space;

use tickwright::dim2 as api;

use api::rapier::prelude::IVector;
use space::{about_z, field, heading, hinge, sheet, socket, spin, v};

fn cells(half: i32) -> Vec<IVector> {
    (-half..half).map(|x| IVector::new(x, -1)).collect()
}
