//! Time of impact. Shapes and motions go in, and out comes whether a pair is fast and how long a step it can take.
//!
//! It knows nothing of worlds or bodies, and uses only Parry.

mod advancement;
mod early_out;
mod missed_impact;
mod motion;
mod path;
mod pieces;
mod queries;
mod step_limit;
mod surface;
mod uniform;

use super::dim;

pub use early_out::is_trivially_safe;
pub use motion::{Extent, Motion, SweptShape, ahead};
pub use path::{Key, Path};
pub use queries::{TimeOfImpact, contact, gap, time_of_impact};

pub(super) use early_out::{stays_on, stays_on_still};
pub(super) use missed_impact::missed_impact;
pub(super) use motion::swept_aabb;
pub(super) use path::Leg;
pub(super) use pieces::has_custom_pieces;
pub(super) use queries::{contact_normal, nearest};
pub(super) use step_limit::{near_miss_limit, step_limit, step_limit_beyond};
pub(super) use surface::Surface;
pub(super) use uniform::Travel;
