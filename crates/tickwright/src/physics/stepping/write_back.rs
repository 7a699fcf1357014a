//! Brings what happened in side worlds to the main world.

use super::crashes::{Crashes, Group};
use super::dim::{self, rapier::prelude::*};
use super::rules::Rules;
use super::side_world::{EndState, Entry};
use super::world::{View, WorldParts};

/// What was changed so that the main world's step leaves the groups to their side worlds.
#[derive(Default)]
pub(super) struct Held {
    solver_groups: Vec<(ColliderHandle, InteractionGroups)>,
    falling_asleep: Vec<(RigidBodyHandle, LockedAxes)>,
    frozen: Vec<(RigidBodyHandle, LockedAxes)>,
}

/// The bodies that side worlds moved: each one's state after the tick, and for how long it has then been at rest.
#[derive(Default)]
pub(super) struct Moved(Vec<(EndState, f32)>);

/// A group of stiff joints that has come to rest. Rapier wakes any body that is moved from outside, so such
/// a group is not run but held still for a tick, and then put to sleep.
pub(super) fn is_falling_asleep(world: View, group: &Group) -> bool {
    let at_rest = |&body: &RigidBodyHandle| world.bodies[body].activation().is_eligible_for_sleep();
    !group.crashing && group.runs == 0 && group.members.iter().all(at_rest)
}

impl Held {
    /// Keeps the groups' contacts out of the solver, which would otherwise start the next tick from a crash's
    /// impulses. They stay in the narrow phase, so that islands and Rapier's own events go on.
    pub(super) fn out_of_the_step(world: &mut WorldParts, crashes: &Crashes, moved: &Moved) -> Self {
        let mut held = Self::default();
        for &handle in
            crashes.groups.iter().filter(|group| group.outcome.is_none()).flat_map(|group| &group.members)
        {
            held.falling_asleep.push((handle, freeze(&mut world.bodies[handle])));
        }
        for (state, _) in &moved.0 {
            for &handle in world.bodies[state.handle].colliders() {
                held.solver_groups.push((handle, world.colliders[handle].solver_groups()));
                world.colliders[handle].set_solver_groups(InteractionGroups::none());
            }
        }
        held
    }

    /// For a tick of many steps, in which the groups' bodies would otherwise be seen where they never were.
    pub(super) fn where_they_start(mut self, world: &mut WorldParts, moved: &Moved) -> Self {
        let bodies = moved.0.iter().map(|(state, _)| state.handle);
        self.frozen.extend(bodies.map(|body| (body, freeze(&mut world.bodies[body]))));
        self
    }

    pub(super) fn release(self, world: &mut WorldParts) {
        for (handle, locked) in self.frozen {
            world.bodies[handle].set_locked_axes(locked, false);
        }
        for (handle, groups) in self.solver_groups {
            world.colliders[handle].set_solver_groups(groups);
        }
        for (handle, locked) in self.falling_asleep {
            world.bodies[handle].set_locked_axes(locked, false);
            world.bodies[handle].sleep();
        }
    }
}

impl Moved {
    /// `world` is as it was at the start of the tick.
    pub(super) fn by(world: View, rules: Rules, crashes: &Crashes) -> Self {
        let mut moved = Vec::new();
        for group in &crashes.groups {
            for state in group.outcome.iter().flat_map(|outcome| &outcome.bodies) {
                let body = &world.bodies[state.handle];
                let (shift, activation) = (shift(body, &state.pose), body.activation());
                // A side world wakes all that it holds. A sleeper that nothing moved there is left as it was.
                let onward = state.velocity.integrate(rules.dt, &state.pose, &body.local_center_of_mass());
                if body.is_sleeping() && shift.max(self::shift(body, &onward)) < rules.limits.tolerance / 20.0
                {
                    continue;
                }
                let still = shift
                    < 2.0 * activation.normalized_linear_threshold * world.parameters.length_unit * rules.dt;
                let rested =
                    if still && !group.crashing { activation.time_since_can_sleep + rules.dt } else { 0.0 };
                moved.push((*state, rested));
            }
        }
        Self(moved)
    }

    /// By how much each body's velocity is about to change.
    pub(super) fn changes(&self, bodies: &RigidBodySet) -> Vec<(RigidBodyHandle, RigidBodyVelocity<f32>)> {
        self.0
            .iter()
            .map(|(state, _)| (state.handle, state.velocity - *bodies[state.handle].vels()))
            .collect()
    }

    pub(super) fn write_back(
        self,
        world: &mut WorldParts,
        parameters: &IntegrationParameters,
        crashes: &Crashes,
    ) {
        for (state, rested) in self.0 {
            let body = &mut world.bodies[state.handle];
            body.set_position(state.pose, false);
            body.set_vels(state.velocity, false);
            body.activation_mut().time_since_can_sleep = rested;
            body.wake_up(false);
            world.refresh_colliders(state.handle, parameters);
        }
        for outcome in crashes.outcomes() {
            for &(joint, load) in &outcome.joints {
                world.impulse_joints.get_mut(joint, false).into_iter().for_each(|joint| load.write_to(joint));
            }
            for entry in &outcome.journal {
                if let Entry::Impact { impact, .. } = entry
                    && let Some(body) = impact.a.body
                {
                    world.bodies[body].set_enabled(false);
                }
            }
        }
    }
}

/// Gives the axes that were locked before.
fn freeze(body: &mut RigidBody) -> LockedAxes {
    let locked = body.locked_axes();
    body.set_locked_axes(LockedAxes::all(), false);
    body.set_vels(RigidBodyVelocity::zero(), false);
    locked
}

/// How far any point of a body is from where `pose` would put it.
fn shift(body: &RigidBody, pose: &Pose) -> f32 {
    let turn = dim::spin_rate(dim::turn_between(*body.rotation(), pose.rotation));
    pose.translation.distance(body.translation()) + turn * body.mass_properties().max_extent()
}
