//! For each finding: what is measured to judge a cure, and the fixes to try, the most welcome first.
//!
//! A body's setting comes before the world's, the cheap before the costly, and a mass, which players feel, last.

use super::super::Map;
use super::dim::rapier::prelude::*;
use super::trial::size;
use super::{Finding, Gauge, TrialRun, Watch, bounces, caps, rest, stops};
use crate::tuning::{Fix, Rule, Setting};
use crate::{Ccd, Policy};

const MIN_STEPS: [u32; 6] = [2, 4, 8, 16, 32, 64];
const SOLVER_ITERATIONS: [u32; 3] = [8, 16, 32];
/// The ratios of a load's mass to its support's that are tried.
const MASS_RATIOS: [f32; 4] = [10.0, 5.0, 2.0, 1.0];
const RESTITUTIONS: [f32; 3] = [1.0, 0.9, 0.5];
/// In m/s: the most speed that a body which breaks is to take from its striker. One that walks into that body stays whole.
const BREAKING_SPEED: f32 = 2.0;
/// A cap is raised by this factor, since a high one costs no more than a low one.
const CAP_FACTOR: f32 = 10.0;
/// In metres: the gap that a cured joint is to stay within, and how far its bend may move its assembly's far end.
const FIRM: f32 = 0.005;
/// In metres: the overlap that cured bodies are to stay within.
const SHALLOW: f32 = 0.01;

pub(super) struct Symptom {
    pub(super) rule: Rule,
    pub(super) gauge: Gauge,
    /// The finding's dynamic bodies, with those jointed to them if the fault is in a joint or passes through one.
    pub(super) bodies: Vec<RigidBodyHandle>,
    pub(super) names: Vec<String>,
    /// The fixed or kinematic bodies that those bounced on, or were stopped by.
    obstacles: Vec<RigidBodyHandle>,
    /// What the gauge may read after a cure. The doctor is silent on a cap that was set, even if a body is held there.
    pub(super) most: f32,
    /// Figures that leave a margin. A fix that reaches them is worth more than a cheaper one that barely cures.
    pub(super) aims: Vec<(Gauge, f32)>,
}

impl Symptom {
    /// `None` if no setting could cure it.
    pub(super) fn of(finding: &Finding, watch: &Watch) -> Option<Self> {
        let run = &watch.run;
        let named = |gauge| -> Vec<_> {
            let read = watch.readings.all(gauge).map(|(body, _)| body);
            let is_dynamic =
                |&body: &RigidBodyHandle| run.world.bodies.get(body).is_none_or(RigidBody::is_dynamic);
            read.filter(is_dynamic).filter(|&body| finding.bodies.contains(&run.name(body))).collect()
        };
        // The finding of a bounce says more of the same fault, and names what the body bounced on.
        let is_its_bounce = |other: &&Finding| {
            (finding.rule, other.rule) == (Rule::EnergyGain, Rule::BounceGain)
                && other.bodies.first() == finding.bodies.first()
        };
        let cause = watch.findings.iter().find(is_its_bounce).unwrap_or(finding);
        let gauge = match cause.rule {
            // Joints that are pulled apart gain energy as they close.
            Rule::JointStretch | Rule::EnergyGain => Gauge::Stretch,
            Rule::JointBend => Gauge::Bend,
            Rule::MassRatio if are_jointed(run, &named(Gauge::Stretch)) => Gauge::Stretch,
            Rule::MassRatio | Rule::SinkingStack | Rule::DeepOverlap | Rule::StepCapReached => Gauge::Overlap,
            Rule::Jitter | Rule::NeverSleeps => Gauge::Shaking,
            Rule::Tunnelling => Gauge::UnguardedTravel,
            Rule::SpinCap => Gauge::TimeAtSpinCap,
            Rule::SpeedCap => Gauge::TimeAtSpeedCap,
            Rule::SpinLoss => Gauge::SpinLoss,
            Rule::SleepsTooSoon => Gauge::AccelerationAsleep,
            Rule::BounceGain => Gauge::BounceGain,
            Rule::StopsDead => Gauge::SpeedLost,
            Rule::Seam => Gauge::Jolt,
            _ => return None,
        };
        let mut bodies = named(gauge);
        if matches!(gauge, Gauge::Stretch | Gauge::Bend | Gauge::Shaking | Gauge::TimeAtSpinCap) {
            bodies = assembly(run, bodies);
        }
        let aim = match gauge {
            Gauge::Stretch => FIRM,
            Gauge::Bend => (FIRM / span(run, &bodies)).to_degrees().min(finding.limit / 2.0),
            Gauge::Overlap if finding.rule == Rule::StepCapReached => finding.limit,
            Gauge::Overlap if finding.rule == Rule::DeepOverlap => 2.0 * SHALLOW,
            Gauge::Overlap => SHALLOW,
            Gauge::Shaking => rest::JITTER / 2.0,
            _ => cause.limit / 2.0,
        };
        // A wheel that turns far in a step sinks into the road.
        let rolling = (gauge == Gauge::TimeAtSpinCap).then_some((Gauge::Overlap, 2.0 * SHALLOW));
        let aims = [(gauge, aim)].into_iter().chain(rolling).collect();
        let most = match cause.rule {
            Rule::SpinCap | Rule::SpeedCap | Rule::StopsDead | Rule::BounceGain => cause.limit,
            _ => f32::MAX,
        };
        let obstacles = (run.world.bodies.iter())
            .filter(|_| matches!(gauge, Gauge::BounceGain | Gauge::SpeedLost))
            .filter(|&(handle, body)| !body.is_dynamic() && cause.bodies.contains(&run.name(handle)))
            .map(|(handle, _)| handle)
            .collect();
        let names = bodies.iter().map(|&body| run.name(body)).collect();
        (!bodies.is_empty()).then_some(Self {
            rule: finding.rule,
            gauge,
            bodies,
            names,
            obstacles,
            most,
            aims,
        })
    }

