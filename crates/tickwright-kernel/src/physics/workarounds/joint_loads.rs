//! Makes a joint's impulses after a cut tick read as they do after a calm one.
//!
//! Rapier leaves on a joint the impulse of a step's last solver substep, which in a cut tick has any length and follows
//! the crash. This leaves the tick's mean force instead, as the impulse of a calm tick's solver substep.

use super::Workaround;
use super::engine::{Body, Joint, JointLoad, World};
use crate::{JointId, Map, StepParameters};

#[must_use]
pub(crate) struct JointLoads(Map<JointId, JointLoad>);

impl JointLoads {
    pub(crate) fn apply() -> Self {
        Self(Map::default())
    }

    pub(crate) fn after_step(&mut self, world: &impl World, step: &StepParameters) {
        for (id, joint) in world.joints() {
            let Some(JointLoad(load)) = joint.load().filter(|_| joint.has_acted()) else { continue };
            let bodies = joint.bodies().map(|body| world.body(body));
            if bodies.iter().any(|body| body.is_dynamic() && !body.is_sleeping()) {
                let extra = bodies[0].extra_solver_substeps().max(bodies[1].extra_solver_substeps());
                let substeps = |parameters: &StepParameters| (parameters.solver_substeps + extra) as f32;
                let weight = substeps(step) / substeps(world.parameters()).max(1.0);
                for (sum, part) in
                    self.0.entry(id).or_default().0.as_flattened_mut().iter_mut().zip(load.as_flattened())
                {
                    *sum += part * weight;
                }
            }
        }
    }
}

impl<W: World> Workaround<W> for JointLoads {
    fn undo(self, world: &mut W) {
        self.0.into_iter().for_each(|(joint, load)| world.set_joint_load(joint, load));
    }
}
