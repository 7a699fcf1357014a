//! Checks a step against its forecast, and finds the impacts that the plan did not foresee.
//!
//! The plan knows velocities, gravity and forces. A motor, a spring, a joint or a push can add any speed within the
//! step. So each body that ends off its forecast is swept along the way that it really went.

use super::budget::is_rough;
use super::dim::{self, rapier::prelude::*};
use super::fast_pairs::FastPair;
use super::planner::{self, Key, Path};
use super::pushes::is_let_through;
use super::rules::Rules;
use super::step_count::StepCount;
use super::strain::{Joints, strained_bodies};
use super::survey::{self, MAX_TURN, id, overlapping, stirred_bodies};
use super::world::{View, WorldParts, collider_pose};
use crate::threads;

/// The fewest bodies that are worth a thread.
const GRAIN: usize = 256;

/// A body as it was when it was last seen before a step.
#[derive(Clone, Copy, Default)]
struct Start {
    handle: RigidBodyHandle,
    pose: Pose,
    velocity: RigidBodyVelocity<f32>,
    /// The step that it was awake before, if it was.
    awake_at: Option<u32>,
    /// Whether it is to be swept even if it ends on its forecast.
    doubted: bool,
}

/// Where each body started the step. A sleeper may be woken within a step, so its entry is kept from when it last
/// moved; that only saves reading every sleeper before every step.
#[derive(Clone, Default)]
pub(super) struct Forecast {
    count: StepCount,
    step: u32,
    /// By a body's place in its set.
    starts: Vec<Start>,
    /// A buffer for the search of assemblies.
    seen: Vec<bool>,
}

/// What the check of a step found.
#[derive(Default)]
pub(super) struct Findings {
    /// The pairs that sank too deep, in the order of their handles.
    pub(super) missed: Vec<FastPair>,
    /// A body of each assembly whose joints were pulled apart.
    pub(super) strained: Vec<RigidBodyHandle>,
    /// The pairs with a sensor that a body off its forecast may have made, with where each collider started.
    pub(super) sensed: Vec<[(ColliderHandle, Pose); 2]>,
}

impl Findings {
    fn append(&mut self, other: Self) {
        self.missed.extend(other.missed);
        self.sensed.extend(other.sensed);
    }

    /// Whether the step must be taken again.
    pub(super) fn is_bad(&self) -> bool {
        !(self.missed.is_empty() && self.strained.is_empty())
    }
}

impl Forecast {
    pub(super) fn before_step(&mut self, world: &WorldParts) {
        self.step = self.step.wrapping_add(1);
        let follows = self.count.advance(world);
        let mut note = |handle: RigidBodyHandle, body: &RigidBody| {
            let place = handle.into_raw_parts().0 as usize;
            if self.starts.len() <= place {
                crate::buffers::grow(&mut self.starts, place + 1);
                self.starts.resize(place + 1, Start::default());
            }
            let awake_at = (!body.is_sleeping()).then_some(self.step);
            self.starts[place] =
                Start { handle, pose: *body.position(), velocity: *body.vels(), awake_at, doubted: false };
        };
        if follows {
            stirred_bodies(world.view(), note);
        } else {
            world.bodies.iter().for_each(|(handle, body)| note(handle, body));
        }
    }

    /// Has the check sweep these pairs' bodies, of which the plan made no exact forecast.
    pub(super) fn doubt(&mut self, world: View, pairs: &[[ColliderHandle; 2]]) {
        for body in pairs.iter().flat_map(|&pair| world.dynamic_parents(pair)) {
            self.starts
                .get_mut(body.into_raw_parts().0 as usize)
                .into_iter()
                .for_each(|start| start.doubted = true);
        }
    }

    fn start(&self, handle: RigidBodyHandle) -> Option<(Pose, RigidBodyVelocity<f32>)> {
        let start =
            self.starts.get(handle.into_raw_parts().0 as usize).filter(|start| start.handle == handle)?;
        let has_slept = start.awake_at.is_some_and(|step| step != self.step);
        Some((start.pose, if has_slept { RigidBodyVelocity::zero() } else { start.velocity }))
    }

    /// By how much the velocities of these bodies have changed since before the last step that was checked.
    pub(super) fn changes(
        &self,
        world: View,
        bodies: impl Iterator<Item = RigidBodyHandle>,
    ) -> Vec<(RigidBodyHandle, RigidBodyVelocity<f32>)> {
        let change =
            |handle: RigidBodyHandle| Some((handle, *world.bodies[handle].vels() - self.start(handle)?.1));
        bodies
            .filter(|&handle| world.bodies[handle].is_dynamic() && world.bodies[handle].is_enabled())
            .filter_map(change)
            .collect()
    }

    pub(super) fn start_pose(&self, world: View, handle: RigidBodyHandle) -> Pose {
        let body = &world.bodies[handle];
        let start = self.start(handle).filter(|_| !body.is_fixed() && !body.is_sleeping());
        start.map_or(*body.position(), |(pose, _)| pose)
    }

