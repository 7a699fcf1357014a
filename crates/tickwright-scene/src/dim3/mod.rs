//! Scenes in three dimensions, on `rapier3d`.

mod braces;
mod convex_parts;
mod shapes;
mod space;
#[path = "../stage/mod.rs"]
mod stage;

use tickwright::dim3 as library;

pub use stage::{Stage, capture, capture_named};
