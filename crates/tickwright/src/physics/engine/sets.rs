//! The type that implements the kernel's traits.

use std::sync::atomic::AtomicBool;

use super::dim::rapier::prelude::*;
use super::dispatcher::SharedNarrowPhase;
use super::overrides::Overrides;
use super::parts::{View, WorldParts};
use super::voxels::Voxels;
use super::{Map, parameters};
use tickwright_kernel::{ColliderId, MaybeSync, Pair, StepParameters};

/// The game's own Rapier callbacks, where it gave any.
#[derive(Clone, Copy, Default)]
pub(crate) struct Callbacks<'a> {
    pub(crate) hooks: Option<&'a dyn PhysicsHooks>,
    pub(crate) handler: Option<&'a dyn EventHandler>,
}

/// A world with the game's hooks and settings for it. Over a [`View`] it can be read, and over [`Live`] stepped too.
pub(crate) struct Engine<'a, S> {
    pub(super) sets: S,
    pub(super) parameters: StepParameters,
    pub(super) overrides: &'a Overrides,
    pub(super) hooks: Option<&'a dyn PhysicsHooks>,
}

pub(crate) trait Sets: MaybeSync {
    fn view(&self) -> View<'_>;
}

impl Sets for View<'_> {
    #[inline]
    fn view(&self) -> View<'_> {
        *self
    }
}

impl<'a, S: Sets> Engine<'a, S> {
    pub(crate) fn new(sets: S, overrides: &'a Overrides, hooks: Option<&'a dyn PhysicsHooks>) -> Self {
        Self { parameters: parameters::read(sets.view().parameters), sets, overrides, hooks }
    }
}

/// A world in the course of a tick, with what has to be put back before its end.
pub(crate) struct Live<'a> {
    pub(super) world: WorldParts<'a>,
    pub(super) handler: Option<&'a dyn EventHandler>,
    pub(super) voxels: &'a mut Voxels,
    /// For a side world: set once it has taken a step.
    pub(super) has_stepped: Option<&'a AtomicBool>,
    /// The narrow phase, while side worlds have it on loan.
    pub(super) shared: Option<SharedNarrowPhase>,
    /// Pairs that were over their force threshold before this tick. Only such a copy can say so again in an event.
    pub(super) pressing: Map<Pair, ContactPair>,
    /// The own solver groups of the colliders that are kept out of the solver.
    pub(super) solver_groups: Vec<(ColliderHandle, InteractionGroups)>,
    /// The joints of quarantined bodies, which are held off for this tick.
    pub(super) held_joints: Vec<ImpulseJointHandle>,
    /// The colliders that went into a ghost in the last step.
    pub(super) stale_ghosts: Vec<ColliderId>,
}

impl<'a> Live<'a> {
    pub(crate) fn new(
        world: WorldParts<'a>,
        handler: Option<&'a dyn EventHandler>,
        voxels: &'a mut Voxels,
    ) -> Self {
        let (has_stepped, shared, pressing, solver_groups, held_joints, stale_ghosts) = Default::default();
        Self {
            world,
            handler,
            voxels,
            has_stepped,
            shared,
            pressing,
            solver_groups,
            held_joints,
            stale_ghosts,
        }
    }
}

impl Sets for Live<'_> {
    #[inline]
    fn view(&self) -> View<'_> {
        self.world.view()
    }
}
