//! Notes what one collider is on, and whether that may give it ghosts.

use super::dim::{self, parry};
use super::engine::{Body, Collider, View, World};
use super::footings::{Foot, Footing};
use super::ghost_pairs::Verdicts;
use super::pieces::Piece;
use super::toi::{SweptShape, stays_on_still, swept_aabb};
use super::{Flush, Rider, Seams, set_place};
use crate::constants::{CREEPING_SPEED, SAME_NORMAL, SEAM_MARGIN, STILL_SPEED};
use crate::settings::TickContext;
use crate::{ColliderId, Tolerances};
use parry::bounding_volume::Aabb;
use parry::math::Vector;
use parry::shape::{Shape, ShapeType};

/// Buffers for one collider after another.
#[derive(Default)]
pub(super) struct Scratch<'a> {
    /// The colliders in its way.
    pub(super) level: Vec<ColliderId>,
    parts: Vec<Piece<'a>>,
    pieces: Vec<Piece<'a>>,
    unsure: Vec<usize>,
    footings: Vec<Footing>,
    verdicts: Verdicts,
}

impl Seams {
    /// In a step that `is_calm`, no impact sends the body another way than it is going.
    pub(super) fn add_rider<'a, W: World>(
        &mut self,
        world: &'a W,
        own: ColliderId,
        whole: &SweptShape,
        reach: Reach,
        is_calm: bool,
        scratch: &mut Scratch<'a>,
    ) {
        let Scratch { level, parts, pieces, unsure, footings, verdicts } = scratch;
        let (first_footing, first_flush, mut is_on_a_seam) = (self.surfaces.len(), self.flush.len(), false);
        let (length_unit, velocity) = (world.parameters().length_unit, whole.motion.velocity);
        let slides = |normal: Vector, least: f32| {
            let is_pushed =
                || world.collider(own).parent().is_some_and(|body| world.body(body).force() != Vector::ZERO);
            !is_calm
                || velocity.reject_from_normalized(normal).length() + whole.spin_speed() > least * length_unit
                || is_pushed()
        };
        verdicts.clear();
        let mut add_part = |shape: &SweptShape, near: Aabb, is_one_of_many: bool| {
            pieces.clear();
            level.iter().for_each(|&other| Piece::gather(world, other, Some(&near), pieces));
            let foot = Foot::new(shape, reach.gap, length_unit);
            foot.find(pieces, unsure, footings);
            for footing in footings.iter() {
                let (before, place) = (self.flush.len(), self.surfaces.len());
                let may_catch = foot.is_round || slides(footing.surface.normal, STILL_SPEED);
                let (mut corners, mut has_an_edge) = (None, false);
                let stays_on = is_calm
                    && !is_one_of_many
                    && stays_on_still(shape, &footing.surface, reach.tolerances, reach.time);
                for (number, piece) in
                    pieces.iter().enumerate().filter(|(_, piece)| piece.is_flush(&footing.surface))
                {
                    let Piece { collider, skin, .. } = *piece;
                    let is_under = footing.is_under && number == footing.piece;
                    let is_fixed =
                        || world.collider(collider).parent().is_none_or(|body| world.body(body).is_fixed());
                    let (part, holds) = (piece.part(), stays_on && piece.part().is_none() && is_fixed());
                    self.flush.push(Flush { collider, part, skin, footing: place, is_under, holds });
                    if may_catch && !has_an_edge && pieces.len() > 1 {
                        has_an_edge =
                            !corners.get_or_insert_with(|| foot.corners(footing)).are_well_on(piece);
                    }
                }
                self.surfaces.push(footing.surface);
                is_on_a_seam |= has_an_edge && self.flush.len() > before + 1;
                if W::HAS_CONTACT_HOOK {
                    let sole = foot.sole(footing);
                    is_on_a_seam |= sole.radius > 0.0 && is_a_wheel(shape.shape);
                    self.soles.push(sole);
                }
            }
            if !W::HAS_CONTACT_HOOK && (is_on_a_seam || is_one_of_many) {
                verdicts.add(shape, (velocity, reach.gap, length_unit), pieces, footings);
            }
        };
        if whole.shape.as_support_map().is_some() {
            add_part(whole, reach.near(reach.aabb), false);
        } else if whole.shape.shape_type() == ShapeType::Compound {
            parts.clear();
            Piece::gather(world, own, None, parts);
            for part in parts.iter() {
                part.with_swept(&mut |shape| {
                    add_part(shape, reach.near(shape.shape.compute_aabb(&shape.pose)), true)
                });
            }
        }
        if self.surfaces.len() == first_footing {
            return;
        }
        if W::HAS_CONTACT_HOOK && is_on_a_seam {
            // The engine makes a hooked collider's contacts anew in every step, where it would have kept a slow body's.
            let surfaces = &self.surfaces[first_footing..];
            let is_askew = |normal: Vector, _| {
                surfaces.iter().all(|one| one.normal.distance_squared(normal) > SAME_NORMAL * SAME_NORMAL)
            };
            is_on_a_seam = surfaces.iter().any(|surface| slides(surface.normal, CREEPING_SPEED))
                || level.iter().any(|&other| world.any_contact([other, own], is_askew));
        }
        self.ghost_pairs.extend(verdicts.only_ghosts().filter(|_| is_on_a_seam).map(|other| [own, other]));
        set_place(&mut self.places, own, self.riders.len());
        let (footings, flush) = (first_footing..self.surfaces.len(), first_flush..self.flush.len());
        self.riders.push(Rider {
            collider: own,
            skin: whole.skin,
            travel: reach.travel,
            footings,
            flush,
            is_on_a_seam,
        });
    }
}

/// The engine's normal between a cylinder's side and even a single face is out by enough to make it hop.
#[inline]
pub(super) fn is_a_wheel(shape: &dyn Shape) -> bool {
    dim::rolls(shape) && shape.shape_type() != ShapeType::Ball
}

/// How far from a collider the engine may make contacts. Its boxes lie within the broad phase's.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The collider's own box, and one around its way through the rest of the tick.
    aabb: Aabb,
    pub(super) way: Aabb,
    /// That way.
    travel: Vector,
    /// The part of that way on which contacts may be made now, and the margin all round.
    ahead: Vector,
    margin: f32,
    /// The widest gap of a contact.
    gap: f32,
    tolerances: Tolerances,
    /// What is left of the tick.
    time: f32,
}

impl Reach {
    pub(super) fn of(
        world: &impl View,
        tick: TickContext,
        own: ColliderId,
        shape: &SweptShape,
        time: f32,
    ) -> Self {
        let (prediction, travel) = (tick.tolerances.prediction, shape.motion.velocity * time);
        let soft_ccd = world.collider(own).parent().map_or(0.0, |body| world.body(body).soft_ccd());
        let (aabb, margin) = (shape.shape.compute_aabb(&shape.pose), prediction * SEAM_MARGIN + shape.skin);
        let ahead = travel.clamp_length_max(prediction + soft_ccd);
        let gap = prediction.max(ahead.length().min(soft_ccd));
        Self {
            aabb,
            way: swept_aabb(aabb, travel, margin),
            travel,
            ahead,
            margin,
            gap,
            tolerances: tick.tolerances,
            time,
        }
    }

    /// A box around what the collider, or a part of it, may have contacts with.
    fn near(&self, aabb: Aabb) -> Aabb {
        swept_aabb(aabb, self.ahead, self.margin)
    }
}
