//! Scenes in two dimensions. The page draws them as slabs in three.

mod pieces;
#[path = "../runner/mod.rs"]
mod runner;
mod space;

use tickwright::dim2 as library;
use tickwright_scene::dim2::Stage;

pub use runner::start;
