//! Tickwright owns a game's physics tick on top of Rapier.

mod body_settings;
#[cfg(feature = "dim2")]
pub mod dim2;
#[cfg(feature = "dim3")]
pub mod dim3;
mod error;
mod policy;
mod settings;

pub use body_settings::{BodySettings, Ccd, Drawing};
pub use error::Error;
pub use policy::Policy;
pub use settings::{Settings, SettingsBuilder};
