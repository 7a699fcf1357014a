//! The parts of prediction that do not depend on the number of dimensions. The rest is in `physics/net`.
//!
//! Times here are in ticks. A client's **present** is the last tick that it has predicted, and is ahead of the server's.

pub(crate) mod bits;
pub mod constants;
mod gate;
mod inputs;
mod journal;
mod pace;
mod spawns;
pub(crate) mod uplink;

pub use bits::Fault;
pub(crate) use gate::{Admission, Gate};
pub use inputs::InputBuffer;
pub use journal::Journal;
pub use pace::Pace;
pub use spawns::{Maker, Spawns, Unmade};
