//! What scenes and recordings have in common.

use tickwright::tuning::Finding;
use tickwright_scene::Scene;

use super::super::Stage;
use super::super::library::rapier::prelude::{
    ColliderHandle, PhysicsWorld, Pose, RigidBody, RigidBodyHandle,
};
use crate::Failure;
use crate::looks::Looks;

/// What a figure stands for: a body, or a collider that has none, as a game's level often is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    Body(RigidBodyHandle),
    Loose(ColliderHandle),
}

impl Owner {
    pub fn new(parent: Option<RigidBodyHandle>, collider: ColliderHandle) -> Self {
        parent.map_or(Self::Loose(collider), Self::Body)
    }

    pub fn body(self, world: &PhysicsWorld) -> Option<&RigidBody> {
        match self {
            Self::Body(body) => world.bodies.get(body),
            Self::Loose(_) => None,
        }
    }

    /// `None` if it is not in the world.
    pub fn pose(self, world: &PhysicsWorld) -> Option<Pose> {
        match self {
            Self::Body(body) => Some(*world.bodies.get(body)?.position()),
            Self::Loose(collider) => Some(*world.colliders.get(collider)?.position()),
        }
    }
}

/// A world, what changes it before each tick, and a place for each figure that is ever in it.
pub(super) trait Play {
    fn scene(&self) -> &Scene;

    /// What that scene lacks, if it is a capture.
    fn losses(&self) -> &[String] {
        &[]
    }

    fn stage(&mut self) -> &mut Stage;
    fn seen(&self) -> &Stage;

    /// Whether the bodies are put where they really were, and not simulated.
    fn is_shown(&self) -> bool {
        false
    }

    fn figures(&self) -> usize;
    fn owner(&self, place: usize) -> Option<Owner>;
    fn place(&self, owner: Owner) -> Option<usize>;
    fn prepare_tick(&mut self) -> Result<(), Failure>;

    /// Ask after each tick.
    fn verdict(&mut self) -> Option<String> {
        None
    }

    fn looks(&mut self) -> Result<Looks, Failure>;
    fn doctor(&self) -> Result<Vec<Finding>, Failure>;
}
