//! What is attached to a body.

use tickwright_kernel::{BodyId, ColliderId};

#[derive(Clone, Default)]
pub(crate) struct Links {
    /// In order, so that nothing depends on when each was first seen.
    pub(crate) colliders: Vec<ColliderId>,
    /// The places of its impulse joints.
    pub(crate) joints: Vec<usize>,
    /// A number for its multibody, and how many links that has.
    pub(crate) multibody: Option<(u32, usize)>,
    /// The indices of the bodies that a joint of its multibody keeps it from touching.
    pub(crate) excused: Vec<u32>,
}

impl Links {
    pub(crate) fn add_collider(&mut self, collider: ColliderId) {
        if let Err(place) = self.colliders.binary_search(&collider) {
            self.colliders.insert(place, collider);
        }
    }

    pub(crate) fn excuses(&self, other: BodyId) -> bool {
        self.excused.contains(&other.index)
    }
}
