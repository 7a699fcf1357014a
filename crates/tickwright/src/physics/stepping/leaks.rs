//! Finds the bodies that a step took through the level, or through a kinematic body. It is the cheap check of a heap's step.
//!
//! Rapier's CCD does not sweep a pair that starts in touch, so a body that is pressed to a thin wall can be knocked through.

use super::dim::{parry::bounding_volume::BoundingVolume, rapier::prelude::*};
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

/// Up to this many walls are tried one by one, which is quicker than a search of the tree for each body.
const FEW_WALLS: usize = 16;

/// The pairs of a body and what it went through in the last step, of `time`, in the order of their handles.
pub(super) fn find(world: View, rules: Rules, forecast: &Forecast, time: f32) -> Vec<FastPair> {
    let way_of = |handle: RigidBodyHandle| {
        let body = Some(&world.bodies[handle]).filter(|body| body.is_dynamic())?;
        let way = [forecast.start_pose(world, handle) * body.local_center_of_mass(), body.center_of_mass()];
        (way[0].distance(way[1]) > STILL * rules.limits.tolerance).then_some((body, way))
    };
    let ways: Vec<_> = world.islands.active_bodies().filter_map(way_of).collect();
    let walls_in = |aabb| {
        let all = overlapping(world.tree, aabb).filter_map(|other| world.colliders.get_unknown_gen(other));
        all.filter(|&(wall, handle)| !wall.is_sensor() && world.dynamic_parent(handle).is_none())
            .map(|(_, handle)| handle)
    };
    let with_box = |wall| Some((wall, world.tree.leaf_node(id(wall) as u32)?.aabb()));
    let everywhere = Aabb::from_points(
        ways.iter().flat_map(|(_, way)| *way).chain(ways.is_empty().then_some(Vector::ZERO)),
    );
    let walls: Vec<_> = walls_in(everywhere).filter_map(with_box).take(FEW_WALLS + 1).collect();

    let mut leaks = Vec::new();
    for &(body, way) in &ways {
        let around = Aabb::new(way[0].min(way[1]), way[0].max(way[1]));
        let check = |wall| leaks.extend(leak(world, rules, forecast, time, (body, way), wall));
        if walls.len() <= FEW_WALLS {
            walls.iter().filter(|(_, aabb)| aabb.intersects(&around)).map(|&(wall, _)| wall).for_each(check);
        } else {
            walls_in(around).for_each(check);
        }
    }
    leaks.sort_unstable_by_key(|leak: &FastPair| leak.pair.map(id));
    leaks
}

fn leak(
    world: View,
    rules: Rules,
    forecast: &Forecast,
    time: f32,
    (body, way): (&RigidBody, [Vector; 2]),
    wall: ColliderHandle,
) -> Option<FastPair> {
    let own = *body
        .colliders()
        .iter()
        .find(|&&own| world.colliders[own].is_enabled() && !world.colliders[own].is_sensor())?;
    let pair = if id(own) < id(wall) { [own, wall] } else { [wall, own] };
    // A hook may let a body through, as at a one-way platform.
    let is_hooked = |&one: &ColliderHandle| {
        world.colliders[one].active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
    };
    let [(_, from), (_, to)] = forecast.keys(world, wall, time)?;
    let stride = Stride { length: time, blow: true, gap: 0.0, closing_speed: way[0].distance(way[1]) / time };
    let shapes = [wall, own].map(|one| world.colliders[one].shape());
    let leaks = !(rules.hooks.is_some() && pair.iter().any(is_hooked))
        && crosses(shapes[0], [from, to], shapes[1], way)
        && !sweeps_past(shapes, [from, to], way[0], rules.dt / time)
        && rules.is_solid(world, pair);
    leaks.then_some(FastPair { pair, stride })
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

/// Whether a kinematic wall comes at a body's `centre` so fast that a tick, of so many `steps` like this one, takes it well
/// past: a fan's blade. Rapier's step never holds that, and holding it would take the whole world through dozens of steps.
fn sweeps_past([wall, body]: [&dyn Shape; 2], poses: [Pose; 2], centre: Vector, steps: f32) -> bool {
    let [from, to] = poses.map(|pose| pose.inverse_transform_point(centre));
    let normal = (from - wall.project_local_point(from, false).point).normalize_or_zero();
    (to - from).dot(normal).abs() * steps > 2.0 * (wall.ccd_thickness() + body.ccd_thickness())
}
