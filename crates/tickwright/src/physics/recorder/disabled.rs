//! Stands in for the recorder without the feature `recording`, so that the ticker and its snapshots need no `cfg`.
//! These types have no values: an `Option` of one is always `None`.

use super::dim::rapier::prelude::PhysicsHooks;
use super::overrides::Overrides;
use super::world::WorldParts;
use super::{AsWorld, Ticker};
use crate::Settings;

#[derive(Clone)]
pub(super) enum Recorder {}

#[derive(Clone)]
pub(super) enum Checkpoint {}

#[derive(Clone)]
pub(super) enum Answers {}

impl Recorder {
    pub(super) fn before_tick(&mut self, _: &WorldParts, _: &Settings, _: &Overrides, _number: u64) {}

    pub(super) fn checkpoint(&mut self) -> Checkpoint {
        match *self {}
    }

    pub(super) fn rewind(&mut self, _: Option<&Checkpoint>) {}
}

impl Ticker {
    pub(super) fn record_tick(&mut self, _: &mut impl AsWorld, _dt: f32) {}
}

pub(super) fn with_hooks(
    _: Option<&Recorder>,
    _: Option<&Answers>,
    game: Option<&dyn PhysicsHooks>,
    tick: impl FnOnce(Option<&dyn PhysicsHooks>),
) {
    tick(game);
}
