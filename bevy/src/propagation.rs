//! Keeps `GlobalTransform` up to date inside the fixed schedule. Bevy does that only once a frame, so without this a
//! tick would see other poses when it is a frame's first than when it is its second.

use bevy::ecs::system::SystemChangeTick;
use bevy::prelude::*;
use bevy::transform::components::TransformTreeChanged;
use bevy::transform::systems::{propagate_parent_transforms, sync_simple_transforms};

/// Bevy's propagation skips a hierarchy that is not marked. This marks those that have moved, and gives whether any has.
///
/// Bevy's `mark_dirty_trees` also sends each entity with no hierarchy to other threads, which would cost a quiet tick
/// more than the ticker does.
pub(crate) fn mark_moved_trees(
    moved: Query<Entity, (Or<(Changed<Transform>, Changed<ChildOf>)>, Or<(With<ChildOf>, With<Children>)>)>,
    mut orphaned: RemovedComponents<ChildOf>,
    mut trees: Query<(&mut TransformTreeChanged, Option<&ChildOf>)>,
    ticks: SystemChangeTick,
) -> bool {
    let mut has_marked = false;
    for entity in moved.iter().chain(orphaned.read()) {
        has_marked = true;
        let mut next = Some(entity);
        while let Some((mut tree, parent)) = next.and_then(|entity| trees.get_mut(entity).ok()) {
            if tree.last_changed() == ticks.this_run() {
                break;
            }
            tree.set_changed();
            next = parent.map(ChildOf::parent);
        }
    }
    has_marked
}

/// It is one exclusive system, since handing three small ones to other threads takes longer than running them.
pub(crate) fn propagate(world: &mut World) -> Result {
    if world.run_system_cached::<bool, _, _>(mark_moved_trees)? {
        world.run_system_cached(propagate_parent_transforms)?;
    }
    Ok(world.run_system_cached(sync_simple_transforms)?)
}
