//! A world and what its ticker remembers, saved.

mod bytes;
mod history;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dim::{self, rapier::prelude::*};
use super::recorder::Checkpoint;
use super::stepper::Memory;
use super::world::WorldParts;
use super::{AsWorld, Report, hash};
use crate::Settings;

pub use history::History;

/// All that later ticks follow from, as [`Ticker::save`](super::Ticker::save) found it. It never changes, is cheap to
/// clone, and shares its shapes with the world.
#[derive(Clone)]
pub struct Snapshot(pub(super) Arc<Saved>);

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub(super) sets: Sets,
    pub(super) settings: Settings,
    pub(super) memory: Memory,
    #[serde(with = "super::report::stored")]
    pub(super) report: Report,
    #[serde(skip)]
    pub(super) recorder: Option<Checkpoint>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Sets {
    gravity: Vector,
    parameters: IntegrationParameters,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    impulse_joints: ImpulseJointSet,
    multibody_joints: MultibodyJointSet,
    soft_bodies: SoftBodySet,
}

impl Sets {
    pub(super) fn of(world: &WorldParts) -> Self {
        Self {
            gravity: world.gravity,
            parameters: *world.parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            impulse_joints: world.impulse_joints.clone(),
            multibody_joints: world.multibody_joints.clone(),
            soft_bodies: world.soft_bodies.clone(),
        }
    }

    pub(super) fn put_into(&self, world: &mut impl AsWorld) {
        world.set_parameters(self.gravity, &self.parameters);
        let mut world = world.parts();
        world.islands.clone_from(&self.islands);
        world.broad_phase.clone_from(&self.broad_phase);
        world.narrow_phase.clone_from(&self.narrow_phase);
        world.bodies.clone_from(&self.bodies);
        world.colliders.clone_from(&self.colliders);
        world.impulse_joints.clone_from(&self.impulse_joints);
        world.multibody_joints.clone_from(&self.multibody_joints);
        world.soft_bodies.clone_from(&self.soft_bodies);
        world.forget_caches();
    }
}

impl Snapshot {
    /// The number of the last tick that had run.
    pub fn tick(&self) -> u64 {
        self.0.report.tick()
    }

    /// What [`state_hash`](super::state_hash) gave then.
    pub fn hash(&self) -> u64 {
        hash::state_hash(self.bodies())
    }

    /// The bodies as they were: for [`first_difference`](super::first_difference), or to test a shot against the past (lag compensation).
    pub fn bodies(&self) -> &RigidBodySet {
        &self.0.sets.bodies
    }

    /// The colliders as they were.
    pub fn colliders(&self) -> &ColliderSet {
        &self.0.sets.colliders
    }

    #[cfg(feature = "prediction")]
    pub(super) fn joints(&self) -> &ImpulseJointSet {
        &self.0.sets.impulse_joints
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
