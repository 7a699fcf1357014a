//! The ticker of each Rapier context.

use std::ops::{Deref, DerefMut};

use bevy::prelude::*;
use tickwright::Settings;

use super::bevy_rapier::prelude::*;
use super::entities::LastEntities;
use super::ticking::Ticker;
use super::timestep::Timestep;
use crate::TickSettings;

/// The [`Ticker`] of a Rapier context. The plugin adds one to each context, and runs its ticks.
///
/// Use it for `last_report`, `set_layer_ccd` and the like. Its clock and its poses are not used: pause and scale time
/// with Bevy's `Time<Virtual>`, and draw from `Transform`.
#[derive(Component, Default)]
pub struct PhysicsTicker {
    pub(super) ticker: Ticker,
    pub(super) entities: LastEntities,
    /// The length of the ticker's last tick, in seconds.
    pub(super) dt: Option<f32>,
    has_own_settings: bool,
}

impl PhysicsTicker {
    /// For a context that has settings of its own, and does not follow [`TickSettings`]. All contexts share Bevy's
    /// clock, so `hz` and `max_ticks_per_frame` have no effect here.
    pub fn new(settings: Settings) -> Self {
        Self { ticker: Ticker::new(settings), has_own_settings: true, ..Self::default() }
    }
}

impl Deref for PhysicsTicker {
    type Target = Ticker;

    fn deref(&self) -> &Ticker {
        &self.ticker
    }
}

impl DerefMut for PhysicsTicker {
    fn deref_mut(&mut self) -> &mut Ticker {
        &mut self.ticker
    }
}

/// Runs before bevy_rapier's controllers, which read the context's `dt`.
pub(super) fn prepare(
    mut contexts: Query<(&mut PhysicsTicker, &mut RapierContextSimulation)>,
    settings: Res<TickSettings>,
    mode: Res<TimestepMode>,
    time: Res<Time>,
) {
    let timestep = Timestep::of(&mode, &time);
    for (mut ticker, mut simulation) in &mut contexts {
        if !ticker.has_own_settings && (settings.is_changed() || ticker.is_added()) {
            ticker.set_settings(settings.0.clone());
        }
        if ticker.settings().hz().is_some()
            && let Ok(settings) = ticker.settings().to_builder().hz_from_world().build()
        {
            ticker.set_settings(settings);
        }
        if timestep.passes_time() {
            simulation.integration_parameters.dt = timestep.dt;
            ticker.dt = Some(timestep.substep());
        }
    }
}
