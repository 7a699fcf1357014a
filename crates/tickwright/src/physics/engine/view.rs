//! What the kernel reads of a Rapier world.

use super::changes::{changed_bodies, changed_colliders, is_only_borrowed};
use super::dim::kernel::{self, engine, engine::Velocity};
use super::dim::{self, parry::partitioning::Bvh, rapier::prelude::*};
use super::ids::{Handle, Id};
use super::items::{BodyRef, ColliderRef, JointRef};
use super::overrides::Overrides;
use super::parts::View;
use super::sets::{Engine, Sets};
use tickwright_kernel::{BodyId, BodyOptions, Ccd, ColliderId, JointId, Pair, StepParameters};

/// Whether the solver would push two colliders apart.
pub(crate) fn collide(world: View, hooks: Option<&dyn PhysicsHooks>, pair: [ColliderHandle; 2]) -> bool {
    kernel::pairs::collide(&Engine::new(world, &Overrides::default(), hooks), pair.map(Handle::id))
}

impl<S: Sets> Engine<'_, S> {
    /// The game's hooks, with what they are to be given, if either collider asks for this one.
    fn hooks_for(&self, pair: Pair, hook: ActiveHooks) -> Option<(&dyn PhysicsHooks, PairFilterContext<'_>)> {
        let (hooks, View { bodies, colliders, .. }) = (self.hooks?, self.sets.view());
        let [collider1, collider2] = pair.map(Id::handle);
        let [a, b] = [&colliders[collider1], &colliders[collider2]];
        let context = PairFilterContext {
            bodies,
            colliders,
            collider1,
            collider2,
            rigid_body1: a.parent(),
            rigid_body2: b.parent(),
        };
        (a.active_hooks() | b.active_hooks()).contains(hook).then_some((hooks, context))
    }
}

