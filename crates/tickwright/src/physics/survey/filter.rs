//! Which pairs Rapier lets touch. These follow its narrow phase, which offers no way to ask.

use super::dim::rapier::prelude::*;
use super::world::View;

/// Whether the solver would push the two apart.
pub(crate) fn collide(world: View, hooks: Option<&dyn PhysicsHooks>, pair: [ColliderHandle; 2]) -> bool {
    let [a, b] = pair.map(|handle| &world.colliders[handle]);
    let movable = |collider| world.body_of(collider).is_some_and(RigidBody::is_dynamic);
    !a.is_sensor()
        && !b.is_sensor()
        && a.solver_groups().test(b.solver_groups())
        && (movable(a) || movable(b))
        && notice(world, a, b)
        && !a.parent().zip(b.parent()).is_some_and(|(a, b)| excused(world, a, b))
        && asked(hooks, a, b, ActiveHooks::FILTER_CONTACT_PAIRS).is_none_or(|hooks| {
            let flags = hooks.filter_contact_pair(&context(world, pair));
            flags.is_some_and(|flags| flags.contains(SolverFlags::COMPUTE_RIGID_IMPULSES))
        })
}

/// Whether Rapier makes contacts between two solid colliders, though its solver will not push them apart.
pub(crate) fn touch_unsolved(
    world: View,
    hooks: Option<&dyn PhysicsHooks>,
    pair: [ColliderHandle; 2],
) -> bool {
    let [a, b] = pair.map(|handle| &world.colliders[handle]);
    !collide(world, hooks, pair)
        && notice(world, a, b)
        && !a.parent().zip(b.parent()).is_some_and(|(a, b)| excused(world, a, b))
        && asked(hooks, a, b, ActiveHooks::FILTER_CONTACT_PAIRS)
            .is_none_or(|hooks| hooks.filter_contact_pair(&context(world, pair)).is_some())
}

/// Whether one is a sensor that sees the other.
pub(crate) fn sense(world: View, hooks: Option<&dyn PhysicsHooks>, pair: [ColliderHandle; 2]) -> bool {
    let [a, b] = pair.map(|handle| &world.colliders[handle]);
    (a.is_sensor() || b.is_sensor())
        && notice(world, a, b)
        && asked(hooks, a, b, ActiveHooks::FILTER_INTERSECTION_PAIR)
            .is_none_or(|hooks| hooks.filter_intersection_pair(&context(world, pair)))
}

fn notice(world: View, a: &Collider, b: &Collider) -> bool {
    let [kind_a, kind_b] =
        [a, b].map(|collider| world.body_of(collider).map_or(RigidBodyType::Fixed, RigidBody::body_type));
    (a.parent().is_none() || a.parent() != b.parent())
        && a.collision_groups().test(b.collision_groups())
        && (a.active_collision_types().test(kind_a, kind_b)
            || b.active_collision_types().test(kind_a, kind_b))
}

/// Whether a joint, or being parts of one thing, turns off contacts between two bodies.
fn excused(world: View, a: RigidBodyHandle, b: RigidBodyHandle) -> bool {
    let multibodies = world.multibody_joints;
    let same_multibody = || {
        let multibody = multibodies.rigid_body_link(a)?.multibody;
        (multibody == multibodies.rigid_body_link(b)?.multibody)
            .then(|| multibodies.get_multibody(multibody))?
    };
    world.impulse_joints.joints_between(a, b).any(|(_, joint)| !joint.data.contacts_enabled)
        || world.bodies[a].soft_body().is_some_and(|soft| world.bodies[b].soft_body() == Some(soft))
        || same_multibody().is_some_and(|multibody| {
            !multibody.self_contacts_enabled()
                || multibodies
                    .joint_between(a, b)
                    .is_some_and(|(_, _, link)| !link.joint.data.contacts_enabled)
        })
}

fn asked<'a>(
    hooks: Option<&'a dyn PhysicsHooks>,
    a: &Collider,
    b: &Collider,
    hook: ActiveHooks,
) -> Option<&'a dyn PhysicsHooks> {
    hooks.filter(|_| (a.active_hooks() | b.active_hooks()).contains(hook))
}

fn context(world: View<'_>, [collider1, collider2]: [ColliderHandle; 2]) -> PairFilterContext<'_> {
    PairFilterContext {
        bodies: world.bodies,
        colliders: world.colliders,
        collider1,
        collider2,
        rigid_body1: world.colliders[collider1].parent(),
        rigid_body2: world.colliders[collider2].parent(),
    }
}
