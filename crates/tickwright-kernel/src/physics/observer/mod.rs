//! Turns the main world's steps into events.

mod contacts;
mod main_observer;
mod sensing;
mod side_worlds;
mod unsolved;

use super::{broad_phase, checks, dim, engine, events, pairs, substeps, toi, workarounds};

pub(super) use main_observer::{EventState, MainObserver};
pub(super) use side_worlds::SideWorlds;
