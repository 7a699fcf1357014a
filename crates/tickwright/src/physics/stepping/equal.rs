//! The policies of equal steps: plain, fixed and uniform.

use super::dim::rapier::prelude::*;
use super::planner::{self, Limits, Mover, Travel};
use super::rules::Rules;
use super::run::{Pace, Run};
use super::soft_ccd::SoftCcd;
use super::survey::{Outlook, Survey};
use super::world::WorldParts;

/// A set number of equal steps.
pub(super) struct Equal {
    steps: u32,
    /// Whether sensors need a survey; not known before the first step.
    surveys: Option<bool>,
}

impl Equal {
    pub(super) fn new(steps: u32) -> Self {
        Self { steps, surveys: None }
    }

    pub(super) fn plain() -> Self {
        Self { steps: 1, surveys: Some(false) }
    }
}

impl Pace for Equal {
    fn next(
        &mut self,
        world: &mut WorldParts,
        rules: Rules,
        survey: &mut Survey,
        outlook: Outlook,
        run: &mut Run,
    ) -> IntegrationParameters {
        let has_sensors = || world.colliders.iter().any(|(_, collider)| collider.is_sensor());
        if *self.surveys.get_or_insert_with(|| rules.settings.events && has_sensors()) {
            survey.refresh(world.view(), outlook);
        }
        IntegrationParameters { dt: outlook.time / (self.steps - run.steps) as f32, ..*world.parameters }
    }

    fn surveyed(&self) -> bool {
        self.surveys == Some(true)
    }
}

/// As many equal steps as the fastest pair of moving bodies needs, with soft CCD against the level.
pub(super) struct Uniform {
    steps: u32,
    soft_ccd: SoftCcd,
}

impl Uniform {
    pub(super) fn new(least: u32) -> Self {
        Self { steps: least, soft_ccd: SoftCcd::default() }
    }
}

impl Pace for Uniform {
    fn next(
        &mut self,
        world: &mut WorldParts,
        rules: Rules,
        survey: &mut Survey,
        outlook: Outlook,
        run: &mut Run,
    ) -> IntegrationParameters {
        let (view, most) = (world.view(), rules.settings.uniform_max_steps);
        let travel = rules.settings.uniform_travel * view.parameters.length_unit;
        let limits = Limits { prediction: travel, ..rules.limits };
        survey.refresh(view, Outlook { limits, ..outlook });
        let travel = Travel { distance: travel, tolerance: limits.tolerance };
        let calm = |a: &Mover, b: &Mover| travel.plainly_holds(a, b, outlook.time);
        survey.visit_pairs(view, calm, |pair, [a, b]| {
            if !rules.is_solid(view, pair) {
                return;
            }
            if pair.iter().any(|&collider| view.is_level(collider)) {
                if planner::stride(a, b, limits, outlook.time).is_some() {
                    self.soft_ccd.want(pair);
                }
            } else if run.steps == 0
                && let Some((needed, closing_speed)) = travel.steps(a, b, rules.dt)
            {
                run.note_cut(pair, closing_speed);
                run.capped |= needed > most;
                self.steps = self.steps.max(needed.min(most));
            }
        });
        let parameters = IntegrationParameters {
            dt: outlook.time / (self.steps - run.steps) as f32,
            normalized_prediction_distance: rules.settings.uniform_travel,
            ..*world.parameters
        };
        self.soft_ccd.lend(world, &parameters);
        parameters
    }

    fn after_step(&mut self, world: &mut WorldParts) {
        self.soft_ccd.take_back(world);
    }
}
