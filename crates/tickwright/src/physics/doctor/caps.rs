//! `spin-cap` and `speed-cap`: bodies held at a cap that the game did not choose.

use super::super::Map;
use super::dim::{self, rapier::prelude::*};
use super::{Finding, Gauge, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};
use tickwright_kernel::constants::MAX_TURN;

/// For how many seconds in all a body may be at the cap on spin, which a whip's end reaches now and then, and on speed.
const MAX_SECONDS: (f32, f32) = (0.5, 0.1);
/// A loose ball that skids at the cap for fewer seconds was only thrown along the ground.
const LONG_SKID: f32 = 2.0;
/// A body with this share of a cap is at it. Friction and joints move it a little after Rapier has capped it.
const AT_THE_CAP: f32 = 0.97;

/// The cosine within which a body moves straight down. One that falls for ever is better off with a cap.
const FALLING: f32 = 0.9;

#[derive(Default)]
pub(super) struct Caps {
    seconds: Map<(Gauge, RigidBodyHandle), f32>,
    /// The bodies that the game itself has spun faster than the cap.
    slowed: Map<RigidBodyHandle, ()>,
    /// The spin of each body that the last tick left over the cap, as an impact may.
    struck: Map<RigidBodyHandle, f32>,
}

/// In radians a second, and whether the game chose it.
pub(super) fn spin_cap(run: &TrialRun, handle: RigidBodyHandle) -> (f32, bool) {
    let is_lifted = run.world.bodies.get(handle).is_some_and(RigidBody::is_fast_rotation_allowed);
    match run.ticker.body_settings(handle).max_spin.or(run.ticker.settings().max_spin) {
        Some(cap) => (cap, true),
        None => (if is_lifted { f32::INFINITY } else { MAX_TURN / run.dt }, is_lifted),
    }
}

/// In metres a second, and whether the game chose it.
pub(super) fn speed_cap(run: &TrialRun) -> (f32, bool) {
    let (own, chosen) =
        (run.world.integration_parameters.normalized_max_linear_velocity, run.ticker.settings().max_speed);
    (
        chosen.unwrap_or(own),
        chosen.is_some() || own != IntegrationParameters::default().normalized_max_linear_velocity,
    )
}

impl RuleCheck for Caps {
    fn before_tick(&mut self, run: &TrialRun) {
        for (handle, body) in run.awake() {
            let rate = dim::spin_rate(body.angvel());
            if rate * AT_THE_CAP > spin_cap(run, handle).0 && self.struck.get(&handle) != Some(&rate) {
                self.slowed.insert(handle, ());
            }
        }
    }

    fn after_tick(&mut self, run: &TrialRun, _: &Report, readings: &mut Readings) {
        self.struck.clear();
        for (handle, body) in run.awake() {
            let (rate, cap) = (dim::spin_rate(body.angvel()), spin_cap(run, handle).0);
            self.struck.extend((rate > cap).then_some((handle, rate)));
            // Debris that was struck may fly on at the cap, which nobody would notice.
            let spins =
                rate > cap * AT_THE_CAP && (self.slowed.contains_key(&handle) || !run.turns_freely(handle));
            let is_falling =
                body.linvel().normalize_or_zero().dot(run.world.gravity.normalize_or_zero()) > FALLING;
            let speeds = body.linvel().length() / run.unit() > speed_cap(run).0 * AT_THE_CAP && !is_falling;
            for (gauge, is_held) in [(Gauge::TimeAtSpinCap, spins), (Gauge::TimeAtSpeedCap, speeds)] {
                if is_held {
                    let seconds = self.seconds.entry((gauge, handle)).or_default();
                    *seconds += run.dt;
                    readings.note(gauge, handle, *seconds);
                }
            }
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let finding = |(&(gauge, body), &seconds): (&(Gauge, RigidBodyHandle), &f32)| {
            let name = run.name(body);
            let (rule, (cap, is_chosen), unit, fix) = match gauge {
                Gauge::TimeAtSpinCap => (
                    Rule::SpinCap,
                    spin_cap(run, body),
                    "rad/s",
                    format!("set the max_spin of `{name}` higher"),
                ),
                _ => (Rule::SpeedCap, speed_cap(run), "m/s", "set max_speed higher".into()),
            };
            let is_jointed = run.world.impulse_joints.attached_joints(body).next().is_some();
            let is_driven = rule == Rule::SpeedCap || is_jointed || self.slowed.contains_key(&body);
            let limit = if rule == Rule::SpinCap { MAX_SECONDS.0 } else { MAX_SECONDS.1 };
            (seconds > limit && !is_chosen).then(|| Finding {
                rule,
                severity: Severity::warning_if(is_driven || seconds > LONG_SKID),
                message: format!("`{name}` is held at Rapier's cap of {cap:.0} {unit} for {seconds:.1} s"),
                fix,
                proof: None,
                bodies: vec![name],
                value: seconds,
                limit,
                unit: gauge.unit(),
            })
        };
        self.seconds.iter().filter_map(finding).collect()
    }
}