impl<S: Sets> engine::View for Engine<'_, S> {
    #[inline]
    fn gravity(&self) -> Vector {
        self.sets.view().gravity
    }

    #[inline]
    fn parameters(&self) -> &StepParameters {
        &self.parameters
    }

    #[inline]
    fn body(&self, body: BodyId) -> impl engine::Body {
        let handle: RigidBodyHandle = body.handle();
        BodyRef(&self.sets.view().bodies[handle])
    }

    fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.sets.view().bodies.iter().map(|(handle, _)| handle.id())
    }

    #[inline]
    fn active_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.sets.view().islands.active_bodies().map(Handle::id)
    }

    fn active_count(&self) -> usize {
        self.sets.view().islands.num_active_bodies()
    }

    fn visit_changed_bodies(&self, mut visit: impl FnMut(BodyId)) {
        changed_bodies(self.sets.view().bodies, |handle, _| visit(handle.id()));
    }

    #[inline]
    fn collider(&self, collider: ColliderId) -> impl engine::Collider<'_> {
        let (View { bodies, colliders, .. }, handle): (_, ColliderHandle) =
            (self.sets.view(), collider.handle());
        ColliderRef(&colliders[handle], bodies)
    }

    #[inline]
    fn collider_at(&self, index: u32) -> Option<ColliderId> {
        Some(self.sets.view().colliders.get_unknown_gen(index)?.1.id())
    }

    #[inline]
    fn tree(&self) -> &Bvh {
        self.sets.view().tree
    }

    fn visit_changed_colliders(&self, mut visit: impl FnMut(ColliderId)) {
        let view = self.sets.view();
        changed_colliders(view, |handle| {
            if !is_only_borrowed(view, handle) {
                visit(handle.id());
            }
        });
    }

    fn collision_types_match(&self, pair: Pair) -> bool {
        let world = self.sets.view();
        let pair = pair.map(Id::handle).map(|one: ColliderHandle| &world.colliders[one]);
        let [a, b] =
            pair.map(|collider| world.body_of(collider).map_or(RigidBodyType::Fixed, RigidBody::body_type));
        pair.iter().any(|collider| collider.active_collision_types().test(a, b))
    }

    #[inline]
    fn joint_count(&self) -> usize {
        self.sets.view().impulse_joints.len()
    }

    #[inline]
    fn attached_joints(&self, body: BodyId) -> impl Iterator<Item = (JointId, impl engine::Joint)> {
        self.sets
            .view()
            .impulse_joints
            .attached_joints(body.handle())
            .map(|(_, _, handle, joint)| (handle.id(), JointRef(joint)))
    }

    #[inline]
    fn multibody(&self, body: BodyId) -> Option<(u32, usize)> {
        let multibodies = self.sets.view().multibody_joints;
        let multibody = multibodies.get_multibody(multibodies.rigid_body_link(body.handle())?.multibody)?;
        Some((multibody.root().rigid_body_handle().id().index, multibody.num_links()))
    }

    #[inline]
    fn link_velocity(&self, body: BodyId) -> Option<Velocity> {
        let multibodies = self.sets.view().multibody_joints;
        let link = multibodies.rigid_body_link(body.handle())?;
        let multibody = multibodies.get_multibody(link.multibody)?;
        let (jacobian, speeds) = (multibody.body_jacobian(link.id), multibody.generalized_velocity());
        let velocity = || dim::split_velocity((jacobian * speeds).as_slice());
        (!speeds.is_empty() && jacobian.ncols() == speeds.len())
            .then(velocity)
            .map(|(linear, angular)| Velocity { linear, angular })
    }

    fn joints_forbid_contacts(&self, bodies: [BodyId; 2]) -> bool {
        let (View { impulse_joints, multibody_joints: multibodies, .. }, [a, b]) =
            (self.sets.view(), bodies.map(Id::handle));
        let same_multibody = || {
            let multibody = multibodies.rigid_body_link(a)?.multibody;
            (multibody == multibodies.rigid_body_link(b)?.multibody)
                .then(|| multibodies.get_multibody(multibody))?
        };
        impulse_joints.joints_between(a, b).any(|(_, joint)| !joint.data.contacts_enabled)
            || same_multibody().is_some_and(|multibody| {
                !multibody.self_contacts_enabled()
                    || multibodies
                        .joint_between(a, b)
                        .is_some_and(|(_, _, link)| !link.joint.data.contacts_enabled)
            })
    }

    fn has_hooks(&self) -> bool {
        self.hooks.is_some()
    }

    fn filter_contacts(&self, pair: Pair) -> Option<bool> {
        let Some((hooks, context)) = self.hooks_for(pair, ActiveHooks::FILTER_CONTACT_PAIRS) else {
            return Some(true);
        };
        Some(hooks.filter_contact_pair(&context)?.contains(SolverFlags::COMPUTE_RIGID_IMPULSES))
    }

    fn filter_intersection(&self, pair: Pair) -> bool {
        self.hooks_for(pair, ActiveHooks::FILTER_INTERSECTION_PAIR)
            .is_none_or(|(hooks, context)| hooks.filter_intersection_pair(&context))
    }

    #[inline]
    fn body_options(&self, body: BodyId) -> BodyOptions {
        self.overrides.body(Some(body.handle())).for_kernel()
    }

    fn bodies_with_options(&self) -> impl Iterator<Item = (BodyId, BodyOptions)> {
        self.overrides.bodies.iter().map(|(body, settings)| (body.id(), settings.for_kernel()))
    }

    fn joints_with_min_steps(&self) -> impl Iterator<Item = (impl engine::Joint, u32)> {
        let joints = self.sets.view().impulse_joints;
        self.overrides
            .joints
            .iter()
            .filter_map(|(&joint, &steps)| Some((JointRef(joints.get(joint)?), steps)))
    }

    #[inline]
    fn layer_ccd(&self, collider: ColliderId) -> Ccd {
        let handle: ColliderHandle = collider.handle();
        self.overrides.layers.of(&self.sets.view().colliders[handle]).for_kernel()
    }
}
