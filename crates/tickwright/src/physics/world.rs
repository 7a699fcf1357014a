//! The user's world, borrowed.

use super::dim::parry::partitioning::Bvh;
use super::dim::rapier::prelude::*;

/// Something that holds a Rapier world: a `PhysicsWorld`, [`WorldParts`], or a game's own struct.
pub trait AsWorld {
    /// Borrows the world's parts.
    fn parts(&mut self) -> WorldParts<'_>;

    /// Takes back the gravity and the parameters of a [`Snapshot`](super::Snapshot). By default it does nothing,
    /// which is right for a game that never changes them.
    fn set_parameters(&mut self, _gravity: Vector, _parameters: &IntegrationParameters) {}
}

/// The separate sets of a Rapier world, for code that has no `PhysicsWorld`.
///
/// ```
/// use tickwright::dim3::{AsWorld, Ticker, WorldParts, rapier::prelude::*};
///
/// #[derive(Default)]
/// struct Game {
///     pipeline: PhysicsPipeline,
///     parameters: IntegrationParameters,
///     islands: IslandManager,
///     broad_phase: BroadPhaseBvh,
///     narrow_phase: NarrowPhase,
///     bodies: RigidBodySet,
///     colliders: ColliderSet,
///     joints: ImpulseJointSet,
///     multibodies: MultibodyJointSet,
///     soft_bodies: SoftBodySet,
///     ccd: CCDSolver,
/// }
///
/// impl AsWorld for Game {
///     fn parts(&mut self) -> WorldParts<'_> {
///         WorldParts::new(
///             &mut self.pipeline,
///             Vector::Y * -9.81,
///             &self.parameters,
///             &mut self.islands,
///             &mut self.broad_phase,
///             &mut self.narrow_phase,
///             &mut self.bodies,
///             &mut self.colliders,
///             &mut self.joints,
///             &mut self.multibodies,
///             &mut self.soft_bodies,
///             &mut self.ccd,
///         )
///     }
/// }
///
/// assert_eq!(Ticker::default().tick(&mut Game::default()).steps(), 1);
/// ```
pub struct WorldParts<'a> {
    pipeline: &'a mut PhysicsPipeline,
    pub(super) gravity: Vector,
    pub(super) parameters: &'a IntegrationParameters,
    pub(super) islands: &'a mut IslandManager,
    pub(super) broad_phase: &'a mut BroadPhaseBvh,
    pub(super) narrow_phase: &'a mut NarrowPhase,
    pub(super) bodies: &'a mut RigidBodySet,
    pub(super) colliders: &'a mut ColliderSet,
    pub(super) impulse_joints: &'a mut ImpulseJointSet,
    pub(super) multibody_joints: &'a mut MultibodyJointSet,
    pub(super) soft_bodies: &'a mut SoftBodySet,
    ccd_solver: &'a mut CCDSolver,
}

impl<'a> WorldParts<'a> {
    /// Takes a pipeline, and then what its `step` takes, in the same order.
    #[allow(clippy::too_many_arguments, reason = "mirrors PhysicsPipeline::step")]
    pub fn new(
        pipeline: &'a mut PhysicsPipeline,
        gravity: Vector,
        parameters: &'a IntegrationParameters,
        islands: &'a mut IslandManager,
        broad_phase: &'a mut BroadPhaseBvh,
        narrow_phase: &'a mut NarrowPhase,
        bodies: &'a mut RigidBodySet,
        colliders: &'a mut ColliderSet,
        impulse_joints: &'a mut ImpulseJointSet,
        multibody_joints: &'a mut MultibodyJointSet,
        soft_bodies: &'a mut SoftBodySet,
        ccd_solver: &'a mut CCDSolver,
    ) -> Self {
        Self {
            pipeline,
            gravity,
            parameters,
            islands,
            broad_phase,
            narrow_phase,
            bodies,
            colliders,
            impulse_joints,
            multibody_joints,
            soft_bodies,
            ccd_solver,
        }
    }

    /// One call of the engine. The world's own parameters are never written to.
    pub(super) fn step(
        &mut self,
        parameters: &IntegrationParameters,
        hooks: &dyn PhysicsHooks,
        events: &dyn EventHandler,
    ) {
        self.pipeline.step(
            self.gravity,
            parameters,
            self.islands,
            self.broad_phase,
            self.narrow_phase,
            self.bodies,
            self.colliders,
            self.impulse_joints,
            self.multibody_joints,
            self.soft_bodies,
            self.ccd_solver,
            hooks,
            events,
        );
    }

    /// The bodies that the last step disabled, in whole or in part, for a number that is not finite.
    pub(super) fn quarantined(&self) -> impl Iterator<Item = RigidBodyHandle> {
        let quarantine = self.pipeline.quarantine();
        let owners =
            quarantine.colliders().iter().filter_map(|&collider| self.colliders.get(collider)?.parent());
        quarantine.bodies().iter().copied().chain(owners)
    }

    /// Rapier's caches go by counters in the sets, which may come to the same count again after a rollback.
    pub(super) fn forget_caches(&mut self) {
        let old = std::mem::take(self.pipeline);
        self.pipeline.counters = old.counters;
        #[cfg(feature = "parallel")]
        self.pipeline.set_thread_pool(old.thread_pool());
        *self.ccd_solver = CCDSolver::default();
    }

