//! Has Rapier's own CCD hold bodies against kinematic walls, for one step.

use super::dim::rapier::prelude::*;
use super::survey::stirred_bodies;
use super::world::WorldParts;

/// Rapier sweeps a body against the level alone, unless it has `ccd_enabled`; and it never sweeps two such bodies
/// against each other. So when all have the flag, each is swept against the level and the kinematic bodies.
#[derive(Default)]
pub(super) struct KinematicCcd {
    /// Whether the world has a kinematic body; not known before it is needed.
    wanted: Option<bool>,
    lent: Vec<RigidBodyHandle>,
}

impl KinematicCcd {
    pub(super) fn lend(&mut self, world: &mut WorldParts) {
        if *self.wanted.get_or_insert_with(|| world.bodies.iter().any(|(_, body)| body.is_kinematic())) {
            stirred_bodies(world.view(), |handle, body| {
                if body.is_dynamic() && !body.is_ccd_enabled() {
                    self.lent.push(handle);
                }
            });
            self.lent.iter().for_each(|&body| world.bodies[body].enable_ccd(true));
        }
    }

    pub(super) fn take_back(&mut self, world: &mut WorldParts) {
        self.lent.drain(..).for_each(|body| world.bodies[body].enable_ccd(false));
    }
}
