//! Watches the main world's steps.

use super::broad_phase::BroadPhase;
use super::checks::Findings;
use super::contacts::track_touches;
use super::engine::{StepOptions, World};
use super::events::{Event, EventImpulses, Relay, Timeline, Touches};
use super::sensing::Sensing;
use super::side_worlds::SideWorlds;
use super::substeps::{Span, StepObserver};
use super::unsolved::Unsolved;
use super::workarounds::stale_contacts::forget_stale_ghosts;
use crate::settings::TickContext;
use crate::sort;
use crate::{BodyId, ColliderId, StepParameters};

/// What events are made from. The touches, the sensors and the relay last from tick to tick.
#[derive(Clone, Default)]
pub(crate) struct EventState {
    pub(crate) timeline: Timeline,
    pub(crate) touches: Touches,
    pub(crate) sensing: Sensing,
    pub(crate) relay: Relay,
    unsolved: Unsolved,
    /// The bodies that the tick's steps disabled. Rapier forgets them with each step.
    pub(crate) not_finite: Vec<BodyId>,
    /// A buffer for the colliders that the game edited.
    edited: Vec<ColliderId>,
}

pub(crate) struct MainObserver<'a, C> {
    state: &'a mut EventState,
    tick: TickContext<'a>,
    side_worlds: Option<&'a dyn SideWorlds>,
    impulses: EventImpulses<C>,
    /// Whether paths are taken as straight over the whole tick, since the broad phase ran only at its start.
    has_straight_paths: bool,
}

impl<'a, C> MainObserver<'a, C> {
    /// It leaves out the pairs that took the tick in `side_worlds`.
    pub(crate) fn new(
        state: &'a mut EventState,
        tick: TickContext<'a>,
        side_worlds: Option<&'a dyn SideWorlds>,
    ) -> Self {
        Self { state, tick, side_worlds, impulses: EventImpulses::default(), has_straight_paths: false }
    }

    pub(crate) fn with_straight_paths(self) -> Self {
        Self { has_straight_paths: true, ..self }
    }

    /// Sends the force events that the tick's substeps held back.
    pub(crate) fn finish(self, world: &impl World<Contacts = C>) {
        self.state.relay.report_forces(world, &self.impulses, self.tick.dt);
    }

    /// A touch between sleepers is not looked at again, unless the game has edited one of them.
    fn recheck_edited_sleepers(&mut self, world: &impl World) {
        let EventState { touches, edited, .. } = self.state;
        edited.clear();
        world.visit_edited_colliders(|collider| edited.push(collider));
        sort::distinct(edited);
        if !edited.is_empty() {
            touches.recheck_sleepers(|collider| {
                edited.binary_search_by_key(&collider.index, |one| one.index).is_ok()
            });
        }
    }
}

impl<W: World> StepObserver<W> for MainObserver<'_, W::Contacts> {
    fn take_step(
        &mut self,
        world: &mut W,
        broad_phase: Option<&BroadPhase>,
        parameters: &StepParameters,
        options: StepOptions,
        span: Span,
    ) {
        if self.state.touches.has_sleepers() {
            self.recheck_edited_sleepers(world);
        }
        if span.start == 0.0 || !self.has_straight_paths {
            self.state.sensing.before_step(world, self.tick, broad_phase, parameters);
            self.state.unsolved.before_step(world, broad_phase);
        }
        if !world.has_event_handler() {
            return world.step(parameters, options);
        }
        let side_worlds = self.side_worlds;
        if span.start == 0.0 && (!span.is_whole_tick || side_worlds.is_some()) {
            world.prepare_force_events();
        }
        let is_in_side_world =
            |parties| side_worlds.is_some_and(|side_worlds| side_worlds.has_either(parties));
        let filter = self.state.relay.filter(!span.is_whole_tick, is_in_side_world);
        world.step(parameters, StepOptions { event_filter: Some(&filter), ..options });
        drop(filter);
        self.state.relay.after_step(world);
    }

    fn after_check(&mut self, world: &W, span: Span, findings: &Findings, taken_back: bool) {
        self.state.sensing.add_pairs(&findings.sensed);
        if taken_back {
            world.visit_disabled_by_step(|body| self.state.not_finite.push(body));
            if span.is_whole_tick && world.has_event_handler() {
                self.state.relay.note_forces_sent(world);
            }
        }
    }

    fn after_step(&mut self, world: &mut W, span: Span, endings: &[Event]) {
        let (tick, side_worlds) = (self.tick, self.side_worlds);
        let EventState { timeline, touches, sensing, relay, unsolved, not_finite, .. } = self.state;
        world.visit_disabled_by_step(|body| not_finite.push(body));
        if !span.is_whole_tick && world.has_event_handler() {
            self.impulses.add_step(world, &|collider| world.party(collider));
        }
        let path_span = if self.has_straight_paths {
            (span.end == tick.dt).then_some(Span { start: 0.0, ..span })
        } else {
            Some(span)
        };
        for hit in path_span.map(|span| unsolved.hits(world, tick, side_worlds, span)).unwrap_or_default() {
            hit.report(world, tick, touches, timeline, relay);
        }
        if tick.settings.events {
            track_touches(world, side_worlds, span, touches, timeline);
        }
        endings.iter().for_each(|&ending| timeline.push_ending(span.start, ending));
        if let Some(span) = path_span {
            sensing.after_step(world, tick, side_worlds, span, timeline);
        }
        forget_stale_ghosts(world, relay);
    }
}
