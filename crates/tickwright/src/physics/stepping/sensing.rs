//! Follows the pairs with a sensor through a step of the main world.

use super::Map;
use super::dim::rapier::prelude::*;
use super::events::{Party, Passage, Relay, Sensors, Timeline};
use super::rules::Rules;
use super::run::Span;
use super::survey::{self, Survey, id, sense};
use super::witness::Elsewhere;
use super::world::{View, WorldParts, collider_pose, is_live};

#[derive(Clone, Default)]
pub(super) struct Sensing {
    pub(super) sensors: Sensors,
    /// Pairs that a sensor may see in this step.
    pub(super) pairs: Vec<[ColliderHandle; 2]>,
    /// Where their colliders were before it.
    starts: Map<ColliderHandle, Pose>,
    /// With no survey there are no paths, and Rapier's word for the start of the step is taken.
    follows_paths: bool,
    /// Whether the game's handler may have to be told of crossings.
    relays: bool,
    /// Whether Rapier's own CCD tells it of those that this step's dynamic bodies make.
    swept_by_rapier: bool,
}

/// Where a collider is, if it takes part in steps.
fn pose(world: View, handle: ColliderHandle) -> Option<Pose> {
    let collider = world.colliders.get(handle)?;
    let body = world.body_of(collider);
    is_live(collider, body).then(|| collider_pose(collider, body))
}

impl Sensing {
    pub(super) fn before_step(
        &mut self,
        world: &WorldParts,
        rules: Rules,
        survey: Option<&Survey>,
        parameters: &IntegrationParameters,
    ) {
        self.relays = rules.handler.is_some() && survey.is_some();
        self.swept_by_rapier = parameters.max_ccd_substeps > 0;
        let survey = survey.filter(|_| rules.settings.events || self.relays);
        self.follows_paths = survey.is_some();
        self.starts.clear();
        let Some(survey) = survey else { return self.pairs.clear() };
        self.pairs.extend(survey.sensed());
        let known = world.narrow_phase.intersection_pairs().map(|(a, b, _)| [a, b]);
        let colliders = self.pairs.iter().copied().chain(known).flatten();
        let view = world.view();
        self.starts.extend(colliders.filter_map(|collider| Some((collider, pose(view, collider)?))));
    }

    /// Adds pairs that the survey could not foresee, each collider with where it was before the step.
    pub(super) fn add_pairs(&mut self, pairs: &[[(ColliderHandle, Pose); 2]]) {
        if self.follows_paths {
            self.pairs.extend(pairs.iter().map(|pair| pair.map(|(collider, _)| collider)));
            self.starts.extend(pairs.iter().flatten().copied());
        }
    }

    pub(super) fn after_step(
        &mut self,
        world: &WorldParts,
        rules: Rules,
        elsewhere: Option<&dyn Elsewhere>,
        span: Span,
        timeline: &mut Timeline,
    ) {
        if !rules.settings.events && !self.relays {
            return;
        }
        let view = world.view();
        let mut pairs = std::mem::take(&mut self.pairs);
        pairs.extend(world.narrow_phase.intersection_pairs().map(|(a, b, _)| [a, b]));
        for pair in &mut pairs {
            pair.sort_unstable_by_key(|&one| (!view.colliders[one].is_sensor(), id(one)));
        }
        pairs.sort_unstable_by_key(|pair| pair.map(id));
        pairs.dedup();
        for pair in pairs.drain(..).filter(|&pair| sense(view, rules.hooks, pair)) {
            self.follow(world, rules, elsewhere, span, pair);
        }
        self.pairs = pairs;
        self.sensors.finish_step(span.start, timeline);
    }

    fn follow(
        &mut self,
        world: &WorldParts,
        rules: Rules,
        elsewhere: Option<&dyn Elsewhere>,
        span: Span,
        pair: [ColliderHandle; 2],
    ) {
        let view = world.view();
        let parties = pair.map(|one| Party::of(view.colliders, one));
        let now = pair.map(|one| collider_pose(&view.colliders[one], view.body_of(&view.colliders[one])));
        let (mut passed, mut at_an_end) = (false, false);
        let mut see = |passage: Passage| {
            (passed, at_an_end) = (true, at_an_end || passage.ends().contains(&true));
            if rules.settings.events {
                self.sensors.see(parties[0], parties[1], now[1].translation, passage);
            }
        };
        let straight =
            [0, 1].map(|i| [(span.start, *self.starts.get(&pair[i]).unwrap_or(&now[i])), (span.end, now[i])]);
        let keys =
            [0, 1].map(|i| elsewhere.and_then(|groups| groups.keys(parties[i])).unwrap_or(&straight[i]));
        if !self.follows_paths || keys.iter().all(|keys| keys.len() == 2 && keys[0].1 == keys[1].1) {
            if world.narrow_phase.intersection_pair(pair[0], pair[1]) == Some(true) {
                see(Passage::THROUGHOUT);
            }
        } else if let Some((a, b)) =
            survey::path(view, pair[0], keys[0]).zip(survey::path(view, pair[1], keys[1]))
        {
            Passage::along([a, b], rules.limits, see);
        }
        let is_elsewhere =
            || elsewhere.is_some_and(|groups| groups.has_either(parties.map(|party| party.body)));
        let untold = self.relays && passed && !at_an_end && (!self.swept_by_rapier || is_elsewhere());
        if let Some(handler) = rules.handler.filter(|_| untold) {
            Relay::report_crossing(world, handler, pair);
        }
    }
}
