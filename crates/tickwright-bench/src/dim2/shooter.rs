//! A side-on shooter: 300 bullets in flight, 40 runners, 80 crates, and one-way platforms by a hook.

use std::collections::VecDeque;

use tickwright::dim2::rapier::prelude::*;
use tickwright::dim2::{Overlap, Ticker};

use super::rig::{Game, Rig};
use crate::measure::Subject;

const WIDTH: f32 = 240.0;
const BULLETS: usize = 300;
/// Bullets fired in each tick, and their speed.
const VOLLEY: usize = 5;
const SPEED: f32 = 45.0;

/// The `user_data` of a one-way platform.
const ONE_WAY: u128 = 1;

struct Shooter {
    random: fastrand::Rng,
    runners: Vec<RigidBodyHandle>,
    /// The oldest first.
    bullets: VecDeque<RigidBodyHandle>,
    tick: usize,
}

pub fn shooter() -> Box<dyn Subject> {
    let (mut world, mut random) = (PhysicsWorld::default(), fastrand::Rng::with_seed(4));
    let slab = |[width, height]: [f32; 2], x, y| {
        ColliderBuilder::cuboid(width / 2.0, height / 2.0).translation(Vector::new(x, y))
    };
    world.insert_collider(slab([WIDTH, 1.0], WIDTH / 2.0, -0.5), None);
    for x in [0.0, WIDTH] {
        world.insert_collider(slab([0.5, 60.0], x, 30.0), None);
    }
    for i in 0..60_u8 {
        let platform = slab(
            [5.0, 0.2],
            f32::from(i / 3) * 12.0 + 4.0 + f32::from(i % 3) * 2.0,
            f32::from(i % 3 + 1) * 2.5,
        );
        world.insert_collider(
            platform.user_data(ONE_WAY).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS),
            None,
        );
    }
    for i in 0..80_u8 {
        let place = Vector::new(f32::from(i / 4) * 12.0 + 6.0 + random.f32(), f32::from(i % 4) * 2.5 + 0.5);
        world.insert(
            RigidBodyBuilder::dynamic().translation(place),
            ColliderBuilder::cuboid(0.35, 0.35).mass(20.0),
        );
    }
    let runner = |i: u8| {
        let body = RigidBodyBuilder::dynamic()
            .translation(Vector::new(f32::from(i) * 6.0 + 2.5, 0.8))
            .lock_rotations();
        world.insert(body, ColliderBuilder::capsule_y(0.5, 0.3).mass(70.0).friction(0.0)).0
    };
    let runners = (0..40).map(runner).collect();
    Rig::of_game(world, Shooter { random, runners, bullets: VecDeque::new(), tick: 0 })
}

impl Game for Shooter {
    fn play(&mut self, world: &mut PhysicsWorld, _: &mut Ticker) {
        self.tick += 1;
        for (i, &runner) in self.runners.iter().enumerate() {
            let (body, phase) = (&mut world.bodies[runner], self.tick + i * 17);
            let rise = if phase % 150 == 0 { 8.0 } else { body.linvel().y };
            body.set_linvel(Vector::new(if phase / 100 % 2 == 0 { 5.0 } else { -5.0 }, rise), true);
        }
        for _ in 0..VOLLEY {
            if self.bullets.len() == BULLETS {
                self.bullets.pop_front().into_iter().for_each(|bullet| _ = world.remove_body(bullet));
            }
            let gun = world.bodies[self.runners[self.random.usize(..self.runners.len())]].translation();
            let aim = Vector::from_angle(self.random.f32() * 3.4 - 0.13);
            let body =
                RigidBodyBuilder::dynamic().translation(gun + aim).linvel(aim * SPEED).gravity_scale(0.0);
            let own = InteractionGroups::all().with_memberships(Group::GROUP_1).with_filter(!Group::GROUP_1);
            self.bullets.push_back(
                world.insert(body, ColliderBuilder::ball(0.05).mass(0.02).collision_groups(own)).0,
            );
        }
    }

    fn hooks(&self) -> Option<&dyn PhysicsHooks> {
        Some(&OneWay)
    }

    /// A bullet may be fired from inside something, and a platform lets bodies in.
    fn judges(&self, world: &PhysicsWorld, overlap: &Overlap) -> bool {
        let sides = [overlap.a, overlap.b].map(|side| &world.colliders[side.collider]);
        sides.iter().all(|side| side.user_data != ONE_WAY && side.shape().as_ball().is_none())
    }
}

struct OneWay;

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let is_first = context.colliders[context.collider1].user_data == ONE_WAY;
        context.update_as_oneway_platform(if is_first { Vector::Y } else { -Vector::Y }, 0.2);
    }
}
