//! Contact and sensor events. A touch begins once and ends once, however many substeps and colliders it takes.
//!
//! `touches` and `sensors` compare each step that is kept with what they knew, and add events to the tick's `Timeline`,
//! which sorts them by time. The `observer` module feeds them the main world's steps. A side world writes its contacts
//! to a journal, which `crashes/merge_events.rs` plays back once the group's last run is known.
//!
//! `relay` is a separate stream: it serves Rapier's own event handler, for a game that has one.

mod event;
mod relay;
mod replayed;
mod sensors;
mod touches;

use super::{dim, engine, toi};

pub use event::{Event, EventKind, KEPT};
pub use replayed::ReplayedEventFilter;
pub use touches::{Touch, Touches};

pub(super) use event::Timeline;
pub(super) use relay::{EventImpulses, Relay};
pub(super) use sensors::{Passage, Sensors};
