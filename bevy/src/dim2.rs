//! The plugin for a game on `bevy_rapier2d`.

#[allow(clippy::duplicate_mod, reason = "one source is compiled once for each dimension")]
#[path = "physics/mod.rs"]
mod physics;

pub use physics::*;

mod dim {
    pub(super) use bevy_rapier2d as bevy_rapier;
    pub(super) use tickwright::dim2 as ticking;

    pub(super) fn in_space(vector: bevy_rapier::math::Vect) -> bevy::math::Vec3 {
        vector.extend(0.0)
    }
}
