//! `fell-out-of-world`.

use super::super::survey::collide;
use super::super::world::collider_pose;
use super::super::{Map, Party};
use super::dim::rapier::prelude::*;
use super::trial::length;
use super::{Finding, Report, Take, Watcher};
use crate::tuning::{Rule, Severity};

/// A body that is this many metres below the level, and falls this many in a second, is lost.
const LOST: f32 = 5.0;

pub(super) struct Falls {
    down: Vector,
    level: Vec<ColliderHandle>,
    /// How far down the level reaches.
    bottom: f32,
    /// Where the bodies that were above that have last been so.
    above: Map<RigidBodyHandle, Vector>,
    /// Each body that went below: what it went through, if it did not go round, and whether they collide.
    below: Map<RigidBodyHandle, Option<(Party, bool)>>,
}

impl Falls {
    pub(super) fn new(take: &Take) -> Self {
        let (world, down) = (take.view(), take.world.gravity.normalize_or_zero());
        let (mut level, mut bottom) = (Vec::new(), f32::MIN);
        for (handle, collider) in world.colliders.iter_enabled().filter(|(_, collider)| !collider.is_sensor())
        {
            let body = world.body_of(collider);
            if body.is_none_or(RigidBody::is_fixed) {
                let pose = collider_pose(collider, body);
                let bounds = match collider.shape().as_halfspace() {
                    Some(_) => Aabb::new(pose.translation, pose.translation),
                    None => collider.shape().compute_aabb(&pose),
                };
                bottom = bottom.max(bounds.center().dot(down) + bounds.half_extents().dot(down.abs()));
                level.push(handle);
            }
        }
        Self { down, level, bottom, above: Map::default(), below: Map::default() }
    }

    /// A piece of the level that is over a body both where it last was above the bottom and where it is now.
    fn overhead(&self, take: &Take, body: &RigidBody, earlier: Vector) -> Option<(Party, bool)> {
        let now = body.center_of_mass();
        let places = [now, earlier + self.down * (now - earlier).dot(self.down)];
        let covers = |handle: &&ColliderHandle| {
            take.world.colliders.get(**handle).is_some_and(|piece| {
                places.iter().all(|&place| {
                    piece.shape().intersects_ray(piece.position(), &Ray::new(place, -self.down), f32::MAX)
                })
            })
        };
        let solid =
            |piece| body.colliders().iter().any(|&own| collide(take.view(), take.game.hooks(), [own, piece]));
        let pieces = self
            .level
            .iter()
            .filter(covers)
            .map(|&piece| (Party::of(&take.world.colliders, piece), solid(piece)));
        pieces.min_by_key(|&(_, solid)| !solid)
    }
}

impl Watcher for Falls {
    fn before_tick(&mut self, take: &Take) {
        let above = take.awake().map(|(handle, body)| (handle, body.translation()));
        self.above.extend(above.filter(|(_, place)| place.dot(self.down) < self.bottom));
    }

    fn after_tick(&mut self, take: &Take, _: &Report) {
        for (handle, body) in take.awake() {
            if body.translation().dot(self.down) > self.bottom
                && let Some(earlier) = self.above.swap_remove(&handle)
            {
                self.below.insert(handle, self.overhead(take, body, earlier));
            }
        }
    }

    fn findings(&self, take: &Take) -> Vec<Finding> {
        let lost = |(&handle, &through): (&RigidBodyHandle, &Option<(Party, bool)>)| {
            let body = take.world.bodies.get(handle).filter(|body| body.is_enabled())?;
            let depth = (body.translation().dot(self.down) - self.bottom) / take.unit();
            let name = take.name(handle);
            let (way, fix) = match through.map(|(piece, solid)| (take.party_name(piece), solid)) {
                Some((piece, true)) => (
                    format!("through `{piece}`"),
                    format!("set the ccd of `{name}` to all and policy to local, or make `{piece}` thicker"),
                ),
                Some((piece, false)) => (
                    format!("through `{piece}`, which it does not collide with"),
                    format!("let it collide with `{piece}`, or remove it once it is lost"),
                ),
                None => (
                    "past the edge of the level".into(),
                    "wall the level in, or remove the body once it is lost".into(),
                ),
            };
            (depth > LOST && body.linvel().dot(self.down) > LOST * take.unit()).then(|| Finding {
                rule: Rule::FellOutOfWorld,
                severity: Severity::warning_if(through.is_some_and(|(_, solid)| solid)),
                message: format!("`{name}` went {way}, and is {} below it and falling", length(depth)),
                fix,
                bodies: vec![name],
                value: depth,
                limit: LOST,
                unit: "m",
            })
        };
        self.below.iter().filter_map(lost).collect()
    }
}
