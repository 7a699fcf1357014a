//! Finds the bodies that a step took through the level, or through a kinematic body. It is the cheap check of a heap's step.
//!
//! Rapier's CCD does not sweep a pair that starts in touch, so a body that is pressed to a thin wall can be knocked through.

use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::forecast::Forecast;
use super::planner::Stride;
use super::rules::Rules;
use super::survey::{id, overlapping};
use super::world::View;

/// A point has changed sides if its nearest ways out of a wall are this opposed, as a cosine.
const OPPOSED: f32 = -0.5;

/// A body that moves less than this many tolerances in a step is not looked at.
const STILL: f32 = 0.02;

/// The pairs of a body and what it went through in the last step, of `time`, in the order of their handles.
pub(super) fn find(world: View, rules: Rules, forecast: &Forecast, time: f32) -> Vec<FastPair> {
    let mut leaks = Vec::new();
    let bodies = world.islands.active_bodies().map(|handle| (handle, &world.bodies[handle]));
    for (handle, body) in bodies.filter(|(_, body)| body.is_dynamic()) {
        let way = [forecast.start_pose(world, handle) * body.local_center_of_mass(), body.center_of_mass()];
        let travel = way[0].distance(way[1]);
        let moved = travel > STILL * rules.limits.tolerance;
        let is_solid =
            |&&own: &&ColliderHandle| world.colliders[own].is_enabled() && !world.colliders[own].is_sensor();
        let Some(&own) = body.colliders().iter().take_while(|_| moved).find(is_solid) else { continue };
        for other in overlapping(world.tree, Aabb::new(way[0].min(way[1]), way[0].max(way[1]))) {
            let Some((wall, other)) = world.colliders.get_unknown_gen(other) else {
                continue;
            };
            let pair = if id(own) < id(other) { [own, other] } else { [other, own] };
            // A hook may let a body through, as at a one-way platform.
            let is_hooked = |&one: &ColliderHandle| {
                world.colliders[one].active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
            };
            if world.dynamic_parent(other).is_none()
                && !wall.is_sensor()
                && !(rules.hooks.is_some() && pair.iter().any(is_hooked))
                && let Some([(_, from), (_, to)]) = forecast.keys(world, other, time)
                && crosses(wall.shape(), [from, to], world.colliders[own].shape(), way)
                && rules.is_solid(world, pair)
            {
                let stride = Stride { length: time, blow: true, gap: 0.0, closing_speed: travel / time };
                leaks.push(FastPair { pair, stride });
            }
        }
    }
    leaks.sort_unstable_by_key(|leak| leak.pair.map(id));
    leaks
}

/// Whether a body's centre, going along a way in the world, ends on the far side of a wall that goes through these poses, or
/// nearer to that side.
fn crosses(wall: &dyn Shape, poses: [Pose; 2], body: &dyn Shape, way: [Vector; 2]) -> bool {
    let [from, to] = [0, 1].map(|i| poses[i].inverse_transform_point(way[i]));
    let way_out = |point: Vector| {
        let nearest = wall.project_local_point(point, false);
        (point - nearest.point).normalize_or_zero() * if nearest.is_inside { -1.0 } else { 1.0 }
    };
    let is_surface =
        matches!(wall.shape_type(), ShapeType::TriMesh | ShapeType::Polyline | ShapeType::HeightField);
    // A wall that is thinner than the body can't push it back once the centre is in it at all.
    let enters_a_thin_wall = || {
        poses[0] == poses[1]
            && wall.ccd_thickness() < body.ccd_thickness()
            && !wall.contains_local_point(from)
    };
    wall.intersects_local_ray(&Ray::new(from, to - from), 1.0)
        && (is_surface || enters_a_thin_wall() || way_out(from).dot(way_out(to)) < OPPOSED)
}
