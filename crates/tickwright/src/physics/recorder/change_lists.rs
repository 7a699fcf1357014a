//! Rapier's private lists of what the game has changed since the last step.
//!
//! A replay must make the same changes in the same order, and only these lists hold that order. So there is no
//! fallback: if one can't be read, there is no recording.

use super::world::WorldParts;
use crate::recording::values::Id;
use crate::version::ENGINE;
use crate::{Error, peek};

pub(super) struct ChangeLists {
    /// The bodies that were added or borrowed mutably.
    pub(super) bodies: Vec<Id>,
    /// The colliders that were added or borrowed mutably.
    pub(super) colliders: Vec<Id>,
    pub(super) removed_colliders: Vec<Id>,
    /// The bodies that edits to joints will wake.
    pub(super) woken: Vec<Id>,
}

impl ChangeLists {
    pub(super) fn read(world: &WorldParts) -> Result<Self, Error> {
        Ok(Self {
            bodies: read_list(world.bodies, "modified_bodies")?,
            colliders: read_list(world.colliders, "modified_colliders")?,
            removed_colliders: read_list(world.colliders, "removed_colliders")?,
            woken: read_list(world.impulse_joints, "to_wake_up")?,
        })
    }

    /// As if the game had just added all that is in the world.
    pub(super) fn of_everything(world: &WorldParts) -> Self {
        Self {
            bodies: world.bodies.iter().map(|(handle, _)| handle.into_raw_parts()).collect(),
            colliders: world.colliders.iter().map(|(handle, _)| handle.into_raw_parts()).collect(),
            removed_colliders: Vec::new(),
            woken: Vec::new(),
        }
    }

    /// Whether nothing has stepped the world, so that all of it is still in the lists.
    pub(super) fn cover(&self, world: &WorldParts) -> bool {
        world.islands.active_bodies().next().is_none()
            && self.bodies.len() >= world.bodies.len()
            && self.colliders.len() >= world.colliders.len()
    }
}

fn read_list(set: &impl serde::Serialize, name: &'static str) -> Result<Vec<Id>, Error> {
    let mut ids = Vec::new();
    if peek::handles(set, name, &mut |index, generation| ids.push((index, generation))) {
        Ok(ids)
    } else {
        Err(Error::Unsupported(format!(
            "recording needs Rapier's private list `{name}`, which can't be read in Rapier {ENGINE}"
        )))
    }
}
