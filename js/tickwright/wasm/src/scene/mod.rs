//! The kernel on a mirror of a rapier.js world. It is compiled once for each dimension.

mod engine;
mod mirror;
pub(super) mod shapes;

mod mirror_exports;
mod query_exports;
mod tick_exports;

use super::dim;
pub(super) use super::numbers;
use dim::kernel::{Stepper, broad_phase::BroadPhase, events::ReplayedEventFilter};

/// What a ticker holds in WebAssembly.
#[derive(Default)]
struct Scene {
    mirror: mirror::Mirror,
    stepper: Stepper,
    replayed_events: ReplayedEventFilter,
    /// How many ticks have run, replayed ones too.
    ticks_run: u64,
    /// For the doctor's queries.
    broad_phase: BroadPhase,
}
