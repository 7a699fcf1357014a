//! Tickwright for three dimensions, on `rapier3d`.

pub use rapier3d as rapier;
