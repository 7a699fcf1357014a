//! The plugin for a game on `bevy_rapier3d`.

#[allow(clippy::duplicate_mod, reason = "one source is compiled once for each dimension")]
#[path = "physics/mod.rs"]
mod physics;

pub use physics::*;

mod dim {
    pub(super) use bevy_rapier3d as bevy_rapier;
    pub(super) use tickwright::dim3 as ticking;

    pub(super) fn in_space(vector: bevy_rapier::math::Vect) -> bevy::math::Vec3 {
        vector
    }
}
