//! Each file makes up for one thing that Rapier does badly when a tick has more than one step, or a short one.
//!
//! All have the same form. `apply` changes the world and gives a value that remembers how; [`Workaround::undo`] puts back
//! what the game had set. There are two exceptions. The change that `stale_contacts` makes is meant to last.
//! `joint_loads` only reads during the tick, and writes its result in `undo`.

pub(super) mod bounce;
pub(super) mod dominance;
pub(super) mod heap_soft_ccd;
pub(super) mod hold_out;
pub(super) mod joint_damping;
pub(super) mod joint_loads;
pub(super) mod kinematic_ccd;
pub(super) mod once_per_tick;
pub(super) mod overlap_correction;
pub(super) mod quarantine;
pub(super) mod soft_ccd;
pub(super) mod stale_contacts;

use super::{dim, engine, events, pairs, toi};

/// A change to a world that lasts for a step or a tick.
pub(super) trait Workaround<W> {
    /// Ends it.
    fn undo(self, world: &mut W);
}

impl<W, T: Workaround<W>> Workaround<W> for Option<T> {
    fn undo(self, world: &mut W) {
        if let Some(workaround) = self {
            workaround.undo(world);
        }
    }
}
