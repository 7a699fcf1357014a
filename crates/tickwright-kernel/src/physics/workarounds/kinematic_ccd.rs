//! Has Rapier's own CCD hold bodies against kinematic walls, for one step.
//!
//! Rapier sweeps a body against the level alone, unless it has `ccd_enabled`; and it never sweeps two such bodies against
//! each other. So when all have the flag, each is swept against the level and the kinematic bodies.

use std::cell::OnceCell;

use super::Workaround;
use super::engine::{Body, BodyEdit, View, World};
use crate::BodyId;
use crate::constants::OUTRUNS_KINEMATICS;

/// The speed of the fastest point of any kinematic body, looked up once in a run.
#[derive(Default)]
pub(crate) struct KinematicSpeed(OnceCell<Option<f32>>);

impl KinematicSpeed {
    /// `None` if there is no such body.
    pub(crate) fn get(&self, world: &impl View) -> Option<f32> {
        *self.0.get_or_init(|| {
            let kinematic =
                world.bodies().map(|id| world.body(id)).filter(|body| !body.is_dynamic() && !body.is_fixed());
            kinematic.map(|body| body.point_speed(body.velocity())).reduce(f32::max)
        })
    }
}

/// The bodies that were given the flag.
#[must_use]
pub(crate) struct KinematicCcd(Vec<BodyId>);

impl KinematicCcd {
    pub(crate) fn apply(world: &mut impl World, kinematic_speed: &KinematicSpeed) -> Self {
        let mut bodies = Vec::new();
        if let Some(fastest) = kinematic_speed.get(world) {
            world.visit_maybe_awake(|id| {
                let body = world.body(id);
                if body.is_dynamic()
                    && body.velocity().linear.length() >= OUTRUNS_KINEMATICS * fastest
                    && !body.has_ccd()
                {
                    bodies.push(id);
                }
            });
        }
        bodies.iter().for_each(|&body| world.edit(body, BodyEdit::Ccd(true)));
        Self(bodies)
    }
}

impl<W: World> Workaround<W> for KinematicCcd {
    fn undo(self, world: &mut W) {
        self.0.into_iter().for_each(|body| world.edit(body, BodyEdit::Ccd(false)));
    }
}
