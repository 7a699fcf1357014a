//! A seeded world: a floor between two walls, props on it, something that arrives, and bystanders far away.

use super::api::rapier::prelude::*;
use super::laws::{Action, Game, REACH, WALL};
use super::{about_z, cells, field, heading, props, sheet, spin, v};
use fastrand::Rng;

/// Seconds for stacks to settle and fall asleep, and then for the action.
const SETTLING: f32 = 0.7;
const ACTION: f32 = 0.9;
/// Bystanders have a ground of their own, this far under the floor.
const APART: f32 = 40.0;

/// The `user_data` of colliders that the hooks act on.
pub(super) const ONE_WAY: u128 = 1;
const ICE: u128 = 2;

pub(super) struct Arena {
    pub(super) world: PhysicsWorld,
    pub(super) random: Rng,
    pub(super) hz: u32,
    /// The whole world is turned by this, so that nothing lies along an axis.
    pub(super) frame: Pose,
    pub(super) has_voxels: bool,
    /// Each with its time in seconds, counted from when the world has settled.
    pub(super) script: Vec<(f32, Action)>,
    /// The stretches of time in which motors and kinematic bodies do work.
    pub(super) driven: Vec<(f32, f32)>,
    pub(super) bystanders: Vec<RigidBodyHandle>,
    /// What it is made of, in words.
    pub(super) contents: Vec<&'static str>,
}

