//! Has Rapier's own CCD hold bodies against kinematic walls, for one step.

use std::cell::OnceCell;

use super::dim::{self, rapier::prelude::*};
use super::survey::stirred_bodies;
use super::world::WorldParts;

/// A body is swept only if it is this many times as fast as any kinematic one. A sweep stops a body in mid-step, so one that
/// rides in a turning drum would be left behind, inside its wall.
const OUTRUNS: f32 = 4.0;

/// Rapier sweeps a body against the level alone, unless it has `ccd_enabled`; and it never sweeps two such bodies
/// against each other. So when all have the flag, each is swept against the level and the kinematic bodies.
#[derive(Default)]
pub(super) struct KinematicCcd {
    fastest: OnceCell<Option<f32>>,
    lent: Vec<RigidBodyHandle>,
}

impl KinematicCcd {
    /// The speed of the fastest point of any kinematic body, if there is one.
    pub(super) fn fastest(&self, world: &WorldParts) -> Option<f32> {
        let speed = |body: &RigidBody| {
            body.linvel().length() + dim::spin_rate(body.angvel()) * body.mass_properties().max_extent()
        };
        let kinematic = world.bodies.iter().map(|(_, body)| body).filter(|body| body.is_kinematic());
        *self.fastest.get_or_init(|| kinematic.map(speed).reduce(f32::max))
    }

    pub(super) fn lend(&mut self, world: &mut WorldParts) {
        if let Some(fastest) = self.fastest(world) {
            stirred_bodies(world.view(), |handle, body| {
                if body.is_dynamic() && !body.is_ccd_enabled() && body.linvel().length() >= OUTRUNS * fastest
                {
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
