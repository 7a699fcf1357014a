//! What a game gives its predictor, and what it gets back.

use super::dim::rapier::prelude::*;
use super::{AsWorld, Event, Report, Tick};

/// The part of a game that is predicted: its rules, and whatever they keep between ticks, such as a vehicle's
/// controller. It is cloned each tick, and rolled back with the world.
pub trait Predicted: Clone {
    /// `PhysicsWorld`, or the game's own.
    type World: AsWorld;
    /// What the player does in one tick.
    type Input;

    /// Runs before each tick, and again whenever that tick is replayed. The server runs the same.
    fn on_tick(&mut self, tick: &mut Tick<'_, Self::World>, input: &Self::Input);

    /// The game's Rapier hooks.
    fn hooks(&self) -> Option<&dyn PhysicsHooks> {
        None
    }

    /// An input as at most 255 bytes, for [`Predictor::packet`](super::Predictor::packet). The server gets them from
    /// [`Connection::input`](super::super::Connection::input).
    fn input_bytes(_input: &Self::Input) -> Vec<u8> {
        Vec::new()
    }

    /// Takes the bytes that the server sent with a simulated body, such as its driver's input, or with no `id` those of the
    /// whole game. `self` is the game as it was after their tick. Give whether they changed it, and so call for a replay.
    ///
    /// It is called on a copy first, and again in each replay of that tick, so it must do nothing else.
    fn on_data(&mut self, _id: Option<u64>, _data: &[u8]) -> bool {
        false
    }

    /// The id that the server will give to a body which [`on_tick`](Self::on_tick) has just made, such as a rocket. It is then
    /// tracked under that id. Work it out from what both sides know, such as the player's number and the tick.
    fn id_of_spawn(&self, _tick: u64, _body: RigidBodyHandle) -> Option<u64> {
        None
    }
}

/// What [`Predictor::reconcile`](super::Predictor::reconcile) did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Correction {
    /// The simulated bodies that were not as the server said, and how far off each was, in the world's units.
    pub errors: Vec<(RigidBodyHandle, f32)>,
    /// A report for each tick that ran again, here or in an [`edit`](super::Predictor::edit) since the last correction.
    pub reports: Vec<Report>,
    /// How many states of simulated bodies were too old to use.
    pub late: usize,
    /// Whether the client skipped to the server's tick, as it does on joining.
    pub skipped: bool,
    /// The ids that the server has begun to tell of, and that had no body or had left. Make a body for one that has none.
    pub entered: Vec<u64>,
    /// The ids that have gone out of the client's interest or out of the game, and predicted spawns that did not happen after
    /// all. A body that is left behind is disabled: hide it, or remove it.
    pub left: Vec<u64>,
}

impl Correction {
    /// The events that only the corrected ticks have, and that the game has therefore not received.
    pub fn new_events(&self) -> impl Iterator<Item = &Event> {
        self.reports.iter().flat_map(Report::events).filter(|event| !event.replayed)
    }
}
