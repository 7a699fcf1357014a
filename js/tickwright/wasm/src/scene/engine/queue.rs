//! Passes events between rapier.js, the kernel and the game's queue.

use super::dim::kernel::engine::{Collider, EventFilter, HandlerEvent, View};
use super::dim::kernel::toi;
use super::mirror::Mirror;
use crate::exchange::{Input, Output};
use crate::imports;
use crate::layout::Forces;
use tickwright_kernel::{Pair, Party};

impl Mirror {
    /// Takes the events of a step from the input, and sends on those that the filter admits.
    pub(super) fn take_step_events(&mut self, filter: Option<&dyn EventFilter>) {
        let mut input = Input::take();
        let collisions = input.list(|input| ([input.collider(), input.collider()], input.flag()));
        self.forces = input.list(|input| ([input.collider(), input.collider()], Forces::read(input)));
        let Some(filter) = filter else { return };
        // The mirror lacks the colliders of soft bodies, and those that were removed.
        let parties = |pair: Pair| {
            pair.map(|collider| {
                if self.has_collider(collider) {
                    self.party(collider)
                } else {
                    Party { body: None, collider }
                }
            })
        };
        for (pair, started) in collisions {
            let is_crossing =
                || pair.iter().all(|&one| self.has_collider(one)) && self.is_apart_from_a_sensor(pair);
            if if started { filter.admits_start(parties(pair), &is_crossing) } else { filter.admits_stop() } {
                send_collision(pair, started);
            }
        }
        for &(pair, forces) in self.forces.iter().filter(|(pair, _)| filter.admits_force(parties(*pair))) {
            send_force(pair, &forces, forces.magnitude);
        }
    }

    /// Whether one is a sensor, and the other was not in it before the step.
    fn is_apart_from_a_sensor(&self, pair: Pair) -> bool {
        let [a, b] = pair.map(|one| {
            let (collider, offset) = (self.collider_ref(one), self.data(one).traits.offset);
            collider
                .data
                .at(collider.parent().map_or(offset, |body| self.bodies[body.place()].before_step.0 * offset))
        });
        pair.iter().any(|&one| self.data(one).traits.sensor) && toi::gap(&a, &b, 0.0).is_none()
    }
}

pub(super) fn send(event: HandlerEvent<Forces>) {
    match event {
        HandlerEvent::Started(pair, _) => send_collision(pair, true),
        HandlerEvent::Stopped(pair) => send_collision(pair, false),
        HandlerEvent::Crossed(pair) => {
            [true, false].into_iter().for_each(|started| send_collision(pair, started))
        }
        HandlerEvent::Force { contacts, parties, impulse, dt } => {
            send_force(parties.map(|party| party.collider), contacts, impulse / dt)
        }
    }
}

fn begin(pair: Pair) -> Output {
    let mut output = Output::begin();
    pair.into_iter().for_each(|collider| output.collider(collider));
    output
}

fn send_collision(pair: Pair, started: bool) {
    let mut output = begin(pair);
    output.words(&[started.into()]);
    imports::send_collision(output.finish());
}

fn send_force(pair: Pair, forces: &Forces, magnitude: f32) {
    let mut output = begin(pair);
    forces.write(magnitude, &mut output);
    imports::send_force(output.finish());
}
