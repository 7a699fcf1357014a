//! Pairs that close fast and need no steps, as their contacts from the last step show.

use super::dim::rapier::prelude::*;
use super::planner::Mover;
use super::rules::Rules;
use super::world::View;

/// In metres a second. A faster push is a blow, which one solver pass would turn into a rebound.
const FASTEST: f32 = 12.0;

/// A contact holds if its gap is less than this many tolerances.
const TOUCHING: f32 = 0.5;

/// Whether a pair is only being pushed together where it touches, as a walker is whose velocity the game sets in each tick
/// at the wall that it leans on. One step holds that. The check after the step must look at it all the same.
pub(super) fn is_push(
    world: View,
    narrow_phase: &NarrowPhase,
    rules: Rules,
    pair: [ColliderHandle; 2],
    [a, b]: [&Mover; 2],
) -> bool {
    let (velocity, hold) = (a.motion.velocity - b.motion.velocity, rules.limits.hold(a, b));
    // Turning can bring down a far corner, which has no contact yet.
    if velocity.length() > FASTEST * world.parameters.length_unit || (a.swing() + b.swing()) * rules.dt > hold
    {
        return false;
    }
    let Some(contacts) = narrow_phase.contact_pair(pair[0], pair[1]) else { return false };
    let travel = velocity * if contacts.collider1 == pair[0] { rules.dt } else { -rules.dt };
    contacts.solver_manifolds().iter().any(|ContactManifold { data, .. }| {
        let touches = |contact| {
            let (first, second) = data.solver_contact_world_points(contact, world.bodies);
            (second - first).dot(data.normal) < TOUCHING * rules.limits.tolerance
        };
        travel.dot(data.normal) > hold / 2.0 && data.solver_contacts.iter().any(touches)
    })
}

/// Whether two convex shapes are in each other, and the game's hook has dropped their contacts, as at a one-way platform.
pub(super) fn is_let_through(world: View, narrow_phase: &NarrowPhase, pair: [ColliderHandle; 2]) -> bool {
    let [a, b] = pair.map(|one| &world.colliders[one]);
    (a.active_hooks() | b.active_hooks()).contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
        && a.shape().is_convex()
        && b.shape().is_convex()
        && narrow_phase.contact_pair(pair[0], pair[1]).is_some_and(|contacts| {
            let mut points = contacts.manifolds().iter().flat_map(|manifold| &manifold.points);
            !contacts.has_any_active_contact() && points.any(|point| point.dist < 0.0)
        })
}
