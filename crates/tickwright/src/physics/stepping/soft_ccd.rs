//! Rapier's soft CCD, lent to a few bodies for one step.

use super::dim::rapier::prelude::*;
use super::survey::id;
use super::world::WorldParts;

/// Soft CCD makes contacts as far ahead as a body travels. That holds a pair at any speed in one step, but
/// may kick a body that would have passed clear, so it is used only where more steps are not to be had.
#[derive(Default)]
pub(super) struct SoftCcd {
    wanted: Vec<ColliderHandle>,
    /// Each body's own prediction distance, to be put back.
    lent: Vec<(RigidBodyHandle, f32)>,
}

impl SoftCcd {
    pub(super) fn want(&mut self, pair: [ColliderHandle; 2]) {
        self.wanted.extend(pair);
    }

    pub(super) fn lend(&mut self, world: &mut WorldParts, parameters: &IntegrationParameters) {
        self.wanted.sort_unstable_by_key(|&collider| id(collider));
        self.wanted.dedup();
        for collider in self.wanted.drain(..) {
            let Some(handle) = world.colliders[collider].parent() else { continue };
            let body = &world.bodies[handle];
            let (own, travel) = (body.soft_ccd_prediction(), body.linvel().length() * parameters.dt * 1.1);
            if !body.is_fixed() && travel > own {
                self.lent.push((handle, own));
                world.bodies[handle].set_soft_ccd_prediction(travel);
                world.refresh_colliders(handle, parameters);
            }
        }
    }

    pub(super) fn take_back(&mut self, world: &mut WorldParts) {
        for (handle, own) in self.lent.drain(..) {
            world.bodies[handle].set_soft_ccd_prediction(own);
        }
    }
}
