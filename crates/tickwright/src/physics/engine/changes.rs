//! What the game has changed since the last step. Rapier's active set and broad phase do not know of it yet.

use super::dim::rapier::prelude::*;
use super::parts::{View, WorldParts, collider_pose};
use crate::peek;

/// Visits the bodies that were added or borrowed mutably, some perhaps twice.
pub(crate) fn changed_bodies(bodies: &RigidBodySet, mut visit: impl FnMut(RigidBodyHandle, &RigidBody)) {
    let listed = peek::handles(bodies, "modified_bodies", &mut |index, generation| {
        let handle = RigidBodyHandle::from_raw_parts(index, generation);
        if let Some(body) = bodies.get(handle) {
            visit(handle, body);
        }
    });
    if !listed {
        bodies.iter().for_each(|(handle, body)| visit(handle, body));
    }
}

/// Visits every body that may be awake, some perhaps twice.
pub(crate) fn maybe_awake_bodies(world: View, mut visit: impl FnMut(RigidBodyHandle, &RigidBody)) {
    world.islands.active_bodies().for_each(|handle| visit(handle, &world.bodies[handle]));
    changed_bodies(world.bodies, visit);
}

/// The broad phase's count of the world's steps.
pub(super) fn step_count(world: &WorldParts) -> Option<u32> {
    peek::number(&*world.broad_phase, "frame_index")
}

/// Visits the colliders that may not be as the broad phase has them, some perhaps twice: those that were added,
/// changed, moved, enabled or disabled. Removed ones are included.
pub(crate) fn changed_colliders(world: View, mut visit: impl FnMut(ColliderHandle)) {
    let mut by_parts = |index, generation| visit(ColliderHandle::from_raw_parts(index, generation));
    if !["modified_colliders", "removed_colliders"]
        .into_iter()
        .all(|list| peek::handles(world.colliders, list, &mut by_parts))
    {
        return world.colliders.iter().for_each(|(handle, _)| visit(handle));
    }
    changed_bodies(world.bodies, |_, body| {
        for &handle in body.colliders() {
            let collider = &world.colliders[handle];
            if collider.is_enabled() != body.is_enabled()
                || *collider.position() != collider_pose(collider, Some(body))
            {
                visit(handle);
            }
        }
    });
}

/// Rapier's `ColliderChanges::IN_MODIFIED_SET`.
const IN_MODIFIED_SET: u32 = 1;
/// Its `ColliderChanges::SHAPE`.
const SHAPE: u32 = 1 << 5;
/// Its `ColliderChanges::{LOCAL_MASS_PROPERTIES, PARENT, SHAPE}`.
const COLLIDER_MASS: u32 = 1 << 1 | 1 << 2 | SHAPE;
/// Its `RigidBodyChanges::{COLLIDERS, LOCAL_MASS_PROPERTIES}`.
const BODY_MASS: u32 = 1 << 3 | 1 << 6;

fn is_flagged(item: &impl serde::Serialize, flags: u32) -> bool {
    peek::number(item, "changes").is_none_or(|changes| changes & flags != 0)
}

/// Whether a moving body's collider is listed as changed though it is as the broad phase has it. Each that a tick has hooked is.
pub(super) fn is_only_borrowed(world: View, handle: ColliderHandle) -> bool {
    world.colliders.get(handle).is_some_and(|collider| {
        let is_in_place = |body: &RigidBody| {
            body.is_dynamic()
                && body.is_enabled()
                && *collider.position() == collider_pose(collider, Some(body))
        };
        peek::number(collider, "changes") == Some(IN_MODIFIED_SET)
            && collider.is_enabled()
            && world.body_of(collider).is_some_and(is_in_place)
    })
}

/// Whether a collider is new, or has been given another shape.
pub(crate) fn is_reshaped(collider: &Collider) -> bool {
    is_flagged(collider, SHAPE)
}

/// Whether a collider's mass may have changed.
pub(crate) fn is_reweighed(collider: &Collider) -> bool {
    is_flagged(collider, COLLIDER_MASS)
}

/// Visits the bodies whose mass and centre of mass Rapier will work out anew in its next step, some perhaps twice.
pub(crate) fn reweighed_bodies(world: View, mut visit: impl FnMut(RigidBodyHandle)) {
    changed_bodies(world.bodies, |handle, body| {
        if is_flagged(body, BODY_MASS) {
            visit(handle);
        }
    });
    changed_colliders(world, |handle| {
        let collider = world.colliders.get(handle).filter(|&collider| is_reweighed(collider));
        collider.and_then(Collider::parent).into_iter().for_each(&mut visit);
    });
}

#[cfg(test)]
mod tests {
    use super::super::parts::AsWorld;
    use super::*;

    /// If this fails, results are still right, but every tick looks at every body.
    #[test]
    fn only_what_was_changed_is_visited() {
        let mut world = PhysicsWorld::default();
        let place = |i: u8| RigidBodyBuilder::dynamic().translation(Vector::X * f32::from(i) * 9.0);
        let [kicked, moved, removed, edited, _] =
            [0, 1, 2, 3, 4].map(|i| world.insert(place(i), ColliderBuilder::ball(1.0)));
        world.step();
        world.remove_body(removed.0);
        world.step();
        let reused = world.insert(place(5), ColliderBuilder::ball(1.0));
        world.step();
        world.bodies[kicked.0].apply_impulse(Vector::X, true);
        world.bodies[moved.0].set_translation(Vector::Y * 50.0, false);
        world.colliders[edited.1].set_sensor(true);
        world.remove_collider(reused.1);

        let (mut bodies, mut colliders) = (Vec::new(), Vec::new());
        changed_bodies(&world.bodies, |body, _| bodies.push(body));
        changed_colliders(View::of(&world), |collider| colliders.push(collider));
        assert_eq!(bodies, [kicked.0, moved.0, reused.0]);
        assert_eq!(colliders, [edited.1, reused.1, moved.1]);
    }

    /// If this fails, results are still right, but every step looks at every body.
    #[test]
    fn the_count_of_steps_goes_up_by_one_with_each() {
        let mut world = PhysicsWorld::default();
        let counts = [0, 1, 1, 2, 0].map(|steps| {
            (0..steps).for_each(|_| world.step());
            step_count(&world.parts())
        });
        assert_eq!(counts, [0, 1, 2, 4, 4].map(Some));
    }

    #[test]
    fn rapiers_flags_tell_what_kind_of_change_it_was() {
        let mut world = PhysicsWorld::default();
        let place = |i: u8| RigidBodyBuilder::dynamic().translation(Vector::X * f32::from(i) * 9.0);
        let all @ [loaded, reshaped, denser, moved] =
            [0, 1, 2, 3].map(|i| world.insert(place(i), ColliderBuilder::ball(1.0)));
        world.step();
        world.bodies[loaded.0].set_additional_mass(3.0, true);
        world.colliders[reshaped.1].set_shape(SharedShape::ball(2.0));
        world.colliders[denser.1].set_density(3.0);
        world.bodies[moved.0].set_translation(Vector::Y * 50.0, true);

        let mut reweighed = Vec::new();
        reweighed_bodies(View::of(&world), |body| reweighed.push(body));
        assert_eq!(reweighed, [loaded.0, reshaped.0, denser.0]);
        assert_eq!(all.map(|(_, one)| is_reshaped(&world.colliders[one])), [false, true, false, false]);
    }
}
