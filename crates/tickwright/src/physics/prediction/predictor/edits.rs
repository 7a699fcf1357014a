//! Changes that the server has announced, each dated to its tick.

use std::fmt;

use super::dim::kernel::net::Tracker;
use super::dim::rapier::prelude::*;
use super::engine::{Handle, Id};
use super::{Predicted, Ticker};

/// The game as it was after a past tick, for [`Predictor::edit_at`](super::Predictor::edit_at).
#[non_exhaustive]
pub struct Edit<'a, G: Predicted> {
    /// The world at that tick. Its proxies may be where they are at the present.
    pub world: &'a mut G::World,
    /// For a new body's settings.
    pub ticker: &'a mut Ticker,
    /// The game's own state.
    pub game: &'a mut G,
    pub(super) tracker: &'a mut Tracker,
}

impl<G: Predicted> Edit<'_, G> {
    /// As [`Predictor::track`](super::Predictor::track). A new body takes the state that the server has sent for its id.
    pub fn track(&mut self, id: u64, body: RigidBodyHandle) {
        self.tracker.track(id, body.id(), self.ticker.ticks());
    }

    /// The body that an id stands for at that tick.
    pub fn body(&self, id: u64) -> Option<RigidBodyHandle> {
        self.tracker.body(id).map(Id::handle)
    }
}

impl<G: Predicted> fmt::Debug for Edit<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Edit").field("tick", &self.ticker.ticks()).finish_non_exhaustive()
    }
}

pub(super) type Change<G> = Box<dyn FnMut(&mut Edit<'_, G>) + Send + Sync>;

pub(super) struct DatedEdit<G: Predicted> {
    pub(super) tick: u64,
    /// Tells it from the others, and from the game's tick, which is 0.
    pub(super) number: u64,
    /// Whether the world has it.
    pub(super) is_made: bool,
    pub(super) change: Change<G>,
}
