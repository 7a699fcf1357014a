//! Everything that depends on the number of dimensions. Each module uses only those above it in this list.

// What a host provides, and pure geometry.
pub mod toi;

pub mod engine;

// Finding the pairs that need substeps.
pub mod broad_phase;

pub mod pairs;

// Ghost contacts where flush pieces of the level meet.
pub mod seams;

// Contact and sensor events.
pub mod events;

// Taking one world through a tick in substeps.
pub mod workarounds;

mod checks;

mod substeps;

mod observer;

// Crash groups in side worlds, the main world's step, and the tick itself.
mod crashes;

mod main_world;

mod tick;

// Prediction against a server, which runs whole ticks.
#[cfg(feature = "net")]
pub mod net;

use super::dim;

pub use tick::{Memory, Stepper};
