//! Steps one world, the main one or a side one, from the start of a tick to its end.

use super::Map;
use super::budget::step_cost;
use super::carry::Carry;
use super::correction::Correction;
use super::dim::rapier::prelude::*;
use super::events::Party;
use super::fast_pairs::FastPair;
use super::forecast::{Findings, Forecast};
use super::impacts::{Impact, Impacts};
use super::joint_loads::JointLoads;
use super::report::{Charge, Cut, Facts};
use super::rules::Rules;
use super::survey::{Outlook, Survey, id};
use super::suspects::Suspects;
use super::voxels::Voxels;
use super::world::WorldParts;
use crate::Policy;

/// What is kept of a world from step to step. It saves work, and changes no result.
#[derive(Clone, Default)]
pub(super) struct Caches {
    pub(super) survey: Survey,
    pub(super) forecast: Forecast,
    pub(super) voxels: Voxels,
    pub(super) suspects: Suspects,
    pub(super) counted: Vec<bool>,
}

/// Chooses each step's length and parameters.
pub(super) trait Pace {
    /// The parameters of the next step. A `dt` of `outlook.time` or more ends the tick.
    fn next(
        &mut self,
        world: &mut WorldParts,
        rules: Rules,
        survey: &mut Survey,
        outlook: Outlook,
        run: &mut Run,
    ) -> IntegrationParameters;

    /// Undoes whatever `next` did to the world for its step.
    fn after_step(&mut self, _world: &mut WorldParts) {}

    /// Whether `next` leaves the survey up to date.
    fn surveyed(&self) -> bool {
        true
    }

    /// Whether `next` judges each pair exactly.
    fn is_planned(&self) -> bool {
        false
    }

    /// Whether the step that `next` chose is to be checked against its forecast.
    fn is_checked(&self) -> bool {
        false
    }

    /// Checks the step that has been taken.
    fn check(&self, _world: &WorldParts, _rules: Rules, _forecast: &mut Forecast, _span: Span) -> Findings {
        Findings::default()
    }

    /// What the step that `next` chose does to its contacts.
    fn correction(&self) -> Option<&Correction> {
        None
    }

    /// Whether the step of `length` is to be taken back for what its check found, since the next can do better.
    fn retries(&mut self, _findings: &Findings, _length: f32) -> bool {
        false
    }
}

/// Sees each step. It takes the step itself, since it may have a handler to give to the engine.
pub(super) trait Witness {
    fn take_step(
        &mut self,
        world: &mut WorldParts,
        survey: Option<&Survey>,
        parameters: &IntegrationParameters,
        hooks: &dyn PhysicsHooks,
        span: Span,
    );
    /// Hears what the check of the step found. If the step is `taken_back`, `after_step` is not called.
    fn checked(&mut self, _world: &WorldParts, _span: Span, _findings: &Findings, _taken_back: bool) {}
    fn after_step(&mut self, world: &mut WorldParts, span: Span, impacts: &[Impact]);
}

/// A step's place in its tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) start: f32,
    pub(super) end: f32,
    /// Whether it is the tick's only step.
    pub(super) whole: bool,
}

/// What a run through a tick came to.
#[derive(Clone, Default)]
pub(super) struct Run {
    pub(super) steps: u32,
    /// What they cost, in plain steps of the same bodies.
    pub(super) cost: f32,
    pub(super) capped: bool,
    /// Whether any step was checked.
    pub(super) checked: bool,
    pub(super) cuts: Map<[ColliderHandle; 2], f32>,
}

impl Run {
    pub(super) fn note_cut(&mut self, pair: [ColliderHandle; 2], closing_speed: f32) {
        let fastest = self.cuts.entry(pair).or_default();
        *fastest = fastest.max(closing_speed);
    }

