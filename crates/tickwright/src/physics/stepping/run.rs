//! Steps one world, the main one or a side one, from the start of a tick to its end.

use super::Map;
use super::carry::Carry;
use super::dim::rapier::prelude::*;
use super::events::Party;
use super::impacts::{Impact, Impacts};
use super::report::{Cut, Facts};
use super::rules::Rules;
use super::survey::{Outlook, Survey, id};
use super::world::WorldParts;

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
}

/// Sees each step. It takes the step itself, since it may have a handler to give to the engine.
pub(super) trait Witness {
    fn take_step(
        &mut self,
        world: &mut WorldParts,
        survey: Option<&Survey>,
        parameters: &IntegrationParameters,
        span: Span,
    );
    fn after_step(&mut self, world: &WorldParts, span: Span, impacts: &[Impact]);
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
#[derive(Default)]
pub(super) struct Run {
    pub(super) steps: u32,
    pub(super) capped: bool,
    pub(super) cuts: Map<[ColliderHandle; 2], f32>,
}

impl Run {
    pub(super) fn note_cut(&mut self, pair: [ColliderHandle; 2], closing_speed: f32) {
        let fastest = self.cuts.entry(pair).or_default();
        *fastest = fastest.max(closing_speed);
    }

    pub(super) fn report(&self, facts: &mut Facts, party: impl Fn(ColliderHandle) -> Party) {
        facts.steps = facts.steps.max(self.steps);
        facts.capped |= self.capped;
        let first = facts.cuts.len();
        facts.cuts.extend(self.cuts.iter().map(|(pair, &closing_speed)| {
            let [a, b] = pair.map(&party);
            let (a, b) = if id(a.collider) < id(b.collider) { (a, b) } else { (b, a) };
            Cut { a, b, closing_speed }
        }));
        facts.cuts[first..].sort_unstable_by_key(|cut| (id(cut.a.collider), id(cut.b.collider)));
    }
}

pub(super) fn through_tick(
    world: &mut WorldParts,
    rules: Rules,
    survey: &mut Survey,
    pace: &mut dyn Pace,
    witness: &mut dyn Witness,
) -> Run {
    let mut run = Run::default();
    let mut carry: Option<Carry> = None;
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
        let impacts = Impacts::before_step(world, rules.overrides);
        witness.take_step(world, pace.surveyed().then_some(survey), &parameters, span);
        run.steps += 1;
        pace.after_step(world);
        let impacts = impacts.after_step(world, rules.overrides);
        witness.after_step(world, span, &impacts);
        if let Some(carry) = &carry {
            carry.after_step(world, last);
            outlook.spin_cap = carry.spin_cap();
        }
        if last {
            return run;
        }
        start = span.end;
        outlook.time = rules.dt - start;
    }
}
