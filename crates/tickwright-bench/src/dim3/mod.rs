//! The games in three dimensions.

pub mod city;
pub mod pushing;
#[allow(clippy::duplicate_mod, reason = "one source is compiled once for each dimension")]
#[path = "../rig.rs"]
mod rig;
pub mod tiles;
pub mod worlds;

use tickwright::dim3 as library;
use tickwright_scene::Dimensions;
use tickwright_scene::dim3::Stage;

pub use rig::Rig;

const DIMENSIONS: Dimensions = Dimensions::Three;
