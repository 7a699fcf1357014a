//! Moves a kinematic character with Rapier's controller, which is left only the walls and slopes.
//!
//! That controller loses a tick's walk now and then when it is pressed against flat ground. It follows a platform only in a
//! tick in which it hits something, and then by the velocity of the tick before. So a character here hovers a little above
//! the controller's own gap, finds its ground with a cast of its own, and is carried to where that ground is going.

use serde::{Deserialize, Serialize};

use super::dim::kernel::toi::ahead;
use super::dim::parry::query::{ShapeCastHit, ShapeCastOptions};
use super::dim::rapier::control::{CharacterCollision, CharacterLength, KinematicCharacterController};
use super::dim::{self, rapier::prelude::*};
use super::world::{WorldParts, collider_pose};
use super::{AsWorld, Tick};

/// The gap to the ground, in the controller's offsets. A slope of 45° then still leaves a whole offset.
const HOVER: f32 = 1.5;
/// How far above a hit a ray starts that looks for the surface, in offsets.
const RAY_HEIGHT: f32 = 5.0;
/// In offsets: how near two bodies' ways must be for them to count as parts of one platform.
const SAME_WAY: f32 = 0.005;
/// The controller takes a shorter move for none.
const LEAST_MOVE: f32 = 1e-5;

/// Walks a position-based kinematic body over seams, lifts and turning platforms, and lets it jump and fall.
///
/// It is part of the game's state: save it with the world for a rollback.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Character {
    /// Which way is up, and the limits on slopes and steps. Its autostep takes dynamic bodies for steps too.
    pub controller: KinematicCharacterController,
    /// Its velocity apart from its walk: that of its ground, or of its jump or fall.
    pub velocity: Vector,
    /// What it stands on, or `None` in the air.
    pub ground: Option<ColliderHandle>,
}

impl Character {
    /// Leaves the ground at this speed, on top of the ground's own. In the air it does nothing.
    pub fn jump(&mut self, speed: f32) {
        if self.ground.take().is_some() {
            self.velocity += self.controller.up * speed;
        }
    }

    /// Sets the body's target for this tick, and gives what it walked into. `walk` is a level velocity, relative to the
    /// ground. Call it once a tick, after the platforms have their targets or velocities.
    ///
    /// The character's shape and collision groups are those of the body's first collider that is no sensor. It does
    /// nothing for a body that has none, or is removed, disabled or not kinematic.
    pub fn walk(
        &mut self,
        tick: &mut Tick<'_, impl AsWorld>,
        body: RigidBodyHandle,
        walk: Vector,
    ) -> Vec<CharacterCollision> {
        let (dt, mut collisions) = (tick.dt(), Vec::new());
        let world = tick.world.parts();
        if let Some(mut mover) = Mover::new(&world, body, self.controller).filter(|_| dt > 0.0) {
            let start = mover.pose.translation;
            self.go(&mut mover, if walk.is_finite() { walk } else { Vector::ZERO }, dt, &mut collisions);
            let target = world.bodies[body].translation() + (mover.pose.translation - start);
            world.bodies[body].set_next_kinematic_translation(target);
        }
        collisions
    }

    fn go(&mut self, mover: &mut Mover, walk: Vector, dt: f32, collisions: &mut Vec<CharacterCollision>) {
        let (up, stood) = (self.controller.up, self.ground.take());
        mover.make_way();

        self.velocity = if stood.is_some() { Vector::ZERO } else { self.velocity + mover.world.gravity * dt };
        // Across and then up or down, since a slanting hit on flat ground may lose the way across.
        let rise = self.velocity.dot(up);
        let [_, risen] = [walk + self.velocity - up * rise, up * rise]
            .map(|velocity| mover.slide(velocity * dt, &|_| true, |hit| collisions.push(hit)).dot(up));
        if rise > 0.0 && risen < rise * dt / 2.0 {
            // It has hit a ceiling.
            self.velocity -= up * rise;
        }

        // In the tick that it walks off an edge, it still goes with the ground that it had.
        let below = mover.ground();
        let platform = below.map(|(ground, _)| ground).or(stood);
        let Some(platform) = platform.and_then(|ground| mover.world.colliders.get(ground)) else { return };
        let centre = mover.pose.translation;
        let feet = below.map_or(centre, |(_, hit)| centre + up * (hit.witness1 - centre).dot(up));
        let way = |body: Option<&RigidBody>| body.map_or(Vector::ZERO, |body| carry(body, feet, dt));
        let carried = way(mover.parent(platform));
        let drop = below.map_or(0.0, |(_, hit)| hit.time_of_impact - HOVER * mover.offset);
        let lands = self.velocity.dot(up) * dt <= carried.dot(up) && drop <= carried.dot(up).max(0.0);
        if stood.is_some() || lands {
            (self.ground, self.velocity) = (below.map(|(ground, _)| ground), carried / dt);
            mover.pose.translation -= up * drop;
            // In the tick of a landing, its own velocity has taken it across.
            let by = if stood.is_some() { carried } else { up * carried.dot(up) };
            let same = SAME_WAY * mover.offset;
            mover.slide(by, &|other| way(other).distance(carried) > same, |_| {});
        }
    }
}

