//! All that depends on the dimension. bevy_rapier still copies components to Rapier and back, and `tick` runs between
//! the two in place of its step.

mod bodies;
mod characters;
mod context;
mod entities;
mod events;
mod handler;
mod hooks;
mod interpolation;
mod plugin;
mod tick;
mod tickers;
mod timestep;
mod touches;
mod world;

use super::dim::bevy_rapier::{self, rapier::prelude as rapier};
use super::dim::{in_space, ticking};

pub use context::PhysicsTicker;
pub use events::{Party, TickEvent};
pub use plugin::TickwrightPlugin;
pub use tickers::{TickerContext, Tickers};
pub use ticking::EventKind;
pub use touches::{Touch, Touches};
