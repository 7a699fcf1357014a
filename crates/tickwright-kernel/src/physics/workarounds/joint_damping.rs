//! Keeps an impact's short steps from snapping joints.
//!
//! A loaded joint is always a little stretched, and Rapier undoes all of a stretch in one solver substep. In a short step
//! with many passes, that would fling a chain apart. So for such a step, each joint is damped until a stretch pulls no
//! harder than it does in a calm tick.

use super::Workaround;
use super::dim::{self, parry::math::Pose};
use super::engine::{Body, BodyEdit, Joint, World};
use super::pairs::joint_error::{gap, is_rigid, twist};
use crate::constants::*;
use crate::{BodyId, JointId, StepParameters};

#[derive(Default)]
#[must_use]
pub(crate) struct JointDamping {
    /// Each joint's own damping ratio, to be put back.
    damped: Vec<(JointId, f32)>,
    /// Bodies whose cap on spin is lifted. Rapier slows the spin alone, which tears at a joint, and a damped one can't
    /// make that good.
    uncapped: Vec<BodyId>,
}

impl JointDamping {
    /// `usual` is the length of the solver substeps that the joints have settled under. In a step for strained joints,
    /// which are warm started, `slack` is the stretch that is left alone.
    pub(crate) fn apply(
        world: &mut impl World,
        parameters: &StepParameters,
        usual: f32,
        slack: Option<f32>,
    ) -> Self {
        let substep = parameters.solver_substep();
        let passes = parameters.passes as f32 / world.parameters().passes.max(1) as f32;
        // The time in which a stretch is to be undone. The pull goes as passes / (substep * time).
        let time = usual * usual * passes / substep;
        let mut applied = Self::default();
        if time <= substep * JOINT_PULL_ROUNDING && slack.is_none() {
            return applied;
        }
        let mut changes = Vec::new();
        for (id, joint) in world.joints().filter(|&(_, joint)| is_rigid(joint, usual)) {
            let gentle =
                |slack| recovery_time(world, joint, parameters, slack).max(JOINT_RECOVERY_TIME * usual);
            let (spring, time) = (joint.spring(), slack.map_or(time, gentle));
            applied.damped.push((id, spring.damping_ratio));
            let ratio = spring.damping_ratio + spring.angular_frequency() * (time - substep).max(0.0) / 2.0;
            changes.push((id, ratio, joint.bodies()));
        }
        for (joint, ratio, ends) in changes {
            world.set_joint_damping(joint, ratio);
            for end in ends {
                let body = world.body(end);
                if body.is_dynamic() && !body.is_sleeping() && !body.allows_fast_rotation() {
                    world.edit(end, BodyEdit::FastRotation(true));
                    applied.uncapped.push(end);
                }
            }
        }
        applied
    }
}

impl<W: World> Workaround<W> for JointDamping {
    fn undo(self, world: &mut W) {
        self.uncapped.into_iter().for_each(|body| world.edit(body, BodyEdit::FastRotation(false)));
        self.damped.into_iter().for_each(|(joint, ratio)| world.set_joint_damping(joint, ratio));
    }
}

/// The time in which a joint's stretch can be undone gently.
fn recovery_time(world: &impl World, joint: impl Joint, parameters: &StepParameters, slack: f32) -> f32 {
    let ends = joint.bodies().map(|body| world.body(body));
    // An anchor moves along its tangent in a solver substep, so a joint that spins opens at this speed, and must close at it.
    let drift = |end: usize| {
        let arm = joint.frames()[end].translation.distance(ends[end].local_center_of_mass());
        dim::spin_squared(ends[end].velocity().angular) * arm * parameters.solver_substep()
    };
    let moving = || ends.into_iter().filter(|body| body.is_dynamic());
    let radius = moving().map(|body| body.radius()).fold(0.0, f32::max);
    let poses: [Pose; 2] = ends.map(|body| body.pose());
    let stretch = gap(joint, poses) + twist(joint, poses) * radius;
    let slower = moving().map(|body| body.velocity().linear.length()).reduce(f32::min).unwrap_or(0.0);
    let gentle = JOINT_RECOVERY * parameters.length_unit + JOINT_RECOVERY_SHARE * slower;
    let share = (stretch / slack - 1.0).clamp(JOINT_RECOVERY_RANGE.0, JOINT_RECOVERY_RANGE.1);
    stretch / (gentle * share + drift(0) + drift(1))
}
