//! The games in two dimensions.

#[allow(clippy::duplicate_mod, reason = "one source is compiled once for each dimension")]
#[path = "../rig.rs"]
mod rig;
pub mod shooter;

use tickwright::dim2 as library;
use tickwright_scene::Dimensions;
use tickwright_scene::dim2::Stage;

pub use rig::Rig;

const DIMENSIONS: Dimensions = Dimensions::Two;
