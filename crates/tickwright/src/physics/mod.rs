//! Everything that depends on the number of dimensions. It is compiled once for each, beside that
//! dimension's `dim` module, which holds all that differs.

mod doctor;
mod drawing;
mod events;
mod frame;
mod hash;
mod overlap;
mod planner;
mod report;
mod stepping;
mod survey;
mod ticker;
mod trial;
mod tuning;
mod world;

use super::dim;

pub use doctor::LoopWatch;
pub use events::{Event, EventKind, Party, Touch};
pub use frame::{Frame, Tick};
pub use hash::state_hash;
pub use overlap::{Overlap, deepest_overlap, overlaps};
pub use report::{Cut, Report};
pub use ticker::Ticker;
pub use trial::{Game, Trial};
pub use tuning::{SafeSpeed, made_of, safe_speed};
pub use world::{AsWorld, WorldParts};

/// A map that iterates in the same order on every machine.
type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::FixedState>;
