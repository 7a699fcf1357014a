//! Makes a tick's substeps act as one step, where Rapier does something once in each step.
//!
//! It applies damping after each step, caps spin at an angle for each step, and takes a kinematic body all the way to its
//! target in one.

use super::Workaround;
use super::dim::{self, parry::math::Pose};
use super::engine::{Body, BodyEdit, World};
use super::toi::Motion;
use crate::BodyId;
use crate::constants::IMPACT_SPIN;
use crate::settings::TickContext;

#[must_use]
pub(crate) struct OncePerTick {
    dt: f32,
    /// The fastest spin that a body has after the first substep.
    pub(crate) spin_cap: f32,
    /// Each damped body's own damping.
    damped: Vec<(BodyId, [f32; 2])>,
    /// Each kinematic body with a target: where from, and where to.
    driven: Vec<(BodyId, Pose, Pose)>,
}

impl OncePerTick {
    pub(crate) fn apply(world: &mut impl World, tick: TickContext) -> Self {
        let (mut damped, mut driven) = (Vec::new(), Vec::new());
        for (id, body) in world.bodies().map(|id| (id, world.body(id))).filter(|(_, body)| !body.is_fixed()) {
            damped.extend(Some((id, body.damping())).filter(|&(_, damping)| damping != [0.0; 2]));
            if body.is_driven() {
                driven.push((id, body.pose(), body.target()));
            }
        }
        cap_spins(world, tick.spin_cap());
        Self { dt: tick.dt, spin_cap: tick.spin_cap() * IMPACT_SPIN, damped, driven }
    }

    /// For a substep that ends at `end`, before the tick does.
    pub(crate) fn before_substep(&self, world: &mut impl World, end: f32) {
        self.scale_damping(world, 0.0);
        for &(id, from, to) in &self.driven {
            let body = world.body(id);
            let mut pose =
                Motion::between(&from, &to, body.local_center_of_mass(), self.dt).carry(&from, end);
            pose.rotation = dim::facing(pose.rotation, body.pose().rotation);
            world.edit(id, BodyEdit::Target(pose));
        }
    }

    /// The last substep, of this `length`, does the whole tick's damping.
    pub(crate) fn before_last_substep(&self, world: &mut impl World, length: f32) {
        self.scale_damping(world, self.dt / length);
    }

    pub(crate) fn between_substeps(&self, world: &mut impl World) {
        cap_spins(world, self.spin_cap);
        // The plan for the rest of the tick must see the whole way.
        self.driven.iter().for_each(|&(body, _, to)| world.edit(body, BodyEdit::Target(to)));
    }

    fn scale_damping(&self, world: &mut impl World, scale: f32) {
        for &(body, damping) in &self.damped {
            world.edit(body, BodyEdit::Damping(damping.map(|damping| damping * scale)));
        }
    }
}

impl<W: World> Workaround<W> for OncePerTick {
    fn undo(self, world: &mut W) {
        self.scale_damping(world, 1.0);
    }
}

fn cap_spins(world: &mut impl World, cap: f32) {
    let mut spinning = Vec::new();
    world.visit_maybe_awake(|id| {
        let body = world.body(id);
        if dim::spin_rate(body.velocity().angular) > cap && !body.allows_fast_rotation() {
            spinning.push(id);
        }
    });
    for id in spinning {
        let spin = world.body(id).velocity().angular;
        world.edit(id, BodyEdit::Spin(spin * (cap / dim::spin_rate(spin))));
    }
}