impl Arena {
    pub(super) fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let hz = [30, 60, 60, 60, 120, 240][random.usize(..6)];
        let frame = heading(random.f32() * 6.3);
        let mut world = PhysicsWorld::default();
        world.integration_parameters.dt = 1.0 / hz as f32;
        let (script, driven, bystanders, contents) = Default::default();
        let mut arena =
            Self { world, random, hz, frame, has_voxels: false, script, driven, bystanders, contents };
        arena.floor();
        [-1.0, 1.0].into_iter().for_each(|side| arena.wall(side));
        for x in [-1.5, 1.2, 3.8] {
            props::in_the_open(&mut arena, x);
        }
        props::by_the_wall(&mut arena);
        arena.arrival();
        arena.bystanders();
        arena
    }

    /// With so many idle joints that the world's budget no longer covers the planning of ragdolls.
    pub(super) fn with_many_joints(mut self) -> Self {
        let ends = [0.0, 1.0].map(|x| self.anchor(v(x, 90.0, 0.0)));
        (0..60)
            .for_each(|_| _ = self.world.insert_impulse_joint(ends[0], ends[1], RopeJointBuilder::new(2.0)));
        self
    }

    pub(super) fn into_game(self) -> Game {
        let Self { world, hz, frame, has_voxels, script, driven, bystanders, contents, .. } = self;
        let tick_of = |time: f32| ((SETTLING + time) * hz as f32).min(1e6) as u32;
        Game {
            world,
            hooks: &Hooks,
            hz,
            ticks: tick_of(ACTION),
            frame,
            has_voxels,
            smooths_seams: true,
            script: script.into_iter().map(|(time, action)| (tick_of(time), action)).collect(),
            driven: driven.into_iter().map(|(from, to)| (tick_of(from), tick_of(to))).collect(),
            bystanders,
            contents: contents.join(", "),
        }
    }

    pub(super) fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.random.f32()
    }

    /// A number that is as likely to be in one decade as in another.
    pub(super) fn scale(&mut self, least: f32, most: f32) -> f32 {
        self.between(least.ln(), most.ln()).exp()
    }

    pub(super) fn pick(&mut self, names: &[&'static str]) -> &'static str {
        let name = names[self.random.usize(..names.len())];
        self.contents.push(name);
        name
    }

    pub(super) fn add(&mut self, body: RigidBodyBuilder, collider: ColliderBuilder) -> RigidBodyHandle {
        let pose = self.frame * body.position;
        let velocity = self.frame.transform_vector(body.linvel);
        self.world.insert(body.pose(pose).linvel(velocity), collider).0
    }

    pub(super) fn anchor(&mut self, place: Vector) -> RigidBodyHandle {
        self.world.insert_body(RigidBodyBuilder::fixed().pose(self.frame * Pose::from_translation(place)))
    }

    pub(super) fn at(&mut self, time: f32, action: impl Fn(&mut PhysicsWorld) + 'static) {
        self.script.push((time, Box::new(action)));
    }

    fn floor(&mut self) {
        let slab = |thickness: f32| {
            block(v(2.0 * REACH, thickness, 2.0 * REACH)).translation(v(0.0, -thickness / 2.0, 0.0))
        };
        let floors =
            ["slab", "thin slab", "ice by hook", "mesh", "one-sided mesh", "height field", "tiles", "voxels"];
        let floor = match self.pick(&floors) {
            "slab" => slab(1.0),
            "thin slab" => slab(0.05),
            "ice by hook" => slab(1.0).user_data(ICE).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS),
            "mesh" => ColliderBuilder::new(sheet(REACH, 12, false)),
            "one-sided mesh" => ColliderBuilder::new(sheet(REACH, 12, true)),
            "height field" => ColliderBuilder::new(field(REACH)),
            "tiles" => {
                let tile = |i| {
                    (
                        Pose::from_translation(v(i as f32 * 4.0, -0.1, 0.0)),
                        block(v(4.0, 0.2, 2.0 * REACH)).shape,
                    )
                };
                ColliderBuilder::compound((-6..=6).map(tile).collect())
            }
            _ => {
                self.has_voxels = true;
                ColliderBuilder::voxels(Vector::splat(2.0), &cells(REACH as i32 / 2))
            }
        };
        self.add(RigidBodyBuilder::fixed(), floor);
    }

    fn wall(&mut self, side: f32) {
        let kind = self.pick(&["thin wall", "thick wall", "kinematic wall", "mesh wall", "one-sided wall"]);
        let slab = |thickness: f32| {
            block(v(2.0 * REACH, thickness, 2.0 * REACH)).translation(v(0.0, -thickness / 2.0, 0.0))
        };
        let wall = match kind {
            "thick wall" => slab(0.5),
            "mesh wall" => ColliderBuilder::new(sheet(REACH, 5, false)),
            "one-sided wall" => ColliderBuilder::new(sheet(REACH, 5, true)),
            _ => slab(self.between(0.02, 0.1)),
        };
        let body = if kind == "kinematic wall" {
            RigidBodyBuilder::kinematic_position_based()
        } else {
            RigidBodyBuilder::fixed()
        };
        let inwards = about_z(side * std::f32::consts::FRAC_PI_2);
        self.add(body.translation(v(side * WALL, 0.0, 0.0)).rotation(inwards), wall);
    }

    fn arrival(&mut self) {
        let time = self.between(0.0, 0.1);
        let (start, aim) =
            (v(-5.5, self.between(0.1, 1.5), self.between(-0.2, 0.2)), self.between(-0.12, 0.05));
        let (body, collider) = match self.pick(&["bullet", "bullet", "cannonball", "car", "explosion"]) {
            "bullet" => {
                let velocity = v(1.0, aim, self.between(-0.03, 0.03)) * self.between(80.0, 350.0);
                (dynamic(start).linvel(velocity), ColliderBuilder::ball(0.01).mass(0.01))
            }
            "cannonball" => {
                let ball = ColliderBuilder::ball(0.08)
                    .mass(self.scale(1.0, 15.0))
                    .restitution(self.between(0.0, 0.6));
                (dynamic(start).linvel(v(1.0, aim, 0.0) * self.between(15.0, 90.0)), ball)
            }
            "car" => {
                let body = dynamic(v(-4.7, 0.65, self.between(-0.8, 0.8))).linvel(v(
                    self.between(8.0, 35.0),
                    0.0,
                    0.0,
                ));
                let shape = if self.random.bool() { props::chassis() } else { block(v(4.2, 1.2, 1.8)) };
                (body, shape.mass(1300.0).friction(0.2))
            }
            _ => return self.explosion(time),
        };
        let (pose, velocity) = (self.frame * body.position, self.frame.transform_vector(body.linvel));
        self.at(time, move |world| {
            _ = world.insert(body.clone().pose(pose).linvel(velocity), collider.clone())
        });
    }

    /// Gives all that is near a point a velocity away from it, and a spin.
    fn explosion(&mut self, time: f32) {
        let centre = self.frame * v(self.between(-2.0, 6.0), self.between(0.0, 2.0), self.between(-0.3, 0.3));
        let (strength, twist) =
            (self.between(10.0, 60.0), spin(self.between(-9.0, 9.0), 3.0, self.between(-15.0, 15.0)));
        self.at(time, move |world| {
            for (_, body) in world.bodies.iter_mut().filter(|(_, body)| body.is_dynamic()) {
                let (away, distance) = (body.center_of_mass() - centre).normalize_and_length();
                if distance < 4.0 {
                    body.set_linvel(away * strength / (1.0 + distance), true);
                    body.set_angvel(twist, true);
                }
            }
        });
    }

    /// Out of reach: a stack that never sleeps, one that does, a pendulum, a sliding box and a falling ball.
    fn bystanders(&mut self) {
        let (frame, first) = (self.frame, self.world.bodies.len());
        self.frame = frame.prepend_translation(v(0.0, -APART, 0.0));
        self.add(RigidBodyBuilder::fixed(), block(v(30.0, 1.0, 8.0)).translation(v(0.0, -0.5, 0.0)));
        for (x, can_sleep) in [(-8.0, false), (-5.0, true)] {
            for level in 0..4_u8 {
                let collider = block(Vector::splat(0.8)).mass(self.scale(10.0, 100.0));
                self.add(dynamic(v(x, 0.4 + 0.8 * f32::from(level), 0.0)).can_sleep(can_sleep), collider);
            }
        }
        let (hook, bob) =
            (self.anchor(v(0.0, 4.0, 0.0)), self.add(dynamic(v(1.2, 2.4, 0.0)), ColliderBuilder::ball(0.2)));
        self.world.insert_impulse_joint(hook, bob, super::hinge().local_anchor2(v(-1.2, 1.6, 0.0)));
        self.add(dynamic(v(3.0, 0.25, 0.0)).linvel(v(5.0, 0.0, 0.0)), block(v(1.0, 0.5, 1.0)).friction(0.0));
        self.add(dynamic(v(-20.0, 0.0, 0.0)).linear_damping(0.3), ColliderBuilder::ball(0.3));
        let added = self.world.bodies.iter().skip(first).filter(|(_, body)| body.is_dynamic());
        self.bystanders = added.map(|(handle, _)| handle).collect();
        self.frame = frame;
    }
}

/// A box of this full size.
pub(super) fn block(size: Vector) -> ColliderBuilder {
    ColliderBuilder::new(SharedShape::new(Cuboid::new(size / 2.0)))
}

pub(super) fn dynamic(place: Vector) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(place)
}

struct Hooks;

impl PhysicsHooks for Hooks {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let marks = [context.collider1, context.collider2].map(|one| context.colliders[one].user_data);
        if marks.contains(&ONE_WAY) {
            context.update_as_oneway_platform(if marks[0] == ONE_WAY { Vector::Y } else { -Vector::Y }, 0.3);
        } else if let Some(contacts) = context.rigid_mut().filter(|_| marks.contains(&ICE)) {
            *contacts.friction = 0.05;
        }
    }
}
