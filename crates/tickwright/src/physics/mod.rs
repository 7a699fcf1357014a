//! Everything that depends on the number of dimensions. It is compiled once for each, beside that
//! dimension's `dim` module, which holds all that differs.

mod character;
#[cfg(feature = "tools")]
mod doctor;
mod drawing;
mod engine;
mod events;
mod frame;
mod hash;
mod overlap;
mod overrides;
#[cfg(feature = "prediction")]
mod prediction;
#[cfg(feature = "tools")]
mod profiler;
#[cfg_attr(not(feature = "recording"), path = "recorder/disabled.rs")]
pub(super) mod recorder;
#[cfg(feature = "recording")]
mod replay;
mod report;
mod safe_speed;
mod smoothing;
#[cfg(feature = "rollback")]
mod snapshot;
mod stepper;
mod ticker;
#[cfg(feature = "tools")]
mod trial;
mod tuning;
mod weld;
mod world;

use super::dim;
#[cfg(feature = "recording")]
use super::own_shapes;
use tickwright_kernel::Map;

pub use character::Character;
pub use events::{Event, EventKind, Party, Touch};
pub use frame::{Frame, Tick};
pub use hash::{Difference, first_difference, state_hash};
pub use overlap::{Overlap, deepest_overlap, overlaps};
pub use report::{Cut, Report};
pub use safe_speed::{SafeSpeed, safe_speed};
pub use ticker::Ticker;
pub use tuning::made_of;
pub use weld::weld;
pub use world::{AsWorld, WorldParts};

#[cfg(feature = "prediction")]
pub use prediction::{
    BodyState, BodyStates, ClientView, Connection, Correction, Edit, PoseHistory, Predicted, Predictor,
    Replica,
};
#[cfg(feature = "rollback")]
pub use snapshot::{History, Snapshot};
#[cfg(feature = "tools")]
pub use {doctor::LoopWatch, profiler::Profiler, trial::Game, trial::Trial, trial::apply_fix};
#[cfg(feature = "recording")]
pub use {recorder::Clip, recorder::Recorder, replay::Divergence, replay::Replay};
