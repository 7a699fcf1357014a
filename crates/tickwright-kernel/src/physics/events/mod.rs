//! Contact and sensor events. A touch begins once and ends once, however many substeps and colliders it takes.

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
