//! Feeds the game's own event handler as if every tick were one step.

use std::sync::atomic::{AtomicBool, Ordering};

use super::engine::{Collider, EventFilter, HandlerEvent, World};
use crate::ids::ordered;
use crate::{ColliderId, Map, Pair, Party};

/// The impulses of a cut tick, summed for each pair of colliders that asks for events.
#[derive(Clone)]
pub(crate) struct EventImpulses<C>(Map<Pair, PairImpulse<C>>);

#[derive(Clone)]
struct PairImpulse<C> {
    total: f32,
    /// The largest in one substep, with the pair's contacts and sides then.
    peak: f32,
    contacts: C,
    parties: [Party; 2],
}

impl<C> Default for EventImpulses<C> {
    fn default() -> Self {
        Self(Map::default())
    }
}

impl<C> EventImpulses<C> {
    /// Adds the last step of a world. `in_main_world` gives a collider the game's own ids.
    pub(crate) fn add_step(
        &mut self,
        world: &impl World<Contacts = C>,
        in_main_world: &dyn Fn(ColliderId) -> Party,
    ) {
        world.visit_event_impulses(|pair, impulse, copy| {
            let parties = pair.map(in_main_world);
            let first = || PairImpulse { total: 0.0, peak: impulse, contacts: copy(), parties };
            let known = self.0.entry(ordered(parties.map(|party| party.collider))).or_insert_with(first);
            known.total += impulse;
            if impulse > known.peak {
                (known.peak, known.contacts, known.parties) = (impulse, copy(), parties);
            }
        });
    }
}

/// The main world's narrow phase never sees a bounce that begins and ends in a side world. So the relay reports it, and
/// makes sure that each start has one stop.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Relay {
    /// Pairs whose start the handler has had, and the engine does not know of.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored"))]
    started: Map<Pair, ()>,
    /// Pairs that have had this tick's force event, from a step that was then taken back.
    #[cfg_attr(feature = "serde", serde(skip))]
    forces_sent: Map<Pair, ()>,
}

impl Relay {
    /// The filter for a step of the main world. It holds back the force events of a substep, and of the pairs that
    /// `is_in_side_world`.
    pub(crate) fn filter<'a>(
        &'a self,
        is_substep: bool,
        is_in_side_world: impl Fn([Party; 2]) -> bool + Sync + 'a,
    ) -> impl EventFilter + 'a {
        Filter { relay: self, is_substep, is_in_side_world, held_back_a_start: AtomicBool::new(false) }
    }

    /// After a step of the main world: what it now touches is the engine's to end, and the rest ends here.
    pub(crate) fn after_step(&mut self, world: &impl World) {
        for (pair, ()) in self.started.drain(..) {
            if !world.has_started(pair) {
                world.send_event(HandlerEvent::Stopped(pair));
            }
        }
    }

    /// Reports the impacts in a side world that the main world did not see.
    pub(crate) fn report_starts<W: World>(&mut self, world: &W, impulses: &EventImpulses<W::Contacts>) {
        for (&pair, impulse) in &impulses.0 {
            self.report_start(world, pair, Some((&impulse.contacts, impulse.parties)));
        }
    }

    /// Reports a touch that the main world did not see.
    pub(crate) fn report_start<W: World>(
        &mut self,
        world: &W,
        pair: Pair,
        contacts: Option<(&W::Contacts, [Party; 2])>,
    ) {
        if wants_collision_events(world, pair)
            && !world.has_started(pair)
            && self.started.insert(pair, ()).is_none()
        {
            world.send_event(HandlerEvent::Started(pair, contacts));
        }
    }

    /// Reports a collider that went right through a sensor between two steps, as Rapier's own CCD would.
    pub(crate) fn report_crossing(world: &impl World, pair: Pair) {
        if wants_collision_events(world, pair) {
            world.send_event(HandlerEvent::Crossed(pair));
        }
    }

    /// Takes over a touch whose start the engine gave, and which it is about to forget.
    pub(crate) fn take_over(&mut self, world: &impl World, pair: Pair) {
        if wants_collision_events(world, pair) {
            self.started.insert(ordered(pair), ());
        }
    }

    /// Notes the force events of a step that is being taken back, so that their pairs get no second one.
    pub(crate) fn note_forces_sent(&mut self, world: &impl World) {
        world.visit_force_events(|pair| _ = self.forces_sent.insert(ordered(pair), ()));
    }

    /// Gives each pair one force event, for the whole tick of `dt`.
    pub(crate) fn report_forces<W: World>(&self, world: &W, impulses: &EventImpulses<W::Contacts>, dt: f32) {
        for (pair, PairImpulse { total, contacts, parties, .. }) in &impulses.0 {
            let is_over = |&one: &ColliderId| {
                world.collider(one).force_threshold().is_some_and(|least| total / dt > least)
            };
            if pair.iter().any(is_over) && !self.forces_sent.contains_key(pair) {
                world.send_event(HandlerEvent::Force { contacts, parties: *parties, impulse: *total, dt });
            }
        }
    }

    pub(crate) fn end_tick(&mut self) {
        self.forces_sent.clear();
    }
}

fn wants_collision_events(world: &impl World, pair: Pair) -> bool {
    pair.iter().any(|&one| world.has_collider(one) && world.collider(one).wants_collision_events())
}

struct Filter<'a, F> {
    relay: &'a Relay,
    is_substep: bool,
    is_in_side_world: F,
    /// Whether the last event was a false crossing, whose stop comes next.
    held_back_a_start: AtomicBool,
}

impl<F: Fn([Party; 2]) -> bool + Sync> EventFilter for Filter<'_, F> {
    fn admits_start(&self, parties: [Party; 2], is_crossing: &dyn Fn() -> bool) -> bool {
        // Rapier's CCD reports the sensors on a body's straight way, which a body in a crash group did not take.
        let is_false = (self.is_in_side_world)(parties) && is_crossing();
        self.held_back_a_start.store(is_false, Ordering::Relaxed);
        !is_false && !self.relay.started.contains_key(&ordered(parties.map(|party| party.collider)))
    }

    fn admits_stop(&self) -> bool {
        !self.held_back_a_start.swap(false, Ordering::Relaxed)
    }

    fn admits_force(&self, parties: [Party; 2]) -> bool {
        !self.is_substep && !(self.is_in_side_world)(parties)
    }
}
