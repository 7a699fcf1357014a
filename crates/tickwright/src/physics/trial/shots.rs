//! The stress test's small fast balls, thrown at the thinnest colliders.

use super::super::Party;
use super::super::dim::{self, parry, rapier::prelude::*};
use super::super::engine::collide;
use super::super::tuning::thickness;
use super::super::world::{collider_pose, is_live};
use super::monitor::without_failure;
use super::{Overlaps, Trial, TrialRun, length, padded, random_vector};
use crate::Policy;
use crate::tuning::{Check, Provocation, StressTest, Verdict};

/// How many of the level's colliders are shot at, and how many of the others.
const TARGETS: usize = 3;
/// In metres a second.
const SPEEDS: [f32; 3] = [20.0, 80.0, 300.0];
/// In metres.
const RADIUS: f32 = 0.04;
/// How often to look for a clear line of fire.
const AIMS: usize = 12;
const TICKS: u64 = 4;

struct Shot {
    position: Vector,
    velocity: Vector,
    mass: f32,
}

pub(super) fn check(trial: &Trial, test: &StressTest, random: &mut fastrand::Rng) -> Check {
    let start = trial.start_run();
    let (mut fired, mut failed, mut deepest, mut first) = (0, 0, 0.0_f32, None);
    for target in targets(&start) {
        for speed in SPEEDS {
            let Some(shot) = (0..AIMS).find_map(|_| aim(&start, target, speed, random)) else { continue };
            let Some((depth, passed, ticks)) = fire(trial.start_run(), target, &shot) else { continue };
            fired += 1;
            deepest = deepest.max(depth);
            if passed || depth > test.max_overlap {
                failed += 1;
                let name = start.party_name(Party::of(&start.world.colliders, target));
                let fault =
                    if passed { "passed through".into() } else { format!("sank {} in", length(depth)) };
                first.get_or_insert((format!("one at {speed} m/s at `{name}` {fault}"), ticks, shot));
            }
        }
    }
    match first {
        None if fired == 0 => without_failure("shots", Verdict::Skipped, "no solid collider is in the clear"),
        None => {
            let observed = format!("{fired} shots were stopped, at most {} deep", length(deepest));
            without_failure("shots", Verdict::Passed, observed)
        }
        Some((fault, ticks, Shot { position, velocity, mass })) => Check {
            name: "shots",
            verdict: Verdict::Failed,
            observed: format!("{failed} of {fired} shots failed: {fault}"),
            ticks,
            provocation: Some(Provocation::Shot {
                position: padded(position),
                velocity: padded(velocity),
                radius: RADIUS * start.unit(),
                mass,
            }),
        },
    }
}

/// A half-space has no far side, and a hook may mean to let a shot through. Rapier's own step panics when a ball moves on
/// voxels, which any ricochet may reach.
fn targets(run: &TrialRun) -> Vec<ColliderHandle> {
    let world = run.view();
    if run.ticker.settings().policy == Policy::Plain
        && world.colliders.iter_enabled().any(|(_, own)| own.shape().shape_type() == ShapeType::Voxels)
    {
        return Vec::new();
    }
    let mut all: Vec<_> = (world.colliders.iter())
        .filter(|(_, collider)| !collider.is_sensor() && is_live(collider, world.body_of(collider)))
        .filter(|&(handle, collider)| {
            collider.shape().shape_type() != ShapeType::HalfSpace && !run.is_hooked(handle)
        })
        .map(|(handle, collider)| (handle, thickness(collider, world.parameters)))
        .collect();
    all.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (level, moving): (Vec<_>, Vec<_>) =
        all.into_iter().map(|(handle, _)| handle).partition(|&handle| world.is_level(handle));
    level.into_iter().take(TARGETS).chain(moving.into_iter().take(TARGETS)).collect()
}

