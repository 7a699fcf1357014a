//! Gives the touch tracker the contacts of a step of the main world.

use super::dim::parry::math::Vector;
use super::engine::{Body, Collider, ContactSample, ContactVisitor, World};
use super::events::{Timeline, Touches};
use super::side_worlds::SideWorlds;
use super::substeps::Span;
use crate::{Pair, Party};

pub(super) fn track_touches(
    world: &impl World,
    side_worlds: Option<&dyn SideWorlds>,
    span: Span,
    touches: &mut Touches,
    timeline: &mut Timeline,
) {
    world.visit_contacts(&mut Tracker { world, side_worlds, time: span.start, touches, timeline });
    let is_awake = |one| {
        world
            .collider(one)
            .parent()
            .map(|body| world.body(body))
            .is_some_and(|body| !body.is_fixed() && !body.is_sleeping())
    };
    let sleeps_on = |pair: Pair| {
        pair.into_iter().all(|one| world.has_collider(one) && !is_awake(one)) && world.is_touching(pair)
    };
    touches.finish_step(span.end, timeline, &sleeps_on);
}

struct Tracker<'a, W> {
    world: &'a W,
    side_worlds: Option<&'a dyn SideWorlds>,
    time: f32,
    touches: &'a mut Touches,
    timeline: &'a mut Timeline,
}

impl<W: World> ContactVisitor for Tracker<'_, W> {
    #[inline]
    fn skips(&self, pair: Pair) -> bool {
        self.side_worlds
            .is_some_and(|side_worlds| side_worlds.has_either(pair.map(|one| self.world.party(one))))
    }

    #[inline]
    fn see(&mut self, sample: ContactSample, point: impl FnOnce() -> Vector) {
        self.touches.see(sample, point, self.time, self.timeline);
    }

    #[inline]
    fn see_apart(&mut self, pair: Pair) {
        if self.touches.has_sleepers() {
            self.touches.recheck(pair.map(|one| self.world.party(one)));
        }
    }

    fn see_lasting(&mut self, parties: [Party; 2]) -> bool {
        self.touches.see_lasting(parties, self.timeline)
    }
}
