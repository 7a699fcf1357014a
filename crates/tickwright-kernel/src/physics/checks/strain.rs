//! Finds the joints that a crash pulls apart.
//!
//! In Rapier's own step a car sinks into a chain, or passes through it. Once their contact is solid, the joints take the
//! load instead, and four solver substeps can't hold a tonne, or a flung weight, by a link of a kilogram.

use super::engine::{Body, Joint, View};
use super::pairs::assemblies::{Parts, is_jointed, is_limb, parts};
use super::pairs::joint_error::{gap, is_rigid};
use super::start_states::StartStates;
use crate::BodyId;
use crate::constants::{FLUNG_SPEED, JOINT_OPEN, JOINT_OPENING, JOINT_TORN};
use crate::settings::TickContext;
use crate::sort;

/// Which joints a step is checked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Joints {
    /// Those of all that is awake, as in a crash.
    All,
    /// Those of flung assemblies. The rest are left exactly as Rapier has them.
    Flung,
    /// The same, but for those with limbs, which the world's budget does not cover.
    FlungWithoutLimbs,
}

/// One body of each assembly that has a joint which the last step strained, but for those that are `excused`.
pub(crate) fn strained_bodies(
    world: &impl View,
    tick: TickContext,
    starts: &StartStates,
    (joints, seen): (Joints, &mut Vec<bool>),
    excused: &dyn Fn(BodyId) -> bool,
) -> Vec<BodyId> {
    let (tolerance, substep) = (tick.tolerance(), tick.usual_solver_substep(world.parameters()));
    let has_strained_joint = |&body: &BodyId| {
        world.live_joints(body).any(|(_, joint)| {
            let now = gap(joint, joint.bodies().map(|end| world.body(end).pose()));
            now > JOINT_OPEN * tolerance
                && is_rigid(joint, substep)
                && now
                    > gap(joint, joint.bodies().map(|end| starts.pose(world, end)))
                        + JOINT_OPENING * tolerance
        })
    };
    // At most one part of an assembly with limbs is not one.
    let has_limbs = |parts: &Parts| parts.iter().take(2).any(|&part| is_limb(world, part));
    let is_watched = |body| (joints == Joints::All || is_flung(world, body)) && !excused(body);
    let is_wanted = |parts: &Parts| {
        parts.iter().any(has_strained_joint) && (joints != Joints::FlungWithoutLimbs || !has_limbs(parts))
    };
    assemblies(world, seen, &is_watched, &is_wanted)
}

/// One body of each assembly whose joints the next step may strain: it has been flung, has a motor, or is being torn already.
pub(crate) fn bodies_at_risk(world: &impl View, tick: TickContext) -> Vec<BodyId> {
    let substep = tick.usual_solver_substep(world.parameters());
    let is_at_risk = |body| {
        is_flung(world, body)
            || world.live_joints(body).any(|(_, joint)| {
                let stretch = || gap(joint, joint.bodies().map(|end| world.body(end).pose()));
                joint.axes().motors != 0
                    || (stretch() > JOINT_TORN * tick.tolerance() && is_rigid(joint, substep))
            })
    };
    assemblies(world, &mut Vec::new(), &is_at_risk, &|_| true)
}

fn is_flung(world: &impl View, body: BodyId) -> bool {
    let speed = FLUNG_SPEED * world.parameters().length_unit;
    world.body(body).velocity().linear.length_squared() > speed * speed
}

/// One body of each awake assembly that has a body that `is_watched`, and that `is_wanted`. A net is left out: it is meant
/// to give, and would cost too much to stiffen. `seen` is a buffer.
fn assemblies(
    world: &impl View,
    seen: &mut Vec<bool>,
    is_watched: &dyn Fn(BodyId) -> bool,
    is_wanted: &dyn Fn(&Parts) -> bool,
) -> Vec<BodyId> {
    let mut found = Vec::new();
    if world.joint_count() == 0 {
        return found;
    }
    seen.clear();
    world.visit_maybe_awake(|id| {
        let is_seen = |body: &BodyId| seen.get(body.place()) == Some(&true);
        if is_seen(&id)
            || !(is_watched(id)
                && is_jointed(world, id)
                && world.body(id).is_dynamic()
                && world.body(id).is_awake())
        {
            return;
        }
        // Only a net is left half seen.
        let is_net = |parts: &Parts| parts.is_full() || parts.last().is_some_and(is_seen);
        let parts = parts(world, id, &is_net);
        if !is_net(&parts) && is_wanted(&parts) {
            found.extend(parts.iter().min());
        }
        for part in &parts {
            seen.resize(seen.len().max(part.place() + 1), false);
            seen[part.place()] = true;
        }
    });
    sort::distinct(&mut found);
    found
}
