//! Tells whether what was noted before a world's last step still describes that world.

use super::world::WorldParts;
use crate::peek;

/// The broad phase's count of steps when a world was last looked at.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct StepCount(Option<u32>);

impl StepCount {
    /// Notes the count before a step. True if the world has taken just one since the last call; if not, as when the
    /// game has stepped it itself, anything may have changed unseen.
    pub(super) fn advance(&mut self, world: &WorldParts) -> bool {
        let last = std::mem::replace(&mut self.0, peek::number(&*world.broad_phase, "frame_index"));
        last.zip(self.0).is_some_and(|(last, now)| last.wrapping_add(1) == now)
    }
}

#[cfg(test)]
mod tests {
    use super::super::dim::rapier::prelude::PhysicsWorld;
    use super::super::world::AsWorld;
    use super::*;

    /// If this fails, results are still right, but every step looks at every body.
    #[test]
    fn one_step_is_told_from_none_and_from_two() {
        let (mut world, mut count) = (PhysicsWorld::default(), StepCount::default());
        let follows = [0, 1, 1, 2, 0].map(|steps| {
            (0..steps).for_each(|_| world.step());
            count.advance(&world.parts())
        });
        assert_eq!(follows, [false, true, true, false, false]);
    }
}
