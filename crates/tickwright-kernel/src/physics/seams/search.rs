//! Chooses the colliders to look at, and finds the level around each.

use super::Seams;
use super::broad_phase::BroadPhase;
use super::dim::{self, parry};
use super::engine::{Body, Collider, View, World};
use super::pairs::collide;
use super::riders::{Reach, Scratch, is_a_wheel};
use super::toi::swept_aabb;
use crate::constants::STILL_SPEED;
use crate::ids::ordered;
use crate::settings::TickContext;
use crate::{BodyId, ColliderId, sort};
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::math::Vector;

/// Which bodies to look at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bodies {
    /// Those that are not still. The engine keeps a still body's contacts as they were when it last moved.
    Moving,
    /// All that are awake, since an impact may set any of them moving.
    Awake,
    /// Those that were near several pieces when the broad phase last ran, which was in an earlier step of this tick.
    AsBefore,
}

impl Seams {
    /// Looks at a world before a step, with `time` left of the tick.
    pub(crate) fn refresh(
        &mut self,
        world: &impl World,
        tick: TickContext,
        broad_phase: &BroadPhase,
        bodies: Bodies,
        time: f32,
    ) {
        self.riders.clear();
        self.surfaces.clear();
        self.soles.clear();
        self.flush.clear();
        self.ghost_pairs.clear();
        if !tick.smooths_seams() {
            return;
        }
        let (mut scratch, mut chosen) = (Scratch::default(), std::mem::take(&mut self.chosen));
        if bodies != Bodies::AsBefore {
            self.neighbours.refresh(world, broad_phase);
            chosen.clear();
            self.choose(world, broad_phase, bodies, &mut chosen);
        }
        let is_level = |other| world.dynamic_parent(other).is_none();
        chosen.retain(|&own| {
            let Some(shape) = broad_phase.swept(world, own).filter(|_| self.rider(own).is_none()) else {
                return false;
            };
            let reach = Reach::of(world, tick, own, &shape, time);
            if bodies != Bodies::AsBefore && broad_phase.is_moving(own) {
                self.neighbours.of(own, &mut scratch.level);
            } else {
                broad_phase.within(world, &reach.way, &is_level, &mut scratch.level);
            }
            let is_among_pieces = keep_what_is_in_the_way(world, own, &reach.way, &mut scratch.level);
            if is_among_pieces {
                self.add_rider(world, own, &shape, reach, bodies == Bodies::Moving, &mut scratch);
            }
            is_among_pieces
        });
        self.chosen = chosen;
    }

    /// Lists the colliders that may have more than one piece in their way, some perhaps twice.
    fn choose(
        &self,
        world: &impl World,
        broad_phase: &BroadPhase,
        bodies: Bodies,
        chosen: &mut Vec<ColliderId>,
    ) {
        let is_wanted = |body: BodyId| {
            let own = world.body(body);
            own.is_dynamic()
                && own.is_awake()
                && own.soft_body().is_none()
                && (bodies == Bodies::Awake || !is_still(world, own))
        };
        for (own, other, is_alone) in self.neighbours.colliders() {
            if (!is_alone || is_enough(world, own, other)) && broad_phase.is_moving(own) {
                chosen.extend(world.collider(own).parent().is_some_and(is_wanted).then_some(own));
            }
        }
        let add_slow = |body: BodyId| {
            if is_wanted(body) {
                chosen.extend(world.body(body).colliders().filter(|&own| !broad_phase.is_moving(own)));
            }
        };
        match bodies {
            Bodies::Awake => world.visit_maybe_awake(add_slow),
            _ => broad_phase.maybe_creeping().iter().copied().for_each(add_slow),
        }
    }
}

/// Keeps the `level` that a collider may hit, in order, and gives whether that is enough to look at. What the broad phase
/// found depends on history, and this does not.
fn keep_what_is_in_the_way(
    world: &impl World,
    own: ColliderId,
    way: &Aabb,
    level: &mut Vec<ColliderId>,
) -> bool {
    let is_enough =
        |level: &[ColliderId]| level.len() > 1 || level.iter().any(|&other| is_enough(world, own, other));
    if is_enough(level) {
        level.retain(|&other| {
            let collider = world.collider(other);
            let aabb =
                swept_aabb(collider.shape().compute_aabb(&collider.pose()), Vector::ZERO, collider.skin());
            aabb.intersects(way)
                && collider.is_live()
                && !world.is_soft(other)
                && collide(world, ordered([own, other]))
        });
        sort::distinct(level);
        level.dedup();
    }
    is_enough(level)
}

/// Whether a pair may have ghosts though there is no other collider near.
#[inline]
fn is_enough<W: World>(world: &W, own: ColliderId, level: ColliderId) -> bool {
    let shape = world.collider(own).shape();
    let has_wheels = || {
        is_a_wheel(shape)
            || shape.as_compound().is_some_and(|all| all.shapes().iter().any(|(_, part)| is_a_wheel(&**part)))
    };
    world.collider(level).shape().as_support_map().is_none() || (W::HAS_CONTACT_HOOK && has_wheels())
}

fn is_still(world: &impl View, body: impl Body) -> bool {
    let velocity = body.velocity();
    velocity.linear.length() + dim::spin_rate(velocity.angular) * body.radius()
        <= STILL_SPEED * world.parameters().length_unit
        && body.force() == Vector::ZERO
}
