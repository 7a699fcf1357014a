//! Prediction against a server, with no transport and no engine.
//!
//! ```text
//! server   Connection ── downlink: states, quantized and against what was acknowledged ──▶ Link ─▶ Tracker   client
//!                     ◀─ uplink: acknowledgements, a stamp of the clock, inputs ──────────
//! ```
//!
//! The [`Tracker`] decides which bodies are simulated, when to replay, and where proxies are and are drawn. A host keeps the
//! world's past, runs the ticks, and implements [`ClientWorld`].

mod connection;
mod downlink;
mod link;
mod quantized;
mod rewind;
mod state;
mod timeline;
mod tracker;
mod view;

use super::{dim, toi};

pub use connection::{Connection, Limits, Replica};
pub use downlink::{MAX_BODY_DATA, MAX_GAME_DATA};
pub use link::Link;
pub use rewind::Rewind;
pub use state::State;
pub use tracker::{BodyFacts, ClientWorld, Plan, Timing, Tracker};
pub use view::View;
