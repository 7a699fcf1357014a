//! The events and touches that a game reads.

use serde::{Deserialize, Serialize};

use super::dim::kernel::events as kernel;
use super::dim::rapier::prelude::*;
use super::engine::{Handle, Id};

/// One side of a pair, by the game's own handles. They may be of something since removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Party {
    /// `None` for a collider with no body.
    pub body: Option<RigidBodyHandle>,
    /// For a touch between bodies of several colliders, one that touches.
    pub collider: ColliderHandle,
}

impl Party {
    pub(crate) fn of(colliders: &ColliderSet, collider: ColliderHandle) -> Self {
        Self { body: colliders[collider].parent(), collider }
    }

    pub(super) fn from_ids(party: tickwright_kernel::Party) -> Self {
        Self { body: party.body.map(Id::handle), collider: party.collider.handle() }
    }

    pub(crate) fn owner(self) -> tickwright_kernel::Owner {
        tickwright_kernel::Party { body: self.body.map(Handle::id), collider: self.collider.id() }.owner()
    }
}

/// What an [`Event`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// Two bodies gave each other a first impulse, or their gap came to zero.
    ContactBegan,
    /// They drew apart by more than the [allowed overlap](crate::SettingsBuilder::allowed_overlap), or one was removed or disabled.
    ContactEnded,
    /// `b` came into the sensor `a`.
    SensorEntered,
    /// `b` left the sensor `a`, or one was removed or disabled.
    SensorLeft,
    /// `a`, which [ends at its first hit](crate::BodySettings::ends_at_first_hit), hit `b` and is disabled.
    Spent,
    /// `a` [broke](crate::BodySettings::breaks_at) under an impact from `b` and is disabled.
    Broke,
}

impl EventKind {
    /// The name that traces use, such as `contact_began`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ContactBegan => "contact_began",
            Self::ContactEnded => "contact_ended",
            Self::SensorEntered => "sensor_entered",
            Self::SensorLeft => "sensor_left",
            Self::Spent => "spent",
            Self::Broke => "broke",
        }
    }
}

/// Something that happened between two bodies in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The first side. An event that ends a touch has its sides in the order of the one that began it.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// The tick's number.
    pub tick: u64,
    /// Where the touch began, in the world. For a sensor, where `b` was.
    pub point: Vector,
    /// The unit normal from `a` towards `b`. Zero for a sensor.
    pub normal: Vector,
    /// The impulse along the normal, in newton seconds: summed over the tick for `ContactBegan` and
    /// `Broke`, that of the impact for `Spent`, and otherwise zero.
    pub impulse: f32,
    /// Whether the game has had this event already, in a tick that was [rolled back](super::Ticker::roll_back):
    /// one of the same kind and bodies, within a quarter of a second. Play no sound for it. The game's rules must still
    /// answer it, since what they did then was rolled back too.
    pub replayed: bool,
}

impl Event {
    pub(super) fn of(event: kernel::Event) -> Self {
        let kernel::Event { tick, point, normal, impulse, replayed, .. } = event;
        let kind = match event.kind {
            kernel::EventKind::ContactBegan => EventKind::ContactBegan,
            kernel::EventKind::ContactEnded => EventKind::ContactEnded,
            kernel::EventKind::SensorEntered => EventKind::SensorEntered,
            kernel::EventKind::SensorLeft => EventKind::SensorLeft,
            kernel::EventKind::Spent => EventKind::Spent,
            kernel::EventKind::Broke => EventKind::Broke,
        };
        Self {
            kind,
            a: Party::from_ids(event.a),
            b: Party::from_ids(event.b),
            tick,
            point,
            normal,
            impulse,
            replayed,
        }
    }
}

/// Two bodies that touch at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The first side.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// The unit normal from `a` towards `b`.
    pub normal: Vector,
    /// The impulse along the normal over the last tick, in newton seconds. Sleepers keep their last.
    pub impulse: f32,
}

impl Touch {
    fn of(kernel::Touch { a, b, normal, impulse }: kernel::Touch) -> Self {
        Self { a: Party::from_ids(a), b: Party::from_ids(b), normal, impulse }
    }

    pub(super) fn all(touches: &kernel::Touches) -> impl Iterator<Item = Self> {
        touches.iter().map(Self::of)
    }

    pub(super) fn between(touches: &kernel::Touches, a: RigidBodyHandle, b: RigidBodyHandle) -> Option<Self> {
        touches.between(a.id(), b.id()).map(Self::of)
    }
}
