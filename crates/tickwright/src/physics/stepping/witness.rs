//! Turns the main world's steps into events.

use super::dim::rapier::prelude::*;
use super::events::{Blows, Party, Passage, Relay, Sensors, Sighting, Timeline, Touches, contact_point};
use super::impacts::Impact;
use super::planner::Key;
use super::rules::Rules;
use super::run::{Span, Witness};
use super::survey::{Survey, id, sense};
use super::world::{WorldParts, collider_pose, is_live};

/// What events are told from.
#[derive(Clone, Default)]
pub(super) struct Ledgers {
    pub(super) timeline: Timeline,
    pub(super) touches: Touches,
    pub(super) sensors: Sensors,
    pub(super) relay: Relay,
    /// Pairs that a sensor may have seen in this step.
    pub(super) sensed: Vec<[ColliderHandle; 2]>,
}

/// What went on in side worlds while the main world took its one step.
pub(super) trait Elsewhere: Sync {
    fn has_either(&self, bodies: [Option<RigidBodyHandle>; 2]) -> bool;
    fn keys(&self, party: Party) -> Option<&[Key]>;
}

pub(super) struct MainWitness<'a> {
    ledgers: &'a mut Ledgers,
    rules: Rules<'a>,
    elsewhere: Option<&'a dyn Elsewhere>,
    blows: Blows,
    /// Whether Rapier's own CCD told the handler of sensors that were crossed.
    engine_swept: bool,
}

impl<'a> MainWitness<'a> {
    pub(super) fn new(ledgers: &'a mut Ledgers, rules: Rules<'a>) -> Self {
        Self { ledgers, rules, elsewhere: None, blows: Blows::default(), engine_swept: false }
    }

    pub(super) fn leaving_out(self, elsewhere: &'a dyn Elsewhere) -> Self {
        Self { elsewhere: Some(elsewhere), ..self }
    }

    pub(super) fn finish(self, world: &WorldParts) {
        if let Some(handler) = self.rules.handler {
            self.ledgers.relay.report_forces(world, handler, &self.blows, self.rules.dt);
            self.ledgers.relay.after_cut();
        }
    }

    fn watch_touches(&mut self, world: &WorldParts, span: Span) {
        let Ledgers { touches, timeline, .. } = self.ledgers;
        let slop = world.parameters.allowed_linear_error();
        for pair in world.narrow_phase.contact_pairs() {
            if let Some(sighting) = Sighting::of(pair, world.bodies, slop)
                && !self
                    .elsewhere
                    .is_some_and(|groups| groups.has_either(sighting.parties.map(|party| party.body)))
            {
                touches.see(sighting, || contact_point(pair, world.bodies), span.start, timeline);
            }
        }
        touches.finish_step(span.end, timeline);
    }

    /// With no survey there are no paths, and Rapier's word for the start of the step is taken.
    fn watch_sensors(&mut self, world: &WorldParts, survey: Option<&Survey>, span: Span) {
        let (view, rules) = (world.view(), self.rules);
        let Ledgers { sensors, sensed, timeline, .. } = self.ledgers;
        let known =
            world.narrow_phase.intersection_pairs().filter(|(.., inside)| *inside || survey.is_some());
        sensed.extend(known.map(|(a, b, _)| [a, b]));
        if let Some(survey) = survey.filter(|survey| survey.has_sensors()) {
            sensed.extend(
                survey.pairs().filter(|pair| pair.iter().any(|&one| view.colliders[one].is_sensor())),
            );
        }
        for pair in sensed.iter_mut() {
            pair.sort_unstable_by_key(|&one| (!view.colliders[one].is_sensor(), id(one)));
        }
        sensed.sort_unstable_by_key(|pair| pair.map(id));
        sensed.dedup();

        for pair in sensed.drain(..).filter(|&pair| sense(view, rules.hooks, pair)) {
            let [sensor, visitor] = pair.map(|one| Party::of(view.colliders, one));
            let now = pair.map(|one| collider_pose(&view.colliders[one], view.body_of(&view.colliders[one])));
            let mut ends = None;
            let mut see = |passage: Passage| {
                let ([start, end], seen) = (passage.ends(), ends.unwrap_or(false));
                ends = Some(seen || start || end);
                if rules.settings.events {
                    sensors.see(sensor, visitor, now[1].translation, passage);
                }
            };
            let Some(survey) = survey else {
                see(Passage::THROUGHOUT);
                continue;
            };
            let straight =
                [0, 1].map(|i| [(span.start, survey.pose(pair[i]).unwrap_or(now[i])), (span.end, now[i])]);
            let keys = [0, 1].map(|i| {
                self.elsewhere.and_then(|groups| groups.keys([sensor, visitor][i])).unwrap_or(&straight[i])
            });
            if keys.iter().all(|keys| keys.len() == 2 && keys[0].1 == keys[1].1) {
                let live =
                    pair.iter().all(|&one| is_live(&view.colliders[one], view.body_of(&view.colliders[one])));
                if live && world.narrow_phase.intersection_pair(pair[0], pair[1]) == Some(true) {
                    see(Passage::THROUGHOUT);
                }
            } else if let Some((a, b)) =
                survey.path(view, pair[0], keys[0]).zip(survey.path(view, pair[1], keys[1]))
            {
                Passage::along([a, b], rules.limits, see);
            }
            if let Some(handler) = rules.handler.filter(|_| ends == Some(false) && !self.engine_swept) {
                Relay::report_crossing(world, handler, pair);
            }
        }
        sensors.finish_step(span.start, timeline);
    }
}

impl Witness for MainWitness<'_> {
    fn take_step(&mut self, world: &mut WorldParts, parameters: &IntegrationParameters, span: Span) {
        let hooks = self.rules.hooks.unwrap_or(&());
        self.engine_swept = parameters.max_ccd_substeps > 0;
        let Some(handler) = self.rules.handler else { return world.step(parameters, hooks, &()) };
        let (relay, elsewhere) = (&mut self.ledgers.relay, self.elsewhere);
        if span.start == 0.0 && (!span.whole || elsewhere.is_some()) {
            relay.before_cut(world);
        }
        let is_cut = |bodies| !span.whole || elsewhere.is_some_and(|groups| groups.has_either(bodies));
        world.step(parameters, hooks, &relay.filter(handler, &is_cut));
        relay.after_step(world, handler);
        if !span.whole {
            self.blows.add_step(world, |collider| Party::of(world.colliders, collider));
        }
    }

    fn after_step(&mut self, world: &WorldParts, survey: Option<&Survey>, span: Span, impacts: &[Impact]) {
        let events = self.rules.settings.events;
        if events {
            self.watch_touches(world, span);
        }
        for impact in impacts {
            self.ledgers.timeline.push(span.start, *impact);
        }
        if events || (self.rules.handler.is_some() && survey.is_some()) {
            self.watch_sensors(world, survey, span);
        }
        self.ledgers.sensed.clear();
    }
}
