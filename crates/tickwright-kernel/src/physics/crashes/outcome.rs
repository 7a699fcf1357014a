//! What a group's run in a side world came to.

use super::dim::parry::math::Vector;
use super::engine::{BodyState, ContactSample, JointLoad};
use super::events::{Event, EventImpulses};
use super::substeps::Run;
use super::toi::Key;
use crate::{ColliderId, JointId, Map, Party};

/// It has the main world's ids, but for those in `run`.
#[derive(Clone)]
pub(crate) struct Outcome<C> {
    pub(super) run: Run,
    /// The main world's ids of the side world's colliders, by their index.
    pub(super) parties: Vec<Party>,
    /// Each member at the end of the tick.
    pub(super) bodies: Vec<BodyState>,
    pub(super) joints: Vec<(JointId, JointLoad)>,
    /// Where each member's collider was at the start and after each substep.
    pub(super) paths: Map<ColliderId, Vec<Key>>,
    pub(super) journal: Vec<JournalEntry>,
    pub(super) impulses: EventImpulses<C>,
}

impl<C> Outcome<C> {
    /// The longest way that any member went.
    pub(super) fn farthest(&self) -> f32 {
        let leg = |keys: &[Key]| keys[0].1.translation.distance(keys[1].1.translation);
        self.paths.values().map(|keys| keys.windows(2).map(leg).sum()).fold(0.0, f32::max)
    }
}

/// What the substeps saw. It becomes events only if the run is kept.
#[derive(Clone)]
pub(super) enum JournalEntry {
    Contact { time: f32, sample: ContactSample, point: Vector },
    Ending { time: f32, event: Event },
    StepEnd { time: f32 },
}
