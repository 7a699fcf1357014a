//! Keeps a bounce in a short step from losing height.

use super::assemblies::is_jointed;
use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::world::{View, WorldParts};

/// A body is in flight if it rises or falls faster than gravity makes it in this many solver substeps. One that
/// rests, or has been stopped, is not.
const IN_FLIGHT: f32 = 8.0;

/// Rapier adds a substep's gravity before it moves a body, so the velocity that it keeps is half a substep behind the
/// arc that the body flies. A bounce mirrors that lag, and so loses a whole substep's fall: 3 cm from 3 m. It also gives
/// back the velocity from the start of its step, and so loses the fall through the last gap. So the velocity is brought
/// up to the moment of the bounce for its step, and the lag is put back after it.
#[derive(Default)]
pub(super) struct Bounce {
    /// Each body that may bounce, and the time until it does.
    bodies: Vec<(RigidBodyHandle, f32)>,
    /// The length of a calm tick's solver substep.
    substep: f32,
}

impl Bounce {
    pub(super) fn before_step(&mut self, world: &mut WorldParts, fast: &[FastPair], dt: f32, substep: f32) {
        let view = world.view();
        for FastPair { pair, stride } in fast.iter().filter(|fast| fast.stride.blow) {
            let time = stride.gap.max(0.0) / stride.closing_speed;
            if time <= dt && pair.iter().any(|&one| view.colliders[one].restitution() > 0.0) {
                let bodies = view.dynamic_parents(*pair);
                self.bodies.extend(bodies.filter(|&body| is_free(view, body)).map(|body| (body, time)));
            }
        }
        self.bodies.sort_by_key(|(body, _)| body.into_raw_parts());
        self.bodies.dedup_by_key(|(body, _)| *body);
        self.substep = substep;
        self.bodies.iter().for_each(|&(body, time)| self.advance(world, body, time + substep / 2.0));
    }

    pub(super) fn after_step(&mut self, world: &mut WorldParts) {
        self.bodies.iter().for_each(|&(body, _)| self.advance(world, body, -self.substep / 2.0));
        self.bodies.clear();
    }

    fn advance(&self, world: &mut WorldParts, handle: RigidBodyHandle, time: f32) {
        let body = &world.bodies[handle];
        let weight = world.gravity * (body.mass() * body.gravity_scale());
        let fall = weight * body.mass_properties().effective_inv_mass;
        if body.linvel().dot(fall).abs() > fall.length_squared() * self.substep * IN_FLIGHT {
            let velocity = body.linvel() + fall * time;
            world.bodies[handle].set_linvel(velocity, false);
        }
    }
}

fn is_free(world: View, body: RigidBodyHandle) -> bool {
    !is_jointed(world, body) && world.multibody_joints.rigid_body_link(body).is_none()
}
