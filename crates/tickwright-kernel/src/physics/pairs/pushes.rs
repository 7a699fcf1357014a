//! Pairs that close fast and yet need no substeps, as their contacts from the last step show.

use super::engine::{Collider, World};
use super::toi::{self, SweptShape};
use crate::Pair;
use crate::constants::{FASTEST_PUSH, PUSH_CLOSING, PUSH_GAP};
use crate::settings::TickContext;

/// Whether a pair is only being pushed together where it touches, as a walker is whose velocity the game points at a wall
/// in each tick. One step holds that. The check after the step must look at it all the same.
pub(crate) fn is_push(world: &impl World, tick: TickContext, pair: Pair, [a, b]: [&SweptShape; 2]) -> bool {
    let velocity = a.motion.velocity - b.motion.velocity;
    let max_closing = a.tolerances_with(b, tick.tolerances).max_closing;
    // Turning can bring down a far corner, which has no contact yet.
    let turns = (a.spin_speed() + b.spin_speed()) * tick.dt > max_closing;
    if turns || velocity.length() > FASTEST_PUSH * world.parameters().length_unit {
        return false;
    }
    let travel = velocity * tick.dt;
    let is_held = world.any_contact(pair, |normal, gap| {
        travel.dot(normal) > max_closing * PUSH_CLOSING && gap < PUSH_GAP * tick.tolerance()
    });
    // A ball that is rounding a corner has left its last contact behind.
    is_held
        && !([a, b].iter().any(|one| one.shape.as_ball().is_some())
            && toi::near_miss_limit(a, b, tick.tolerances, tick.dt).is_some())
}

/// Whether two convex shapes are in each other, and the game's hook has dropped their contacts, as at a one-way platform.
pub(crate) fn is_let_through(world: &impl World, pair: Pair) -> bool {
    let [a, b] = pair.map(|one| world.collider(one));
    (a.has_contact_hook() || b.has_contact_hook())
        && a.shape().is_convex()
        && b.shape().is_convex()
        && world.has_dropped_contacts(pair)
}
