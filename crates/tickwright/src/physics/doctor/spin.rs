//! `spin-loss`. Rapier works out a tumbling body's spin in a way that is stable, but loses energy in each step.

use super::super::Map;
use super::dim::{self, rapier::prelude::*};
use super::{Finding, Gauge, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// In per cent of the spin's energy.
const MAX_LOSS: f32 = 10.0;
/// A flight of fewer seconds, such as that of debris, is too short for anyone to see the loss.
const LONG_FLIGHT: f32 = 3.0;

struct Flight {
    energy: f32,
    seconds: f32,
    /// After the last tick. Any other value before the next is the game's doing.
    spin: AngVector,
}

#[derive(Default)]
pub(super) struct SpinLoss {
    flights: Map<RigidBodyHandle, Flight>,
    /// Each body's largest loss, and the seconds that it took.
    worst: Map<RigidBodyHandle, (f32, f32)>,
}

impl RuleCheck for SpinLoss {
    fn before_tick(&mut self, run: &TrialRun) {
        self.flights
            .retain(|&body, flight| run.world.bodies.get(body).map(RigidBody::angvel) == Some(flight.spin));
    }

    fn after_tick(&mut self, run: &TrialRun, report: &Report, readings: &mut Readings) {
        let mut before = std::mem::take(&mut self.flights);
        // A touch may begin and end within a tick.
        for body in report.events().iter().flat_map(|event| [event.a.body, event.b.body]).flatten() {
            before.swap_remove(&body);
        }
        for (handle, body) in run.awake() {
            let is_capped = dim::spin_rate(body.angvel()) > super::caps::spin_cap(run, handle).0 * 0.9;
            if !dim::is_gyroscopic(body)
                || body.angular_damping() > 0.0
                || is_capped
                || !run.turns_freely(handle)
            {
                continue;
            }
            let energy = dim::spin_energy(body);
            let (first, seconds) =
                before.get(&handle).map_or((energy, 0.0), |own| (own.energy, own.seconds + run.dt));
            self.flights.insert(handle, Flight { energy: first, seconds, spin: body.angvel() });
            if seconds > LONG_FLIGHT && first > 0.0 {
                let (loss, worst) = (100.0 * (1.0 - energy / first), self.worst.entry(handle).or_default());
                *worst = if loss > worst.0 { (loss, seconds) } else { *worst };
                readings.note(Gauge::SpinLoss, handle, loss);
            }
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let finding = |(&body, &(loss, seconds)): (&RigidBodyHandle, &(f32, f32))| {
            let name = run.name(body);
            Finding {
                rule: Rule::SpinLoss,
                severity: Severity::Warning,
                message: format!(
                    "`{name}` tumbles freely, and loses {loss:.0}% of its spin's energy in {seconds:.1} s"
                ),
                fix: format!("raise the min_steps of `{name}`, or turn off its gyroscopic forces"),
                proof: None,
                bodies: vec![name],
                value: loss,
                limit: MAX_LOSS,
                unit: Gauge::SpinLoss.unit(),
            }
        };
        self.worst.iter().filter(|(_, worst)| worst.0 > MAX_LOSS).map(finding).collect()
    }
}
