//! Keeps a blow's short steps from snapping joints.

use super::dim::{self, rapier::prelude::*};
use super::joint_error::{gap, is_rigid, twist};
use super::world::WorldParts;

/// A loaded joint is always a little stretched, and Rapier undoes all of a stretch in one substep. In a short
/// step with many passes, that would fling a chain apart. So for such a step, each joint is damped until a
/// stretch pulls no harder than it does in a calm tick.
#[derive(Default)]
pub(super) struct JointRate {
    /// Each joint's own damping ratio, to be put back.
    damped: Vec<(ImpulseJointHandle, f32)>,
    /// Bodies whose cap on spin is lifted. Rapier slows the spin alone, which tears at a joint, and a damped one can't
    /// make that good.
    uncapped: Vec<RigidBodyHandle>,
}

/// How fast a stretch is undone in a step whose joints carry their impulses over, and so move whatever hangs on them at
/// that speed: this many metres a second, and this share of the speed that the slower body has anyway.
const RECOVERY: f32 = 0.2;
const RECOVERY_SHARE: f32 = 0.1;

impl JointRate {
    /// `usual` is the length of the substeps that the joints have settled under. In a step for strained joints, which
    /// carry their impulses from substep to substep, `slack` is the stretch that is left alone.
    pub(super) fn before_step(
        &mut self,
        world: &mut WorldParts,
        parameters: &IntegrationParameters,
        usual: f32,
        slack: Option<f32>,
    ) {
        let substep = parameters.dt / parameters.num_solver_iterations as f32;
        let passes = parameters.num_internal_pgs_iterations as f32
            / world.parameters.num_internal_pgs_iterations.max(1) as f32;
        // The time in which a stretch is undone. The pull goes as passes / (substep * time).
        let time = usual * usual * passes / substep;
        if time <= substep * 1.01 && slack.is_none() {
            return;
        }
        let rigid = world.impulse_joints.iter().filter(|(_, joint)| is_rigid(&joint.data, usual));
        self.damped.extend(rigid.map(|(handle, joint)| (handle, joint.data.softness.damping_ratio)));
        for &(handle, _) in &self.damped {
            let Some(joint) = world.impulse_joints.get_mut(handle, false) else { continue };
            let time =
                slack.map_or(time, |slack| recovery(joint, world.bodies, parameters, slack).max(2.0 * usual));
            let spring = &mut joint.data.softness;
            spring.damping_ratio += spring.angular_frequency() * (time - substep).max(0.0) / 2.0;
            for end in [joint.body1(), joint.body2()] {
                let body = &world.bodies[end];
                if body.is_dynamic() && !body.is_sleeping() && !body.is_fast_rotation_allowed() {
                    world.bodies[end].set_allow_fast_rotation(true);
                    self.uncapped.push(end);
                }
            }
        }
    }

    pub(super) fn after_step(&mut self, world: &mut WorldParts) {
        self.uncapped.drain(..).for_each(|body| world.bodies[body].set_allow_fast_rotation(false));
        for (handle, ratio) in self.damped.drain(..) {
            if let Some(joint) = world.impulse_joints.get_mut(handle, false) {
                joint.data.softness.damping_ratio = ratio;
            }
        }
    }
}

/// The time in which a joint's stretch can be undone gently. Hauling in a whirling load does work on it, so the last of the
/// stretch, the `slack`, is hardly undone at all.
fn recovery(
    joint: &ImpulseJoint,
    bodies: &RigidBodySet,
    parameters: &IntegrationParameters,
    slack: f32,
) -> f32 {
    let substep = parameters.dt / parameters.num_solver_iterations as f32;
    let ends @ [a, b] = [joint.body1(), joint.body2()].map(|body| &bodies[body]);
    // An anchor moves along its tangent in a substep, so a joint that spins opens at this speed, and must close at it.
    let drift = |body: &RigidBody, anchor: Pose| {
        dim::spin_squared(body.angvel()) * anchor.translation.distance(body.local_center_of_mass()) * substep
    };
    let moving = || ends.into_iter().filter(|body| body.is_dynamic());
    let arm = moving().map(|body| body.mass_properties().max_extent()).fold(0.0, f32::max);
    let poses = ends.map(|body| *body.position());
    let stretch = gap(&joint.data, poses) + twist(&joint.data, poses) * arm;
    let gentle = RECOVERY * parameters.length_unit
        + RECOVERY_SHARE * moving().map(|body| body.linvel().length()).reduce(f32::min).unwrap_or(0.0);
    let speed = gentle * (stretch / slack - 1.0).clamp(0.05, 1.6)
        + drift(a, joint.data.local_frame1)
        + drift(b, joint.data.local_frame2);
    stretch / speed
}
