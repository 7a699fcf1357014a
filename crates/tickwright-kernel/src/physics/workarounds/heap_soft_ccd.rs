//! Gives a heap's bodies Rapier's soft CCD for one tick.
//!
//! Each body that goes further in a substep than its contacts reach gets speculative contacts as far out as its own size,
//! for whatever an impact may throw it at. Only one that is known to be about to hit something gets them along all its
//! way, since a bullet that would have missed would get a ghost hit.

use super::Workaround;
use super::engine::{Body, BodyEdit, World};
use crate::constants::HEAP_SOFT_CCD;
use crate::tolerances::FastPair;
use crate::{BodyId, Map, StepParameters};

/// Each body, its own distance, and whether it is known to be about to hit something.
#[must_use]
pub(crate) struct HeapSoftCcd(Vec<(BodyId, f32, bool)>);

impl HeapSoftCcd {
    pub(crate) fn apply(
        world: &mut impl World,
        bodies: &Map<BodyId, ()>,
        fast: &[FastPair],
        first: &StepParameters,
    ) -> Self {
        let mut hitting = Map::default();
        fast.iter()
            .flat_map(|fast| world.dynamic_parents(fast.pair))
            .for_each(|body| _ = hitting.insert(body, ()));
        let entry = |&body: &BodyId| (body, world.body(body).soft_ccd(), hitting.contains_key(&body));
        let applied = Self(bodies.keys().map(entry).collect());
        applied.update(world, first, true);
        applied
    }

    /// Turns it on or off for the bodies that have sped up or slowed down.
    pub(crate) fn before_later_step(&self, world: &mut impl World, parameters: &StepParameters) {
        self.update(world, parameters, false);
    }

    fn update(&self, world: &mut impl World, parameters: &StepParameters, is_first: bool) {
        let slow = parameters.prediction_distance();
        for &(id, own, is_hitting) in &self.0 {
            let body = world.body(id);
            let (before, travel) = (body.soft_ccd(), body.velocity().linear.length() * parameters.dt);
            let ahead = if is_hitting { travel } else { 0.0 };
            let wanted = if travel < slow { own } else { own.max(ahead + HEAP_SOFT_CCD * body.radius()) };
            if (is_first && wanted != before) || (wanted == own) != (before == own) {
                world.edit(id, BodyEdit::SoftCcd(wanted));
                if wanted > before && travel >= slow {
                    world.refresh_colliders(id, parameters);
                }
            }
        }
    }
}

impl<W: World> Workaround<W> for HeapSoftCcd {
    fn undo(self, world: &mut W) {
        self.0.into_iter().for_each(|(body, own, _)| world.edit(body, BodyEdit::SoftCcd(own)));
    }
}
