//! Tickwright for two dimensions, on `rapier2d`.

pub use rapier2d as rapier;
