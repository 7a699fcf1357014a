//! What the main world's observer needs to know of side worlds.

use super::dim::parry::math::Pose;
use super::engine::{Collider, View};
use super::substeps::Span;
use super::toi::Key;
use crate::{ColliderId, Party};

/// What went on in side worlds while the main world took its own steps.
pub(crate) trait SideWorlds: Sync {
    /// Whether either side took the tick in one.
    fn has_either(&self, parties: [Party; 2]) -> bool;
    /// Where a collider went in one.
    fn keys(&self, party: Party) -> Option<&[Key]>;
}

/// Where a collider is, if it takes part in steps.
pub(super) fn live_pose(world: &impl View, id: ColliderId) -> Option<Pose> {
    world.has_collider(id).then(|| world.collider(id)).filter(|one| one.is_live()).map(|one| one.pose())
}

/// The keys of a collider that goes straight from one pose to another in a step.
pub(super) fn straight(span: Span, from: Pose, to: Pose) -> [Key; 2] {
    [(span.start, from), (span.end, to)]
}

/// Where a collider went: as a side world has it, or else `straight`.
pub(super) fn way<'a>(
    side_worlds: Option<&'a dyn SideWorlds>,
    party: Party,
    straight: &'a [Key; 2],
) -> &'a [Key] {
    side_worlds.and_then(|side_worlds| side_worlds.keys(party)).unwrap_or(straight)
}