/// How far the coming tick takes a point of a body.
pub(super) fn carry(body: &RigidBody, point: Vector, dt: f32) -> Vector {
    let now = body.position();
    let next = match body.body_type() {
        RigidBodyType::KinematicPositionBased => *body.next_position(),
        _ if body.is_fixed() || !body.is_moving() => *now,
        _ => ahead(now, body.local_center_of_mass(), body.linvel(), body.angvel(), dt),
    };
    let arm = now.rotation.inverse() * (point - now.translation);
    (next.translation - now.translation) + (next.rotation * arm - now.rotation * arm)
}

/// A character's shape on its way through a tick, among bodies that are still where the last tick left them.
struct Mover<'a> {
    world: &'a WorldParts<'a>,
    controller: KinematicCharacterController,
    filter: QueryFilter<'a>,
    shape: &'a dyn Shape,
    pose: Pose,
    offset: f32,
    /// The deepest step down that is no fall.
    snap: f32,
    /// The controller is shown no bodies, which turns off its own handling of platforms.
    no_bodies: RigidBodySet,
}

impl<'a> Mover<'a> {
    fn new(
        world: &'a WorldParts<'a>,
        handle: RigidBodyHandle,
        controller: KinematicCharacterController,
    ) -> Option<Self> {
        let body = world.bodies.get(handle).filter(|body| body.is_kinematic() && body.is_enabled())?;
        let own = body.colliders().iter().map(|&own| &world.colliders[own]).find(|own| !own.is_sensor())?;
        let height = own.shape().compute_local_aabb().extents().dot(controller.up.abs());
        let length = |length| match length {
            CharacterLength::Relative(share) => share * height,
            CharacterLength::Absolute(length) => length,
        };
        Some(Self {
            world,
            controller: KinematicCharacterController { snap_to_ground: None, ..controller },
            filter: QueryFilter::from(own.collision_groups()).exclude_sensors().exclude_rigid_body(handle),
            shape: own.shape(),
            pose: collider_pose(own, Some(body)),
            offset: length(controller.offset),
            snap: controller.snap_to_ground.map_or(0.0, length),
            no_bodies: RigidBodySet::new(),
        })
    }

    fn parent(&self, collider: &Collider) -> Option<&'a RigidBody> {
        self.world.bodies.get(collider.parent()?)
    }

    fn queries<'b>(&'b self, filter: QueryFilter<'b>) -> QueryPipeline<'b> {
        let WorldParts { broad_phase, narrow_phase, colliders, .. } = self.world;
        broad_phase.as_query_pipeline(narrow_phase.query_dispatcher(), &self.no_bodies, colliders, filter)
    }

    /// Leaves what has moved into it, which the controller does when it has no way to go. Loose bodies do not push it.
    fn make_way(&mut self) {
        self.run_controller(Vector::ZERO, &|other| !other.is_some_and(RigidBody::is_dynamic), |_| {});
    }

    /// Moves as far as it can along the bodies that `blocks` picks, and gives how far that was.
    fn slide(
        &mut self,
        by: Vector,
        blocks: &dyn Fn(Option<&RigidBody>) -> bool,
        on_hit: impl FnMut(CharacterCollision),
    ) -> Vector {
        if by.length() > LEAST_MOVE { self.run_controller(by, blocks, on_hit) } else { Vector::ZERO }
    }

    fn run_controller(
        &mut self,
        by: Vector,
        blocks: &dyn Fn(Option<&RigidBody>) -> bool,
        on_hit: impl FnMut(CharacterCollision),
    ) -> Vector {
        let predicate = |_, other: &Collider| blocks(self.parent(other));
        let queries = self.queries(self.filter.predicate(&predicate));
        let moved = self.controller.move_shape(0.0, &queries, self.shape, &self.pose, by, on_hit).translation;
        self.pose.translation += moved;
        moved
    }

    /// What is below it to stand on.
    fn ground(&self) -> Option<(ColliderHandle, ShapeCastHit)> {
        let options = ShapeCastOptions {
            max_time_of_impact: HOVER * self.offset + self.snap.max(self.offset),
            stop_at_penetration: false,
            ..ShapeCastOptions::default()
        };
        let below =
            self.queries(self.filter).cast_shape(&self.pose, -self.controller.up, self.shape, options);
        below.filter(|(ground, hit)| self.can_stand_on(*ground, hit))
    }

    fn can_stand_on(&self, ground: ColliderHandle, hit: &ShapeCastHit) -> bool {
        let (up, ground) = (self.controller.up, &self.world.colliders[ground]);
        let is_gentle = |normal: Vector| {
            normal != Vector::ZERO && dim::angle_between(normal, up) <= self.controller.max_slope_climb_angle
        };
        // At a seam or on the edge of a stair, the hit's normal is not that of the surface. A ray finds that.
        let above = RAY_HEIGHT * self.offset;
        let ray = Ray::new(hit.witness1 - hit.normal1 * self.offset + up * above, -up);
        let surface = || ground.shape().cast_ray_and_get_normal(ground.position(), &ray, 2.0 * above, true);
        is_gentle(hit.normal1) || surface().is_some_and(|surface| is_gentle(surface.normal))
    }
}
