//! A copy of all that the kernel reads of a rapier.js world. Bodies and colliders go by the index in their handle.
//!
//! TypeScript writes it between ticks, and the bodies' rows after each step. What it holds follows from the world's state
//! alone, so that a restored world has the same ticks.

mod body;
mod collider;
mod joint;
mod links;
mod state;
mod tree;

use super::{dim, numbers};

pub(super) use body::BodyData;
pub(super) use collider::ColliderData;
pub(super) use joint::JointData;
pub(super) use state::{KnownGap, Mirror};