    /// Adds its steps and cuts, and charges the cuts with `work`.
    pub(super) fn report(&self, facts: &mut Facts, work: f32, party: impl Fn(ColliderHandle) -> Party) {
        (facts.steps, facts.work) = (facts.steps.max(self.steps), facts.work + work);
        for (pair, &closing_speed) in &self.cuts {
            let [a, b] = pair.map(&party);
            let (a, b) = if id(a.collider) < id(b.collider) { (a, b) } else { (b, a) };
            facts.cuts.push(Cut { a, b, closing_speed });
            facts.charges.push(Charge { pair: [a, b], work: work / self.cuts.len() as f32 });
        }
    }

    /// For a run of the main world, whose first step costs nothing extra.
    pub(super) fn report_whole(&self, facts: &mut Facts, colliders: &ColliderSet) {
        let work = (self.cost - 1.0).max(0.0) * facts.awake as f32;
        self.report(facts, work, |collider| Party::of(colliders, collider));
    }
}

pub(super) fn through_tick(
    world: &mut WorldParts,
    rules: Rules,
    Caches { survey, forecast, voxels, .. }: &mut Caches,
    pace: &mut dyn Pace,
    witness: &mut dyn Witness,
) -> Run {
    let mut run = Run::default();
    let mut carry: Option<Carry> = None;
    let (mut impacts, mut loads) = (Impacts::default(), JointLoads::default());
    let mut outlook = rules.whole_tick();
    let mut start = 0.0;
    loop {
        let mut parameters = pace.next(world, rules, survey, outlook, &mut run);
        // A last step that is next to nothing would only add rounding.
        let last = parameters.dt >= outlook.time - rules.dt * 1e-4;
        let span = Span {
            start,
            end: if last { rules.dt } else { start + parameters.dt },
            whole: last && run.steps == 0,
        };
        parameters.dt = span.end - span.start;
        if !span.whole {
            carry.get_or_insert_with(|| Carry::begin(world, rules)).before_step(world, span, last);
        }
        let checked = pace.is_checked();
        if checked {
            forecast.before_step(world);
            run.checked = true;
        }
        let multibodies = (checked && world.has_multibodies()).then(|| world.multibody_joints.clone());
        if rules.settings.policy != Policy::Plain {
            voxels.before_step(world);
        }
        impacts.before_step(world, rules.overrides);
        let game = rules.hooks.unwrap_or(&());
        let corrected = pace.correction().map(|correction| correction.around(game));
        let hooks = corrected.as_ref().map_or(game, |hooks| hooks as &dyn PhysicsHooks);
        witness.take_step(world, pace.surveyed().then_some(survey), &parameters, hooks, span);
        run.steps += 1;
        run.cost += step_cost(world.parameters, &parameters, pace.is_planned());
        pace.after_step(world);
        if checked {
            let findings = pace.check(world, rules, forecast, span);
            let taken_back = pace.retries(&findings, parameters.dt);
            witness.checked(world, span, &findings, taken_back);
            if taken_back {
                findings
                    .missed
                    .iter()
                    .for_each(|missed| run.note_cut(missed.pair, missed.stride.closing_speed));
                forecast.rewind(world.islands, world.bodies);
                multibodies.into_iter().for_each(|before| *world.multibody_joints = before);
                carry.iter().for_each(|carry| carry.after_step(world, false));
                continue;
            }
        }
        if !span.whole {
            loads.add_step(world, &parameters);
        }
        let ended = impacts.after_step(world, rules.overrides, |_| false);
        witness.after_step(world, span, &ended);
        if let Some(carry) = &carry {
            carry.after_step(world, last);
            outlook.spin_cap = carry.spin_cap();
        }
        if last {
            loads.write(world);
            return run;
        }
        start = span.end;
        outlook.time = rules.dt - start;
    }
}

/// The longest step to take in place of one of `length` that missed these pairs. A motor gives its speed at once, and
/// a limit may take it off again within the step, so a pair can meet sooner than its mean speed says.
pub(super) fn retry_length(missed: &[FastPair], length: f32) -> Option<f32> {
    let soonest = missed.iter().map(|missed| missed.stride.length).reduce(f32::min)?;
    Some(soonest.min(length) / 2.0)
}
