//! Everything that depends on the number of dimensions. It is compiled once for each, beside that
//! dimension's `dim` module, which holds all that differs.

mod doctor;
mod drawing;
mod events;
mod frame;
mod hash;
mod netcode;
mod overlap;
mod planner;
mod profiler;
pub(super) mod recorder;
mod report;
mod safe_speed;
mod smoothing;
mod snapshot;
mod stepping;
mod survey;
mod ticker;
mod trial;
mod tuning;
mod world;

use super::{dim, own_shapes};

pub use doctor::LoopWatch;
pub use events::{Event, EventKind, Party, Touch};
pub use frame::{Frame, Tick};
pub use hash::{Difference, first_difference, state_hash};
pub use netcode::{BodyState, BodyStates, Correction, Divergence, Predicted, Predictor, Replay};
pub use overlap::{Overlap, deepest_overlap, overlaps};
pub use profiler::Profiler;
pub use recorder::Recorder;
pub use report::{Cut, Report};
pub use safe_speed::{SafeSpeed, safe_speed};
pub use snapshot::{History, Snapshot};
pub use ticker::Ticker;
pub use trial::{Game, Trial};
pub use tuning::made_of;
pub use world::{AsWorld, WorldParts};

/// A map that iterates in the same order on every machine.
type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::FixedState>;
