//! Bodies that joints make into one thing: a ragdoll, a chain, a vehicle.

use arrayvec::ArrayVec;

use super::dim::rapier::prelude::*;
use super::world::View;

/// An assembly of more bodies than this is a net or a cloth, and is not followed to its ends.
const LARGEST: usize = 64;

/// An assembly of no more bodies than this, such as a car and its trailer, is treated as that many free bodies.
const FEW_PARTS: usize = 3;

/// It is full for a net.
pub(super) type Parts = ArrayVec<RigidBodyHandle, { LARGEST + 1 }>;

/// A body and the dynamic ones that are jointed to it, directly or not, nearest first, until there are enough.
pub(super) fn parts(world: View, body: RigidBodyHandle, is_enough: impl Fn(&Parts) -> bool) -> Parts {
    let mut parts = Parts::new();
    parts.push(body);
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        next += 1;
        for (_, joint) in world.live_joints(part) {
            let other = if joint.body1() == part { joint.body2() } else { joint.body1() };
            if world.bodies[other].is_dynamic() && !parts.contains(&other) {
                parts.push(other);
                if parts.is_full() || is_enough(&parts) {
                    return parts;
                }
            }
        }
    }
    parts
}

pub(super) fn is_jointed(world: View, body: RigidBodyHandle) -> bool {
    world.live_joints(body).next().is_some()
}

/// Whether two bodies are parts of one assembly of more than a few.
pub(super) fn are_parts_of_one(world: View, [a, b]: [RigidBodyHandle; 2]) -> bool {
    let multibody = |body| Some(world.multibody_joints.rigid_body_link(body)?.multibody);
    if let Some(shared) = multibody(a).filter(|&own| multibody(b) == Some(own)) {
        return world.multibody_joints.get_multibody(shared).is_some_and(|one| one.num_links() > FEW_PARTS);
    }
    let is_enough = |parts: &Parts| parts.len() > FEW_PARTS && parts.contains(&b);
    is_jointed(world, b) && is_enough(&parts(world, a, is_enough))
}

/// Whether a body is a lesser part of an assembly of more than a few: an arm or a wheel, and not a chassis. The links of a chain
/// that hangs from the level are not, since nothing gives way when it is struck.
pub(super) fn is_limb(world: View, body: RigidBodyHandle) -> bool {
    let parts = parts(world, body, |_| false);
    let mass = |&part: &RigidBodyHandle| world.bodies[part].mass();
    let ends = parts
        .iter()
        .flat_map(|&part| world.live_joints(part))
        .flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
    parts.len() > FEW_PARTS
        && parts[1..].iter().map(mass).sum::<f32>() > mass(&body)
        && (parts.is_full() || ends.into_iter().all(|end| world.bodies[end].is_dynamic()))
}

pub(super) fn has_limb(world: View, pair: [ColliderHandle; 2]) -> bool {
    !world.impulse_joints.is_empty() && world.dynamic_parents(pair).any(|body| is_limb(world, body))
}
