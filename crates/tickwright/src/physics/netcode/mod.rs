//! What games are built from on top of rollback: prediction against a server, and replays.

mod body_states;
mod predictor;
mod proxies;
mod replay;
mod restage;

use super::{Map, dim, drawing, hash, recorder, survey};

pub use body_states::{BodyState, BodyStates};
pub use predictor::{Correction, Predicted, Predictor};
pub use replay::{Divergence, Replay};
