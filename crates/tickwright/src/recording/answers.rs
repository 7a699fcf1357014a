//! What the game's hooks answered. The rules of [`entry`](super::entry) apply.

use serde::{Deserialize, Serialize};

use super::values::{Id, Real, Triple};

/// One call of a hook on two colliders.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub(crate) pair: [Id; 2],
    pub(crate) reply: Reply,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Reply {
    /// Rapier's solver flags, or `None` for a pair that has no contacts.
    Contact(Option<u32>),
    Intersection(bool),
    Manifold(ManifoldEdit),
}

/// What a hook changed. Storing only that lets it apply to a replay whose contacts differ.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ManifoldEdit {
    /// The part of each shape.
    pub(crate) parts: [u32; 2],
    pub(crate) normal: Option<Triple>,
    pub(crate) friction: Option<Real>,
    pub(crate) restitution: Option<Real>,
    pub(crate) user_data: Option<u32>,
    /// The contacts that are left, if they are not all as they were.
    pub(crate) contacts: Option<Vec<ContactEdit>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ContactEdit {
    /// Its place before the hook ran.
    pub(crate) source: u8,
    pub(crate) anchors: Option<[Triple; 2]>,
    pub(crate) gap: Option<Real>,
    pub(crate) tangent_velocity: Option<Triple>,
}
