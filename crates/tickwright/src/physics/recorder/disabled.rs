//! Stands in for the recorder without the feature `recording`, so that the ticker and its snapshots need no `cfg`.
//! These types have no values: an `Option` of one is always `None`.

use super::overrides::Overrides;
use super::world::WorldParts;
use crate::Settings;

#[derive(Clone)]
pub(super) enum Recorder {}

#[derive(Clone)]
pub(super) enum Checkpoint {}

impl Recorder {
    pub(super) fn before_tick(&mut self, _: &WorldParts, _: &Settings, _: &Overrides, _hooks: bool) {}

    pub(super) fn after_tick(&mut self, _: &WorldParts, _: &Overrides) {}

    pub(super) fn checkpoint(&mut self) -> Checkpoint {
        match *self {}
    }

    pub(super) fn rewind(&mut self, _: Option<&Checkpoint>) {}
}
