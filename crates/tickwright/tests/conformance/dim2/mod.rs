#[path = "../both/mod.rs"]
mod both;
#[path = "../../common/dim2.rs"]
mod space;

use tickwright::dim2 as api;

const DIMENSIONS: u8 = 2;