    /// Lists of fixes, of which each might cure it in the world as `watch` had it.
    pub(super) fn candidates(&self, watch: &Watch) -> Vec<Vec<Fix>> {
        let (run, settings) = (&watch.run, watch.run.ticker.settings());
        let world = |setting| vec![Fix::of_the_world(setting)];
        let each = |is_due: &dyn Fn(RigidBodyHandle) -> bool, setting| -> Vec<_> {
            self.bodies.iter().filter(|&&body| is_due(body)).map(|&body| run.fix(body, setting)).collect()
        };
        let planned = if run.is_planned() { Vec::new() } else { world(Setting::Policy(Policy::Local)) };
        let mut all = match (self.rule, self.gauge) {
            (Rule::Tunnelling, _) => {
                let solid =
                    each(&|body| run.ticker.body_settings(body).ccd != Ccd::All, Setting::Ccd(Ccd::All));
                vec![[planned, solid].concat()]
            }
            (Rule::StepCapReached, _) => vec![
                planned,
                each(&|body| !run.ticker.body_settings(body).important, Setting::Important(true)),
                world(Setting::WorldBudget(settings.world_budget.saturating_mul(4))),
                world(Setting::Budget(settings.budget.saturating_mul(8))),
                world(Setting::MaxSteps(settings.max_steps * 4)),
            ],
            (Rule::SpinCap, _) => {
                let raised = Setting::MaxSpin(rounded(caps::spin_cap(run, self.bodies[0]).0 * CAP_FACTOR));
                let lifted = each(&|body| watch.readings.worst(self.gauge, &[body]) > 0.0, raised);
                let steps = [Vec::new()].into_iter().chain(self.more_steps(run));
                steps.map(|steps| [lifted.clone(), steps].concat()).collect()
            }
            (Rule::SpeedCap, _) => vec![world(Setting::MaxSpeed(caps::speed_cap(run).0 * CAP_FACTOR))],
            (Rule::SleepsTooSoon, _) => vec![each(&|_| true, Setting::CanSleep(false))],
            (Rule::Seam, _) => vec![if settings.policy == Policy::Plain { planned } else { Vec::new() }],
            (Rule::SpinLoss, _) => self.more_steps(run),
            (Rule::StopsDead, _) => self.breaking(run),
            (_, Gauge::BounceGain) => self.less_bounce(run, planned),
            // Rapier's contacts are springs in proportion to the lighter mass, however often they are solved.
            (_, Gauge::Overlap) => [vec![planned], self.more_mass(run)].concat(),
            _ => {
                let own = settings
                    .solver_iterations
                    .unwrap_or(run.world.integration_parameters.num_solver_iterations as u32);
                let more = SOLVER_ITERATIONS.into_iter().filter(|&count| count > own);
                let iterations = more.map(|count| world(Setting::SolverIterations(count))).collect();
                [self.more_steps(run), iterations, self.more_mass(run)].concat()
            }
        };
        all.retain(|fixes| !fixes.is_empty());
        all
    }

