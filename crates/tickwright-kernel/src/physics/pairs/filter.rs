//! Which pairs the engine lets touch. These follow Rapier's narrow phase, which offers no way to ask.

use super::engine::{Body, Collider, View};
use crate::Pair;

/// Whether the solver would push two colliders apart.
pub fn collide(world: &impl View, pair: Pair) -> bool {
    let [a, b] = pair.map(|one| world.collider(one));
    !a.is_sensor()
        && !b.is_sensor()
        && a.solver_groups_match(b)
        && world.dynamic_parents(pair).next().is_some()
        && contacts(world, pair) == Some(true)
}

/// Whether the engine makes contacts between two solids, though its solver will not push them apart.
pub(crate) fn touch_unsolved(world: &impl View, pair: Pair) -> bool {
    !collide(world, pair) && make_contacts(world, pair)
}

/// Whether the engine makes contacts between two solids, solved or not.
pub fn make_contacts(world: &impl View, pair: Pair) -> bool {
    contacts(world, pair).is_some()
}

/// Whether one is a sensor that sees the other.
pub(crate) fn sense(world: &impl View, pair: Pair) -> bool {
    pair.iter().any(|&one| world.collider(one).is_sensor())
        && is_paired(world, pair)
        && world.filter_intersection(pair)
}

/// `None` for no contacts, and else whether the game's hook lets them give impulses.
fn contacts(world: &impl View, pair: Pair) -> Option<bool> {
    let are_one_thing = |(a, b)| {
        world.joints_forbid_contacts([a, b])
            || world.body(a).soft_body().is_some_and(|soft| world.body(b).soft_body() == Some(soft))
    };
    let [a, b] = pair.map(|one| world.collider(one).parent());
    (is_paired(world, pair) && !a.zip(b).is_some_and(are_one_thing)).then(|| world.filter_contacts(pair))?
}

/// Whether the narrow phase looks at the pair at all.
fn is_paired(world: &impl View, pair: Pair) -> bool {
    let [a, b] = pair.map(|one| world.collider(one));
    (a.parent().is_none() || a.parent() != b.parent())
        && a.collision_groups_match(b)
        && world.collision_types_match(pair)
}
