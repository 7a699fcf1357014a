//! Caps and sleep settings. Where none is set, no body is looked at.

use super::super::dim::{self, rapier::prelude::*};
use super::super::engine::maybe_awake_bodies;
use super::super::overrides::Overrides;
use super::super::world::WorldParts;
use crate::Settings;
use tickwright_kernel::constants::MAX_TURN;

/// Holds only a buffer.
#[derive(Clone, Default)]
pub(crate) struct BodyLimiter(Vec<RigidBodyHandle>);

impl BodyLimiter {
    pub(crate) fn before_tick(
        &mut self,
        world: &mut WorldParts,
        settings: &Settings,
        overrides: &Overrides,
        dt: f32,
    ) {
        self.lift_spin_cap(world, settings, overrides, dt);
        self.cap(world, settings, overrides);
        if settings.sleep_speed.is_none() && settings.sleep_time.is_none() {
            return;
        }
        let own = |body: &RigidBody| {
            (body.activation().normalized_linear_threshold, body.activation().time_until_sleep)
        };
        let wanted =
            |(speed, time)| (settings.sleep_speed.unwrap_or(speed), settings.sleep_time.unwrap_or(time));
        maybe_awake_bodies(world.view(), |handle, body| {
            let can_sleep = own(body).0 >= 0.0;
            if body.is_dynamic() && !body.is_sleeping() && can_sleep && own(body) != wanted(own(body)) {
                self.0.push(handle);
            }
        });
        for handle in self.0.drain(..) {
            let values = wanted(own(&world.bodies[handle]));
            let activation = world.bodies[handle].activation_mut();
            (activation.normalized_linear_threshold, activation.time_until_sleep) = values;
        }
    }

    /// Rapier caps every body's turn in a step, unless the body has leave to spin fast. A higher `max_spin` gives it that.
    fn lift_spin_cap(&mut self, world: &mut WorldParts, settings: &Settings, overrides: &Overrides, dt: f32) {
        let is_higher = |cap: Option<f32>| cap.is_some_and(|cap| cap * dt > MAX_TURN);
        let is_capped = |body: &RigidBody| body.is_dynamic() && !body.is_fast_rotation_allowed();
        if is_higher(settings.max_spin) {
            maybe_awake_bodies(world.view(), |handle, body| self.0.extend(is_capped(body).then_some(handle)));
        }
        let own =
            overrides.bodies.iter().filter(|(_, own)| is_higher(own.max_spin)).map(|(&handle, _)| handle);
        self.0.extend(own.filter(|&handle| world.bodies.get(handle).is_some_and(is_capped)));
        self.0.drain(..).for_each(|handle| world.bodies[handle].set_allow_fast_rotation(true));
    }

    /// Slows what is over its cap. The world's cap on speed is Rapier's own, and acts within each step.
    pub(crate) fn cap(&mut self, world: &mut WorldParts, settings: &Settings, overrides: &Overrides) {
        if let Some(cap) = settings.max_spin {
            maybe_awake_bodies(world.view(), |handle, body| {
                if dim::spin_rate(body.angvel()) > cap && overrides.body(Some(handle)).max_spin.is_none() {
                    self.0.push(handle);
                }
            });
            self.0.drain(..).for_each(|handle| slow(world, handle, None, Some(cap)));
        }
        for (&handle, own) in &overrides.bodies {
            if own.max_speed.is_some() || own.max_spin.is_some() {
                slow(world, handle, own.max_speed, own.max_spin);
            }
        }
    }
}

/// A body is borrowed mutably only if it must change, since Rapier looks again at each that was.
fn slow(world: &mut WorldParts, handle: RigidBodyHandle, max_speed: Option<f32>, max_spin: Option<f32>) {
    let Some(body) = world.bodies.get(handle).filter(|body| body.is_dynamic() && body.is_enabled()) else {
        return;
    };
    let (velocity, spin) = (body.linvel(), body.angvel());
    let share = |rate: f32, cap: Option<f32>| Some(cap? / rate).filter(|&share| share < 1.0);
    if let Some(share) = share(velocity.length(), max_speed.map(|cap| cap * world.parameters.length_unit)) {
        world.bodies[handle].set_linvel(velocity * share, false);
    }
    if let Some(share) = share(dim::spin_rate(spin), max_spin) {
        world.bodies[handle].set_angvel(spin * share, false);
    }
}
