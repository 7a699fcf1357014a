//! Whether a world differs from a snapshot in more than its saved bodies and joints can put right.

use std::sync::Arc;

use super::Snapshot;
use super::dim::{self, rapier::prelude::*};
use super::engine::{changed_bodies, changed_colliders, is_reweighed};
use super::world::{View, is_disabled_itself};

/// It looks only at what Rapier lists as changed since its last step.
pub(super) fn is_restructured(world: View, before: &Snapshot) -> bool {
    let counts = [world.bodies.len(), world.colliders.len(), world.impulse_joints.len()];
    let mut differs = counts != [before.bodies().len(), before.colliders().len(), before.joints().len()];
    changed_bodies(world.bodies, |handle, body| {
        let is_same = |old| is_same_body(body, old) && has_same_joints(world, before, handle);
        differs = differs || !before.bodies().get(handle).is_some_and(is_same);
    });
    changed_colliders(world, |handle| {
        differs = differs
            || match (world.colliders.get(handle), before.colliders().get(handle)) {
                (Some(new), Some(old)) => !is_same_collider(new, old),
                (new, old) => new.is_some() || old.is_some(),
            };
    });
    differs
}

pub(super) fn has_same_joints(world: View, before: &Snapshot, body: RigidBodyHandle) -> bool {
    let outline =
        |joint: &ImpulseJoint| (joint.body1(), joint.body2(), joint.data.enabled == JointEnabled::Disabled);
    let mut joints = world.impulse_joints.attached_joints(body);
    joints.all(|(_, _, handle, joint)| before.joints().get(handle).map(outline) == Some(outline(joint)))
}

fn is_same_body(new: &RigidBody, old: &RigidBody) -> bool {
    let outline = |body: &RigidBody| {
        (
            [body.linear_damping(), body.angular_damping(), body.gravity_scale(), body.soft_ccd_prediction()],
            [body.is_ccd_enabled(), dim::is_gyroscopic(body)],
            [body.additional_solver_iterations(), body.additional_pgs_iterations()],
            (body.locked_axes(), body.dominance_group(), body.user_data),
        )
    };
    outline(new) == outline(old)
        && new.colliders() == old.colliders()
        && new.mass_properties().additional_local_mprops == old.mass_properties().additional_local_mprops
}

fn is_same_collider(new: &Collider, old: &Collider) -> bool {
    let outline = |one: &Collider| {
        (
            (one.parent(), *one.position_wrt_parent().unwrap_or(one.position()), one.user_data),
            [one.friction(), one.restitution(), one.contact_skin(), one.contact_force_event_threshold()],
            [one.friction_combine_rule(), one.restitution_combine_rule()],
            [one.collision_groups(), one.solver_groups()],
            (one.active_collision_types(), one.active_events(), one.active_hooks()),
            [one.is_sensor(), is_disabled_itself(one)],
        )
    };
    outline(new) == outline(old)
        && Arc::ptr_eq(&new.shared_shape().0, &old.shared_shape().0)
        && (!is_reweighed(new) || new.mass_properties() == old.mass_properties())
}
