//! What the loop of substeps works with.

use super::broad_phase::{BroadPhase, Horizon};
use super::checks::{Findings, StartStates};
use super::engine::{OverlapScale, StepOptions, View};
use super::events::Event;
use super::seams::Seams;
use crate::settings::TickContext;
use crate::tolerances::FastPair;
use crate::{Charge, ColliderId, Cut, Map, Pair, Party, StepParameters, TickReport};

/// What is kept of a world from step to step. It saves work, and changes no result.
#[derive(Clone, Default)]
pub(crate) struct Caches {
    pub(crate) broad_phase: BroadPhase,
    pub(crate) seams: Seams,
    pub(crate) starts: StartStates,
    /// A mark for each body, for whoever needs one for a moment.
    pub(crate) marks: Vec<bool>,
}

/// A step's place in its tick, in seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) start: f32,
    pub(crate) end: f32,
    /// Whether it is the tick's only step.
    pub(crate) is_whole_tick: bool,
}

/// Chooses each substep's length and parameters.
pub(crate) trait StepPolicy<W> {
    /// Chooses the next substep, applies its workarounds and finds its seams. A `dt` of `horizon.time` or more ends the tick.
    fn prepare(
        &mut self,
        world: &mut W,
        tick: TickContext,
        caches: &mut Caches,
        horizon: Horizon,
        run: &mut Run,
    ) -> Prepared;

    /// What that substep does to its contacts.
    fn overlap_scale(&self) -> Option<&OverlapScale> {
        None
    }

    /// Undoes those workarounds.
    fn after_step(&mut self, _world: &mut W) {}

    /// Checks the substep that has been taken. Gives what it found, and whether to take the substep back.
    fn check(
        &mut self,
        _world: &W,
        _tick: TickContext,
        _caches: &mut Caches,
        _span: Span,
    ) -> (Findings, bool) {
        Default::default()
    }
}

/// A substep that is ready to be taken.
#[derive(Clone, Copy)]
pub(crate) struct Prepared {
    pub(crate) parameters: StepParameters,
    /// Whether the broad phase is up to date for it.
    pub(crate) has_pairs: bool,
    /// Whether each pair's time of impact was found, which costs as much again as the step.
    pub(crate) is_planned: bool,
    /// Whether it is to be checked.
    pub(crate) checked: bool,
}

/// Sees each step. It takes the step itself, since it may have events to filter.
pub(crate) trait StepObserver<W> {
    fn take_step(
        &mut self,
        world: &mut W,
        broad_phase: Option<&BroadPhase>,
        parameters: &StepParameters,
        options: StepOptions,
        span: Span,
    );

    /// Takes what the check of the step found. If the step is `taken_back`, `after_step` is not called.
    fn after_check(&mut self, _world: &W, _span: Span, _findings: &Findings, _taken_back: bool) {}

    /// Takes a step that stands, with the events of the bodies that ended in it.
    fn after_step(&mut self, world: &mut W, span: Span, endings: &[Event]);
}

/// What a run through a tick came to.
#[derive(Clone, Default)]
pub(crate) struct Run {
    /// Those that were taken back count too.
    pub(crate) steps: u32,
    /// What they cost, in plain steps of the same bodies.
    pub(crate) cost: f32,
    pub(crate) capped: bool,
    /// Whether any was checked.
    pub(crate) checked: bool,
    /// Each fast pair's greatest closing speed.
    pub(crate) cuts: Map<Pair, f32>,
}

impl Run {
    pub(crate) fn note_cut(&mut self, pair: Pair, closing_speed: f32) {
        let fastest = self.cuts.entry(pair).or_default();
        *fastest = fastest.max(closing_speed);
    }

    pub(crate) fn note_cuts(&mut self, fast: &[FastPair]) {
        fast.iter().for_each(|fast| self.note_cut(fast.pair, fast.limit.closing_speed));
    }

    /// Adds its steps and cuts to a report, and charges the cuts with `work`.
    pub(crate) fn report(&self, report: &mut TickReport, work: f32, party: &dyn Fn(ColliderId) -> Party) {
        (report.steps, report.work) = (report.steps.max(self.steps), report.work + work);
        for (pair, &closing_speed) in &self.cuts {
            let [a, b] = pair.map(party);
            let pair = if a.collider < b.collider { [a, b] } else { [b, a] };
            report.cuts.push(Cut { pair, closing_speed });
            report.charges.push(Charge { pair, work: work / self.cuts.len() as f32 });
        }
    }

    /// For a run of the main world, whose first step costs nothing extra.
    pub(crate) fn report_main_world(&self, report: &mut TickReport, world: &impl View) {
        let work = (self.cost - 1.0).max(0.0) * report.awake as f32;
        self.report(report, work, &|collider| world.party(collider));
    }
}
