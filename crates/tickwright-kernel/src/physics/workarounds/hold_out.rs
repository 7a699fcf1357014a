//! Keeps the bodies that took the tick in side worlds out of the main world's solver.
//!
//! The solver would otherwise push what they touch a second time, and warm start the next tick from a crash's impulses.

use super::Workaround;
use super::engine::{BodyEdit, BodyState, MainWorld};
use crate::BodyId;

#[must_use]
pub(crate) struct HoldOut {
    /// The bodies of groups that have come to rest, with their own locks. Rapier wakes any body that is moved from outside,
    /// so such a group is not run but held still for a tick, and then put to sleep.
    falling_asleep: Vec<(BodyId, u8)>,
    frozen: Vec<(BodyId, u8)>,
}

impl HoldOut {
    /// `moved` has each body's state at the end of the tick of `dt`. In a tick of `many_steps` they are frozen too, or they
    /// would be seen where they never were.
    pub(crate) fn apply(
        world: &mut impl MainWorld,
        falling_asleep: impl Iterator<Item = BodyId>,
        moved: impl Iterator<Item = BodyState> + Clone,
        dt: f32,
        many_steps: bool,
    ) -> Self {
        let falling_asleep = falling_asleep.map(|body| (body, world.freeze(body))).collect();
        moved.clone().for_each(|end| world.exclude_from_solver(&end, dt));
        let frozen = moved.filter(|_| many_steps).map(|end| (end.body, world.freeze(end.body))).collect();
        Self { falling_asleep, frozen }
    }
}

impl<W: MainWorld> Workaround<W> for HoldOut {
    fn undo(self, world: &mut W) {
        self.frozen.into_iter().for_each(|(body, locks)| world.thaw(body, locks));
        world.include_in_solver();
        for (body, locks) in self.falling_asleep {
            world.thaw(body, locks);
            world.edit(body, BodyEdit::Sleep);
        }
    }
}
