//! Makes many steps act as one, where Rapier does something once a step.

use super::dim::{self, rapier::prelude::*};
use super::planner::Motion;
use super::rules::Rules;
use super::run::Span;
use super::survey::{changed_bodies, stirred_bodies};
use super::world::WorldParts;

/// Within a cut tick, a blow may spin a body this many times faster than a calm tick allows. Slowing it at
/// once would swing it back into what hit it; not bounding it would take a step for every eighth of a turn.
const BLOW_SPIN: f32 = 8.0;

pub(super) struct Carry {
    dt: f32,
    spin_cap: f32,
    /// Linear and angular damping, which Rapier applies after each step, and which must act once a tick.
    damped: Vec<(RigidBodyHandle, f32, f32)>,
    /// Bodies driven by position, which Rapier takes to their target in one step: where from, and where to.
    driven: Vec<(RigidBodyHandle, Pose, Pose)>,
}

impl Carry {
    pub(super) fn begin(world: &mut WorldParts, rules: Rules) -> Self {
        let mut carry =
            Self { dt: rules.dt, spin_cap: rules.spin_cap(), damped: Vec::new(), driven: Vec::new() };
        for (handle, body) in world.bodies.iter().filter(|(_, body)| !body.is_fixed()) {
            if body.linear_damping() != 0.0 || body.angular_damping() != 0.0 {
                carry.damped.push((handle, body.linear_damping(), body.angular_damping()));
            }
            if is_driven(body) {
                carry.driven.push((handle, *body.position(), *body.next_position()));
            }
        }
        cap_spins(world, carry.spin_cap);
        carry
    }

    /// The fastest spin that a body has after the first step.
    pub(super) fn spin_cap(&self) -> f32 {
        self.spin_cap * BLOW_SPIN
    }

    pub(super) fn before_step(&self, world: &mut WorldParts, span: Span, last: bool) {
        if last {
            self.scale_damping(world, self.dt / (span.end - span.start));
            return;
        }
        self.scale_damping(world, 0.0);
        for &(handle, from, to) in &self.driven {
            let body = &mut world.bodies[handle];
            let mut pose =
                Motion::between(&from, &to, body.local_center_of_mass(), self.dt).carry(&from, span.end);
            pose.rotation = dim::facing(pose.rotation, *body.rotation());
            body.set_next_kinematic_position(pose);
        }
    }

    pub(super) fn after_step(&self, world: &mut WorldParts, last: bool) {
        if last {
            self.scale_damping(world, 1.0);
            return;
        }
        cap_spins(world, self.spin_cap());
        // The plan for the rest of the tick must see the whole way.
        for &(handle, _, to) in &self.driven {
            world.bodies[handle].set_next_kinematic_position(to);
        }
    }

    fn scale_damping(&self, world: &mut WorldParts, scale: f32) {
        for &(handle, linear, angular) in &self.damped {
            if let Some(body) = world.bodies.get_mut(handle) {
                body.set_linear_damping(linear * scale);
                body.set_angular_damping(angular * scale);
            }
        }
    }
}

fn is_driven(body: &RigidBody) -> bool {
    body.body_type() == RigidBodyType::KinematicPositionBased && body.position() != body.next_position()
}

fn cap_spins(world: &mut WorldParts, cap: f32) {
    let too_fast = |body: &RigidBody| dim::spin_rate(body.angvel()) > cap && !body.is_fast_rotation_allowed();
    let mut spinning = Vec::new();
    stirred_bodies(world.view(), |handle, body| {
        if too_fast(body) {
            spinning.push(handle);
        }
    });
    for handle in spinning {
        let body = &mut world.bodies[handle];
        body.set_angvel(body.angvel() * (cap / dim::spin_rate(body.angvel())), false);
    }
}

/// Where a turning platform's angle wraps, its target's quaternion changes sign, and Rapier would give it
/// nearly a full turn of spin for the tick and throw its riders off.
pub(super) fn turn_kinematics_the_short_way(world: &mut WorldParts) {
    let facing = |body: &RigidBody| dim::facing(*body.rotation(), body.next_position().rotation);
    let mut wrapped = Vec::new();
    changed_bodies(world.bodies, |handle, body| {
        if is_driven(body) && facing(body) != *body.rotation() {
            wrapped.push(handle);
        }
    });
    for handle in wrapped {
        let body = &mut world.bodies[handle];
        let target = *body.next_position();
        body.set_rotation(facing(body), false);
        body.set_next_kinematic_position(target);
    }
}
