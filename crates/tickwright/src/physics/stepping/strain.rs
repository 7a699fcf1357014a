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
    let moves =
        |&body: &RigidBodyHandle| world.bodies[body].is_dynamic() && !world.bodies[body].is_sleeping();
    let flung = FLUNG * world.parameters.length_unit;
    let is_watched = |&body: &RigidBodyHandle| {
        (joints == Joints::All || world.bodies[body].linvel().length_squared() > flung * flung)
            && moves(&body)
    };
    let has_strained_joint =
        |&body: &RigidBodyHandle| world.live_joints(body).any(|(_, joint)| is_strained(joint));
    let (mut strained, mut seen) = (Vec::new(), Map::default());
    let jointed = world
        .islands
        .active_bodies()
        .filter(is_watched)
        .filter(|&body| world.live_joints(body).next().is_some());
    for body in jointed.filter(|&body| !excused(body)) {
        let (first, None) = seen.insert_full(body, ()) else { continue };
        let mut next = first;
        while let Some((&body, ())) = seen.get_index(next) {
            next += 1;
            let ends = world.live_joints(body).flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
            seen.extend(ends.filter(moves).map(|end| (end, ())));
        }
        if next - first <= LARGEST && seen[first..].keys().any(has_strained_joint) {
            strained.extend(seen[first..].keys().min_by_key(|body| body.into_raw_parts()));
        }
    }
    strained.sort_unstable_by_key(|body: &RigidBodyHandle| body.into_raw_parts());
    strained
}
