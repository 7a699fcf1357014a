//! Scenes for [`tickwright`]: TOML files, glTF physics files and built-in scenes become one description, the
//! [`Scene`], and that becomes a Rapier world with a ticker.
//!
//! ```
//! use tickwright_scene::{Body, Scene, Shape, Simulation};
//!
//! let scene = Scene::new([
//!     Body::new("floor", Shape::Box([10.0, 1.0, 10.0])).fixed().at([0.0, -0.5, 0.0]),
//!     Body::new("ball", Shape::Ball(0.5)).at([0.0, 2.0, 0.0]),
//! ]);
//! let mut simulation = Simulation::new(&scene)?;
//! for _ in 0..120 {
//!     simulation.tick();
//! }
//! let height = simulation.state().body("ball").unwrap().position[1];
//! assert!((height - 0.5).abs() < 0.01);
//! # Ok::<(), tickwright_scene::Error>(())
//! ```
//!
//! A [`Simulation`] runs a scene of either dimension and reports its state by name. To reach the Rapier world
//! and the ticker themselves, use [`dim3::Stage`] or [`dim2::Stage`].

// `stage` is compiled once for each dimension.
#![allow(clippy::duplicate_mod)]

mod built_in;
mod check;
mod description;
pub mod dim2;
pub mod dim3;
mod error;
mod files;
mod geometry;
mod gltf_format;
mod hull;
mod limits;
mod load;
mod loaded;
mod playback;
mod scene;
mod simulation;
mod spelling;
mod state;
mod text;
mod toml_format;
mod trial;

pub use built_in::BuiltIn;
pub use description::{
    Action, Axis, Body, BodyKind, Change, Combine, Dimensions, Joint, JointKind, Layer, Limit, Mesh, Motor,
    Part, Rotation, Scene, SceneSettings, Shape, Vector,
};
pub use error::Error;
pub use load::{Loader, load, load_bytes};
pub use loaded::Loaded;
pub use simulation::Simulation;
pub use state::{BodyState, Divergence, DrawnBody, NamedEvent, NamedOverlap, Numbers, State};
pub use trial::Trial;

// For the command and the benchmark, which take this exact version. Hidden items are no part of the API.
#[doc(hidden)]
pub use {
    built_in::town, playback::Playback, state::Silhouette, toml_format::with_fixes,
    toml_format::with_setting, toml_format::with_tuned_settings,
};
