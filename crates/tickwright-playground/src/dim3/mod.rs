//! Scenes in three dimensions.

mod pieces;
#[path = "../runner/mod.rs"]
mod runner;
mod space;

use tickwright::dim3 as library;
use tickwright_scene::dim3::Stage;

pub use runner::start;
