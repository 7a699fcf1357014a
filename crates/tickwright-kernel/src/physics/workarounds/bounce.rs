//! Keeps a bounce in a short step from losing height.
//!
//! Rapier adds a solver substep's gravity before it moves a body, so the velocity that it keeps is half a solver substep
//! behind the arc that the body flies. A bounce mirrors that lag, and so loses a whole solver substep's fall: 3 cm from
//! 3 m. It also gives back the velocity from the start of its step, and so loses the fall through the last gap. So the
//! velocity is brought up to the moment of the bounce for its step, and the lag is put back after it.

use super::Workaround;
use super::engine::{Body, BodyEdit, Collider, World};
use super::pairs::assemblies::is_free;
use crate::BodyId;
use crate::constants::IN_FLIGHT;
use crate::tolerances::FastPair;

#[must_use]
pub(crate) struct Bounce {
    /// Each body that may bounce, and the time until it does.
    bodies: Vec<(BodyId, f32)>,
    /// The length of a calm tick's solver substep.
    substep: f32,
}

impl Bounce {
    pub(crate) fn apply(world: &mut impl World, fast: &[FastPair], dt: f32, substep: f32) -> Self {
        let mut bounce = Self { bodies: Vec::new(), substep };
        for FastPair { pair, limit } in fast.iter().filter(|fast| fast.limit.is_impact) {
            let time = limit.gap.max(0.0) / limit.closing_speed;
            if time <= dt && pair.iter().any(|&one| world.collider(one).restitution() > 0.0) {
                for body in world.dynamic_parents(*pair).filter(|&body| is_free(world, body)) {
                    if let Err(place) = bounce.bodies.binary_search_by_key(&body, |known| known.0) {
                        bounce.bodies.insert(place, (body, time));
                    }
                }
            }
        }
        bounce.bodies.iter().for_each(|&(body, time)| bounce.fall(world, body, time + substep / 2.0));
        bounce
    }

    /// Gives a body that is in flight the velocity that gravity adds in `time`.
    fn fall(&self, world: &mut impl World, id: BodyId, time: f32) {
        let body = world.body(id);
        let (velocity, acceleration) =
            (body.velocity().linear, body.weight(world.gravity()) * body.inverse_mass());
        if velocity.dot(acceleration).abs() > acceleration.length_squared() * self.substep * IN_FLIGHT {
            world.edit(id, BodyEdit::LinearVelocity(velocity + acceleration * time));
        }
    }
}

impl<W: World> Workaround<W> for Bounce {
    fn undo(self, world: &mut W) {
        self.bodies.iter().for_each(|&(body, _)| self.fall(world, body, -self.substep / 2.0));
    }
}
