//! Lets a dominant body give a blow.

use super::assemblies::is_jointed;
use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::world::WorldParts;

/// Rapier's solver takes a dominant body to be at rest, so one that moves runs through whatever it hits. For
/// the one step of a blow it is made kinematic, which is just as unyielding and does have a velocity.
#[derive(Default)]
pub(super) struct Dominance {
    /// Each such body, its dominance group, and that of what it strikes, which it has for the step.
    unyielding: Vec<(RigidBodyHandle, i8, i8)>,
    dt: f32,
}

impl Dominance {
    pub(super) fn before_step(&mut self, world: &mut WorldParts, fast: &[FastPair], dt: f32) {
        let view = world.view();
        let rank =
            |collider| view.dynamic_parent(collider).map(|body| (body, view.bodies[body].dominance_group()));
        let blows = || {
            fast.iter()
                .filter(|fast| fast.stride.blow)
                .flat_map(|FastPair { pair: [a, b], .. }| [[*a, *b], [*b, *a]])
        };
        let dominates = |[own, other]: [ColliderHandle; 2]| {
            rank(own).zip(rank(other)).is_some_and(|(own, other)| own.1 > other.1)
        };
        for ((body, group), (_, lower)) in
            blows().filter(|&pair| dominates(pair)).filter_map(|[own, other]| rank(own).zip(rank(other)))
        {
            // One that is itself struck in this step, or is jointed, has to yield to that.
            let yields = blows().any(|pair| view.dynamic_parent(pair[0]) == Some(body) && !dominates(pair))
                || is_jointed(view, body)
                || view.multibody_joints.rigid_body_link(body).is_some();
            if !yields && view.bodies[body].is_moving() && self.unyielding.iter().all(|known| known.0 != body)
            {
                self.unyielding.push((body, group, lower));
            }
        }
        self.dt = dt;
        for &(body, _, lower) in &self.unyielding {
            world.bodies[body].set_body_type(RigidBodyType::KinematicVelocityBased, false);
            world.bodies[body].set_dominance_group(lower);
        }
    }

    pub(super) fn after_step(&mut self, world: &mut WorldParts) {
        for (body, group, _) in self.unyielding.drain(..) {
            let body = &mut world.bodies[body];
            body.set_body_type(RigidBodyType::Dynamic, false);
            body.set_dominance_group(group);
            let force = body.user_force() + world.gravity * (body.mass() * body.gravity_scale());
            body.apply_impulse(force * self.dt, false);
            body.apply_torque_impulse(body.user_torque() * self.dt, false);
        }
    }
}
