//! Client-side prediction against a server, built on rollback.

mod body_states;
mod predictor;
mod proxies;

use super::{Map, dim, drawing};

pub use body_states::{BodyState, BodyStates};
pub use predictor::{Correction, Predicted, Predictor};
