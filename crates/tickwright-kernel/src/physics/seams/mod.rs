//! Finds the bodies that are on flush pieces of the level, so that they can move as they would on one slab.
//!
//! The engine makes contacts with each piece as if it stood alone. The edge of the next tile then stops a box or kicks a
//! ball, though the tile that the body is on hides that edge. Such a contact is a **ghost**. Before each step, this finds
//! each body's **footings**: the faces that it really is on. A piece whose top lies in the plane of a footing is **flush**,
//! and can push the body only along that plane's normal.
//!
//! A host with a hook that modifies contacts calls [`Seams::mend`] from it. One without drops [`Seams::ghost_pairs`].

mod footings;
mod ghost_pairs;
mod mend;
mod neighbours;
mod pieces;
mod riders;
mod search;

use std::ops::Range;

use super::{broad_phase, dim, engine, pairs, toi};
use crate::{ColliderId, Pair, buffers};
use dim::parry::math::Vector;
use toi::Surface;

pub use mend::{Mended, SolverContact};
pub(crate) use search::Bodies;

/// A collider of a dynamic body with several pieces of the level near it.
#[derive(Clone)]
struct Rider {
    collider: ColliderId,
    skin: f32,
    /// How far it is set to go in the rest of the tick.
    travel: Vector,
    /// Its places in `Seams::{surfaces, soles}`, and in `Seams::flush`.
    footings: Range<usize>,
    flush: Range<usize>,
    /// Whether it may meet an edge between two flush pieces, or it rolls on a cylinder's side.
    is_on_a_seam: bool,
}

/// The part of a convex shape that is nearest to a surface.
#[derive(Clone, Copy)]
struct Sole {
    /// The lowest point, and the other end of the lowest line if the shape lies on its round side.
    ends: [Vector; 2],
    /// How far it is curved around that line. Zero for a shape with corners.
    radius: f32,
}

/// A piece of the level that is flush with a footing.
#[derive(Clone, Copy)]
struct Flush {
    collider: ColliderId,
    /// Its number in a compound, a mesh or a height field.
    part: Option<u32>,
    skin: f32,
    footing: usize,
    /// Whether the lowest point of the sole is over this piece.
    is_under: bool,
    /// Whether it is a whole, fixed collider, and one step is sure to hold the rider on it.
    holds: bool,
}

/// What is on flush pieces in the coming step. It follows from the world's state alone.
#[derive(Clone, Default)]
pub struct Seams {
    riders: Vec<Rider>,
    /// By a collider's index, its place in `riders`. A place whose rider has another index means that it has none.
    places: Vec<u32>,
    surfaces: Vec<Surface>,
    soles: Vec<Sole>,
    flush: Vec<Flush>,
    ghost_pairs: Vec<Pair>,
    neighbours: neighbours::Neighbours,
    /// The colliders that have more than one piece in their way in this tick.
    chosen: Vec<ColliderId>,
}

impl Seams {
    /// The colliders that are on a seam. The engine must look at their contacts anew in this step, and call its hook.
    pub fn on_seams(&self) -> impl Iterator<Item = ColliderId> {
        self.riders.iter().filter(|rider| rider.is_on_a_seam).map(|rider| rider.collider)
    }

    /// The pairs of a body's collider and one of the level that have only ghosts. They are found only for a host that
    /// can't modify contacts.
    pub fn ghost_pairs(&self) -> &[Pair] {
        &self.ghost_pairs
    }

    /// This, if any collider is on a seam.
    pub(crate) fn if_any(&self) -> Option<&Self> {
        self.on_seams().next().map(|_| self)
    }

    /// The footings of a pair's body, if its other side is the level.
    #[inline]
    pub(crate) fn surfaces(&self, pair: Pair) -> &[Surface] {
        match pair.map(|one| self.rider(one)) {
            [Some(rider), None] | [None, Some(rider)] => &self.surfaces[rider.footings.clone()],
            _ => &[],
        }
    }

    /// Whether a pair of the broad phase, by its indices, is a rider and a flush piece that one step holds it on.
    #[inline]
    pub(crate) fn is_held(&self, [a, b]: [u32; 2]) -> bool {
        let is_held = |own: u32, level: u32| {
            let rider = self.places.get(own as usize).and_then(|&place| self.riders.get(place as usize));
            rider.filter(|rider| rider.collider.index == own).is_some_and(|rider| {
                self.flush[rider.flush.clone()]
                    .iter()
                    .any(|flush| flush.holds && flush.collider.index == level)
            })
        };
        !self.flush.is_empty() && (is_held(a, b) || is_held(b, a))
    }

    #[inline]
    fn rider(&self, collider: ColliderId) -> Option<&Rider> {
        self.riders
            .get(*self.places.get(collider.place())? as usize)
            .filter(|rider| rider.collider == collider)
    }
}

/// Writes a collider's place in a list that goes by its index.
#[inline]
fn set_place(places: &mut Vec<u32>, collider: ColliderId, place: usize) {
    if places.len() <= collider.place() {
        buffers::grow(places, collider.place() + 1);
        places.resize(collider.place() + 1, u32::MAX);
    }
    places[collider.place()] = place as u32;
}