/// A shot across the target's thinnest side that meets it in the first tick, if it starts in the clear.
fn aim(run: &TrialRun, target: ColliderHandle, speed: f32, random: &mut fastrand::Rng) -> Option<Shot> {
    let (world, radius, speed) = (run.view(), RADIUS * run.unit(), speed * run.unit());
    let collider = &world.colliders[target];
    let body = world.body_of(collider);
    let (pose, bounds) = (collider_pose(collider, body), collider.shape().compute_local_aabb());
    let mut across = Vector::ZERO;
    across[bounds.extents().min_position()] = if random.bool() { 1.0 } else { -1.0 };
    let direction = (across + random_vector(random) * 0.2).normalize();
    let through = bounds.center() + bounds.half_extents() * random_vector(random) * 0.5;
    let reach = bounds.extents().length() + radius;
    let ray = Ray::new(through - direction * reach, direction);
    let found = collider.shape().cast_local_ray_and_get_normal(&ray, 2.0 * reach, true)?;
    if dim::is_open_side(collider.shape(), &found, found.normal) {
        return None;
    }
    let hit = pose * ray.point_at(found.time_of_impact);
    let direction = pose.rotation * direction;
    // Beside a neighbour, only a start that is close to the target is clear.
    let run_up = speed * run.dt * 0.5 * random.f32() * random.f32();
    let position = hit - direction * (2.0 * radius + run_up);
    let (ball, place) = (Ball::new(radius), Pose::from_translation(position));
    let blocked = world.colliders.iter().filter(|(_, other)| !other.is_sensor()).any(|(_, other)| {
        let pose = collider_pose(other, world.body_of(other));
        parry::query::intersection_test(&place, &ball, &pose, other.shape())
            .is_ok_and(|found| found.intersecting)
    });
    let velocity = direction * speed + body.map_or(Vector::ZERO, RigidBody::linvel);
    let mass =
        body.filter(|body| body.is_dynamic() && body.mass() > 0.0).map_or(0.02, |body| body.mass() / 20.0);
    (!blocked && position.is_finite() && velocity.is_finite()).then_some(Shot {
        position,
        velocity,
        mass: mass.min(0.02),
    })
}

/// The shot's deepest overlap, whether it passed through, and the tick of the worse. `None` if the two can't collide.
fn fire(mut run: TrialRun, target: ColliderHandle, shot: &Shot) -> Option<(f32, bool, u64)> {
    let mut overlaps = Overlaps::new(&run);
    let body =
        RigidBodyBuilder::dynamic().translation(shot.position).linvel(shot.velocity).gravity_scale(0.0);
    let (ball, collider) = run.world.insert(body, ColliderBuilder::ball(RADIUS * run.unit()).mass(shot.mass));
    if !collide(run.view(), run.game.hooks(), [target, collider]) {
        return None;
    }
    let in_target = |run: &TrialRun| {
        let target = run.world.colliders.get(target)?;
        let pose = collider_pose(target, run.view().body_of(target));
        Some(pose.inverse_transform_point(run.world.bodies.get(ball)?.translation()))
    };
    let mut worst = (0.0, false, 1);
    for _ in 0..TICKS {
        run.play();
        let Some(from) = in_target(&run) else { break };
        let report = run.step();
        let Some(to) = in_target(&run) else { break };
        let own = overlaps
            .measure(&run)
            .into_iter()
            .filter(|overlap| [overlap.a, overlap.b].iter().any(|side| side.collider == collider));
        let depth = own.map(|overlap| overlap.depth).fold(0.0, f32::max);
        if depth > worst.0 {
            worst = (depth, false, run.ticks);
        }
        let struck = &run.world.colliders[target];
        let felt =
            report.events().iter().any(|event| event.a.collider == collider || event.b.collider == collider);
        let unturned =
            run.world.bodies[ball].linvel().normalize_or_zero().dot(shot.velocity.normalize()) > 0.9999;
        let crossed = struck.shape().intersects_local_ray(&Ray::new(from, to - from), 1.0);
        // One that is still inside will show its depth, and one that Rapier's CCD stopped has yet to be turned.
        if !felt && unturned && crossed && depth == 0.0 && worst.0 == 0.0 {
            return Some((depth, true, run.ticks));
        }
    }
    Some(worst)
}
