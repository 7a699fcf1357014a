//! `fell-out-of-world`.

use super::super::engine::collide;
use super::super::world::collider_pose;
use super::super::{Map, Party};
use super::dim::rapier::prelude::*;
use super::trial::length;
use super::{Finding, Readings, Report, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

/// A body that is this many metres below the level, and falls this many in a second, is lost.
const LOST: f32 = 5.0;
/// A body that crossed the level longer ago than this many seconds did not leave the world by that.
const RECENT: f32 = 3.0;

pub(super) struct Falls {
    down: Vector,
    /// How far down the level reaches.
    bottom: f32,
    /// The centres of the awake bodies that are above that, before the tick.
    above: Vec<(RigidBodyHandle, Vector)>,
    /// When each body's centre last went into the level, into which piece, and whether the two collide.
    crossed: Map<RigidBodyHandle, (f32, Party, bool)>,
    /// Each body that went below, and the piece that it went through, if it did not go round.
    below: Map<RigidBodyHandle, Option<(Party, bool)>>,
}

impl Falls {
    pub(super) fn new(run: &TrialRun) -> Self {
        let (world, down) = (run.view(), run.world.gravity.normalize_or_zero());
        let mut bottom = f32::MIN;
        for (_, collider) in world.colliders.iter_enabled().filter(|(_, collider)| !collider.is_sensor()) {
            let body = world.body_of(collider);
            if body.is_none_or(RigidBody::is_fixed) && down != Vector::ZERO {
                let pose = collider_pose(collider, body);
                let bounds = match collider.shape().as_halfspace() {
                    Some(_) => Aabb::new(pose.translation, pose.translation),
                    None => collider.shape().compute_aabb(&pose),
                };
                bottom = bottom.max(bounds.center().dot(down) + bounds.half_extents().dot(down.abs()));
            }
        }
        Self { down, bottom, above: Vec::new(), crossed: Map::default(), below: Map::default() }
    }
}

impl RuleCheck for Falls {
    fn before_tick(&mut self, run: &TrialRun) {
        let centres =
            run.awake().map(|(handle, body)| (handle, body.position() * body.local_center_of_mass()));
        self.above = centres.filter(|(_, centre)| centre.dot(self.down) < self.bottom).collect();
    }

    fn after_tick(&mut self, run: &TrialRun, _: &Report, _: &mut Readings) {
        let level = run.world.query_pipeline_with_filter(QueryFilter::only_fixed().exclude_sensors());
        for &(handle, from) in &self.above {
            let Some(body) = run.world.bodies.get(handle) else { continue };
            let way = body.center_of_mass() - from;
            if way.dot(self.down) > 1e-3 * run.unit()
                && let Some((piece, _)) = level.cast_ray(&Ray::new(from, way), 1.0, true)
            {
                let solid =
                    body.colliders().iter().any(|&own| collide(run.view(), run.game.hooks(), [own, piece]));
                self.crossed.insert(handle, (run.seconds(), Party::of(&run.world.colliders, piece), solid));
            }
            if body.center_of_mass().dot(self.down) >= self.bottom {
                let crossed = self.crossed.get(&handle).filter(|crossed| run.seconds() - crossed.0 < RECENT);
                self.below.insert(handle, crossed.map(|&(_, piece, solid)| (piece, solid)));
            }
        }
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let lost = |(&handle, &through): (&RigidBodyHandle, &Option<(Party, bool)>)| {
            let body = run.world.bodies.get(handle).filter(|body| body.is_enabled())?;
            let depth = (body.translation().dot(self.down) - self.bottom) / run.unit();
            let name = run.name(handle);
            let (way, fix) = match through.map(|(piece, solid)| (run.party_name(piece), solid)) {
                Some((piece, true)) => (format!("through `{piece}`"), super::leaks::fix(run, handle, &piece)),
                Some((piece, false)) => (
                    format!("through `{piece}`, which it does not collide with"),
                    format!("let it collide with `{piece}`, or remove it once it is lost"),
                ),
                None => (
                    "past the edge of the level".into(),
                    "wall the level in, or remove the body once it is lost".into(),
                ),
            };
            (depth > LOST && body.linvel().dot(self.down) > LOST * run.unit()).then(|| Finding {
                proof: None,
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
