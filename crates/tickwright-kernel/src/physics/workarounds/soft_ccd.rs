//! Gives a few bodies Rapier's soft CCD for one step.
//!
//! Soft CCD makes speculative contacts as far ahead as a body travels. That holds a pair at any speed in one step, but may
//! give a ghost hit to a body that would have passed clear. So it is used only where no more substeps can be afforded.

use super::Workaround;
use super::engine::{Body, BodyEdit, Collider, World};
use crate::constants::SOFT_CCD_REACH;
use crate::sort;
use crate::{BodyId, ColliderId, StepParameters};

/// Each body's own distance, to be put back.
#[must_use]
pub(crate) struct SoftCcd(Vec<(BodyId, f32)>);

impl SoftCcd {
    pub(crate) fn apply(
        world: &mut impl World,
        mut colliders: Vec<ColliderId>,
        parameters: &StepParameters,
    ) -> Self {
        sort::distinct(&mut colliders);
        colliders.dedup();
        let mut changed = Vec::new();
        for collider in colliders {
            let Some(id) = world.collider(collider).parent() else { continue };
            let body = world.body(id);
            let (own, travel) =
                (body.soft_ccd(), body.velocity().linear.length() * parameters.dt * SOFT_CCD_REACH);
            if !body.is_fixed() && travel > own {
                changed.push((id, own));
                world.edit(id, BodyEdit::SoftCcd(travel));
                world.refresh_colliders(id, parameters);
            }
        }
        Self(changed)
    }
}

impl<W: World> Workaround<W> for SoftCcd {
    fn undo(self, world: &mut W) {
        self.0.into_iter().for_each(|(body, own)| world.edit(body, BodyEdit::SoftCcd(own)));
    }
}
