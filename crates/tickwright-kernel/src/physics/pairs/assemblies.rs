//! Bodies that joints make into one thing: a ragdoll, a chain, a vehicle.

use arrayvec::ArrayVec;

use super::engine::{Body, Joint, View};
use crate::constants::{FEW_PARTS, LARGEST_ASSEMBLY};
use crate::{BodyId, Pair};

/// It is full for a net.
pub(crate) type Parts = ArrayVec<BodyId, { LARGEST_ASSEMBLY + 1 }>;

/// A body and the dynamic ones that are jointed to it, directly or not, nearest first, until there are enough.
pub(crate) fn parts(world: &impl View, body: BodyId, is_enough: &dyn Fn(&Parts) -> bool) -> Parts {
    let mut parts = Parts::new();
    parts.push(body);
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        next += 1;
        for other in world.jointed_to(part) {
            if world.body(other).is_dynamic() && !parts.contains(&other) {
                parts.push(other);
                if parts.is_full() || is_enough(&parts) {
                    return parts;
                }
            }
        }
    }
    parts
}

pub(crate) fn is_jointed(world: &impl View, body: BodyId) -> bool {
    world.live_joints(body).next().is_some()
}

/// Whether a body has no joint of either kind.
pub(crate) fn is_free(world: &impl View, body: BodyId) -> bool {
    !is_jointed(world, body) && world.multibody(body).is_none()
}

/// Whether two bodies are parts of one assembly of more than a few.
pub(crate) fn are_parts_of_one(world: &impl View, [a, b]: [BodyId; 2]) -> bool {
    if let Some((_, links)) = world.multibody(a).filter(|&own| world.multibody(b) == Some(own)) {
        return links > FEW_PARTS;
    }
    let is_enough = |parts: &Parts| parts.len() > FEW_PARTS && parts.contains(&b);
    is_jointed(world, b) && is_enough(&parts(world, a, &is_enough))
}

/// Whether a body is a lesser part of an assembly of more than a few: an arm or a wheel, and not a chassis. The links of
/// a chain that hangs from the level are not, since nothing gives way when it is struck.
pub(crate) fn is_limb(world: &impl View, body: BodyId) -> bool {
    let parts = parts(world, body, &|_| false);
    let mass = |&part: &BodyId| world.body(part).mass();
    let is_loose = |&part: &BodyId| {
        world
            .live_joints(part)
            .all(|(_, joint)| joint.bodies().iter().all(|&end| world.body(end).is_dynamic()))
    };
    parts.len() > FEW_PARTS
        && parts[1..].iter().map(mass).sum::<f32>() > mass(&body)
        && (parts.is_full() || parts.iter().all(is_loose))
}

pub(crate) fn has_limb(world: &impl View, pair: Pair) -> bool {
    world.joint_count() > 0 && world.dynamic_parents(pair).any(|body| is_limb(world, body))
}
