//! The broad phase's pairs of a dynamic body and the level, by the body's collider.

use super::broad_phase::BroadPhase;
use super::engine::View;
use super::set_place;
use crate::{ColliderId, buffers};

const NONE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Neighbours {
    /// By a collider's index, the place of its last link. A place whose link is another's means that it has none.
    last: Vec<u32>,
    /// Each has a collider, its neighbour, and the place of that collider's link before.
    links: Vec<(ColliderId, ColliderId, u32)>,
}

impl Neighbours {
    pub(super) fn refresh(&mut self, world: &impl View, broad_phase: &BroadPhase) {
        self.links.clear();
        for &[a, b] in broad_phase.pairs() {
            let Some((a, b)) = world.collider_at(a).zip(world.collider_at(b)) else { continue };
            let (own, level) = match [a, b].map(|one| world.dynamic_parent(one).is_some()) {
                [true, false] => (a, b),
                [false, true] => (b, a),
                _ => continue,
            };
            let before = self.last_of(own);
            set_place(&mut self.last, own, self.links.len());
            buffers::push(&mut self.links, (own, level, before));
        }
    }

    #[inline]
    fn last_of(&self, own: ColliderId) -> u32 {
        let is_its_own = |&place: &u32| self.links.get(place as usize).is_some_and(|link| link.0 == own);
        self.last.get(own.place()).copied().filter(is_its_own).unwrap_or(NONE)
    }

    /// Each collider that has any, with one of them, and whether that is the only one.
    pub(super) fn colliders(&self) -> impl Iterator<Item = (ColliderId, ColliderId, bool)> {
        let links = self
            .links
            .iter()
            .enumerate()
            .filter(|(place, link)| self.last[link.0.place()] as usize == *place);
        links.map(|(_, &(own, level, before))| (own, level, before == NONE))
    }

    /// Replaces `found` with a collider's.
    pub(super) fn of(&self, own: ColliderId, found: &mut Vec<ColliderId>) {
        found.clear();
        let mut next = self.last_of(own);
        while let Some(&(_, level, before)) = self.links.get(next as usize) {
            found.push(level);
            next = before;
        }
    }
}
