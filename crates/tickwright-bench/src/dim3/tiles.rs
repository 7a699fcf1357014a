//! Bodies that slide over a floor of many colliders.

use tickwright::dim3::Ticker;
use tickwright::dim3::rapier::prelude::*;

use super::rig::{Game, Rig};
use crate::measure::Subject;

const SIDE: u16 = 100;
const SPEED: f32 = 3.0;

/// It puts each body where it would be on one slab. Under Rapier's own step they would else stop at a seam and fall asleep,
/// and the two would not be timed on the same work.
struct Slide {
    starts: Vec<(RigidBodyHandle, Vector)>,
    time: f32,
}

impl Game for Slide {
    fn play(&mut self, world: &mut PhysicsWorld, _: &mut Ticker) {
        let velocity = Vector::new(0.96, 0.0, 0.28) * SPEED;
        for &(handle, start) in &self.starts {
            let (body, due) = (&world.bodies[handle], start + velocity * self.time);
            if body.linvel().distance(velocity) > 0.1 {
                let body = &mut world.bodies[handle];
                body.set_translation(due, true);
                body.set_linvel(velocity, true);
                body.set_angvel(Vector::ZERO, true);
            }
        }
        self.time += world.integration_parameters.dt;
    }
}

/// 500 crates at 3 m/s on 10,000 tiles of a metre.
pub fn tiles() -> Box<dyn Subject> {
    let mut world = PhysicsWorld::default();
    for i in 0..SIDE * SIDE {
        let place = Vector::new(f32::from(i % SIDE), -0.5, f32::from(i / SIDE));
        world.insert_collider(ColliderBuilder::cuboid(0.5, 0.5, 0.5).translation(place).friction(0.0), None);
    }
    let add_crate = |i: u16| {
        let place = Vector::new(f32::from(i % 25) * 3.13 + 1.0, 0.4, f32::from(i / 25) * 4.37 + 1.0);
        let body = RigidBodyBuilder::dynamic().translation(place);
        (world.insert(body, ColliderBuilder::cuboid(0.4, 0.4, 0.4).friction(0.0)).0, place)
    };
    let starts = (0..500).map(add_crate).collect();
    Rig::of_game(world, Slide { starts, time: 0.0 })
}
