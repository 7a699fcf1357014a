//! Chooses the colliders to look at, and finds the level around each.

use super::Seams;
use super::broad_phase::BroadPhase;
use super::dim::{self, parry};
use super::engine::{Body, Collider, View, World};
use super::footings::is_round;
use super::pairs::collide;
use super::riders::{Reach, Scratch, is_a_wheel};
use super::toi::{SweptShape, swept_aabb};
use crate::constants::{FLUSH, STILL_SPEED};
use crate::ids::ordered;
use crate::settings::TickContext;
use crate::{BodyId, ColliderId, sort};
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::math::{DIM, Vector};
use parry::shape::Shape;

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
            if is_among_pieces && !is_in_a_corner(world, own, &shape, &scratch.level) {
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
                let is_slow = |&own: &ColliderId| !broad_phase.is_moving(own);
                let may_catch = |&own: &ColliderId| bodies == Bodies::Awake || may_catch_slowly(world, own);
                chosen.extend(world.body(body).colliders().filter(is_slow).filter(may_catch));
            }
        };
        match bodies {
            Bodies::Awake => world.visit_maybe_awake(add_slow),
            _ => broad_phase.maybe_creeping().iter().copied().for_each(add_slow),
        }
    }
}

/// Spares a slow collider the search, where its pairs tell that it rests on other bodies or on one convex piece. A piece that
/// it has no pair with yet is too far off to stop it in this step.
fn may_catch_slowly(world: &impl World, own: ColliderId) -> bool {
    let (mut count, mut pieces) = (0, 0);
    for other in world.paired_with(own) {
        count += 1;
        if world.dynamic_parent(other).is_none() {
            pieces += 1 + usize::from(is_enough(world, own, other));
        }
    }
    count == 0 || pieces > 1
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
    let (shape, level) = (world.collider(own).shape(), world.collider(level).shape());
    let has = |test: fn(&dyn Shape) -> bool| {
        test(shape)
            || shape.as_compound().is_some_and(|all| all.shapes().iter().any(|(_, part)| test(&**part)))
    };
    if level.as_support_map().is_some() {
        W::HAS_CONTACT_HOOK && has(is_a_wheel)
    } else {
        // Parry's own cure for a mesh's inner edges is enough for a shape with corners, and costs less.
        !(W::HAS_CONTACT_HOOK && dim::has_smooth_edges(level)) || has(is_round)
    }
}

/// Whether a shape is at two boxes that are square with each other and not flush, such as a floor and a wall.
fn is_in_a_corner(world: &impl World, own: ColliderId, shape: &SweptShape, level: &[ColliderId]) -> bool {
    let &[a, b] = level else { return false };
    let (first, second) = (world.collider(a), world.collider(b));
    let (Some(cuboid), Some(_)) = (first.shape().as_cuboid(), second.shape().as_cuboid()) else {
        return false;
    };
    let (pose, slack) = (first.pose(), FLUSH * world.parameters().length_unit);
    let other = second.shape().compute_aabb(&pose.inv_mul(&second.pose()));
    let (place, reach) = (pose.inverse_transform_point(shape.centre()), shape.extent.radius);
    let is_flush = |axis: usize, side: f32| {
        let top = (other.mins[axis] * side).max(other.maxs[axis] * side) + second.skin();
        let face = cuboid.half_extents[axis];
        place[axis] * side + reach > face && (top - face - first.skin()).abs() <= slack
    };
    !is_enough(world, own, a)
        && shape.shape.is_convex()
        && pose.rotation == second.pose().rotation
        && !(0..DIM).any(|axis| is_flush(axis, 1.0) || is_flush(axis, -1.0))
}

fn is_still(world: &impl View, body: impl Body) -> bool {
    let velocity = body.velocity();
    velocity.linear.length() + dim::spin_rate(velocity.angular) * body.radius()
        <= STILL_SPEED * world.parameters().length_unit
        && body.force() == Vector::ZERO
}
