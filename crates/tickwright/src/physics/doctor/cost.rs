//! `costly-cuts`.

use super::super::dim::kernel::pairs;
use super::super::engine::{Engine, Handle};
use super::super::{Party, Profiler};
use super::{Finding, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};
use crate::{Policy, Reason};

/// The cost, in plain steps, over which a run is looked into.
const COSTLY: f32 = 1.5;

/// Cuts are negligible while they take less in a tick, on the mean, than a plain step of this many bodies.
const NEGLIGIBLE: f64 = 100.0;

pub(super) struct Cost {
    profiler: Profiler,
    layer_names: Vec<String>,
}

impl Cost {
    pub(super) fn new(layer_names: &[String]) -> Self {
        Self { profiler: Profiler::default(), layer_names: layer_names.to_vec() }
    }
}

impl RuleCheck for Cost {
    fn after_tick(&mut self, run: &TrialRun, report: &Report, _: &mut Readings) {
        self.profiler.add_in(&run.world.bodies, &run.world.colliders, report);
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let profile = self.profiler.profile(&self.layer_names, |party| run.party_name(party));
        let is_costly = profile.cost > COSTLY && self.profiler.extra > NEGLIGIBLE * profile.ticks as f64;
        let Some((cause, costliest)) =
            profile.layers.first().zip(self.profiler.costliest()).filter(|_| is_costly)
        else {
            return Vec::new();
        };
        let mut bodies = costliest.pair.map(|party| run.party_name(party)).to_vec();
        bodies.dedup();
        let message = format!(
            "a tick costs about {:.1} plain steps, and {:.0}% of the extra work is for {cause}, such as `{}`",
            profile.cost,
            cause.share * 100.0,
            bodies.join("` and `")
        );
        let by_multibodies =
            profile.reasons.get(&Reason::Multibody).is_some_and(|ticks| ticks * 2 > profile.cut_ticks);
        let fix = if run.ticker.settings().policy != Policy::Local {
            "set policy to local".into()
        } else if by_multibodies {
            "use impulse joints: a multibody's crash steps the whole world".into()
        } else {
            remedy(run, costliest.pair)
        };
        let (rule, severity) = (Rule::CostlyCuts, Severity::Note);
        vec![Finding {
            proof: None,
            rule,
            severity,
            bodies,
            value: profile.cost,
            limit: COSTLY,
            unit: "plain steps",
            message,
            fix,
        }]
    }
}

fn remedy(run: &TrialRun, pair: [Party; 2]) -> String {
    let mass = |party: &Party| run.dynamic(*party).map_or(f32::INFINITY, |(_, body)| body.mass());
    let [lighter, heavier] = if mass(&pair[0]) <= mass(&pair[1]) { pair } else { [pair[1], pair[0]] };
    let (name, settings) = (run.party_name(lighter), run.ticker.settings());
    let is_important = |party: &&Party| {
        run.dynamic(**party).is_some_and(|(body, _)| {
            pairs::is_important(
                &Engine::new(run.view(), run.ticker.overrides(), None),
                settings.important_layers,
                body.id(),
            )
        })
    };
    let is_level = run.world.colliders.contains(heavier.collider) && run.view().is_level(heavier.collider);
    if lighter == heavier {
        format!(
            "lower the min_steps of `{name}` and of its joints, or make the masses that they join more alike"
        )
    } else if let Some(&party) = pair.iter().find(is_important) {
        format!("mark fewer bodies important: no budget holds for the crashes of `{}`", run.party_name(party))
    } else if is_level {
        format!("give `{name}` and its like a max_speed, or raise tolerance from {}", settings.tolerance)
    } else {
        let budget = settings.world_budget;
        format!(
            "keep `{name}` and its like solid against the level alone, with ccd, or lower world_budget from {budget}"
        )
    }
}
