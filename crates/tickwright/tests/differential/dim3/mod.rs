#[path = "../both/mod.rs"]
mod both;
#[path = "../../common/dim3.rs"]
mod space;

use tickwright::dim3 as api;

use api::rapier::prelude::IVector;
use space::{about_z, field, heading, hinge, sheet, socket, spin, v};

/// A layer of voxels whose top is at zero.
fn cells(half: i32) -> Vec<IVector> {
    (-half..half).flat_map(|x| (-half..half).map(move |z| IVector::new(x, -1, z))).collect()
}