    /// Checks the step of `time` that the world has just taken, but for the bodies that are `excused`.
    pub(super) fn check(
        &mut self,
        parts: &WorldParts,
        rules: Rules,
        time: f32,
        joints: Joints,
        excused: impl Fn(RigidBodyHandle) -> bool + Sync,
    ) -> Findings {
        let (world, narrow_phase) = (parts.view(), &*parts.narrow_phase);
        let mut seen = std::mem::take(&mut self.seen);
        let strained = strained_bodies(world, rules, self, (joints, &mut seen), &excused);
        self.seen = seen;
        let mut findings = Findings { strained, ..Findings::default() };
        let check = |&handle: &RigidBodyHandle, findings: &mut Findings| {
            let body = &world.bodies[handle];
            if body.is_dynamic()
                && self.start(handle).is_some_and(|start| {
                    self.starts[handle.into_raw_parts().0 as usize].doubted
                        || is_off_course(body, start, rules, time)
                })
                && !excused(handle)
            {
                for &collider in body.colliders() {
                    self.sweep((world, narrow_phase), rules, time, collider, (joints, &excused), findings);
                }
            }
        };
        let awake = world.islands.active_bodies();
        threads::gather(
            awake,
            (world.islands.num_active_bodies(), GRAIN),
            &mut findings,
            check,
            Findings::append,
        );
        findings.missed.sort_unstable_by_key(|missed| missed.pair.map(id));
        findings.missed.dedup_by_key(|missed| missed.pair);
        findings
    }

    fn sweep(
        &self,
        (world, narrow_phase): (View, &NarrowPhase),
        rules: Rules,
        time: f32,
        collider: ColliderHandle,
        (joints, excused): (Joints, impl Fn(RigidBodyHandle) -> bool),
        findings: &mut Findings,
    ) {
        let Some(keys) = self.keys(world, collider, time) else { return };
        let Some(path) = survey::path(world, collider, &keys) else { return };
        let around = path.swept_box(0.0);
        for other in overlapping(world.tree, around).filter(|&other| other as usize != id(collider)) {
            let Some((_, other)) = world.colliders.get_unknown_gen(other) else { continue };
            let Some(other_keys) = self.keys(world, other, time) else { continue };
            let pair = if id(collider) < id(other) { [collider, other] } else { [other, collider] };
            if pair.iter().any(|&one| world.colliders[one].is_sensor()) {
                findings.sensed.push([(collider, keys[0].1), (other, other_keys[0].1)]);
            } else if !world.colliders[other].parent().is_some_and(&excused)
                && rules.may_cut(world, pair)
                && !is_let_through(world, narrow_phase, pair)
                && let Some(other_path) = survey::path(world, other, &other_keys)
                // The tree's boxes have slack that depends on history.
                && ends_within(other_path, &around)
            {
                let paths = if pair[0] == collider { [path, other_path] } else { [other_path, path] };
                let is_rough = joints == Joints::FlungWithoutLimbs && is_rough(world, rules, pair);
                let limits = if is_rough { rules.limb_limits() } else { rules.limits };
                for leg in paths[0].legs(paths[1]) {
                    let stride = planner::sinking(&leg.movers[0], &leg.movers[1], limits, time);
                    findings.missed.extend(stride.map(|stride| FastPair { pair, stride }));
                }
            }
        }
    }

    /// Where a collider was before the step of `time`, and where it is.
    pub(super) fn keys(&self, world: View, handle: ColliderHandle, time: f32) -> Option<[Key; 2]> {
        let collider = world.colliders.get(handle).filter(|collider| collider.is_enabled())?;
        let body = world.body_of(collider);
        let end = collider_pose(collider, body);
        let on_body = collider.parent().zip(collider.position_wrt_parent());
        Some([
            (0.0, on_body.map_or(end, |(body, offset)| self.start_pose(world, body) * offset)),
            (time, end),
        ])
    }

    /// Puts the bodies that are awake in `islands` back as they were before the step, to take it again.
    pub(super) fn rewind(&self, islands: &IslandManager, bodies: &mut RigidBodySet) {
        for handle in islands.active_bodies() {
            let Some((pose, velocity)) = self.start(handle) else { continue };
            let body = &mut bodies[handle];
            let target = *body.position();
            body.set_position(pose, false);
            body.set_vels(velocity, false);
            // Back where it was, it would seem to have been at rest.
            body.activation_mut().time_since_can_sleep = 0.0;
            if body.body_type() == RigidBodyType::KinematicPositionBased {
                body.set_next_kinematic_position(target);
            }
        }
    }
}

fn ends_within(path: Path, around: &Aabb) -> bool {
    path.shape.compute_aabb(&path.keys[1].1).intersection(around).is_some()
}

/// Whether any point of a body has ended further from its forecast than the tolerance, or than a thin body can bear.
#[inline]
fn is_off_course(
    body: &RigidBody,
    (pose, velocity): (Pose, RigidBodyVelocity<f32>),
    rules: Rules,
    time: f32,
) -> bool {
    let arm = body.mass_properties().max_extent();
    let allowed = rules.limits.tolerance.min(arm / 2.0).max(rules.limits.tolerance / 4.0);
    let shift =
        (body.center_of_mass() - pose * body.local_center_of_mass() - velocity.linvel * time).length();
    let forecast_turn = dim::spin_rate(velocity.angvel) * time;
    if shift + (forecast_turn + dim::turn_bound(pose.rotation, *body.rotation())) * arm <= allowed {
        return false;
    }
    let slowed = if body.is_fast_rotation_allowed() { 1.0 } else { (MAX_TURN / forecast_turn).min(1.0) };
    let forecast = dim::rotation(velocity.angvel * (time * slowed)) * pose.rotation;
    shift + dim::turn_bound(forecast, *body.rotation()) * arm > allowed
}
