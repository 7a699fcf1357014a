//! Tickwright owns a game's physics tick on top of the [Rapier](https://rapier.rs) engine.
//!
//! A game keeps its own Rapier world and swaps one call. A tick then takes one step, unless a pair closes
//! faster than one step's contacts can hold; it is cut finer only where and while one does.
//!
//! ```
//! use tickwright::dim3::{Ticker, deepest_overlap, rapier::prelude::*};
//!
//! let mut world = PhysicsWorld::default();
//! for side in [-1.0, 1.0] {
//!     let car = RigidBodyBuilder::dynamic().translation(Vector::Z * 5.0 * side).linvel(Vector::Z * -50.0 * side);
//!     world.insert(car, ColliderBuilder::cuboid(0.9, 0.6, 2.2).mass(1200.0));
//! }
//!
//! let mut ticker = Ticker::default();
//! for _ in 0..60 {
//!     ticker.tick(&mut world); // in place of world.step()
//!     assert!(deepest_overlap(&world).is_none_or(|overlap| overlap.depth < 0.02));
//! }
//! ```
//!
//! The features `dim3` (the default) and `dim2` give the modules of those names, which have the same items.
//! Both can be on together, and the settings here at the root serve both. The feature `parallel` shares the
//! planning and the crash groups out on rayon, with the same results.
//!
//! A small game can ask for `tick3` or `tick2` instead, which give the same modules with only the tick and the loop.
//! The features `rollback`, `prediction`, `recording`, `tools` and `enhanced-determinism` each add one part back.
//!
//! A **frame** is drawn; a **tick** is the game's fixed unit of time; a **step** is one call of the engine.
//! A tick of one step is **calm**, and any other is **cut**. The **level** is the fixed geometry.

// Helpers for the parts that a build leaves out are not marked one by one. The full build finds what nothing uses.
#![cfg_attr(not(any(feature = "dim2", feature = "dim3")), allow(dead_code, unused_imports))]

mod body_settings;
#[cfg(feature = "tick2")]
pub mod dim2;
#[cfg(feature = "tick3")]
pub mod dim3;
#[cfg(feature = "rollback")]
mod envelope;
mod error;
mod input;
mod layers;
mod material;
mod peek;
mod policy;
mod reason;
#[cfg(feature = "recording")]
mod recording;
mod rule;
mod settings;
mod stored;
pub mod tuning;
mod version;
#[cfg(any(feature = "rollback", feature = "recording"))]
mod wire;

pub use body_settings::{BodySettings, Ccd, Drawing};
pub use error::Error;
pub use input::{Button, Inputs};
pub use layers::{Layer, Layers};
pub use material::Material;
pub use policy::Policy;
pub use reason::Reason;
#[cfg(feature = "recording")]
pub use recording::Recording;
pub use settings::{Settings, SettingsBuilder};
