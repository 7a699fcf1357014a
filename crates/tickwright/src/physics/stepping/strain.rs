//! Finds the joints that a crash pulls apart.
//!
//! In Rapier's own step a car sinks into a chain, or passes through it. Once their contact is solid, the joints take
//! the load in its place, and four solver substeps can't hold a tonne, or a flung weight, by a link of a kilogram.

use super::assemblies::{Parts, is_jointed, is_limb, parts};
use super::dim::rapier::prelude::*;
use super::forecast::Forecast;
use super::joint_error::{gap, is_rigid};
use super::rules::Rules;
use super::survey::{is_awake, stirred_bodies};
use super::world::View;

/// A joint is strained if a step opens it by the first of these, in tolerances, to beyond the second. One that a
/// steady load has stretched does not open further.
const OPENING: f32 = 0.25;
const OPEN: f32 = 1.5;

/// A joint that is open by this many tolerances is being torn.
const TORN: f32 = 4.0;

/// In metres a second. An assembly with a body that is this fast has been flung, and is watched in any tick.
const FLUNG: f32 = 4.5;

/// Which joints a step is checked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joints {
    /// Those of all that is awake, as in a crash.
    All,
    /// Those of flung assemblies. The rest are left exactly as Rapier has them.
    Flung,
    /// The same, but for those with limbs, which the world's budget does not cover.
    FlungWithoutLimbs,
}

/// One body of each assembly that has a joint which the last step strained, but for those that are `excused`.
pub(super) fn strained_bodies(
    world: View,
    rules: Rules,
    forecast: &Forecast,
    (joints, seen): (Joints, &mut Vec<bool>),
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
    let is_wanted =
        |parts: &Parts| parts.iter().copied().any(has_strained_joint) && is_covered(world, joints, parts);
    assemblies(world, seen, is_watched, is_wanted)
}

/// One body of each assembly whose joints the next step may strain: it has been flung, has a motor, or is being torn already.
pub(super) fn bodies_at_risk(world: View, rules: Rules) -> Vec<RigidBodyHandle> {
    if world.impulse_joints.is_empty() {
        return Vec::new();
    }
    let substep = rules.dt / world.parameters.num_solver_iterations.max(1) as f32;
    let is_torn = |joint: &ImpulseJoint| {
        let poses = [joint.body1(), joint.body2()].map(|end| *world.bodies[end].position());
        gap(&joint.data, poses) > TORN * rules.limits.tolerance && is_rigid(&joint.data, substep)
    };
    let has_motor = |joint: &ImpulseJoint| !joint.data.motor_axes.is_empty();
    let is_at_risk = |body| {
        is_flung(world, body) || world.live_joints(body).any(|(_, joint)| has_motor(joint) || is_torn(joint))
    };
    assemblies(world, &mut Vec::new(), is_at_risk, |_| true)
}

/// At most one part of an assembly with limbs is not one.
fn is_covered(world: View, joints: Joints, parts: &Parts) -> bool {
    joints != Joints::FlungWithoutLimbs || !parts.iter().take(2).any(|&part| is_limb(world, part))
}

fn is_flung(world: View, body: RigidBodyHandle) -> bool {
    let speed = FLUNG * world.parameters.length_unit;
    world.bodies[body].linvel().length_squared() > speed * speed
}

/// One body of each awake assembly that has a body that `is_watched`, and that `is_wanted`. A net is left out: it is meant
/// to give, and would be dear to stiffen. `seen` is a buffer.
fn assemblies(
    world: View,
    seen: &mut Vec<bool>,
    is_watched: impl Fn(RigidBodyHandle) -> bool,
    is_wanted: impl Fn(&Parts) -> bool,
) -> Vec<RigidBodyHandle> {
    let place = |body: RigidBodyHandle| body.into_raw_parts().0 as usize;
    let mut found = Vec::new();
    seen.clear();
    stirred_bodies(world, |body, state| {
        let is_seen = |&body: &RigidBodyHandle| seen.get(place(body)) == Some(&true);
        if is_seen(&body)
            || !(is_watched(body) && is_jointed(world, body) && state.is_dynamic() && is_awake(state))
        {
            return;
        }
        // Only a net is left half seen.
        let is_net = |parts: &Parts| parts.is_full() || parts.last().is_some_and(is_seen);
        let parts = parts(world, body, is_net);
        if !is_net(&parts) && is_wanted(&parts) {
            found.extend(parts.iter().min_by_key(|body| body.into_raw_parts()));
        }
        for &part in &parts {
            seen.resize(seen.len().max(place(part) + 1), false);
            seen[place(part)] = true;
        }
    });
    found.sort_unstable_by_key(|body: &RigidBodyHandle| body.into_raw_parts());
    found
}
