//! Client-side prediction against a server. The kernel's `net` decides; this keeps a Rapier world's past, and runs its ticks.

mod body_states;
mod client_world;
mod connection;
mod past;
mod pose_history;
mod predictor;
mod states;
mod view;

use super::{Map, dim, engine, world};

pub use body_states::{BodyState, BodyStates};
pub use connection::{Connection, Replica};
pub use pose_history::PoseHistory;
pub use predictor::{Correction, Edit, Predicted, Predictor};
pub use view::ClientView;
