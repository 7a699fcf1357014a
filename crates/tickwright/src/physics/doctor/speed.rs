//! `tunnelling`, `needless-ccd` and `step-cap-reached`.

use super::super::{Map, Overlap, Party};
use super::dim::rapier::prelude::*;
use super::trial::{Hazard, Hazards, length, size};
use super::{Finding, Gauge, Overlaps, Readings, Report, RuleCheck, TrialRun};
use crate::Policy;
use crate::reason::{Reason, Reasons};
use crate::tuning::{Rule, Severity};

/// Overlap is measured after this many capped ticks at most, since that costs a step.
const MAX_MEASURED_TICKS: u32 = 60;

pub(super) struct Speed {
    hazards: Hazards,
    /// The bodies with Rapier's CCD flag, and the furthest that each went in a tick.
    flagged: Map<RigidBodyHandle, f32>,
    overlaps: Overlaps,
    capped: u32,
    reasons: Reasons,
    fastest_capped: Option<[Party; 2]>,
    deepest_capped: Option<Overlap>,
    /// Whether a dynamic body has touched or been jointed to another, which more steps may be meant for.
    loaded: bool,
}

impl Speed {
    pub(super) fn new(run: &TrialRun) -> Self {
        Self {
            hazards: Hazards::default(),
            flagged: Map::default(),
            overlaps: Overlaps::new(run),
            capped: 0,
            reasons: Reasons::default(),
            fastest_capped: None,
            deepest_capped: None,
            loaded: false,
        }
    }

    fn needless(&self, run: &TrialRun) -> Vec<Finding> {
        let policy = run.ticker.settings().policy;
        let note = |bodies, value, limit, unit, message, fix: &str| Finding {
            proof: None,
            rule: Rule::NeedlessCcd,
            severity: Severity::Note,
            bodies,
            value,
            limit,
            unit,
            message,
            fix: fix.into(),
        };
        let mut notes = Vec::new();
        for (&handle, &travel) in &self.flagged {
            let Some(body) = run.world.bodies.get(handle) else { continue };
            let (name, limit) = (run.name(handle), size(&run.world, body) / run.unit() / 20.0);
            let why = match policy {
                Policy::Local | Policy::Adaptive => format!("the {policy} policy does not use it"),
                _ if travel < limit => format!("it never went over {} in a tick", length(travel)),
                _ => continue,
            };
            let message = format!("`{name}` has Rapier's CCD flag, but {why}");
            notes.push(note(vec![name], travel, limit, "m", message, "call enable_ccd(false) on it"));
        }
        if let Policy::Fixed(steps @ 2..) = policy
            && run.ticks > 0
            && !(self.hazards.saw_fast_pair || self.loaded)
        {
            let message = format!("every tick takes {steps} steps, but no pair closed too fast for one");
            notes.push(note(Vec::new(), steps as f32, 1.0, "steps", message, "set policy to local"));
        }
        notes
    }

    fn cap(&self, run: &TrialRun) -> Option<Finding> {
        let settings = run.ticker.settings();
        let harm = self.deepest_capped.filter(|overlap| overlap.depth > self.overlaps.limit);
        let pair = harm.map(|overlap| [overlap.a, overlap.b]).or(self.fastest_capped);
        let bodies: Vec<_> = pair.into_iter().flatten().map(|party| run.party_name(party)).collect();
        let effect = match harm {
            Some(overlap) => {
                format!("`{}` and `{}` overlapped by {}", bodies[0], bodies[1], length(overlap.depth))
            }
            None => "nothing was seen to sink in".into(),
        };
        let cure = |reason| match reason {
            Reason::WorldBudget => Some(format!(
                "mark the bodies that players watch as important, or raise world_budget from {}",
                settings.world_budget
            )),
            Reason::Budget => Some(format!("raise budget from {}", settings.budget)),
            Reason::MaxSteps => Some(format!("raise max_steps from {}", settings.max_steps)),
            Reason::Multibody => Some("use impulse joints in place of multibodies".into()),
            Reason::SoftBody => Some("keep what hits soft bodies slow, with max_speed".into()),
            Reason::Policy => None,
        };
        let fix = match settings.policy {
            Policy::Uniform => {
                format!("raise uniform_max_steps from {}, or set policy to local", settings.uniform_max_steps)
            }
            _ => self.reasons.iter().filter_map(cure).collect::<Vec<_>>().join(", and "),
        };
        (self.capped > 0).then(|| Finding {
            proof: None,
            rule: Rule::StepCapReached,
            severity: Severity::warning_if(harm.is_some()),
            message: format!(
                "{} of the ticks needed more steps than the settings allow, and {effect}",
                self.capped
            ),
            fix,
            bodies,
            value: self.deepest_capped.map_or(0.0, |overlap| overlap.depth),
            limit: self.overlaps.limit,
            unit: "m",
        })
    }
}

impl RuleCheck for Speed {
    fn before_tick(&mut self, run: &TrialRun) {
        self.hazards.scan(run);
        for (handle, body) in run.awake().filter(|(_, body)| body.is_ccd_enabled()) {
            let most = self.flagged.entry(handle).or_default();
            *most = most.max(body.linvel().length() * run.dt / run.unit());
        }
    }

    fn after_tick(&mut self, run: &TrialRun, report: &Report, readings: &mut Readings) {
        for (pair, hazard) in &self.hazards.worst {
            pair.iter()
                .flatten()
                .for_each(|&body| readings.note(Gauge::UnguardedTravel, body, hazard.travel));
        }
        self.loaded = self.loaded
            || !run.world.impulse_joints.is_empty()
            || run.ticker.touches().any(|touch| run.dynamic(touch.a).and(run.dynamic(touch.b)).is_some());
        if !report.capped() {
            return;
        }
        self.capped += 1;
        report.reasons().for_each(|reason| self.reasons.add(reason));
        let fastest = report.cuts().iter().max_by(|a, b| a.closing_speed.total_cmp(&b.closing_speed));
        self.fastest_capped = self.fastest_capped.or(fastest.map(|cut| [cut.a, cut.b]));
        if self.capped <= MAX_MEASURED_TICKS {
            let both = self.overlaps.deepest(run).into_iter().chain(self.deepest_capped);
            self.deepest_capped = both.max_by(|a, b| a.depth.total_cmp(&b.depth));
            self.deepest_capped.iter().for_each(|overlap| readings.note_overlap(run, overlap));
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let tunnels = self.hazards.worst.values().map(|hazard| tunnelling(run, hazard));
        tunnels.chain(self.needless(run)).chain(self.cap(run)).collect()
    }
}

fn tunnelling(run: &TrialRun, hazard: &Hazard) -> Finding {
    let &Hazard { pair, speed, travel, limit, passes, opted_out } = hazard;
    let [a, b] = pair.map(|party| run.party_name(party));
    let cure = match opted_out {
        Some((side, false)) => format!("set the ccd of `{}` to all", run.party_name(side)),
        Some((side, true)) => format!("set the ccd of the layer of `{}` to all", run.party_name(side)),
        None => "set policy to local".into(),
    };
    Finding {
        proof: None,
        rule: Rule::Tunnelling,
        severity: Severity::warning_if(passes || opted_out.is_none()),
        message: format!(
            "`{a}` meets `{b}` at {speed:.0} m/s, which is {} a step against {} to the middle of the thicker, so it can {}",
            length(travel),
            length(limit),
            if passes { "pass through" } else { "sink deep" }
        ),
        fix: format!("{cure}, or keep the pair under {:.1} m/s with max_speed", speed * limit / travel),
        bodies: vec![a, b],
        value: travel,
        limit,
        unit: "m",
    }
}
