//! Makes the changes that a `Fix` describes.

use super::super::dim::rapier::prelude::*;
use super::super::world::WorldParts;
use super::super::{AsWorld, Ticker};
use super::TrialRun;
use crate::Error;
use crate::tuning::{Fix, Setting};

/// Makes a fix in the world that the doctor's [`Trial`](super::Trial) was copied from.
///
/// It is an error, and changes nothing, if the fix's body is not in the world.
pub fn apply_fix(fix: &Fix, world: &mut impl AsWorld, ticker: &mut Ticker) -> Result<(), Error> {
    let unsuited = || Error::Unsupported(format!("the fix can't be made: {fix}"));
    let Some(body) = body_of(fix) else {
        let settings = ticker.settings().to_builder();
        let changed = match fix.setting {
            Setting::Policy(policy) => settings.policy(policy),
            Setting::SolverIterations(iterations) => settings.solver_iterations(iterations),
            Setting::MaxSpeed(speed) => settings.max_speed(speed),
            Setting::WorldBudget(steps) => settings.world_budget(steps),
            Setting::Budget(budget) => settings.budget(budget),
            Setting::MaxSteps(steps) => settings.max_steps(steps),
            _ => return Err(unsuited()),
        };
        ticker.set_settings(changed.build()?);
        return Ok(());
    };
    let mut world = world.parts();
    if !world.bodies.contains(body) {
        return Err(Error::Unsupported(format!("the fix's body is not in the world: {fix}")));
    }
    let own = ticker.body_settings(body);
    match fix.setting {
        Setting::MinSteps(steps) => ticker.set_body_settings(body, own.min_steps(steps))?,
        Setting::Ccd(ccd) => ticker.set_body_settings(body, own.ccd(ccd))?,
        Setting::Important(important) => ticker.set_body_settings(body, own.important(important))?,
        Setting::MaxSpin(spin) => ticker.set_body_settings(body, own.max_spin(spin))?,
        Setting::BreaksAt(impulse) => ticker.set_body_settings(body, own.breaks_at(impulse))?,
        Setting::Restitution(restitution) => {
            for &part in world.bodies[body].colliders() {
                world.colliders[part].set_restitution(restitution);
            }
        }
        Setting::CanSleep(can) => {
            world.bodies[body].wake_up(true);
            *world.bodies[body].activation_mut() =
                if can { RigidBodyActivation::active() } else { RigidBodyActivation::cannot_sleep() };
        }
        Setting::Mass(mass) => set_mass(&mut world, body, mass)?,
        _ => return Err(unsuited()),
    }
    Ok(())
}

fn body_of(fix: &Fix) -> Option<RigidBodyHandle> {
    fix.handle.map(|(index, generation)| RigidBodyHandle::from_raw_parts(index, generation))
}

/// Scales the mass of each part alike, so that the centre of mass stays.
fn set_mass(world: &mut WorldParts, handle: RigidBodyHandle, mass: f32) -> Result<(), Error> {
    Error::above_zero("mass", Some(mass))?;
    let body = &mut world.bodies[handle];
    body.recompute_mass_properties_from_colliders(world.colliders);
    Error::above_zero("the body's own mass", Some(body.mass()))?;
    let factor = mass / body.mass();
    let scaled = |mut part: MassProperties| {
        if part.mass() > 0.0 {
            part.set_mass(part.mass() * factor, true);
        }
        part
    };
    for &collider in body.colliders() {
        let part = scaled(world.colliders[collider].mass_properties());
        world.colliders[collider].set_mass_properties(part);
    }
    match body.mass_properties().additional_local_mprops.as_deref().copied() {
        Some(RigidBodyAdditionalMassProps::MassProps(part)) => {
            body.set_additional_mass_properties(scaled(part), true)
        }
        Some(RigidBodyAdditionalMassProps::Mass(more)) => body.set_additional_mass(more * factor, true),
        None => body.wake_up(true),
    }
    body.recompute_mass_properties_from_colliders(world.colliders);
    Ok(())
}

impl TrialRun {
    pub(crate) fn fix(&self, body: RigidBodyHandle, setting: Setting) -> Fix {
        Fix { body: Some(self.name(body)), setting, handle: Some(body.into_raw_parts()) }
    }

    /// Makes the pending fixes whose bodies are in the world. The game may spawn the others later.
    pub(super) fn apply_pending_fixes(&mut self) {
        let Self { world, ticker, pending, .. } = self;
        pending.retain(|fix| apply_fix(fix, world, ticker).is_err());
    }
}
