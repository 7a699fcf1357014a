//! Applies the game's settings to pairs and bodies: what is kept solid, what is important, and what is stiff.

use super::assemblies::{are_parts_of_one, has_limb};
use super::engine::{Body, Collider, Joint, View};
use super::filter::collide;
use crate::settings::TickContext;
use crate::{BodyId, Ccd, Pair};

/// Whether a pair collides, and each side asks to be kept solid against the other.
pub fn asks_for_ccd(world: &impl View, pair: Pair) -> bool {
    let allows = |own: usize| {
        let by_body =
            world.collider(pair[own]).parent().map_or(Ccd::All, |body| world.body_options(body).ccd);
        [by_body, world.layer_ccd(pair[own])].into_iter().all(|ccd| match ccd {
            Ccd::All => true,
            Ccd::Level => world.is_level(pair[1 - own]),
            Ccd::Off => false,
        })
    };
    allows(0) && allows(1) && collide(world, pair)
}

/// Whether the tick keeps a pair solid. Soft bodies are left to the engine.
pub(crate) fn is_solid(world: &impl View, pair: Pair) -> bool {
    !pair.iter().any(|&one| world.is_soft(one)) && asks_for_ccd(world, pair)
}

/// Whether a pair may cause substeps. A ragdoll's or a vehicle's own parts do not, unless one is important.
pub(crate) fn may_cut(world: &impl View, tick: TickContext, pair: Pair) -> bool {
    let is_own = |(a, b)| are_parts_of_one(world, [a, b]) && !has_important(world, tick, pair);
    is_solid(world, pair)
        && !world.dynamic_parent(pair[0]).zip(world.dynamic_parent(pair[1])).is_some_and(is_own)
}

/// Whether a body's crashes are planned whatever they cost.
pub fn is_important(world: &impl View, important_layers: u32, body: BodyId) -> bool {
    let is_in_a_layer = |one| {
        let layers = world.collider(one).layers();
        layers & important_layers != 0 && layers != u32::MAX
    };
    world.body_options(body).important
        || (important_layers != 0 && world.body(body).colliders().any(is_in_a_layer))
}

pub(crate) fn has_important(world: &impl View, tick: TickContext, pair: Pair) -> bool {
    let mut bodies = pair.into_iter().filter_map(|one| world.collider(one).parent());
    bodies.any(|body| is_important(world, tick.settings.important_layers, body))
}

/// Whether a pair is left to equal substeps in a world whose budget does not cover limbs.
pub(crate) fn has_ordinary_limb(world: &impl View, tick: TickContext, pair: Pair) -> bool {
    has_limb(world, pair) && !has_important(world, tick, pair)
}

/// The dynamic bodies that ask for more than one step, or whose joints do, with the number.
pub(crate) fn stiff_bodies(world: &impl View) -> impl Iterator<Item = (BodyId, u32)> {
    let bodies = world.bodies_with_options().map(|(body, options)| (body, options.min_steps));
    let joints = world.joints_with_min_steps().filter(|&(joint, _)| world.is_joint_live(joint));
    let ends = joints.flat_map(|(joint, steps)| joint.bodies().map(|body| (body, steps)));
    bodies
        .chain(ends)
        .filter(|&(body, steps)| steps > 1 && world.body(body).is_dynamic() && world.body(body).is_enabled())
}

/// The most steps that any awake body asks for.
pub(crate) fn least_steps(world: &impl View) -> u32 {
    stiff_bodies(world)
        .filter(|&(body, _)| !world.body(body).is_sleeping())
        .map(|(_, steps)| steps)
        .max()
        .unwrap_or(1)
}
