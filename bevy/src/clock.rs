//! Bevy's `Time<Fixed>` is the tick's clock. This sets its rate, and bounds what a frame catches up on.

use std::time::Duration;

use bevy::diagnostic::Diagnostics;
use bevy::prelude::*;
use bevy::time::TimeSystems;
use tickwright::Settings;

use crate::{TickSettings, diagnostics};

/// At the default `max_ticks_per_frame`, no frame shorter than this drops time. Five ticks of a game that already
/// runs at 500 Hz would not cover one frame at 60 frames a second.
const LEAST_DEFAULT_CATCH_UP: Duration = Duration::from_millis(75);

/// The systems in `First` that set the tick rate.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SetRate;

/// What the two dimensions share.
pub(crate) struct ClockPlugin;

impl Plugin for ClockPlugin {
    fn build(&self, app: &mut App) {
        diagnostics::register(app);
        app.init_resource::<TickSettings>()
            .init_resource::<AppliedRate>()
            .add_systems(First, bound_catch_up.after(SetRate).before(TimeSystems))
            .add_systems(
                RunFixedMainLoop,
                measure_dropped_time.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            );
    }
}

/// The `hz` that was last written to the clock. A game that sets the clock itself after that has the last word.
#[derive(Resource, Default)]
pub(crate) struct AppliedRate(Option<f64>);

pub(crate) fn follow_hz(
    settings: Res<TickSettings>,
    mut applied: ResMut<AppliedRate>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    if std::mem::replace(&mut applied.0, settings.hz()) != settings.hz()
        && let Some(hz) = settings.hz()
    {
        fixed.set_timestep_hz(hz);
    }
}

#[derive(Default)]
struct MaxDelta {
    /// What the game, or Bevy, asked for.
    asked: Duration,
    written: Duration,
}

/// The bound is on virtual time, so that what a game moves in each frame slows down with its physics.
fn bound_catch_up(
    settings: Res<TickSettings>,
    fixed: Res<Time<Fixed>>,
    mut time: ResMut<Time<Virtual>>,
    mut max_delta: Local<MaxDelta>,
) {
    if time.max_delta() != max_delta.written {
        max_delta.asked = time.max_delta();
    }
    let ticks = settings.max_ticks_per_frame();
    let mut bound = fixed.timestep().saturating_mul(ticks);
    if ticks == Settings::default().max_ticks_per_frame() {
        bound = bound.max(LEAST_DEFAULT_CATCH_UP);
    }
    // A game that is fast-forwarded asks for more ticks a frame.
    let bound = Duration::try_from_secs_f64(bound.as_secs_f64() * time.relative_speed_f64().max(1.0));
    max_delta.written = bound.unwrap_or(Duration::MAX).min(max_delta.asked);
    time.set_max_delta(max_delta.written);
}

fn measure_dropped_time(real: Res<Time<Real>>, time: Res<Time<Virtual>>, mut diagnostics: Diagnostics) {
    diagnostics.add_measurement(&diagnostics::DROPPED_TIME, || {
        let asked = real.delta_secs_f64() * time.relative_speed_f64();
        let is_bounded = time.delta() == time.max_delta();
        if is_bounded { (asked - time.delta_secs_f64()).max(0.0) * 1e3 } else { 0.0 }
    });
}
