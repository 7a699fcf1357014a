//! Turns the main world's steps into events.

use super::dim::rapier::prelude::*;
use super::events::{Blows, Party, Relay, Sighting, Timeline, Touches, contact_point};
use super::forecast::Findings;
use super::impacts::Impact;
use super::planner::Key;
use super::rules::Rules;
use super::run::{Span, Witness};
use super::sensing::Sensing;
use super::survey::{Survey, changed_colliders, id};
use super::unsolved::Unsolved;
use super::world::WorldParts;

/// What events are told from.
#[derive(Clone, Default)]
pub(super) struct Ledgers {
    pub(super) timeline: Timeline,
    pub(super) touches: Touches,
    pub(super) sensing: Sensing,
    unsolved: Unsolved,
    pub(super) relay: Relay,
    /// Rapier forgets them with each step.
    pub(super) not_finite: Vec<RigidBodyHandle>,
    /// The ids of the colliders that the game changed before this step, in order.
    changed: Vec<usize>,
}

/// What went on in side worlds while the main world took its one step.
pub(super) trait Elsewhere: Sync {
    fn has_any(&self) -> bool;
    fn has_either(&self, bodies: [Option<RigidBodyHandle>; 2]) -> bool;
    fn keys(&self, party: Party) -> Option<&[Key]>;
}

pub(super) struct MainWitness<'a> {
    ledgers: &'a mut Ledgers,
    rules: Rules<'a>,
    elsewhere: Option<&'a dyn Elsewhere>,
    blows: Blows,
    /// Whether paths are taken as straight over the whole tick, from the survey at its start.
    straight: bool,
}

impl<'a> MainWitness<'a> {
    pub(super) fn new(ledgers: &'a mut Ledgers, rules: Rules<'a>) -> Self {
        Self { ledgers, rules, elsewhere: None, blows: Blows::default(), straight: false }
    }

    pub(super) fn leaving_out(self, elsewhere: &'a dyn Elsewhere) -> Self {
        Self { elsewhere: Some(elsewhere).filter(|groups| groups.has_any()), ..self }
    }

    pub(super) fn with_straight_paths(self) -> Self {
        Self { straight: true, ..self }
    }

    pub(super) fn finish(self, world: &WorldParts) {
        if let Some(handler) = self.rules.handler {
            self.ledgers.relay.report_forces(world, handler, &self.blows, self.rules.dt);
            if self.elsewhere.is_none() {
                self.ledgers.relay.after_cut();
            }
        }
    }

    /// A touch between sleepers is not looked at again, unless the game has changed one of them.
    fn doubt_changed_sleepers(&mut self, world: &WorldParts) {
        let Ledgers { touches, changed, .. } = self.ledgers;
        changed.clear();
        changed_colliders(world.view(), |collider| changed.push(id(collider)));
        changed.sort_unstable();
        if !changed.is_empty() {
            touches.doubt_sleepers(|collider| changed.binary_search(&id(collider)).is_ok());
        }
    }

    fn watch_touches(&mut self, world: &WorldParts, span: Span) {
        let Ledgers { touches, timeline, .. } = self.ledgers;
        let slop = world.parameters.allowed_linear_error();
        let is_elsewhere = |pair: &ContactPair| {
            self.elsewhere.is_some_and(|groups| {
                groups.has_either([pair.collider1, pair.collider2].map(|one| world.colliders[one].parent()))
            })
        };
        let mut look_at = |pair: &ContactPair| match (!is_elsewhere(pair))
            .then(|| Sighting::of(pair, world.bodies, slop))
            .flatten()
        {
            Some(sighting) => {
                touches.see(sighting, || contact_point(pair, world.bodies), span.start, timeline)
            }
            None if touches.has_sleepers() => {
                touches.doubt([pair.collider1, pair.collider2].map(|one| Party::of(world.colliders, one)))
            }
            None => {}
        };
        let view = world.view();
        let is_awake = |one: ColliderHandle| {
            view.body_of(&view.colliders[one]).is_some_and(|body| !body.is_fixed() && !body.is_sleeping())
        };
        // Where most bodies are awake, it is quicker to read all pairs than to find each body's.
        if world.islands.num_active_bodies() * 3 > world.bodies.len() {
            world.narrow_phase.contact_pairs().for_each(look_at);
        } else {
            for &own in world
                .islands
                .active_bodies()
                .flat_map(|body| world.bodies[body].colliders())
                .filter(|&&own| is_awake(own))
            {
                let pairs = world.narrow_phase.contact_pairs_with(own);
                pairs
                    .filter(|pair| pair.collider1 == own || !is_awake(pair.collider1))
                    .for_each(&mut look_at);
            }
        }
        touches.finish_step(span.end, timeline, |[a, b]| {
            world.narrow_phase.contact_pair(a, b).is_some_and(|pair| {
                !is_awake(a) && !is_awake(b) && Sighting::of(pair, world.bodies, slop).is_some()
            })
        });
    }
}

impl Witness for MainWitness<'_> {
    fn take_step(
        &mut self,
        world: &mut WorldParts,
        survey: Option<&Survey>,
        parameters: &IntegrationParameters,
        hooks: &dyn PhysicsHooks,
        span: Span,
    ) {
        if self.ledgers.touches.has_sleepers() {
            self.doubt_changed_sleepers(world);
        }
        if span.start == 0.0 || !self.straight {
            self.ledgers.sensing.before_step(world, self.rules, survey, parameters);
            self.ledgers.unsolved.before_step(world.view(), survey);
        }

        let Some(handler) = self.rules.handler else { return world.step(parameters, hooks, &()) };
        let (relay, elsewhere) = (&mut self.ledgers.relay, self.elsewhere);
        if span.start == 0.0 && (!span.whole || elsewhere.is_some()) {
            relay.before_cut(world);
        }
        let is_elsewhere = |bodies| elsewhere.is_some_and(|groups| groups.has_either(bodies));
        let is_cut = |bodies| !span.whole || is_elsewhere(bodies);
        world.step(parameters, hooks, &relay.filter(handler, &is_cut, &is_elsewhere));
        relay.after_step(world, handler);
    }

    fn checked(&mut self, world: &WorldParts, span: Span, findings: &Findings, taken_back: bool) {
        self.ledgers.sensing.add_pairs(&findings.sensed);
        if taken_back {
            self.ledgers.not_finite.extend(world.quarantined());
            if span.whole && self.rules.handler.is_some() {
                self.ledgers.relay.note_told(world);
            }
        }
    }

    fn after_step(&mut self, world: &mut WorldParts, span: Span, impacts: &[Impact]) {
        self.ledgers.not_finite.extend(world.quarantined());
        if !span.whole && self.rules.handler.is_some() {
            self.blows.add_step(world, |collider| Party::of(world.colliders, collider));
        }
        let Ledgers { unsolved, touches, timeline, relay, .. } = self.ledgers;
        let paths = if self.straight {
            (span.end == self.rules.dt).then_some(Span { start: 0.0, ..span })
        } else {
            Some(span)
        };
        for hit in
            paths.map(|span| unsolved.after_step(world, self.rules, self.elsewhere, span)).unwrap_or_default()
        {
            hit.tell(world, self.rules, touches, timeline, relay);
        }
        if self.rules.settings.events {
            self.watch_touches(world, span);
        }
        let Ledgers { timeline, sensing, .. } = self.ledgers;
        for impact in impacts {
            timeline.push_impact(span.start, *impact);
        }
        if let Some(span) = paths {
            sensing.after_step(world, self.rules, self.elsewhere, span, timeline);
        }
    }
}
