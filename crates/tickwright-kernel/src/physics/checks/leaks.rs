//! The cheap check of a heap's substep: it finds the bodies whose centres went through the level or a kinematic body.
//!
//! Rapier's CCD does not sweep a pair that starts in touch, so a body that is pressed to a thin wall can be knocked through.

use super::broad_phase::overlapping;
use super::dim::parry;
use super::engine::{Body, Collider, View};
use super::pairs::solidity::is_solid;
use super::start_states::StartStates;
use crate::constants::{LEAK_TRAVEL, OPPOSED_NORMALS};
use crate::ids::ordered;
use crate::settings::TickContext;
use crate::tolerances::{FastPair, StepLimit};
use crate::{BodyId, ColliderId};
use parry::bounding_volume::{Aabb, BoundingVolume};
use parry::math::{Pose, Vector};
use parry::query::Ray;
use parry::shape::{Shape, ShapeType};

/// Up to this many walls are tried one by one, which is quicker than a search of the tree for each body.
const FEW_WALLS: usize = 16;

/// The pairs of a body and what it went through in the last step, of `time`, in order.
pub(crate) fn find_leaks(
    world: &impl View,
    tick: TickContext,
    starts: &StartStates,
    time: f32,
) -> Vec<FastPair> {
    let way_of = |id: BodyId| {
        let body = Some(world.body(id)).filter(|body| body.is_dynamic())?;
        let way = [starts.pose(world, id) * body.local_center_of_mass(), body.center_of_mass()];
        (way[0].distance(way[1]) > LEAK_TRAVEL * tick.tolerance()).then_some((id, way))
    };
    let ways: Vec<_> = world.active_bodies().filter_map(way_of).collect();
    let walls_in = |aabb| {
        let all = overlapping(world.tree(), aabb).filter_map(|other| world.collider_at(other));
        all.filter(|&wall| !world.collider(wall).is_sensor() && world.dynamic_parent(wall).is_none())
    };
    let with_box = |wall: ColliderId| Some((wall, world.tree().leaf_node(wall.index)?.aabb()));
    let everywhere = Aabb::from_points(
        ways.iter().flat_map(|(_, way)| *way).chain(ways.is_empty().then_some(Vector::ZERO)),
    );
    let walls: Vec<_> = walls_in(everywhere).filter_map(with_box).take(FEW_WALLS + 1).collect();

    let mut leaks = Vec::new();
    for &(body, way) in &ways {
        let around = Aabb::new(way[0].min(way[1]), way[0].max(way[1]));
        let check = |wall| leaks.extend(leak(world, tick, starts, time, (body, way), wall));
        if walls.len() <= FEW_WALLS {
            walls.iter().filter(|(_, aabb)| aabb.intersects(&around)).map(|&(wall, _)| wall).for_each(check);
        } else {
            walls_in(around).for_each(check);
        }
    }
    FastPair::sort(&mut leaks);
    leaks
}

fn leak(
    world: &impl View,
    tick: TickContext,
    starts: &StartStates,
    time: f32,
    (body, way): (BodyId, [Vector; 2]),
    wall: ColliderId,
) -> Option<FastPair> {
    let own = world
        .body(body)
        .colliders()
        .find(|&own| world.collider(own).is_enabled() && !world.collider(own).is_sensor())?;
    let pair = ordered([own, wall]);
    // A hook may let a body through, as at a one-way platform.
    let is_hooked = world.has_hooks() && pair.iter().any(|&one| world.collider(one).has_contact_hook());
    let [(_, from), (_, to)] = starts.keys(world, wall, time)?;
    let shapes = [wall, own].map(|one| world.collider(one).shape());
    let leaks = !is_hooked
        && crosses(shapes, [from, to], way)
        && !sweeps_past(shapes, [from, to], way[0], tick.dt / time)
        && is_solid(world, pair);
    let limit =
        StepLimit { length: time, is_impact: true, gap: 0.0, closing_speed: way[0].distance(way[1]) / time };
    leaks.then_some(FastPair { pair, limit })
}

/// Whether a body's centre, going along a way in the world, ends on the far side of a wall that goes through these poses, or
/// nearer to that side.
fn crosses([wall, body]: [&dyn Shape; 2], poses: [Pose; 2], way: [Vector; 2]) -> bool {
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
        && (is_surface || enters_a_thin_wall() || way_out(from).dot(way_out(to)) < OPPOSED_NORMALS)
}

/// Whether a kinematic wall comes at a body's `centre` so fast that a tick, of so many `steps` like this one, takes it past by
/// both their widths: a fan's blade. Rapier's step never holds that, and holding it would take the whole world through dozens
/// of substeps.
fn sweeps_past([wall, body]: [&dyn Shape; 2], poses: [Pose; 2], centre: Vector, steps: f32) -> bool {
    let [from, to] = poses.map(|pose| pose.inverse_transform_point(centre));
    let normal = || (from - wall.project_local_point(from, false).point).normalize_or_zero();
    from != to
        && (to - from).dot(normal()).abs() * steps > 2.0 * (wall.ccd_thickness() + body.ccd_thickness())
}
