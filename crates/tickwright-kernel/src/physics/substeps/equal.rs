//! The policies of equal substeps: plain, fixed and uniform.

use super::broad_phase::Horizon;
use super::engine::World;
use super::pairs::solidity::is_solid;
use super::policy::{Caches, Prepared, Run, StepPolicy};
use super::seams::Bodies;
use super::toi::{self, SweptShape, Travel};
use super::workarounds::Workaround;
use super::workarounds::soft_ccd::SoftCcd;
use crate::settings::TickContext;
use crate::{StepParameters, Tolerances};

/// A set number of equal substeps.
pub(crate) struct Equal {
    steps: u32,
    /// Whether sensors need the broad phase. It is not known before the first step.
    finds_pairs: Option<bool>,
}

impl Equal {
    pub(crate) fn new(steps: u32) -> Self {
        Self { steps, finds_pairs: None }
    }

    pub(crate) fn plain() -> Self {
        Self { steps: 1, finds_pairs: Some(false) }
    }
}

impl<W: World> StepPolicy<W> for Equal {
    fn prepare(
        &mut self,
        world: &mut W,
        tick: TickContext,
        Caches { broad_phase, seams, .. }: &mut Caches,
        horizon: Horizon,
        run: &mut Run,
    ) -> Prepared {
        let has_pairs = *self.finds_pairs.get_or_insert_with(|| tick.settings.events && world.has_sensors());
        let is_first = run.steps == 0;
        if has_pairs || (is_first && tick.smooths_seams()) {
            broad_phase.refresh(world, horizon);
        }
        let parameters =
            StepParameters { dt: horizon.time / (self.steps - run.steps) as f32, ..*world.parameters() };
        seams.refresh(
            world,
            tick,
            broad_phase,
            if is_first { Bodies::Moving } else { Bodies::AsBefore },
            parameters.dt,
        );
        Prepared { parameters, has_pairs, is_planned: false, checked: false }
    }
}

/// As many equal substeps as the fastest pair of moving bodies needs, with soft CCD against the level.
pub(crate) struct Uniform {
    steps: u32,
    soft_ccd: Option<SoftCcd>,
}

impl Uniform {
    pub(crate) fn new(least_steps: u32) -> Self {
        Self { steps: least_steps, soft_ccd: None }
    }
}

impl<W: World> StepPolicy<W> for Uniform {
    fn prepare(
        &mut self,
        world: &mut W,
        tick: TickContext,
        Caches { broad_phase, seams, .. }: &mut Caches,
        horizon: Horizon,
        run: &mut Run,
    ) -> Prepared {
        let (own, most) = (*world.parameters(), tick.settings.uniform_max_steps);
        let travel =
            Travel { distance: tick.settings.uniform_travel * own.length_unit, tolerance: tick.tolerance() };
        let tolerances = Tolerances { prediction: travel.distance, ..tick.tolerances };
        broad_phase.refresh(world, Horizon { tolerances, ..horizon });
        let is_safe = |a: &SweptShape, b: &SweptShape| travel.is_trivially_safe(a, b, horizon.time);
        let mut at_the_level = Vec::new();
        broad_phase.visit_pairs(world, is_safe, |pair, [a, b]| {
            if !is_solid(world, pair) {
                return;
            }
            if pair.iter().any(|&collider| world.is_level(collider)) {
                if toi::step_limit(a, b, &[], tolerances, horizon.time).is_some() {
                    at_the_level.extend(pair);
                }
            } else if run.steps == 0
                && let Some((needed, closing_speed)) = travel.steps(a, b, tick.dt)
            {
                run.note_cut(pair, closing_speed);
                run.capped |= needed > most;
                self.steps = self.steps.max(needed.min(most));
            }
        });
        let dt = horizon.time / (self.steps - run.steps) as f32;
        let parameters = StepParameters { dt, prediction: tick.settings.uniform_travel, ..own };
        self.soft_ccd = Some(SoftCcd::apply(world, at_the_level, &parameters));
        seams.refresh(world, TickContext { tolerances, ..tick }, broad_phase, Bodies::Moving, dt);
        Prepared { parameters, has_pairs: true, is_planned: false, checked: false }
    }

    fn after_step(&mut self, world: &mut W) {
        self.soft_ccd.take().undo(world);
    }
}
