//! The ticker's events, as Bevy messages.

use bevy::prelude::*;

use super::EventKind;
use super::bevy_rapier::math::Vect;

/// One side of an event or a touch. The game may have despawned its entities since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Party {
    /// The entity with the `RigidBody`. `None` for a collider that has no body.
    pub body: Option<Entity>,
    /// The entity with the `Collider`. For a body with several, it is one that touches.
    pub collider: Entity,
}

impl Party {
    /// The body's entity, or the collider's if it has no body.
    pub fn entity(&self) -> Entity {
        self.body.unwrap_or(self.collider)
    }
}

/// Something that happened between two bodies in a tick. No collider needs `ActiveEvents` for it.
///
/// A touch between two bodies begins once and ends once, however many colliders and substeps it takes. Read these in
/// `FixedUpdate` for the game's rules, and in `Update` for sound and sparks.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TickEvent {
    /// What happened.
    pub kind: EventKind,
    /// The first side: the sensor, or the body that was spent or broke.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// The entity of the Rapier context.
    pub context: Entity,
    /// The number of that context's tick.
    pub tick: u64,
    /// Where the touch began, in the world. For a sensor, where `b` was.
    pub point: Vect,
    /// The unit normal from `a` towards `b`. Zero for a sensor.
    pub normal: Vect,
    /// The impulse along the normal, in newton seconds: summed over the tick for `ContactBegan` and `Broke`, that of
    /// the impact for `Spent`, and otherwise zero.
    pub impulse: f32,
}
