//! A character on a ground that may move, and a game that drives both.

use api::Character;

use super::super::{seamed_grounds, turned};
use super::*;

/// From a character's centre to its feet.
pub const LEGS: f32 = 0.9;
/// The default controller's offset is a hundredth of the height, and a character hovers half as high again.
pub const HOVER: f32 = 0.027;

/// Where a platform is after so many seconds, and how far it has turned.
pub type Path = fn(f32) -> (Vector, AngVector);

fn lift(height: f32) -> (Vector, AngVector) {
    (v(0.0, height), about_z(0.0))
}

/// These start and stop at a stroke, and go at 3 m/s.
pub const UP: Path = |seconds| lift(3.0 * (seconds - 0.5).clamp(0.0, 1.5));
pub const DOWN: Path = |seconds| lift(-3.0 * (seconds - 0.5).clamp(0.0, 1.5));
/// Up to 8 m/s, and at the top it drops away faster than anything falls.
pub const SWING: Path = |seconds| (v(2.0, 4.0) * (1.0 - (2.0 * seconds).cos()), about_z(0.0));
pub const TURN: Path = |seconds| (Vector::ZERO, turned(seconds));
pub const STILL: Path = |_| lift(0.0);

pub const KINEMATIC: [RigidBodyType; 2] =
    [RigidBodyType::KinematicPositionBased, RigidBodyType::KinematicVelocityBased];

/// Its top is at zero.
pub fn slab() -> ColliderBuilder {
    let half = Vector::from_slice(&[12.0, 0.25, 12.0]);
    ColliderBuilder::new(SharedShape::new(Cuboid::new(half))).translation(v(0.0, -0.25))
}

/// Flush tiles, a mesh and a height field.
pub fn seams() -> [Vec<ColliderBuilder>; 3] {
    let rows = if DIM == 3 { -4..4 } else { 0..1 };
    let places = rows.flat_map(|z| (-6..6).map(move |x| [x as f32, -0.5, z as f32]));
    let [mesh, field] = seamed_grounds();
    [
        places.map(|place| block(1.0, 1.0).translation(Vector::from_slice(&place))).collect(),
        vec![mesh],
        vec![field],
    ]
}

#[derive(Clone)]
pub struct Course {
    pub ground: RigidBodyHandle,
    pub body: RigidBodyHandle,
    pub character: Character,
    pub path: Path,
    /// In the ground's own axes.
    pub walk: Vector,
    /// Ticks between jumps.
    pub jumps: Option<u64>,
    /// Whether it is Rapier's controller alone, with gravity, that moves the character.
    pub is_bare: bool,
}

impl Course {
    /// `body0` is the ground, and `body1` stands on it, 3 m from its middle.
    pub fn new(kind: RigidBodyType, shapes: Vec<ColliderBuilder>, path: Path) -> (Bench, Self) {
        let mut bench = Bench::default();
        let ground = bench.world.bodies.insert(RigidBodyBuilder::new(kind));
        for shape in shapes {
            bench.world.insert_collider(shape, Some(ground));
        }
        let start = Vector::from_slice(&[-3.0, LEGS + HOVER, -1.3]);
        let body = RigidBodyBuilder::kinematic_position_based().translation(start);
        let body = bench.add(body, ColliderBuilder::capsule_y(0.6, 0.3));
        let (character, walk) = (Character::default(), Vector::ZERO);
        let mut course = Self { ground, body, character, path, walk, jumps: None, is_bare: false };
        // Queries find nothing before the first tick.
        let mut bench = bench.run(1);
        course.character.walk(&mut bench.ticker.next_tick(&mut bench.world), body, Vector::ZERO);
        (bench.run(1), course)
    }

    pub fn play(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
        let (dt, number) = (tick.dt(), tick.number() - 2);
        let [from, to] = [number - 1, number].map(|number| (self.path)(number as f32 * dt));
        let ground = &mut tick.world.bodies[self.ground];
        if ground.body_type() == RigidBodyType::KinematicPositionBased {
            ground.set_next_kinematic_position(Pose::new(to.0, to.1));
        } else {
            ground.set_linvel((to.0 - from.0) / dt, true);
            ground.set_angvel((to.1 - from.1) / dt, true);
        }
        let walk = (*ground.rotation() * self.walk).with_y(0.0);
        if self.jumps.is_some_and(|every| number % every == 0) {
            self.character.jump(4.0);
        }
        if self.is_bare {
            self.move_bare(tick.world, walk, dt);
        } else {
            self.character.walk(tick, self.body, walk);
        }
    }

    fn move_bare(&mut self, world: &mut PhysicsWorld, walk: Vector, dt: f32) {
        let Character { controller, velocity, .. } = &mut self.character;
        *velocity += world.gravity * dt;
        let (pose, shape) = (*world.bodies[self.body].position(), Capsule::new_y(0.6, 0.3));
        let queries = world.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(self.body));
        let moved = controller.move_shape(dt, &queries, &shape, &pose, (walk + *velocity) * dt, |_| {});
        if moved.grounded {
            *velocity = Vector::ZERO;
        }
        world.bodies[self.body].set_next_kinematic_translation(pose.translation + moved.translation);
    }

    /// Where the character's feet are in the ground's own axes, by some poses of the two.
    pub fn feet(&self, pose: impl Fn(RigidBodyHandle) -> Pose) -> Vector {
        pose(self.ground).inverse_transform_point(pose(self.body).translation - v(0.0, LEGS))
    }

    /// Where its feet are after each of some ticks.
    pub fn run(&mut self, bench: &mut Bench, ticks: usize) -> Vec<Vector> {
        let tick = |_| {
            self.play(&mut bench.ticker.next_tick(&mut bench.world));
            bench.ticker.tick(&mut bench.world);
            self.feet(|body| *bench.world.bodies[body].position())
        };
        (0..ticks).map(tick).collect()
    }
}

impl Game for Course {
    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
        self.play(tick);
    }
}
