//! Tickwright for two dimensions, on `rapier2d`.

mod dim;
#[cfg(feature = "recording")]
mod own_shapes;
#[allow(clippy::duplicate_mod, reason = "one source is compiled once for each dimension")]
#[path = "../physics/mod.rs"]
mod physics;

pub use physics::*;
pub use rapier2d as rapier;
