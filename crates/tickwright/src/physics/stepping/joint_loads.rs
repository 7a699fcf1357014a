//! Makes a joint's impulses after a cut tick read as they do after a calm one.

use super::Map;
use super::dim::rapier::prelude::*;
use super::world::WorldParts;

/// The impulses of a joint's locked axes, limits and motors.
#[derive(Clone, Copy, Default)]
pub(super) struct JointLoad([[f32; SPATIAL_DIM]; 3]);

impl JointLoad {
    pub(super) fn of(joint: &ImpulseJoint) -> Self {
        let axes = std::array::from_fn(|axis| joint.impulses[axis]);
        Self([
            axes,
            joint.data.limits.map(|limit| limit.impulse),
            joint.data.motors.map(|motor| motor.impulse),
        ])
    }

    pub(super) fn write_to(&self, joint: &mut ImpulseJoint) {
        let [axes, limits, motors] = self.0;
        for axis in 0..SPATIAL_DIM {
            joint.impulses[axis] = axes[axis];
            joint.data.limits[axis].impulse = limits[axis];
            joint.data.motors[axis].impulse = motors[axis];
        }
    }

    fn add(&mut self, other: Self, weight: f32) {
        for (sum, part) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *sum += part * weight;
        }
    }
}

/// Rapier leaves on a joint the impulse of a step's last solver substep, which in a cut tick has any length and
/// follows the crash. This leaves the tick's mean force, as the impulse of a calm tick's substep.
#[derive(Default)]
pub(super) struct JointLoads(Map<ImpulseJointHandle, JointLoad>);

impl JointLoads {
    pub(super) fn add_step(&mut self, world: &WorldParts, step: &IntegrationParameters) {
        for (handle, joint) in world.impulse_joints.iter().filter(|(_, joint)| joint.data.is_enabled()) {
            let bodies = [joint.body1(), joint.body2()].map(|body| &world.bodies[body]);
            if bodies.iter().any(|body| body.is_dynamic() && !body.is_sleeping()) {
                let extra =
                    bodies[0].additional_solver_iterations().max(bodies[1].additional_solver_iterations());
                let substeps =
                    |parameters: &IntegrationParameters| (parameters.num_solver_iterations + extra) as f32;
                let weight = substeps(step) / substeps(world.parameters).max(1.0);
                self.0.entry(handle).or_default().add(JointLoad::of(joint), weight);
            }
        }
    }

    pub(super) fn write(self, world: &mut WorldParts) {
        for (handle, load) in self.0 {
            world.impulse_joints.get_mut(handle, false).into_iter().for_each(|joint| load.write_to(joint));
        }
    }
}

/// With `warmstart_joints`, Rapier would start the tick after a crash from that crash's load, and give it again.
pub(crate) fn clear_joint_loads(world: &mut WorldParts, bodies: &[RigidBodyHandle], whole_world: bool) {
    if !world.parameters.warmstart_joints {
        return;
    }
    let view = world.view();
    let awake = view.islands.active_bodies().filter(|_| whole_world);
    let bodies = bodies.iter().copied().filter(|&body| view.bodies.contains(body)).chain(awake);
    let joints: Vec<_> = bodies.flat_map(|body| view.live_joints(body)).map(|(handle, _)| handle).collect();
    for handle in joints {
        world
            .impulse_joints
            .get_mut(handle, false)
            .into_iter()
            .for_each(|joint| JointLoad::default().write_to(joint));
    }
}
