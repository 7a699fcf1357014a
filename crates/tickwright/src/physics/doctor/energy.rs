//! `energy-gain`.

use super::trial::{Energy, Gain};
use super::{Finding, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

impl RuleCheck for Energy {
    fn before_tick(&mut self, run: &TrialRun) {
        Energy::before_tick(self, run);
    }

    fn after_tick(&mut self, run: &TrialRun, report: &Report, _: &mut Readings) {
        Energy::after_tick(self, run, report);
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let Some(Gain { joules: gain, limit, body, .. }) = self.worst else { return Vec::new() };
        let name = run.name(body);
        let lively = run.world.colliders.iter().find(|(_, collider)| collider.restitution() > 1.0);
        let fix = match lively {
            Some((handle, collider)) => {
                let owner = run.party_name(super::super::Party::of(&run.world.colliders, handle));
                format!("lower the restitution of `{owner}` from {} to under 1", collider.restitution())
            }
            None => format!(
                "lower the restitution of `{name}`, give it some drag, or even out the masses around it"
            ),
        };
        vec![Finding {
            proof: None,
            rule: Rule::EnergyGain,
            severity: Severity::Warning,
            message: format!(
                "bodies that nothing drives gain {gain:.1} J, over the limit of {limit:.1} J; `{name}` gains the most"
            ),
            fix,
            bodies: vec![name],
            value: gain as f32,
            limit: limit as f32,
            unit: "J",
        }]
    }
}
