//! Tickwright for three dimensions, on `rapier3d`.

mod dim;
#[cfg(feature = "recording")]
mod own_shapes;
#[allow(clippy::duplicate_mod, reason = "one source is compiled once for each dimension")]
#[path = "../physics/mod.rs"]
mod physics;

pub use physics::*;
pub use rapier3d as rapier;
