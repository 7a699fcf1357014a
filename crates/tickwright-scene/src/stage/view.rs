//! The world and the ticker's report, by the scene's names.

use super::cast::Cast;
use super::library::{self, Event, EventKind, Party, Report};
use super::rapier::prelude::{PhysicsWorld, Pose};
use super::space;
use crate::state::Inspect;
use crate::{BodyState, DrawnBody, NamedEvent, NamedOverlap, Numbers, State};

pub(super) struct View<'a> {
    pub world: &'a PhysicsWorld,
    pub report: &'a Report,
    pub cast: &'a Cast,
}

impl<'a> View<'a> {
    pub fn state(self, tick: u64) -> State<'a> {
        let steps = if tick == 0 { 0 } else { self.report.steps() };
        State { tick, steps, capped: self.report.capped(), world: Box::new(self) }
    }

    /// Empty for what was added to the world by hand.
    fn name(&self, party: &Party) -> &'a str {
        party.body.and_then(|body| self.cast.name(body)).unwrap_or_default()
    }
}

impl<'a> Inspect<'a> for View<'a> {
    fn hash(&self) -> u64 {
        library::state_hash(self.world)
    }

    fn bodies(&self) -> Vec<BodyState<'a>> {
        let state = |(name, handle)| {
            let body = self.world.bodies.get(handle)?;
            let DrawnBody { position, rotation, .. } = drawn(name, body.position());
            Some(BodyState {
                name,
                position,
                rotation,
                velocity: Numbers::new(body.linvel().to_array()),
                spin: space::spin_numbers(body.angvel()),
                asleep: body.is_sleeping(),
                disabled: !body.is_enabled(),
            })
        };
        self.cast.present().filter_map(state).collect()
    }

    fn events(&self) -> Vec<NamedEvent<'a>> {
        let named = |event: &Event| NamedEvent {
            kind: event.kind.name(),
            a: self.name(&event.a),
            b: self.name(&event.b),
            impulse: matches!(event.kind, EventKind::ContactBegan | EventKind::Spent | EventKind::Broke)
                .then_some(event.impulse),
        };
        self.report.events().iter().map(named).collect()
    }

    fn deepest_overlap(&self) -> Option<NamedOverlap<'a>> {
        let overlap = library::deepest_overlap(self.world)?;
        Some(NamedOverlap { a: self.name(&overlap.a), b: self.name(&overlap.b), depth: overlap.depth })
    }
}

pub(super) fn drawn<'a>(name: &'a str, pose: &Pose) -> DrawnBody<'a> {
    DrawnBody {
        name,
        position: Numbers::new(pose.translation.to_array()),
        rotation: space::rotation_numbers(&pose.rotation),
    }
}
