//! Two players drive at each other, while two other cars crash far across the town.

use tickwright::dim3::rapier::prelude::*;

const MASS: f32 = 1200.0;

/// From -100, which is full reverse, to 100.
pub type Throttle = i8;

pub struct Derby {
    pub world: PhysicsWorld,
    /// The players' come first. A car's place here is its id on the wire.
    pub cars: Vec<RigidBodyHandle>,
}

pub fn derby() -> Derby {
    let mut world = PhysicsWorld::default();
    world.insert_collider(ColliderBuilder::cuboid(600.0, 0.5, 600.0).translation(Vector::Y * -0.5), None);
    let starts = [(0.0, -45.0, 0.0), (0.7, 45.0, 0.0), (300.0, -60.0, 30.0), (300.5, 60.0, -30.0)];
    let cars = starts.map(|(x, z, speed)| {
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(x, 0.6, z)).linvel(Vector::Z * speed);
        let hull = ColliderBuilder::cuboid(0.9, 0.6, 2.2).mass(MASS).friction(0.1);
        world.insert(body, hull.friction_combine_rule(CoefficientCombineRule::Min)).0
    });
    Derby { world, cars: cars.to_vec() }
}

/// The game's rules for one player and one tick. Every machine runs the same.
pub fn drive(car: &mut RigidBody, player: usize, throttle: Throttle, dt: f32) {
    let forward = *car.rotation() * if player == 0 { Vector::Z } else { Vector::NEG_Z };
    car.apply_impulse(forward * (f32::from(throttle) * 0.15 * MASS * dt), true);
}

/// Stands in for a person, whom no other machine can foresee.
pub fn throttle(player: usize, tick: u64) -> Throttle {
    match tick {
        0..60 | 300.. => 0,
        _ => [100, 60, 90, 40][(tick as usize / 17 + player) % 4],
    }
}
