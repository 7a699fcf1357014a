//! Finds the pairs that have only ghosts, for a host that can drop a whole pair's contacts but can't change them.

use super::dim::parry::math::Vector;
use super::footings::Footing;
use super::pieces::Piece;
use super::toi::{self, SweptShape};
use crate::ColliderId;
use crate::constants::{GHOST_KICK, SUPPORTING_NORMAL};

/// The level's colliders that one collider has contacts with.
#[derive(Default)]
pub(super) struct Verdicts {
    real: Vec<ColliderId>,
    ghostly: Vec<ColliderId>,
}

impl Verdicts {
    pub(super) fn clear(&mut self) {
        self.real.clear();
        self.ghostly.clear();
    }

    /// Adds the contacts that the engine will make for one convex part.
    pub(super) fn add(
        &mut self,
        own: &SweptShape,
        (velocity, reach, length_unit): (Vector, f32, f32),
        pieces: &[Piece],
        footings: &[Footing],
    ) {
        let (first_ghost, mut is_held_up) = (self.ghostly.len(), false);
        for piece in pieces {
            if is_held_up && self.real.contains(&piece.collider) {
                continue;
            }
            let mut normal = None;
            piece.with_swept(&mut |piece| normal = toi::contact_normal(piece, own, reach));
            let Some(normal) = normal else { continue };
            let holds = |footing: &Footing| {
                let up = footing.surface.normal;
                normal.dot(up) > SUPPORTING_NORMAL && velocity.dot(up - normal) < GHOST_KICK * length_unit
            };
            let mut flush = footings.iter().filter(|footing| piece.is_flush(&footing.surface)).peekable();
            let (is_flush, is_support) = (flush.peek().is_some(), flush.any(holds));
            is_held_up |= is_support;
            if is_flush && !is_support { &mut self.ghostly } else { &mut self.real }.push(piece.collider);
        }
        if !is_held_up {
            self.real.extend(self.ghostly.drain(first_ghost..));
        }
    }

    pub(super) fn only_ghosts(&self) -> impl Iterator<Item = ColliderId> {
        self.ghostly.iter().copied().filter(|other| !self.real.contains(other))
    }
}
