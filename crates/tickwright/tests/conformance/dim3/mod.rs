#[path = "../both/mod.rs"]
mod both;
#[path = "../../common/dim3.rs"]
mod space;

use tickwright::dim3 as api;

const DIMENSIONS: u8 = 3;
