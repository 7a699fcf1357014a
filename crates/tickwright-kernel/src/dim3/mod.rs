//! The kernel for three dimensions.

pub mod dim;
#[allow(clippy::duplicate_mod, reason = "one source is compiled once for each dimension")]
#[path = "../physics/mod.rs"]
mod physics;

pub use physics::*;
