//! Rapier, behind the kernel's traits. Nothing here decides anything: it answers questions and carries out edits.

mod changes;
mod contacts;
mod dispatcher;
mod handler;
mod hooks;
mod ids;
mod items;
mod main_world;
mod parameters;
mod sets;
mod side_world;
mod view;
mod voxels;
mod world;

use super::{Map, dim, overrides, world as parts};

#[cfg(feature = "prediction")]
pub(super) use changes::is_reweighed;
pub(super) use changes::{changed_bodies, changed_colliders, maybe_awake_bodies};
pub(super) use ids::{Handle, Id};
pub(super) use items::write_load;
pub(super) use sets::{Callbacks, Engine, Live};
pub(super) use view::collide;
pub(super) use voxels::Voxels;
