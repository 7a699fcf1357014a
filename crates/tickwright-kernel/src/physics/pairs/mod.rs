//! Decides which pairs collide, which of those are kept solid, and which of those are fast.

pub(super) mod assemblies;
pub(super) mod fast;
mod filter;
pub(super) mod joint_error;
pub(super) mod pushes;
pub(super) mod solidity;

use super::{broad_phase, dim, engine, toi};

pub use filter::{collide, make_contacts};
pub use solidity::{asks_for_ccd, is_important};

pub(super) use filter::{sense, touch_unsolved};
