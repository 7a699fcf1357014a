//! Takes one world, the main one or a side one, from the start of a tick to its end in substeps.
//!
//! `run` has the loop. A [`StepPolicy`] chooses each substep, and `equal`, `planned` and `heap` implement it. It is not
//! the game's `Policy`: one tick under `Policy::Local` may use both `planned` and `heap`.

mod endings;
mod equal;
mod heap;
mod planned;
mod policy;
mod run;

use super::{broad_phase, checks, dim, engine, events, pairs, seams, toi, workarounds};

pub(super) use endings::Endings;
pub(super) use equal::{Equal, Uniform};
pub(super) use heap::{Heap, HeapSteps};
pub(super) use planned::Planned;
pub(super) use policy::{Caches, Run, Span, StepObserver, StepPolicy};
pub(super) use run::through_tick;
