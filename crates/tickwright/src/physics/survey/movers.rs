//! Rapier's colliders as the planner's movers.

use super::dim::rapier::prelude::*;
use super::planner::{Extent, Key, Mover, Path};
use super::world::{View, collider_pose, is_live};
use super::{Outlook, body_motion};

/// A collider on its way. `None` if it is gone, disabled or not finite, and so takes no part in the step.
#[inline]
pub(crate) fn mover<'a>(world: View<'a>, handle: ColliderHandle, outlook: Outlook) -> Option<Mover<'a>> {
    let collider = world.colliders.get(handle)?;
    let body = world.body_of(collider);
    if !is_live(collider, body) {
        return None;
    }
    let motion =
        collider.parent().zip(body).and_then(|(parent, body)| body_motion(world, parent, body, outlook));
    let (shape, pose) = (collider.shape(), collider_pose(collider, body));
    let mover =
        Mover::new(shape, Extent::of(shape), collider.contact_skin(), pose, motion.unwrap_or_default());
    mover.is_finite().then_some(mover)
}

/// A collider's way through the given poses.
pub(crate) fn path<'a>(world: View<'a>, handle: ColliderHandle, keys: &'a [Key]) -> Option<Path<'a>> {
    let collider = world.colliders.get(handle).filter(|_| keys.iter().all(|key| key.1.is_finite()))?;
    let pivot = match world.body_of(collider).zip(collider.position_wrt_parent()) {
        Some((body, offset)) => offset.inverse_transform_point(body.local_center_of_mass()),
        None => Vector::ZERO,
    };
    let shape = collider.shape();
    Some(Path { shape, extent: Extent::of(shape), skin: collider.contact_skin(), pivot, keys })
}
