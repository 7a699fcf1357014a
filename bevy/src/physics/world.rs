//! A Rapier context's components, as a world that a ticker can run.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use super::bevy_rapier::prelude::*;
use super::ticking::{AsWorld, WorldParts};
use super::{PhysicsTicker, rapier};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Context {
    pub(super) entity: Entity,
    pub(super) ticker: &'static mut PhysicsTicker,
    pub(super) simulation: &'static mut RapierContextSimulation,
    pub(super) bodies: &'static mut RapierRigidBodySet,
    pub(super) colliders: &'static mut RapierContextColliders,
    pub(super) joints: &'static mut RapierContextJoints,
    pub(super) configuration: &'static RapierConfiguration,
    pub(super) is_default: Has<DefaultRapierContext>,
}

pub(super) struct ContextWorld<'a> {
    pub(super) simulation: &'a mut RapierContextSimulation,
    pub(super) bodies: &'a mut RapierRigidBodySet,
    pub(super) colliders: &'a mut RapierContextColliders,
    joints: &'a mut RapierContextJoints,
    gravity: Vect,
    parameters: rapier::IntegrationParameters,
}

impl<'w, 's> ContextItem<'w, 's> {
    pub(super) fn split(&mut self) -> (&mut PhysicsTicker, ContextWorld<'_>) {
        let mut parameters = self.simulation.integration_parameters;
        parameters.dt = self.ticker.dt.unwrap_or(parameters.dt);
        let world = ContextWorld {
            simulation: &mut self.simulation,
            bodies: &mut self.bodies,
            colliders: &mut self.colliders,
            joints: &mut self.joints,
            gravity: self.configuration.gravity,
            parameters,
        };
        (&mut self.ticker, world)
    }
}

impl AsWorld for ContextWorld<'_> {
    fn parts(&mut self) -> WorldParts<'_> {
        WorldParts::new(
            &mut self.simulation.pipeline,
            self.gravity,
            &self.parameters,
            &mut self.simulation.islands,
            &mut self.simulation.broad_phase,
            &mut self.simulation.narrow_phase,
            &mut self.bodies.bodies,
            &mut self.colliders.colliders,
            &mut self.joints.impulse_joints,
            &mut self.joints.multibody_joints,
            &mut self.bodies.soft_bodies,
            &mut self.simulation.ccd_solver,
        )
    }
}

/// A context whose sets have been exchanged for a spare's empty ones, until this is dropped.
///
/// bevy_rapier keeps two things in private fields beside the sets. The game's event handler can only be borrowed with
/// the whole component. And only its own step empties its map of removed colliders, which would otherwise grow for ever.
pub(super) struct Detached<'a> {
    pub(super) world: ContextWorld<'a>,
    /// The component, with its private fields.
    pub(super) emptied: &'a mut RapierContextSimulation,
}

impl<'a> Detached<'a> {
    pub(super) fn new(mut world: ContextWorld<'a>, spare: &'a mut RapierContextSimulation) -> Self {
        exchange_sets(world.simulation, spare);
        Self { emptied: std::mem::replace(&mut world.simulation, spare), world }
    }

    /// Runs bevy_rapier's step on nothing.
    pub(super) fn forget_removed_colliders(&mut self) {
        let mode = TimestepMode::Fixed { dt: self.emptied.integration_parameters.dt, substeps: 1 };
        self.emptied.step_simulation(
            &mut default(),
            &mut default(),
            &mut default(),
            Vect::ZERO,
            SimulationMode::CollisionOnly,
            mode,
            None,
            &(),
            &default(),
            &mut default(),
            None,
        );
    }
}

impl Drop for Detached<'_> {
    fn drop(&mut self) {
        exchange_sets(self.world.simulation, self.emptied);
    }
}

fn exchange_sets(a: &mut RapierContextSimulation, b: &mut RapierContextSimulation) {
    std::mem::swap(&mut a.pipeline, &mut b.pipeline);
    std::mem::swap(&mut a.islands, &mut b.islands);
    std::mem::swap(&mut a.broad_phase, &mut b.broad_phase);
    std::mem::swap(&mut a.narrow_phase, &mut b.narrow_phase);
    std::mem::swap(&mut a.ccd_solver, &mut b.ccd_solver);
}
