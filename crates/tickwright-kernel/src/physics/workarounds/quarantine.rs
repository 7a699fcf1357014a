//! Keeps numbers that are not finite from spreading.
//!
//! Rapier disables a body whose pose or velocity is not finite. It does not look at forces or materials, and the solver
//! hands those on to all that the body touches.

use super::Workaround;
use super::dim;
use super::engine::{Body, Collider, MainWorld};
use crate::BodyId;

#[must_use]
pub(crate) struct Quarantine;

impl Quarantine {
    /// Disables what the game has just given such a number, and lists its body in `found`. It stays disabled.
    pub(crate) fn apply(world: &mut impl MainWorld, found: &mut Vec<BodyId>) -> Self {
        debug_assert!(found.is_empty());
        world.visit_edited_bodies(|id| {
            if world.body(id).is_enabled() && !is_finite(world.body(id)) {
                found.push(id);
            }
        });
        world.quarantine(found);
        let mut colliders = Vec::new();
        world.visit_edited_colliders(|id| {
            let collider = world.has_collider(id).then(|| world.collider(id)).filter(|one| one.is_enabled());
            if collider.is_some_and(|one| (one.friction() + one.restitution() + one.skin()).is_nan()) {
                colliders.push(id);
            }
        });
        for id in colliders {
            world.disable_collider(id);
            found.extend(world.collider(id).parent());
        }
        Self
    }
}

impl<W: MainWorld> Workaround<W> for Quarantine {
    fn undo(self, world: &mut W) {
        world.end_quarantine();
    }
}

fn is_finite(body: impl Body) -> bool {
    let has_finite_forces = || {
        let scalars = [body.gravity_scale(), body.mass(), dim::spin_rate(body.torque())];
        body.force().is_finite()
            && scalars.iter().all(|number| number.is_finite())
            && !body.damping().iter().sum::<f32>().is_nan()
    };
    body.pose().is_finite()
        && body.target().is_finite()
        && body.velocity().linear.is_finite()
        && dim::spin_numbers(body.velocity().angular).iter().all(|number| number.is_finite())
        && (!body.is_dynamic() || has_finite_forces())
}
