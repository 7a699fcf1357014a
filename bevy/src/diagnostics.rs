//! The paths of tickwright's measurements in Bevy's `DiagnosticsStore`. `LogDiagnosticsPlugin` prints them.
//!
//! Each but the last is measured once a tick, and summed over the Rapier contexts.

use bevy::diagnostic::{Diagnostic, DiagnosticPath, RegisterDiagnostic};
use bevy::prelude::*;

/// How long a tick's physics took, in milliseconds. It leaves out bevy_rapier's copying to and from components.
pub const TICK_TIME: DiagnosticPath = DiagnosticPath::const_new("tickwright/tick_time");
/// The steps that a tick took. A calm tick takes one.
pub const STEPS: DiagnosticPath = DiagnosticPath::const_new("tickwright/steps");
/// The pairs that a tick was cut for.
pub const CUTS: DiagnosticPath = DiagnosticPath::const_new("tickwright/cuts");
/// The contexts whose tick ran out of steps or of budget, so that bodies may overlap.
pub const CAPPED: DiagnosticPath = DiagnosticPath::const_new("tickwright/capped");
/// The time that a frame dropped because it was too long to catch up on, in milliseconds.
pub const DROPPED_TIME: DiagnosticPath = DiagnosticPath::const_new("tickwright/dropped_time");

pub(crate) fn register(app: &mut App) {
    for (path, suffix) in [(TICK_TIME, "ms"), (STEPS, ""), (CUTS, ""), (CAPPED, ""), (DROPPED_TIME, "ms")] {
        app.register_diagnostic(Diagnostic::new(path).with_suffix(suffix));
    }
}
