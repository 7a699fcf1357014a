//! What touched what, once a touch, however the tick was cut.

mod event;
mod relay;
mod sensors;
mod sighting;
mod told;
mod touches;

use super::{Map, dim, planner, survey, world};

pub(super) use event::Owner;
pub use event::{Event, EventKind, Party};
pub use touches::Touch;

pub(super) use event::{KEPT, Timeline};
pub(super) use relay::{Blows, Relay};
pub(super) use sensors::{Passage, Sensors};
pub(super) use sighting::{Sighting, contact_point, pair_impulse};
pub(super) use told::Told;
pub(super) use touches::Touches;
