//! Finds a tick's crashes, and runs each one that the budget covers in a side world of its own.
//!
//! | file | job |
//! | --- | --- |
//! | `candidates` | the pairs that no cheap bound shows to be safe |
//! | `islands`, `triage` | which of them are fast, and which crashes are planned or left to a heap |
//! | `groups`, `gather`, `piles` | the bodies that each planned crash involves |
//! | `side_world` | one run of one group |
//! | `escapes`, `group_runs` | growing and running groups until each holds all that its bodies met |
//! | `write_back`, `merge_events` | bringing the results to the main world |

mod candidates;
mod escapes;
mod gather;
mod group_runs;
mod groups;
mod islands;
mod merge_events;
mod outcome;
mod piles;
mod side_world;
mod start;
mod triage;
mod write_back;

use super::{broad_phase, checks, dim, engine, events, observer, pairs, seams, substeps, toi, workarounds};

pub(super) use candidates::Candidates;
pub(super) use gather::{gather_groups, regroup};
pub(super) use group_runs::{Uncopyable, run_groups};
pub(super) use groups::Groups;
pub(super) use merge_events::GroupEvents;
pub(super) use start::TickStart;
pub(super) use triage::{Verdict, triage};
pub(super) use write_back::Results;
