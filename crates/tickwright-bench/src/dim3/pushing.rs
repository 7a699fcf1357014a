//! Games that push bodies against the level in every tick.

use tickwright::dim3::Ticker;
use tickwright::dim3::rapier::prelude::*;

use super::city::chassis;
use super::rig::{Game, Rig};
use super::worlds::{ground, mesh};
use crate::measure::Subject;

struct Push(fn(&mut RigidBody));

impl Game for Push {
    fn play(&mut self, world: &mut PhysicsWorld, _: &mut Ticker) {
        world.bodies.iter_mut().for_each(|(_, body)| self.0(body));
    }
}

/// 100 walkers whose velocity is set to 4 m/s, at a wall.
pub fn walkers() -> Box<dyn Subject> {
    let mut world = PhysicsWorld::default();
    world.insert_collider(ground(), None);
    world.insert_collider(
        ColliderBuilder::cuboid(0.5, 3.0, 200.0).translation(Vector::new(1.5, 3.0, 0.0)),
        None,
    );
    for i in 0..100_u8 {
        let body =
            RigidBodyBuilder::dynamic().translation(Vector::new(0.0, 0.9, f32::from(i))).lock_rotations();
        world.insert(body, ColliderBuilder::capsule_y(0.6, 0.3).mass(75.0));
    }
    Rig::of_game(world, Push(|body| body.set_linvel(Vector::new(4.0, body.linvel().y, 0.0), true)))
}

/// 20 lorries on their roofs, on a mesh road. An impulse presses each down at 3 m/s, as a ray-cast vehicle's springs do
/// when they are fully compressed.
pub fn lorries() -> Box<dyn Subject> {
    let mut world = PhysicsWorld::default();
    world.insert_collider(mesh(60, 8.0), None);
    for i in 0..20_u8 {
        let place = Vector::new(f32::from(i) * 9.0, 1.21, f32::from(i) * 1.3);
        let body = RigidBodyBuilder::dynamic().translation(place).rotation(Vector::X * std::f32::consts::PI);
        world.insert(body, chassis(1.5).mass(7000.0));
    }
    Rig::of_game(world, Push(|body| body.apply_impulse(Vector::Y * -3.0 * body.mass(), true)))
}
