//! The world and the ticker's report, by the scene's names.

use super::body_names::BodyNames;
use super::library::{self, Event, EventKind, Party, Report};
use super::rapier::prelude::{PhysicsWorld, Pose};
use super::{silhouette, space};
use crate::state::Inspect;
use crate::{BodyState, DrawnBody, NamedEvent, NamedOverlap, Numbers, Silhouette, State, Vector};

pub(super) struct View<'a> {
    pub world: &'a PhysicsWorld,
    pub report: &'a Report,
    pub body_names: &'a BodyNames,
}

impl<'a> View<'a> {
    pub fn state(self, tick: u64) -> State<'a> {
        let steps = if tick == 0 { 0 } else { self.report.steps() };
        State { tick, steps, capped: self.report.capped(), world: Box::new(self) }
    }

    /// Empty for what was added to the world by hand.
    fn name(&self, party: &Party) -> &'a str {
        party.body.and_then(|body| self.body_names.name(body)).unwrap_or_default()
    }
}

impl<'a> Inspect<'a> for View<'a> {
    fn hash(&self) -> u64 {
        library::state_hash(&self.world.bodies)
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
        self.body_names.present().filter_map(state).collect()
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

    fn energy(&self) -> f64 {
        let dynamic = self
            .world
            .bodies
            .iter()
            .map(|(_, body)| body)
            .filter(|body| body.is_dynamic() && body.is_enabled());
        let each = dynamic.map(|body| {
            let lift = -self.world.gravity.dot(body.center_of_mass()) * body.gravity_scale();
            f64::from(body.kinetic_energy()) + f64::from(lift) * f64::from(body.mass())
        });
        each.sum::<f64>() / f64::from(self.world.integration_parameters.length_unit).powi(2)
    }

    fn silhouettes(&self, middle: Vector, axes: [Vector; 2], reach: f32) -> Vec<Silhouette<'a>> {
        let camera =
            silhouette::Camera { middle: space::vector(middle), axes: axes.map(space::vector), reach };
        let mut all = Vec::new();
        for (name, handle) in self.body_names.present() {
            let Some(body) = self.world.bodies.get(handle).filter(|body| body.is_enabled()) else { continue };
            for collider in body
                .colliders()
                .iter()
                .map(|&collider| &self.world.colliders[collider])
                .filter(|collider| !collider.is_sensor())
            {
                let pose = body.position() * collider.position_wrt_parent().copied().unwrap_or_default();
                camera.trace(collider.shape(), &pose, &mut |corners| {
                    all.push(Silhouette { name, fixed: body.is_fixed(), corners })
                });
            }
        }
        all
    }
}

pub(super) fn drawn<'a>(name: &'a str, pose: &Pose) -> DrawnBody<'a> {
    DrawnBody {
        name,
        position: Numbers::new(pose.translation.to_array()),
        rotation: space::rotation_numbers(&pose.rotation),
    }
}
