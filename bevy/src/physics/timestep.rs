//! What bevy_rapier's `TimestepMode` means under a fixed tick.

use std::time::Duration;

use bevy::prelude::*;

use super::bevy_rapier::prelude::TimestepMode;

/// The physics time of one of Bevy's ticks, and the equal parts that the game wants it run in.
#[derive(Clone, Copy)]
pub(super) struct Timestep {
    pub(super) dt: f32,
    pub(super) substeps: usize,
}

impl Timestep {
    pub(super) fn of(mode: &TimestepMode, time: &Time) -> Self {
        let (time_scale, substeps) = match *mode {
            TimestepMode::Fixed { dt, substeps } => (if dt > 0.0 { 1.0 } else { 0.0 }, substeps),
            TimestepMode::Variable { time_scale, substeps, .. }
            | TimestepMode::Interpolated { time_scale, substeps, .. } => (time_scale, substeps),
        };
        Self { dt: tick_length(time.delta()) * time_scale, substeps }
    }

    pub(super) fn passes_time(self) -> bool {
        self.dt > 0.0 && self.dt.is_finite() && self.substeps > 0
    }

    pub(super) fn substep(self) -> f32 {
        self.dt / self.substeps as f32
    }
}

/// Bevy's clock counts whole nanoseconds. At a whole rate, this gives the `dt` that a server without Bevy would have.
fn tick_length(timestep: Duration) -> f32 {
    let whole = 1.0 / (1.0 / timestep.as_secs_f64()).round();
    if (whole - timestep.as_secs_f64()).abs() < 2e-9 { whole as f32 } else { timestep.as_secs_f32() }
}

/// The `dt` that was last written to the clock. A game that sets the clock itself after that has the last word.
#[derive(Resource, Default)]
pub(super) struct AppliedDt(Duration);

/// A game that has chosen a `dt` keeps it as its tick.
pub(super) fn follow_dt(
    mode: Res<TimestepMode>,
    mut applied: ResMut<AppliedDt>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    if let TimestepMode::Fixed { dt, .. } | TimestepMode::Interpolated { dt, .. } = *mode
        && let Ok(timestep) = Duration::try_from_secs_f32(dt)
        && !timestep.is_zero()
        && std::mem::replace(&mut applied.0, timestep) != timestep
        && tick_length(fixed.timestep()) != dt
    {
        fixed.set_timestep(timestep);
    }
}