    /// Brings a body's colliders, and their boxes in the broad phase, up to date, so that queries find them.
    pub(super) fn refresh_colliders(&mut self, handle: RigidBodyHandle, parameters: &IntegrationParameters) {
        let body = &self.bodies[handle];
        for &handle in body.colliders() {
            let pose = collider_pose(&self.colliders[handle], Some(body));
            if *self.colliders[handle].position() != pose {
                self.colliders[handle].set_position(pose);
            }
            let collider = &self.colliders[handle];
            let aabb = collider.compute_broad_phase_aabb(parameters, self.bodies);
            if collider.is_enabled() && aabb.mins.is_finite() && aabb.maxs.is_finite() {
                self.broad_phase.set_aabb(parameters, handle, aabb);
            }
        }
    }

    #[inline]
    pub(super) fn view(&self) -> View<'_> {
        View {
            gravity: self.gravity,
            parameters: self.parameters,
            bodies: self.bodies,
            colliders: self.colliders,
            impulse_joints: self.impulse_joints,
            multibody_joints: self.multibody_joints,
            islands: self.islands,
            tree: self
                .broad_phase
                .as_query_pipeline(
                    self.narrow_phase.query_dispatcher(),
                    self.bodies,
                    self.colliders,
                    QueryFilter::default(),
                )
                .bvh,
        }
    }
}

impl AsWorld for WorldParts<'_> {
    fn parts(&mut self) -> WorldParts<'_> {
        WorldParts::new(
            self.pipeline,
            self.gravity,
            self.parameters,
            self.islands,
            self.broad_phase,
            self.narrow_phase,
            self.bodies,
            self.colliders,
            self.impulse_joints,
            self.multibody_joints,
            self.soft_bodies,
            self.ccd_solver,
        )
    }
}

impl AsWorld for PhysicsWorld {
    fn set_parameters(&mut self, gravity: Vector, parameters: &IntegrationParameters) {
        (self.gravity, self.integration_parameters) = (gravity, *parameters);
    }

    fn parts(&mut self) -> WorldParts<'_> {
        WorldParts::new(
            &mut self.physics_pipeline,
            self.gravity,
            &self.integration_parameters,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.impulse_joints,
            &mut self.multibody_joints,
            &mut self.soft_bodies,
            &mut self.ccd_solver,
        )
    }
}

/// What is read of a world.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) gravity: Vector,
    pub(super) parameters: &'a IntegrationParameters,
    pub(super) bodies: &'a RigidBodySet,
    pub(super) colliders: &'a ColliderSet,
    pub(super) impulse_joints: &'a ImpulseJointSet,
    pub(super) multibody_joints: &'a MultibodyJointSet,
    pub(super) islands: &'a IslandManager,
    /// The broad phase's boxes, by collider id, as of the last step.
    pub(super) tree: &'a Bvh,
}

impl<'a> View<'a> {
    pub(super) fn of(world: &'a PhysicsWorld) -> Self {
        Self {
            gravity: world.gravity,
            parameters: &world.integration_parameters,
            bodies: &world.bodies,
            colliders: &world.colliders,
            impulse_joints: &world.impulse_joints,
            multibody_joints: &world.multibody_joints,
            islands: &world.islands,
            tree: world.query_pipeline().bvh,
        }
    }

    pub(super) fn body_of(&self, collider: &Collider) -> Option<&'a RigidBody> {
        self.bodies.get(collider.parent()?)
    }

    pub(super) fn is_level(&self, collider: ColliderHandle) -> bool {
        self.body_of(&self.colliders[collider]).is_none_or(RigidBody::is_fixed)
    }

    /// The body that a collider is on, if forces move it.
    pub(super) fn dynamic_parent(&self, collider: ColliderHandle) -> Option<RigidBodyHandle> {
        self.colliders[collider].parent().filter(|&body| self.bodies[body].is_dynamic())
    }

    /// The joints of a body that will act in the next step. A joint's own flag lags when the game has just enabled
    /// or disabled its bodies.
    pub(super) fn live_joints(
        self,
        body: RigidBodyHandle,
    ) -> impl Iterator<Item = (ImpulseJointHandle, &'a ImpulseJoint)> {
        let joints = self.impulse_joints.attached_joints(body).map(|(_, _, handle, joint)| (handle, joint));
        joints.filter(move |(_, joint)| self.is_joint_live(joint))
    }

    pub(super) fn is_joint_live(&self, joint: &ImpulseJoint) -> bool {
        joint.data.enabled != JointEnabled::Disabled
            && [joint.body1(), joint.body2()].iter().all(|&body| self.bodies[body].is_enabled())
    }
}

/// Where a collider is. Its own `position` lags until the next step when the game has moved its body.
pub(super) fn collider_pose(collider: &Collider, body: Option<&RigidBody>) -> Pose {
    match body.zip(collider.position_wrt_parent()) {
        Some((body, offset)) => body.position() * offset,
        None => *collider.position(),
    }
}

/// Whether a collider will take part in the next step. Its own flag lags when the game has just enabled or
/// disabled its body, as with a pool of bullets.
pub(super) fn is_live(collider: &Collider, body: Option<&RigidBody>) -> bool {
    match body {
        Some(body) if !body.is_enabled() => false,
        Some(_) => !is_disabled_itself(collider),
        None => collider.is_enabled(),
    }
}

/// Whether a collider is off, and not only because its body is or was.
pub(super) fn is_disabled_itself(collider: &Collider) -> bool {
    // Enabling has no effect on one that is off because of its body.
    !collider.is_enabled() && {
        let mut probe = collider.clone();
        probe.set_enabled(true);
        probe.is_enabled()
    }
}
