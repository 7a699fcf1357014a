//! What bears weight: `starts-overlapping`, `sinking-stack`, `joint-stretch` and `mass-ratio`.

use super::super::{Map, Overlap};
use super::dim::rapier::prelude::*;
use super::trial::{Stretches, length, size};
use super::{Finding, Gauge, Overlaps, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

const RATIO: f32 = 10.0;
/// Over this, the ratio of a body to its support is a warning although it held while it was watched.
const RISKY_RATIO: f32 = 100.0;
/// In metres. A large body's joint may open by a hundredth of its size.
const STRETCH: f32 = 0.01;
/// For how many seconds in all a joint must be open.
const MIN_SECONDS: f32 = 0.1;
/// A load that bears for fewer seconds is only passing, unless its support gives way.
const LASTING: f32 = 1.0;
/// Seconds between two looks at overlap.
const SAMPLE: f64 = 0.25;
/// Under this many metres a second, a body is at rest.
const RESTING: f32 = 0.5;

type Pair = [RigidBodyHandle; 2];

pub(super) struct Loads {
    at_start: Vec<Overlap>,
    overlaps: Overlaps,
    stretches: Stretches,
    /// Resting pairs that are too deep: the tick of the last look that found them so, and the depth that lasted.
    sunk: Map<[ColliderHandle; 2], (u64, Overlap, f32)>,
    /// Joints that were open: for how long, how wide, and the limit.
    open: Map<Pair, (f32, f32, f32)>,
    /// The heavy body and the light one: their masses, for how long, and whether they are jointed.
    uneven: Map<Pair, ([f32; 2], f32, bool)>,
}

impl Loads {
    pub(super) fn new(run: &TrialRun, overlaps: Overlaps) -> Self {
        let at_start = overlaps.from_start.values().copied().collect();
        let (sunk, open, uneven) = Default::default();
        Self { at_start, overlaps, stretches: Stretches::new(run), sunk, open, uneven }
    }

    fn note_mass_ratio(&mut self, run: &TrialRun, pair: Pair, jointed: bool) {
        let [heavy, light] = pair.map(|body| &run.world.bodies[body]);
        let pushes = heavy.dominance_group() == light.dominance_group();
        if heavy.is_dynamic()
            && light.is_dynamic()
            && pushes
            && light.mass() > 0.0
            && heavy.mass() > light.mass() * RATIO * 1.001
        {
            self.uneven.entry(pair).or_insert(([heavy.mass(), light.mass()], 0.0, jointed)).1 += run.dt;
        }
    }

    fn sunk(&self) -> impl Iterator<Item = (Overlap, f32)> {
        self.sunk.values().filter(|sunk| sunk.2 > 0.0).map(|&(_, overlap, depth)| (overlap, depth))
    }

    fn open(&self) -> impl Iterator<Item = (Pair, f32, f32)> {
        self.open
            .iter()
            .filter(|(_, open)| open.0 > MIN_SECONDS)
            .map(|(&pair, &(_, gap, limit))| (pair, gap, limit))
    }

    fn ratios(&self, run: &TrialRun) -> impl Iterator<Item = Finding> {
        let sunk = self.sunk().flat_map(|(overlap, _)| [overlap.a.body, overlap.b.body]).flatten();
        let strained: Map<_, _> =
            sunk.chain(self.open().flat_map(|open| open.0)).map(|body| (body, ())).collect();
        self.uneven.iter().filter_map(move |(pair, &([heavy, light], seconds, jointed))| {
            let ([a, b], ratio) = (pair.map(|body| run.name(body)), heavy / light);
            let gave = strained.contains_key(&pair[1]);
            (gave || seconds > LASTING).then(|| Finding {
                proof: None,
                rule: Rule::MassRatio,
                severity: Severity::warning_if(gave || ratio > RISKY_RATIO && !jointed),
                message: format!(
                    "`{a}` {} `{b}` with {ratio:.0} times its mass, over the {RATIO} that the solver holds well{}",
                    if jointed { "is jointed to" } else { "rests on" },
                    if gave { ", and it gives way" } else { "" }
                ),
                fix: if jointed {
                    format!("raise the min_steps of `{a}`")
                } else {
                    format!("raise the mass of `{b}` to {:.3} or more, or make `{a}` lighter", heavy / RATIO)
                },
                bodies: vec![a, b],
                value: ratio,
                limit: RATIO,
                unit: "to 1",
            })
        })
    }
}

impl RuleCheck for Loads {
    fn after_tick(&mut self, run: &TrialRun, _: &Report, readings: &mut Readings) {
        let (bodies, resting) = (&run.world.bodies, RESTING * run.unit());
        let down = run.world.gravity.normalize_or_zero();
        for touch in run.ticker.touches() {
            if let Some(((a, first), (b, second))) = run.dynamic(touch.a).zip(run.dynamic(touch.b))
                && touch.normal.dot(down).abs() > 0.5
                && first.linvel().distance(second.linvel()) < 4.0 * resting
            {
                self.note_mass_ratio(run, if touch.normal.dot(down) > 0.0 { [a, b] } else { [b, a] }, false);
            }
        }
        for (_, [a, b], gap) in self.stretches.measure(run).collect::<Vec<_>>() {
            self.note_mass_ratio(
                run,
                if bodies[a].mass() > bodies[b].mass() { [a, b] } else { [b, a] },
                true,
            );
            [a, b].into_iter().for_each(|body| readings.note(Gauge::Stretch, body, gap));
            if gap > STRETCH {
                let moving = [a, b].into_iter().map(|body| &bodies[body]).filter(|body| body.is_dynamic());
                let smallest = moving.map(|body| size(&run.world, body)).fold(f32::MAX, f32::min);
                let limit = STRETCH.max(smallest / run.unit() / 100.0);
                let open = self.open.entry([a, b]).or_default();
                *open = (open.0 + if gap > limit { run.dt } else { 0.0 }, open.1.max(gap), limit);
            }
        }
        let every = run.ticks_in(SAMPLE).max(1);
        if !run.ticks.is_multiple_of(every) {
            return;
        }
        for overlap in self.overlaps.measure(run) {
            readings.note_overlap(run, &overlap);
            let still = [overlap.a, overlap.b]
                .iter()
                .filter_map(|&side| run.dynamic(side))
                .all(|(_, body)| body.linvel().length() < resting);
            if still && overlap.depth > self.overlaps.limit {
                let sunk = self
                    .sunk
                    .entry([overlap.a.collider, overlap.b.collider])
                    .or_insert((run.ticks, overlap, 0.0));
                let lasted = if sunk.0 + every == run.ticks { overlap.depth.min(sunk.1.depth) } else { 0.0 };
                *sunk = (run.ticks, overlap, sunk.2.max(lasted));
            }
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let iterations = run.world.integration_parameters.num_solver_iterations;
        let warning = |rule, [a, b]: [String; 2], value, limit, seen: &str, fix| Finding {
            proof: None,
            rule,
            severity: Severity::Warning,
            message: format!(
                "`{a}` and `{b}` {seen} by {}, over the limit of {}",
                length(value),
                length(limit)
            ),
            fix,
            bodies: vec![a, b],
            value,
            limit,
            unit: "m",
        };
        let names = |overlap: &Overlap| [overlap.a, overlap.b].map(|party| run.party_name(party));
        let stiffen = format!(
            "raise the min_steps of one of them, raise solver_iterations from {iterations}, or even out the masses"
        );
        let mut found = Vec::new();
        for overlap in &self.at_start {
            let fix = format!(
                "move them {} apart, or put them in layers that do not collide",
                length(overlap.depth)
            );
            let seen = "start inside each other";
            found.push(warning(
                Rule::StartsOverlapping,
                names(overlap),
                overlap.depth,
                self.overlaps.limit,
                seen,
                fix,
            ));
        }
        for (overlap, depth) in self.sunk() {
            // Rapier's contacts are springs in proportion to the lighter mass, however often they are solved.
            let sides = [overlap.a, overlap.b].into_iter().filter_map(|side| run.dynamic(side));
            let Some((light, body)) = sides.min_by(|a, b| a.1.mass().total_cmp(&b.1.mass())) else {
                continue;
            };
            let mass = body.mass() * (2.0 * depth / self.overlaps.limit).ceil();
            let fix = format!(
                "raise the mass of `{}` to {mass:.3}, or lighten what presses on it; more iterations do not help",
                run.name(light)
            );
            found.push(warning(
                Rule::SinkingStack,
                names(&overlap),
                depth,
                self.overlaps.limit,
                "rest inside each other",
                fix,
            ));
        }
        for (pair, gap, limit) in self.open() {
            let names = pair.map(|body| run.name(body));
            found.push(warning(
                Rule::JointStretch,
                names,
                gap,
                limit,
                "pull their joint apart",
                stiffen.clone(),
            ));
        }
        // Bodies of several colliders can meet in many places. The worst one stands for the pair.
        found.sort_by(|a, b| (a.rule, &a.bodies).cmp(&(b.rule, &b.bodies)).then(b.value.total_cmp(&a.value)));
        found.dedup_by(|a, b| (a.rule, &a.bodies) == (b.rule, &b.bodies));
        found.extend(self.ratios(run));
        found
    }
}