    /// One body's `min_steps` holds for its whole assembly. The heaviest is taken, so that all findings name the same.
    fn more_steps(&self, run: &TrialRun) -> Vec<Vec<Fix>> {
        let Some(&body) = self.bodies.iter().max_by(|&&a, &&b| {
            mass(run, a).total_cmp(&mass(run, b)).then(b.into_raw_parts().cmp(&a.into_raw_parts()))
        }) else {
            return Vec::new();
        };
        let own = self.bodies.iter().map(|&body| run.ticker.body_settings(body).min_steps).max().unwrap_or(1);
        let heeded = (run.ticker.settings().policy == Policy::Plain)
            .then(|| Fix::of_the_world(Setting::Policy(Policy::Local)));
        let fixes = |steps| heeded.iter().cloned().chain([run.fix(body, Setting::MinSteps(steps))]).collect();
        MIN_STEPS.into_iter().filter(|&steps| steps > own).map(fixes).collect()
    }

    /// Lets the bodies that stopped it break. If it then runs into the next of a crowd, all of their size get the same.
    fn breaking(&self, run: &TrialRun) -> Vec<Vec<Fix>> {
        // The limit is half of the striker's speed.
        let speed = BREAKING_SPEED.min(self.most / 2.0) * run.unit();
        let setting = Setting::BreaksAt(rounded(mass(run, self.bodies[0]) * speed));
        let crowd = stops::crowd(run, &self.obstacles);
        let mut all: Vec<_> = [&self.obstacles, &crowd]
            .map(|bodies| bodies.iter().map(|&body| run.fix(body, setting)).collect())
            .into();
        all.dedup();
        all
    }

    /// With a restitution of 1 or less, the gain is that of Rapier's step, and planned steps do not have it.
    fn less_bounce(&self, run: &TrialRun, planned: Vec<Fix>) -> Vec<Vec<Fix>> {
        let lowered = |most: f32| -> Vec<_> {
            let all = self.bodies.iter().chain(&self.obstacles);
            let lively = all.filter(|&&body| bounces::restitution(run, body) > most);
            lively.map(|&body| run.fix(body, Setting::Restitution(most))).collect()
        };
        let [full, less @ ..] = RESTITUTIONS.map(lowered);
        let mut all = vec![full.clone(), [planned, full].concat()];
        all.dedup();
        all.extend(less);
        all
    }

    /// Makes the light bodies heavier, to a share of the heaviest among them and those that they touch.
    fn more_mass(&self, run: &TrialRun) -> Vec<Vec<Fix>> {
        let pairs =
            run.ticker.touches().filter_map(|touch| Some([run.dynamic(touch.a)?.0, run.dynamic(touch.b)?.0]));
        let touching = pairs.filter(|pair| pair.iter().any(|body| self.bodies.contains(body))).flatten();
        let load =
            self.bodies.iter().copied().chain(touching).map(|body| mass(run, body)).fold(0.0, f32::max);
        let fixes = |ratio: f32| {
            let least = rounded(load / ratio).min(load);
            let light = self
                .bodies
                .iter()
                .filter(|&&body| (f32::MIN_POSITIVE..least * 0.99).contains(&mass(run, body)));
            light.map(|&body| run.fix(body, Setting::Mass(least))).collect()
        };
        MASS_RATIOS.map(fixes).into()
    }
}

fn mass(run: &TrialRun, body: RigidBodyHandle) -> f32 {
    run.world.bodies.get(body).map_or(0.0, RigidBody::mass)
}

/// To two digits, for a person to type.
fn rounded(number: f32) -> f32 {
    format!("{number:.1e}").parse().unwrap_or(number)
}

fn are_jointed(run: &TrialRun, bodies: &[RigidBodyHandle]) -> bool {
    matches!(*bodies, [a, b] if run.world.impulse_joints.joints_between(a, b).next().is_some())
}

/// The dynamic bodies that joints link to these, with these first.
fn assembly(run: &TrialRun, bodies: Vec<RigidBodyHandle>) -> Vec<RigidBodyHandle> {
    let mut found: Map<_, _> = bodies.into_iter().map(|body| (body, ())).collect();
    let mut next = 0;
    while let Some((&body, ())) = found.get_index(next) {
        let linked = run.world.impulse_joints.attached_joints(body).flat_map(|(a, b, ..)| [a, b]);
        found.extend(linked.filter(|&other| run.world.bodies[other].is_dynamic()).map(|other| (other, ())));
        next += 1;
    }
    found.into_keys().collect()
}

/// About how many metres some bodies reach across.
fn span(run: &TrialRun, bodies: &[RigidBodyHandle]) -> f32 {
    let present = || bodies.iter().filter_map(|&body| run.world.bodies.get(body));
    let corner = |pick: fn(Vector, Vector) -> Vector| {
        present().map(RigidBody::translation).reduce(pick).unwrap_or_default()
    };
    let largest = present().map(|body| size(&run.world, body)).fold(0.0, f32::max);
    corner(Vector::min).distance(corner(Vector::max)).max(largest) / run.unit()
}
