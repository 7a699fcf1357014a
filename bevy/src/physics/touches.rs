//! What touches what, by entity.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::bevy_rapier::prelude::*;
use super::{Party, PhysicsTicker, ticking};

/// Two bodies that touch at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The first side.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// The unit normal from `a` towards `b`.
    pub normal: Vect,
    /// The impulse along the normal over the last tick, in newton seconds. Sleepers keep their last.
    pub impulse: f32,
}

type Sets<'a> = (&'a PhysicsTicker, &'a RapierRigidBodySet, &'a RapierContextColliders);

impl Touch {
    fn of(touch: ticking::Touch, (ticker, bodies, colliders): Sets) -> Option<Self> {
        let party = |party| ticker.entities.party(&bodies.bodies, &colliders.colliders, party);
        Some(Self { a: party(touch.a)?, b: party(touch.b)?, normal: touch.normal, impulse: touch.impulse })
    }

    /// The same touch with `entity` as its first side, if it is either.
    fn seen_from(self, entity: Entity) -> Option<Self> {
        let turned = Self { a: self.b, b: self.a, normal: -self.normal, ..self };
        [self, turned].into_iter().find(|touch| touch.a.entity() == entity)
    }
}

/// The touches after the last tick, in every context.
///
/// Read contact impulses here. After a cut tick, those of bevy_rapier's `contact_pair` are not the tick's.
#[derive(SystemParam)]
pub struct Touches<'w, 's> {
    contexts: Query<'w, 's, Sets<'static>>,
}

impl Touches<'_, '_> {
    /// Every touch.
    pub fn iter(&self) -> impl Iterator<Item = Touch> {
        self.contexts.iter().flat_map(|sets| sets.0.touches().filter_map(move |touch| Touch::of(touch, sets)))
    }

    /// The touches of a body, or of a collider that has no body. It is the side `a` of each.
    ///
    /// This looks at every touch, so for many bodies go through [`iter`](Self::iter) once.
    pub fn of(&self, entity: Entity) -> impl Iterator<Item = Touch> {
        self.iter().filter_map(move |touch| touch.seen_from(entity))
    }

    /// The touch between two such entities, with its sides in this order.
    pub fn between(&self, a: Entity, b: Entity) -> Option<Touch> {
        let of_bodies = self.contexts.iter().find_map(|sets @ (ticker, bodies, _)| {
            let handles = bodies.entity2body();
            Some(ticker.touch(*handles.get(&a)?, *handles.get(&b)?).and_then(|touch| Touch::of(touch, sets)))
        });
        match of_bodies {
            Some(touch) => touch?.seen_from(a),
            None => self.of(a).find(|touch| touch.b.entity() == b),
        }
    }
}
