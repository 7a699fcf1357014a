//! What passes between the tick and the engine's narrow phase and event handler.

use super::dim::parry::math::Vector;
use crate::{ColliderId, Map, Pair, Party};

/// A pair that touches after a step, or is near enough for a touch to last.
#[derive(Clone, Copy, Debug)]
pub struct ContactSample {
    /// Its sides.
    pub parties: [Party; 2],
    /// Whether it is enough to begin a touch: it had an impulse, or has no gap.
    pub touching: bool,
    /// Along the normal, in that step.
    pub impulse: f32,
    /// From the first side towards the second.
    pub normal: Vector,
}

/// Takes the contacts of the last step.
pub trait ContactVisitor {
    /// Whether to leave a pair out. It is asked first.
    fn skips(&self, pair: Pair) -> bool;

    /// Takes a pair that is within the slop, or had an impulse. `point` gives the centre of its pressure.
    fn see(&mut self, sample: ContactSample, point: impl FnOnce() -> Vector);

    /// Takes a pair whose colliders are near, but further apart than that.
    fn see_apart(&mut self, _pair: Pair) {}

    /// For a host to which a sample is costly: takes a pair that is within the slop, in place of `see`. It is refused,
    /// with false, unless the touch began in an earlier tick. Its impulse is then not known.
    fn see_lasting(&mut self, _parties: [Party; 2]) -> bool {
        false
    }
}

/// An event for the game's own handler that the engine does not give by itself. `C` is the host's copy of a pair's contacts.
pub enum HandlerEvent<'a, C> {
    /// Two solid colliders came to touch.
    Started(Pair, Option<(&'a C, [Party; 2])>),
    /// They no longer do. One may have been removed.
    Stopped(Pair),
    /// A collider went into a sensor and out again.
    Crossed(Pair),
    /// A pair's mean force over the tick.
    Force {
        /// Its contacts in the substep with the largest impulse.
        contacts: &'a C,
        /// Its sides, in the order of those contacts.
        parties: [Party; 2],
        /// Over the whole tick.
        impulse: f32,
        /// The tick's length.
        dt: f32,
    },
}

/// Says which of the events that the engine gives in a step go on to the game's handler.
pub trait EventFilter: Sync {
    /// For the start of a touch. `is_crossing` says whether it is a sensor's pair that does not overlap, which Rapier's
    /// CCD has found on a body's way.
    fn admits_start(&self, parties: [Party; 2], is_crossing: &dyn Fn() -> bool) -> bool;
    /// For the end of one.
    fn admits_stop(&self) -> bool;
    /// For a contact force.
    fn admits_force(&self, parties: [Party; 2]) -> bool;
}

/// How much of each pair's overlap a hook is to show the solver in a step.
#[derive(Default)]
pub struct OverlapScale {
    pub(crate) struck: Map<Pair, f32>,
    pub(crate) others: f32,
    pub(crate) hooked: Map<ColliderId, ()>,
}

impl OverlapScale {
    /// The share for a pair.
    pub fn shown(&self, pair: Pair) -> f32 {
        self.struck.get(&pair).map_or(self.others, |share| share.max(self.others))
    }

    /// Whether a collider asks for the hook only because of this, and so is not for the game's hook to see.
    pub fn has_hooked(&self, collider: ColliderId) -> bool {
        self.hooked.contains_key(&collider)
    }
}
