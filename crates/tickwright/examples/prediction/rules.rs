//! What the server and its clients both run in each tick.

use std::sync::Arc;

use tickwright::BodySettings;
use tickwright::dim3::rapier::control::DynamicRayCastVehicleController;
use tickwright::dim3::rapier::prelude::*;
use tickwright::dim3::{ClientView, EventKind, Predicted, Tick};

use super::level::{CARS, Level, PEOPLE, SPEED, lane};

/// A driver's throttle and steering, each an `i8` from -100 to 100.
pub type Controls = [u8; 2];

/// What a player does in one tick.
#[derive(Clone, Copy, Default)]
pub struct Input {
    pub controls: Controls,
    /// A shot from above at a place on the ground, with what the player saw.
    pub shot: Option<([f32; 2], ClientView)>,
}

impl Input {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&controls, rest) = bytes.split_first_chunk()?;
        let shot = rest.split_at_checked(8).and_then(|(place, view)| {
            Some((
                [0, 1].map(|axis| f32::from_le_bytes(place.as_chunks().0[axis])),
                ClientView::from_bytes(view).ok()?,
            ))
        });
        Some(Self { controls, shot })
    }
}

/// All that the rules keep between ticks. A client clones it in each tick, so what seldom changes there is shared.
#[derive(Clone)]
pub struct Rules {
    pub bodies: Arc<[RigidBodyHandle]>,
    vehicles: Vec<Arc<DynamicRayCastVehicleController>>,
    /// Each car's. A client has its rivals' as the server last sent them.
    pub controls: Vec<Controls>,
    /// Whether each person has been knocked down.
    fallen: Vec<u8>,
    /// On a client, its own car.
    pub player: usize,
}

impl Rules {
    pub fn new(level: &Level, player: usize) -> Self {
        Self {
            bodies: level.bodies[..].into(),
            vehicles: level.vehicles.iter().cloned().map(Arc::new).collect(),
            controls: vec![[0; 2]; CARS.len()],
            fallen: vec![0; PEOPLE.len()],
            player,
        }
    }

    /// The bytes that go with a body to the clients.
    pub fn data(&self, id: usize) -> &[u8] {
        match id {
            _ if CARS.contains(&id) => &self.controls[id],
            _ if PEOPLE.contains(&id) => std::slice::from_ref(&self.fallen[id - PEOPLE.start]),
            _ => &[],
        }
    }

    pub fn play(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
        self.knock_down(tick);
        let dt = tick.dt();
        let PhysicsWorld { broad_phase, narrow_phase, bodies, colliders, .. } = &mut *tick.world;
        for (id, vehicle) in self.vehicles.iter_mut().enumerate() {
            // A proxy is kinematic, and needs no wheels.
            if !bodies[vehicle.chassis].is_dynamic() {
                continue;
            }
            let [throttle, steering] =
                self.controls.get(id).unwrap_or(&[0; 2]).map(|byte| f32::from(byte as i8));
            let vehicle = Arc::make_mut(vehicle);
            for (place, wheel) in vehicle.wheels_mut().iter_mut().enumerate() {
                (wheel.engine_force, wheel.steering) =
                    (throttle * 10.0, if place < 2 { steering * 0.004 } else { 0.0 });
            }
            let (dispatcher, level) = (narrow_phase.query_dispatcher(), QueryFilter::only_fixed());
            vehicle
                .update_vehicle(dt, broad_phase.as_query_pipeline_mut(dispatcher, bodies, colliders, level));
        }
    }

    fn knock_down(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
        let events = tick.last_report().events();
        for (&person, fallen) in self.bodies[PEOPLE].iter().zip(&mut self.fallen) {
            let hit =
                events.iter().find(|event| event.kind == EventKind::Broke && event.a.body == Some(person));
            if let Some(car) = hit.and_then(|hit| hit.b.body) {
                let (velocity, dt) = (tick.world.bodies[car].linvel(), tick.dt());
                let body = &mut tick.world.bodies[person];
                body.set_enabled(true);
                body.set_body_type(RigidBodyType::Dynamic, true);
                body.set_translation(body.translation() + velocity * dt, true);
                body.set_linvel(velocity, true);
                *fallen = 1;
            }
            if *fallen == 1 {
                tick.world.bodies[person].set_body_type(RigidBodyType::Dynamic, true);
                tick.set_body_settings(person, BodySettings::default()).expect("the defaults are valid");
                *fallen = 2;
            }
        }
    }
}

impl Predicted for Rules {
    type World = PhysicsWorld;
    type Input = Input;

    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>, input: &Input) {
        self.controls[self.player] = input.controls;
        self.play(tick);
    }

    fn input_bytes(input: &Input) -> Vec<u8> {
        let shot = input
            .shot
            .map(|([x, z], view)| [&x.to_le_bytes()[..], &z.to_le_bytes(), &view.to_bytes()].concat());
        [&input.controls[..], &shot.unwrap_or_default()].concat()
    }

    fn on_data(&mut self, id: Option<u64>, data: &[u8]) -> bool {
        match (id.map(|id| id as usize), data) {
            (Some(id), &[throttle, steering]) if CARS.contains(&id) => {
                std::mem::replace(&mut self.controls[id], [throttle, steering]) != [throttle, steering]
            }
            (Some(id), [1 | 2]) if PEOPLE.contains(&id) && self.fallen[id - PEOPLE.start] == 0 => {
                self.fallen[id - PEOPLE.start] = 1;
                true
            }
            _ => false,
        }
    }
}

/// Stands in for a person at the wheel, who weaves a little and whom no other machine can foresee.
pub fn driver(car: usize, body: &RigidBody, tick: u64) -> Controls {
    let ((start, way), mood) = (lane(car), [0.0, 0.5, -0.3, 0.2, -0.5][(tick as usize / 40 + car) % 5]);
    let on_the_lane = start + (body.translation() - start).project_onto(way);
    let aim = body.position().inverse_transform_point(on_the_lane + way * 15.0 + way.cross(Vector::Y) * mood);
    let throttle = if body.linvel().length() < SPEED + 4.0 * mood { 70 } else { 0 };
    [throttle, ((-aim.z * 2.0).round() * 4.0).clamp(-100.0, 100.0) as i8 as u8]
}
