//! Shapes and motions in; which pairs need steps, and how long a step, out. It uses Parry, never Rapier.

mod glance;
mod judge;
mod motion;
mod path;
mod pieces;
mod sinking;
mod sweep;
mod uniform;

use super::dim;

pub(super) use glance::plainly_calm;
pub(super) use judge::{Limits, Stride, gap, meeting, stride, stride_beyond};
pub(super) use motion::{ACCELERATED, Extent, Motion, Mover, swept};
pub(super) use path::{Key, Leg, Path};
pub(super) use pieces::has_custom_pieces;
pub(super) use sinking::sinking;
pub(super) use uniform::Travel;
