//! Checks a step against its forecast, and finds the impacts that the plan did not foresee.
//!
//! The plan knows velocities, gravity and forces. A motor, a spring, a joint or a push can add any speed within the
//! step. So each body that ends off its forecast is swept along the way that it really went.

use super::dim::{self, rapier::prelude::*};
use super::fast_pairs::FastPair;
use super::planner::{self, Key, Path};
use super::rules::Rules;
use super::step_count::StepCount;
use super::strain::{Joints, strained_bodies};
use super::survey::{self, MAX_TURN, id, overlapping, stirred_bodies};
use super::world::{View, WorldParts, collider_pose};

/// A body as it was when it was last seen before a step.
#[derive(Clone, Copy, Default)]
struct Start {
    handle: RigidBodyHandle,
    pose: Pose,
    velocity: RigidBodyVelocity<f32>,
    /// The step that it was awake before, if it was.
    awake_at: Option<u32>,
}

/// Where each body started the step. A sleeper may be woken within a step, so its entry is kept from when it last
/// moved; that only saves reading every sleeper before every step.
#[derive(Clone, Default)]
pub(super) struct Forecast {
    count: StepCount,
    step: u32,
    /// By a body's place in its set.
    starts: Vec<Start>,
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
            self.starts[place] = Start { handle, pose: *body.position(), velocity: *body.vels(), awake_at };
        };
        if follows {
            stirred_bodies(world.view(), note);
        } else {
            world.bodies.iter().for_each(|(handle, body)| note(handle, body));
        }
    }

    fn start(&self, handle: RigidBodyHandle) -> Option<(Pose, RigidBodyVelocity<f32>)> {
        let start =
            self.starts.get(handle.into_raw_parts().0 as usize).filter(|start| start.handle == handle)?;
        let has_slept = start.awake_at.is_some_and(|step| step != self.step);
        Some((start.pose, if has_slept { RigidBodyVelocity::zero() } else { start.velocity }))
    }

    pub(super) fn start_pose(&self, world: View, handle: RigidBodyHandle) -> Pose {
        let body = &world.bodies[handle];
        let start = self.start(handle).filter(|_| !body.is_fixed() && !body.is_sleeping());
        start.map_or(*body.position(), |(pose, _)| pose)
    }

    /// Checks the step of `time` that the world has just taken, but for the bodies that are `excused`.
    pub(super) fn check(
        &self,
        world: View,
        rules: Rules,
        time: f32,
        joints: Joints,
        excused: impl Fn(RigidBodyHandle) -> bool,
    ) -> Findings {
        let mut findings = Findings {
            strained: strained_bodies(world, rules, self, joints, &excused),
            ..Findings::default()
        };
        for handle in world.islands.active_bodies() {
            let body = &world.bodies[handle];
            if body.is_dynamic()
                && self.start(handle).is_some_and(|start| is_off_course(body, start, rules, time))
                && !excused(handle)
            {
                for &collider in body.colliders() {
                    self.sweep(world, rules, time, collider, &excused, &mut findings);
                }
            }
        }
        findings.missed.sort_unstable_by_key(|missed| missed.pair.map(id));
        findings.missed.dedup_by_key(|missed| missed.pair);
        findings
    }

    fn sweep(
        &self,
        world: View,
        rules: Rules,
        time: f32,
        collider: ColliderHandle,
        excused: impl Fn(RigidBodyHandle) -> bool,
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
                && rules.is_solid(world, pair)
                && let Some(other_path) = survey::path(world, other, &other_keys)
                // The tree's boxes have slack that depends on history.
                && ends_within(other_path, &around)
            {
                let paths = if pair[0] == collider { [path, other_path] } else { [other_path, path] };
                for leg in paths[0].legs(paths[1]) {
                    let stride = planner::sinking(&leg.movers[0], &leg.movers[1], rules.limits, time);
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
