//! Finds the joints that a crash pulls apart.
//!
//! In Rapier's own step a car sinks into a chain, or passes through it. Once their contact is solid, the joints take
//! the load in its place, and four solver substeps can't hold a tonne, or a flung weight, by a link of a kilogram.

use super::Map;
use super::dim::rapier::prelude::*;
use super::forecast::Forecast;
use super::joint_error::{gap, is_rigid};
use super::rules::Rules;
use super::world::View;

/// A joint is strained if a step opens it by the first of these, in tolerances, to beyond the second. One that a
/// steady load has stretched does not open further.
const OPENING: f32 = 0.25;
const OPEN: f32 = 1.5;

/// A joint that is open by this many tolerances is being torn.
const TORN: f32 = 4.0;

/// In metres a second. An assembly with a body that is this fast has been flung, and is watched in any tick.
const FLUNG: f32 = 4.5;
/// An assembly of more bodies than this is a net or a cloth, which is meant to give and would be dear to stiffen.
const LARGEST: usize = 64;

/// Which joints a step is checked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joints {
    /// Those of all that is awake, as in a crash.
    All,
    /// Those of flung assemblies. The rest are left exactly as Rapier has them.
    Flung,
}

/// One body of each assembly that has a joint which the last step strained, but for those that are `excused`.
pub(super) fn strained_bodies(
    world: View,
    rules: Rules,
    forecast: &Forecast,
    joints: Joints,
    excused: impl Fn(RigidBodyHandle) -> bool,
) -> Vec<RigidBodyHandle> {
    if world.impulse_joints.is_empty() {
        return Vec::new();
    }
    let tolerance = rules.limits.tolerance;
    let substep = rules.dt / world.parameters.num_solver_iterations.max(1) as f32;
    let is_strained = |joint: &ImpulseJoint| {
        let ends = [joint.body1(), joint.body2()];
        let now = gap(&joint.data, ends.map(|end| *world.bodies[end].position()));
        now > OPEN * tolerance
            && is_rigid(&joint.data, substep)
            && now > gap(&joint.data, ends.map(|end| forecast.start_pose(world, end))) + OPENING * tolerance
    };
    let is_watched = |body| (joints == Joints::All || is_flung(world, body)) && !excused(body);
    let has_strained_joint = |body| world.live_joints(body).any(|(_, joint)| is_strained(joint));
    assemblies(world, is_watched, has_strained_joint)
}

/// One body of each assembly whose joints the next step may strain: it has been flung, or is being torn already.
pub(super) fn bodies_at_risk(world: View, rules: Rules) -> Vec<RigidBodyHandle> {
    if world.impulse_joints.is_empty() {
        return Vec::new();
    }
    let substep = rules.dt / world.parameters.num_solver_iterations.max(1) as f32;
    let is_torn = |joint: &ImpulseJoint| {
        let poses = [joint.body1(), joint.body2()].map(|end| *world.bodies[end].position());
        gap(&joint.data, poses) > TORN * rules.limits.tolerance && is_rigid(&joint.data, substep)
    };
    let is_at_risk = |body| is_flung(world, body) || world.live_joints(body).any(|(_, joint)| is_torn(joint));
    assemblies(world, is_at_risk, |_| true)
}

fn is_flung(world: View, body: RigidBodyHandle) -> bool {
    let speed = FLUNG * world.parameters.length_unit;
    world.bodies[body].linvel().length_squared() > speed * speed
}

/// One body of each awake assembly that is not too large, and has a body that `is_watched` and one that `is_wanted`.
fn assemblies(
    world: View,
    is_watched: impl Fn(RigidBodyHandle) -> bool,
    is_wanted: impl Fn(RigidBodyHandle) -> bool,
) -> Vec<RigidBodyHandle> {
    let moves =
        |&body: &RigidBodyHandle| world.bodies[body].is_dynamic() && !world.bodies[body].is_sleeping();
    let (mut found, mut seen) = (Vec::new(), Map::default());
    let watched = world.islands.active_bodies().filter(|&body| is_watched(body)).filter(moves);
    for body in watched.filter(|&body| world.live_joints(body).next().is_some()) {
        let (first, None) = seen.insert_full(body, ()) else { continue };
        let mut next = first;
        while let Some((&body, ())) = seen.get_index(next) {
            next += 1;
            let ends = world.live_joints(body).flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
            seen.extend(ends.filter(moves).map(|end| (end, ())));
        }
        if next - first <= LARGEST && seen[first..].keys().any(|&body| is_wanted(body)) {
            found.extend(seen[first..].keys().min_by_key(|body| body.into_raw_parts()));
        }
    }
    found.sort_unstable_by_key(|body: &RigidBodyHandle| body.into_raw_parts());
    found
}
