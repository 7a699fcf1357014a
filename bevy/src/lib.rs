//! Tickwright for a game on [bevy_rapier](https://rapier.rs): solid crashes, a fixed tick with bounded catch-up, and
//! interpolated transforms. The game wraps its Rapier plugin, and keeps its components.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_rapier3d::prelude::*;
//! use bevy_tickwright::dim3::TickwrightPlugin;
//!
//! App::new().add_plugins(TickwrightPlugin::new(RapierPhysicsPlugin::<NoUserData>::default()));
//! ```
//!
//! The features `dim3` (the default) and `dim2` give the modules of those names, which have the same items. The
//! settings and the diagnostics here at the root serve both.

// With neither dimension, nothing adds the clock.
#![cfg_attr(not(any(feature = "dim2", feature = "dim3")), allow(dead_code))]
#![allow(clippy::type_complexity, reason = "a system's parameters are its queries")]

mod clock;
pub mod diagnostics;
#[cfg(feature = "dim2")]
pub mod dim2;
#[cfg(feature = "dim3")]
pub mod dim3;
mod propagation;
mod settings;

pub use settings::{BodyTickSettings, TickSettings};
pub use tickwright;

#[cfg(all(doctest, feature = "dim3", feature = "recording", feature = "tools"))]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;
