//! The system that takes the place of bevy_rapier's step.

use bevy::diagnostic::Diagnostics;
use bevy::ecs::system::{StaticSystemParam, SystemParam, SystemParamItem};
use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::bevy_rapier::prelude::*;
use super::entities::entity_of;
use super::handler::Handler;
use super::hooks::GameHooks;
use super::rapier::PhysicsHooks;
use super::ticking::Report;
use super::timestep::Timestep;
use super::world::{Context, ContextItem, ContextWorld, Detached};
use super::{PhysicsTicker, TickEvent};
use crate::diagnostics;

#[derive(SystemParam)]
pub(super) struct Writers<'w, 's> {
    collisions: MessageWriter<'w, CollisionEvent>,
    forces: MessageWriter<'w, ContactForceEvent>,
    quarantines: MessageWriter<'w, PhysicsQuarantineEvent>,
    events: MessageWriter<'w, TickEvent>,
    diagnostics: Diagnostics<'w, 's>,
}

/// The handles that bevy_rapier has given out since the last tick.
#[derive(SystemParam)]
pub(super) struct NewHandles<'w, 's> {
    bodies: Query<'w, 's, &'static RapierRigidBodyHandle, Changed<RapierRigidBodyHandle>>,
    colliders: Query<'w, 's, &'static RapierColliderHandle, Changed<RapierColliderHandle>>,
}

#[derive(Default)]
struct Work {
    steps: u32,
    cuts: usize,
    capped: u32,
}

pub(super) fn tick<Hooks>(
    mut contexts: Query<Context>,
    hooks: StaticSystemParam<Hooks>,
    (mode, time): (Res<TimestepMode>, Res<Time>),
    new: NewHandles,
    mut writers: Writers,
    mut spare: Local<RapierContextSimulation>,
) where
    Hooks: 'static + BevyPhysicsHooks,
    for<'w, 's> SystemParamItem<'w, 's, Hooks>: BevyPhysicsHooks,
{
    let started = Instant::now();
    let (hooks, timestep) = (GameHooks(hooks.into_inner()), Timestep::of(&mode, &time));
    let mut work = Work::default();
    for mut context in &mut contexts {
        let configuration = *context.configuration;
        if !configuration.physics_pipeline_active || !timestep.passes_time() {
            context.bodies.propagate_modified_body_positions_to_colliders(&mut context.colliders);
            context.ticker.entities.is_complete &= new.bodies.is_empty() && new.colliders.is_empty();
            continue;
        }
        context.simulation.set_num_threads(configuration.num_threads);
        if configuration.simulation_mode != SimulationMode::Full || may_tear(&context.bodies) {
            run_stock_step(&mut context, timestep, &hooks, &mut writers);
            work.steps += timestep.substeps as u32;
        } else {
            let entity = context.entity;
            let (ticker, world) = context.split();
            let mut detached = Detached::new(world, &mut spare);
            for _ in 0..timestep.substeps {
                let report = run_tick(entity, ticker, &mut detached, &hooks, &mut writers);
                work.steps += report.steps();
                work.cuts += report.cuts().len();
                work.capped += u32::from(report.capped());
            }
            detached.forget_removed_colliders();
        }
        keep_entities(&mut context, &new);
    }
    let measured = [
        (diagnostics::TICK_TIME, started.elapsed().as_secs_f64() * 1e3),
        (diagnostics::STEPS, work.steps.into()),
        (diagnostics::CUTS, work.cuts as f64),
        (diagnostics::CAPPED, work.capped.into()),
    ];
    measured.iter().for_each(|(path, value)| writers.diagnostics.add_measurement(path, || *value));
}

fn run_tick(
    context: Entity,
    PhysicsTicker { ticker, entities, .. }: &mut PhysicsTicker,
    Detached { world, emptied }: &mut Detached,
    hooks: &dyn PhysicsHooks,
    writers: &mut Writers,
) -> Report {
    let handler = Handler::new(entities, emptied.event_handler());
    let report = ticker.tick_with(world, hooks, &handler);
    let collected = handler.finish();
    writers.collisions.write_batch(collected.collisions);
    writers.forces.write_batch(collected.forces);
    let party = |party| entities.party(&world.bodies.bodies, &world.colliders.colliders, party);
    writers.events.write_batch(report.events().iter().filter_map(|event| {
        Some(TickEvent {
            kind: event.kind,
            a: party(event.a)?,
            b: party(event.b)?,
            context,
            tick: event.tick,
            point: event.point,
            normal: event.normal,
            impulse: event.impulse,
        })
    }));
    if let Some(event) = quarantine(context, world, &report) {
        log::warn!("These have a number that is not finite, and were disabled: {event:?}");
        writers.quarantines.write(event);
    }
    report
}

/// What the tick disabled for a number that is not finite.
fn quarantine(context: Entity, world: &ContextWorld, report: &Report) -> Option<PhysicsQuarantineEvent> {
    let last_step = world.simulation.pipeline.quarantine();
    if report.not_finite().is_empty() && last_step.is_empty() {
        return None;
    }
    let bodies = report.not_finite().iter().filter_map(|&body| world.bodies.bodies.get(body));
    let colliders =
        last_step.colliders().iter().filter_map(|&collider| world.colliders.colliders.get(collider));
    Some(PhysicsQuarantineEvent {
        context,
        bodies: bodies
            .filter(|body| !body.is_enabled())
            .filter_map(|body| entity_of(body.user_data))
            .collect(),
        colliders: colliders.filter_map(|collider| entity_of(collider.user_data)).collect(),
        soft_bodies: last_step
            .soft_bodies()
            .iter()
            .filter_map(|&one| world.bodies.soft_body_entity(one))
            .collect(),
    })
}

/// Only bevy_rapier's own step can tell its writeback to spawn the pieces of a torn soft body.
fn may_tear(bodies: &RapierRigidBodySet) -> bool {
    bodies.soft_bodies.iter().any(|(_, body)| body.material().tears() || body.has_pending_tears())
}

fn run_stock_step(
    context: &mut ContextItem,
    timestep: Timestep,
    hooks: &dyn PhysicsHooks,
    writers: &mut Writers,
) {
    context.simulation.step_simulation(
        &mut context.colliders,
        &mut context.joints,
        &mut context.bodies,
        context.configuration.gravity,
        context.configuration.simulation_mode,
        TimestepMode::Fixed { dt: timestep.dt, substeps: timestep.substeps },
        Some((&writers.collisions, &writers.forces)),
        hooks,
        &default(),
        &mut default(),
        None,
    );
    context.simulation.send_bevy_events(&mut writers.collisions, &mut writers.forces);
    context.simulation.send_quarantine_events(context.entity, &mut writers.quarantines);
}

/// The handles may be of other contexts too. That does no harm, since each entity is read from this context's sets.
fn keep_entities(context: &mut ContextItem, new: &NewHandles) {
    let (entities, bodies, colliders) =
        (&mut context.ticker.entities, &context.bodies, &context.colliders.colliders);
    // A soft body's colliders have no handle components.
    if !entities.is_complete || !bodies.soft_bodies.is_empty() {
        entities.keep_all(&bodies.bodies, colliders);
    } else {
        entities.keep_new(
            (&bodies.bodies, new.bodies.iter().map(|handle| handle.0)),
            (colliders, new.colliders.iter().map(|handle| handle.0)),
        );
    }
}
