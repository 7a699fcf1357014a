//! How a body will move in the next step if nothing hits it.

use super::Outlook;
use super::dim::{self, rapier::prelude::*};
use super::planner::Motion;
use super::world::View;

/// Rapier slows any spin to this many radians a step, unless the body allows fast rotation.
pub(crate) const MAX_TURN: f32 = std::f32::consts::FRAC_PI_4;

/// `None` for a body that is fixed or asleep.
#[inline]
pub(crate) fn body_motion(
    world: View,
    handle: RigidBodyHandle,
    body: &RigidBody,
    outlook: Outlook,
) -> Option<Motion> {
    if body.is_fixed() || body.is_sleeping() {
        return None;
    }
    if body.body_type() == RigidBodyType::KinematicPositionBased {
        let (from, to) = (body.position(), body.next_position());
        return (from != to && outlook.time > 0.0)
            .then(|| Motion::between(from, to, body.local_center_of_mass(), outlook.time));
    }
    let (velocity, mut spin) = link_velocity(world, handle).unwrap_or((body.linvel(), body.angvel()));
    let rate = dim::spin_rate(spin);
    if rate > outlook.spin_cap && !body.is_fast_rotation_allowed() {
        spin *= outlook.spin_cap / rate;
    }
    let mut motion = Motion {
        pivot: body.center_of_mass(),
        velocity: velocity.clamp_length_max(world.parameters.max_linear_velocity()),
        spin,
        ..Motion::default()
    };
    if body.is_dynamic() {
        let force = body.user_force() + world.gravity * (body.mass() * body.gravity_scale());
        motion.acceleration = force * body.mass_properties().effective_inv_mass;
        motion.spin_drift = dim::spin_drift(body, spin);
    }
    Some(motion)
}

/// The velocity of a multibody's link. The one on its rigid body is from before the last step's blows.
fn link_velocity(world: View, handle: RigidBodyHandle) -> Option<(Vector, AngVector)> {
    let link = world.multibody_joints.rigid_body_link(handle)?;
    let multibody = world.multibody_joints.get_multibody(link.multibody)?;
    let (jacobian, speeds) = (multibody.body_jacobian(link.id), multibody.generalized_velocity());
    (!speeds.is_empty() && jacobian.ncols() == speeds.len())
        .then(|| dim::split_velocity((jacobian * speeds).as_slice()))
}
