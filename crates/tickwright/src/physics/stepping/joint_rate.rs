//! Keeps a blow's short steps from snapping joints.

use super::dim::rapier::prelude::*;
use super::world::WorldParts;

/// A loaded joint is always a little stretched, and Rapier undoes all of a stretch in one substep. In a short
/// step with many passes, that would fling a chain apart. So for such a step, each joint is damped until a
/// stretch pulls no harder than it does in a calm tick.
#[derive(Default)]
pub(super) struct JointRate {
    /// Each joint's own damping ratio, to be put back.
    damped: Vec<(ImpulseJointHandle, f32)>,
}

impl JointRate {
    /// `usual` is the length of the substeps that the joints have settled under.
    pub(super) fn before_step(
        &mut self,
        world: &mut WorldParts,
        parameters: &IntegrationParameters,
        usual: f32,
    ) {
        let substep = parameters.dt / parameters.num_solver_iterations as f32;
        let passes = parameters.num_internal_pgs_iterations as f32
            / world.parameters.num_internal_pgs_iterations.max(1) as f32;
        // The time in which a stretch is undone. The pull goes as passes / (substep * time).
        let time = usual * usual * passes / substep;
        if time <= substep * 1.01 {
            return;
        }
        self.damped.extend(
            world.impulse_joints.iter().map(|(handle, joint)| (handle, joint.data.softness.damping_ratio)),
        );
        for &(handle, _) in &self.damped {
            if let Some(joint) = world.impulse_joints.get_mut(handle, false) {
                let spring = &mut joint.data.softness;
                // A joint that is soft by design is a spring at any step length.
                if spring.angular_frequency() * usual > 2.0 * spring.damping_ratio {
                    spring.damping_ratio += spring.angular_frequency() * (time - substep) / 2.0;
                }
            }
        }
    }

    pub(super) fn after_step(&mut self, world: &mut WorldParts) {
        for (handle, ratio) in self.damped.drain(..) {
            if let Some(joint) = world.impulse_joints.get_mut(handle, false) {
                joint.data.softness.damping_ratio = ratio;
            }
        }
    }
}
