//! Makes a manifold with a flush piece into what one slab would give.

use super::dim::parry::math::Vector;
use super::toi::Surface;
use super::{Flush, Rider, Seams, Sole};
use crate::constants::{CLUSTER_NORMAL, SAME_NORMAL};
use crate::{ColliderId, Pair};

/// A contact that the engine is about to give its solver.
#[derive(Clone, Copy, Debug)]
pub struct SolverContact {
    /// Where it is on each side of the pair, in the world.
    pub points: [Vector; 2],
    /// Less the contact skins.
    pub gap: f32,
}

/// A manifold's contacts after they were mended.
pub struct Mended<const N: usize> {
    /// Each in its place, or `None` for a ghost.
    pub contacts: [Option<SolverContact>; N],
    /// The body's collider, if the engine must be made to forget this manifold after the step. It keeps a manifold for as
    /// long as the pair moves along its normal, so a ghost that the body is going into would last, and deepen.
    pub stale: Option<ColliderId>,
}

impl Seams {
    /// Turns a manifold's contacts to the surface that they are on, and takes away its ghosts. The `normal` goes from the
    /// pair's first side to its second, and `parts` are the numbers of the two pieces. `contacts` is called only if there
    /// is something to mend, and what it gave is then given back.
    #[inline]
    pub fn mend<const N: usize>(
        &self,
        pair: Pair,
        parts: [u32; 2],
        normal: &mut Vector,
        contacts: impl FnOnce() -> [Option<SolverContact>; N],
    ) -> Option<Mended<N>> {
        let (own, rider) = (0..2).find_map(|side| Some((side, self.rider(pair[side])?)))?;
        let (level, outwards) = (1 - own, if own == 1 { 1.0 } else { -1.0 });
        let facing = |footing: usize| self.surfaces[footing].normal.distance_squared(*normal * outwards);
        let is_square = |footing: usize| facing(footing) <= SAME_NORMAL * SAME_NORMAL;
        let has_corners = rider.footings.clone().all(|footing| self.soles[footing].radius == 0.0);
        if !rider.is_on_a_seam || (has_corners && rider.footings.clone().any(is_square)) {
            return None;
        }
        let is_this_piece = |flush: &&Flush| {
            flush.collider == pair[level] && flush.part.is_none_or(|part| part == parts[level])
        };
        let of_this_piece = self.flush[rider.flush.clone()].iter().filter(is_this_piece);
        let flush = of_this_piece.min_by(|a, b| facing(a.footing).total_cmp(&facing(b.footing)))?;
        let (surface, error) = (&self.surfaces[flush.footing], facing(flush.footing));
        // It may have hit a real face, which the piece shares with others that go on above the surface.
        let is_like = |footing: usize| facing(footing) < 2.0 - 2.0 * CLUSTER_NORMAL;
        if !is_square(flush.footing)
            && rider.footings.clone().any(|other| is_like(other) && facing(other) < error / 4.0)
        {
            return None;
        }

        let (mut contacts, sole) = (contacts(), self.soles[flush.footing].ends[0]);
        let deepest = surface.height_of(sole).min(0.0) - surface.slack;
        let is_on_the_surface = |contact: &SolverContact| {
            (surface.height_of(contact.points[level]) + flush.skin).abs() <= surface.slack
        };
        let is_ghost = |contact: &SolverContact| {
            surface.height_of(contact.points[level]) <= surface.slack
                && surface.height_of(contact.points[own]) >= deepest
        };
        let square = |point: Vector| {
            let (height, mut points) = (surface.height_of(point), [point; 2]);
            points[level] -= surface.normal * (height + flush.skin);
            SolverContact { points, gap: height - rider.skin }
        };
        let inwards = rider.travel.dot(*normal) * -outwards;
        let deepens =
            |contact: &SolverContact| contact.gap <= 0.0 && contact.gap - inwards < deepest - surface.slack;
        let is_stale = !is_like(flush.footing)
            && contacts.iter().flatten().all(is_ghost)
            && contacts.iter().flatten().any(deepens);
        let stale = is_stale.then_some(rider.collider);
        if is_like(flush.footing) {
            for contact in contacts.iter_mut().flatten().filter(|contact| is_on_the_surface(contact)) {
                *contact = square(self.on_a_sole(rider, surface, contact.points[own]));
            }
        } else if flush.is_under && contacts.iter().flatten().all(is_ghost) {
            // This piece may be all that holds the body up.
            contacts.iter_mut().flatten().for_each(|contact| *contact = square(sole));
        } else {
            return Some(Mended {
                contacts: contacts.map(|contact| contact.filter(|contact| !is_ghost(contact))),
                stale,
            });
        }
        *normal = surface.normal * outwards;
        for place in (0..N).rev() {
            let point = contacts[place].take();
            let others = || contacts.iter().flatten().map(|other| other.points[own]);
            // Rapier's friction acts at the mean of the points, so a spare one would make a wheel veer.
            let is_spare = |point: Vector| {
                others().any(|a| others().any(|b| nearest_on([a, b], point).distance(point) < surface.slack))
            };
            contacts[place] = point.filter(|contact| !is_spare(contact.points[own]));
        }
        Some(Mended { contacts, stale })
    }

    /// Moves a point of a round shape to where the shape is lowest. A spinning wheel's other points rise and fall, and a
    /// contact at one of them would throw it up.
    fn on_a_sole(&self, rider: &Rider, surface: &Surface, point: Vector) -> Vector {
        let on_this_surface =
            rider.footings.clone().filter(|&footing| self.surfaces[footing].normal == surface.normal);
        let nearest = |Sole { ends, radius }: Sole| {
            let lowest = nearest_on(ends, point);
            let is_its_own =
                lowest.distance(point) < radius && (lowest - point).dot(surface.normal) <= surface.slack;
            is_its_own.then_some(lowest)
        };
        let lowest = on_this_surface.filter_map(|footing| nearest(self.soles[footing]));
        lowest.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }
}

/// The point of a segment that is nearest to another.
fn nearest_on([a, b]: [Vector; 2], point: Vector) -> Vector {
    let along = if a == b { 0.0 } else { (point - a).dot(b - a) / a.distance_squared(b) };
    a + (b - a) * along.clamp(0.0, 1.0)
}
