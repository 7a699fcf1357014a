//! Works around Rapier's panic for a ball on voxels.

use super::changes::{changed_colliders, step_count};
use super::dim::rapier::prelude::*;
use super::parts::WorldParts;

/// Parry makes such a pair's manifolds anew in each step, and Rapier's solver keeps pointing at the old ones, unless
/// something else has it rebuild its list of contacts. So while a ball moves on voxels, each step is made to.
#[derive(Clone, Default)]
pub(crate) struct Voxels {
    /// The world's count of steps when it was last looked at.
    steps: Option<u32>,
    colliders: Vec<ColliderHandle>,
}

impl Voxels {
    pub(super) fn before_step(&mut self, world: &mut WorldParts) {
        let view = world.view();
        let is =
            |kind, handle| view.colliders.get(handle).is_some_and(|one| one.shape().shape_type() == kind);
        let last = std::mem::replace(&mut self.steps, step_count(world));
        if last.is_some_and(|last| self.steps == Some(last.wrapping_add(1))) {
            self.colliders.retain(|&handle| is(ShapeType::Voxels, handle));
            changed_colliders(view, |handle| {
                if is(ShapeType::Voxels, handle) && !self.colliders.contains(&handle) {
                    self.colliders.push(handle);
                }
            });
        } else {
            self.colliders.clear();
            let all = view.colliders.iter().map(|(handle, _)| handle);
            self.colliders.extend(all.filter(|&handle| is(ShapeType::Voxels, handle)));
        }
        let is_awake = |&handle: &ColliderHandle| {
            let body = view.colliders.get(handle).and_then(|collider| view.body_of(collider));
            body.is_some_and(|body| !body.is_fixed() && !body.is_sleeping())
        };
        let mut pairs =
            self.colliders.iter().flat_map(|&voxels| world.narrow_phase.contact_pairs_with(voxels));
        let rolls = pairs.any(|pair| {
            let both = [pair.collider1, pair.collider2];
            !pair.manifolds().is_empty()
                && both.iter().any(|&one| is(ShapeType::Ball, one))
                && both.iter().any(is_awake)
        });
        drop(pairs);
        if rolls {
            rebuild_contact_list(world.islands);
        }
    }
}

/// Rapier rebuilds it once a body has been removed. This one is of another set, and was never in an island.
fn rebuild_contact_list(islands: &mut IslandManager) {
    let mut bodies = RigidBodySet::new();
    let body = bodies.insert(RigidBodyBuilder::fixed());
    let (mut colliders, mut joints, mut multibodies, mut soft_bodies) = Default::default();
    bodies.remove(body, islands, &mut colliders, &mut joints, &mut multibodies, &mut soft_bodies, false);
}
