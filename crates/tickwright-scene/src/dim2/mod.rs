//! Scenes in two dimensions, on `rapier2d`.

mod shapes;
mod space;
#[path = "../stage/mod.rs"]
mod stage;

use tickwright::dim2 as library;

pub use stage::{Stage, capture, capture_named};
