//! A client that runs ahead of its server.

mod edits;
mod game;
mod replay;

use std::collections::VecDeque;
use std::fmt;

use super::super::{AsWorld, Event, Frame, Report, Tick, Ticker};
use super::dim::kernel::net::{Link, Plan, Tracker};
use super::dim::{self, rapier::prelude::*};
use super::engine::{self, Handle, Id};
use super::past::Past;
use super::{BodyStates, ClientView};
use crate::Error;
use edits::DatedEdit;
use tickwright_kernel::BodyId;
use tickwright_kernel::net::Spawns;

pub use edits::Edit;
pub use game::{Correction, Predicted};

/// Predicts a game against an authoritative server. It simulates what is near its players, and holds distant bodies
/// as kinematic proxies that follow the server's states.
///
/// It talks to a [`Connection`](super::Connection) through [`receive_packet`](Self::receive_packet) and
/// [`packet`](Self::packet). A game with its own protocol gives it [`BodyStates`] instead.
///
/// The client counts ticks as the server does, and runs ahead by enough for each input to arrive before its tick.
/// Change the world only in [`Predicted::on_tick`] and in [edits](Self::edit_at), or a rollback will undo the change.
pub struct Predictor<G: Predicted> {
    game: G,
    past: Past<G>,
    /// Of the last ticks, the newest last.
    inputs: VecDeque<G::Input>,
    tracker: Tracker,
    link: Link,
    spawns: Spawns,
    edits: Vec<DatedEdit<G>>,
    edit_count: u64,
    /// The tracked bodies that edits have removed, each after the tick and its id.
    removed: Vec<(u64, u64, BodyId)>,
    /// The last tick that was predicted, and how far the last frame was beyond it.
    present: u64,
    blend: f32,
    /// The server's newest tick at the last reconciling.
    settled: u64,
    /// What replays have found since then.
    unreported: Correction,
}

impl<G: Predicted> Predictor<G> {
    /// A predictor that tracks no body yet.
    pub fn new(game: G) -> Self {
        Self {
            game,
            past: Past::default(),
            inputs: VecDeque::new(),
            tracker: Tracker::default(),
            link: Link::default(),
            spawns: Spawns::default(),
            edits: Vec::new(),
            edit_count: 0,
            removed: Vec::new(),
            present: 0,
            blend: 0.0,
            settled: 0,
            unreported: Correction::default(),
        }
    }

    /// The game's state at the predicted tick.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Says which body the server's states for `id` are of. If a replay makes that body anew, the id goes with it.
    pub fn track(&mut self, id: u64, body: RigidBodyHandle) {
        self.tracker.track(id, body.id(), self.present);
    }

    /// Forgets an id, as when its body is removed. A proxy is simulated again from the next correction on.
    pub fn untrack(&mut self, id: u64) {
        self.tracker.untrack(id);
    }

    /// The body that an id stands for.
    pub fn body(&self, id: u64) -> Option<RigidBodyHandle> {
        self.tracker.body(id).map(Id::handle)
    }

    /// Simulates only what is within `metres` of a player, or jointed to that. Default: everything is simulated.
    ///
    /// Make it more than two bodies can close in the time that the client is ahead, or a player will hit a proxy.
    pub fn simulate_near(
        &mut self,
        players: impl IntoIterator<Item = RigidBodyHandle>,
        metres: f32,
    ) -> Result<(), Error> {
        Error::check("metres", metres, metres >= 0.0, "zero or more")?;
        (self.tracker.players, self.tracker.radius) = (players.into_iter().map(Handle::id).collect(), metres);
        Ok(())
    }

    /// Leaves a body alone while it is within `metres` of the server's state. A radian counts as a metre, and an error of
    /// velocity as what it comes to in 0.1 s. Default: 0, which compares every bit. A quantized state is always allowed 2 mm.
    ///
    /// Set it to about a centimetre if replays cost too much.
    pub fn set_tolerance(&mut self, metres: f32) -> Result<(), Error> {
        Error::zero_or_more("metres", Some(metres))?;
        self.tracker.tolerance = metres;
        Ok(())
    }

    /// Whether a body only follows the server.
    pub fn is_proxy(&self, body: RigidBodyHandle) -> bool {
        self.past.proxy_type(body).is_some()
    }

    /// The newest tick that the server has sent.
    pub fn server_tick(&self) -> Option<u64> {
        self.tracker.server_tick()
    }

    /// The bytes that came with an id's newest state, whether or not it has a body. With no id, the game's own newest bytes.
    pub fn data(&self, id: Option<u64>) -> Option<&[u8]> {
        self.tracker.data(id)
    }

    /// What the last frame showed. Send it with a shot, for the server's [`PoseHistory`](super::PoseHistory).
    pub fn view(&self) -> ClientView {
        ClientView(self.tracker.view())
    }

    /// Takes states from the server, in any order. A tick that is far from all before it is believed only when more follow it.
    pub fn receive(&mut self, states: &BodyStates) {
        let bodies = states.bodies().iter().map(|body| (body.id, body.state()));
        self.tracker.receive(states.tick(), bodies, self.present);
    }

    /// Takes a packet from the server's [`Connection`](super::Connection), in any order. No sender can make the engine fail, but
    /// a valid packet is believed.
    pub fn receive_packet(&mut self, packet: &[u8]) -> Result<(), Error> {
        let read = self.link.receive(packet, &mut self.tracker, self.present);
        read.map_err(|cause| Error::Unreadable { what: "server's packet", cause: cause.into() })
    }

    /// The packet to send to the server after each frame that ran a tick. It has the [inputs](Predicted::input_bytes) that the
    /// server lacks, and says what has been received. From the server's first answer on, `advance` keeps the lead by itself.
    pub fn packet(&self) -> Result<Vec<u8>, Error> {
        self.link.write(&self.tracker).ok_or_else(|| Error::Unsupported("an input is over 255 bytes".into()))
    }

    /// Compares what was received with what was predicted. Where they differ, a body has come near, or an
    /// [edit](Self::edit_at) waits, it rolls back once, takes the server's word, and replays the inputs since. Call it once a frame.
    pub fn reconcile(&mut self, world: &mut G::World, ticker: &mut Ticker) -> Correction {
        let skip = self.tracker.skip(ticker.ticks());
        if let Some(tick) = skip {
            if tick < ticker.ticks() {
                self.edits.iter_mut().for_each(|edit| edit.tick = edit.tick.min(tick));
            }
            ticker.skip_to(tick);
        }
        if !self.tracker.has_news() && self.edits.iter().all(|edit| edit.is_made) {
            return std::mem::take(&mut self.unreported);
        }
        let (oldest, present) = (self.begin(world, ticker), ticker.ticks());
        let plan =
            self.with_tracker(world, ticker, |tracker, client| tracker.reconcile(client, oldest, present));
        if let Some(start) = plan.start.into_iter().chain(self.first_edit(oldest)).min() {
            self.replay(world, ticker, start, &plan, None);
        }
        self.settled = self.server_tick().unwrap_or(oldest);
        self.forget_before(self.tracker.oldest_needed());

        let Correction { reports, left, .. } = std::mem::take(&mut self.unreported);
        Correction {
            errors: plan.errors.iter().map(|&(body, error)| (body.handle(), error)).collect(),
            reports,
            late: plan.late,
            skipped: skip.is_some(),
            entered: plan.entered,
            left: [plan.left, left].concat(),
        }
    }

    /// Predicts one tick, in place of [`Ticker::tick`].
    pub fn tick(&mut self, world: &mut G::World, ticker: &mut Ticker, input: G::Input) -> Report {
        self.tracker.pace.pass(1.0, ticker.ticks() as f64);
        let draws = ticker.leave_frame();
        self.predict(world, ticker, input, draws)
    }

    /// Predicts the ticks of a frame, in place of [`Ticker::advance`]. `input` is asked once for each, with its number.
    /// Afterwards [`Ticker::pose`] gives each proxy between the server's states.
    pub fn advance(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        seconds: impl Into<f64>,
        mut input: impl FnMut(u64) -> G::Input,
    ) -> Frame {
        let seconds = seconds.into();
        let scale = if ticker.is_paused() { 0.0 } else { ticker.time_scale() };
        let ticks = seconds * scale / f64::from(ticker.dt(world));
        let pace = self.tracker.pace.pass(ticks, ticker.ticks() as f64 + f64::from(self.blend));
        let frame = ticker.frame(world, seconds * pace, |ticker, world, draws| {
            self.predict(world, ticker, input(ticker.ticks() + 1), draws)
        });
        self.blend = frame.blend();
        let drawn = ticker.ticks() as f64 - 1.0 + f64::from(self.blend);
        let seconds = if seconds.is_finite() { seconds.max(0.0) as f32 } else { 0.0 };
        self.with_tracker(world, ticker, |tracker, client| tracker.draw(client, drawn, seconds));
        frame
    }

    /// Changes the game as it was after a tick, as when the server says that a body came or went then. The next
    /// [`reconcile`](Self::reconcile) makes all such changes in its one replay. A tick that is too old counts as the oldest that
    /// is kept, and one that is still to come waits.
    ///
    /// `change` runs again in each replay that goes back beyond its tick, so it must change nothing but the [`Edit`]. A body that it
    /// removes is no longer tracked.
    pub fn edit_at(&mut self, tick: u64, change: impl FnMut(&mut Edit<'_, G>) + Send + Sync + 'static) {
        self.edit_count += 1;
        self.edits.push(DatedEdit {
            tick,
            number: self.edit_count,
            is_made: false,
            change: Box::new(change),
        });
    }

    /// Changes the world for good, at the server's tick of the last correction, and replays the ticks since at once. Their
    /// reports come with the next [`Correction`]. Where a frame may have several changes, [`edit_at`](Self::edit_at) costs less.
    pub fn edit<R>(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        change: impl FnOnce(&mut G::World, &mut Ticker, &mut G) -> R,
    ) -> R {
        let oldest = self.begin(world, ticker);
        let (tick, mut change, mut result) = (self.settled.clamp(oldest, self.present), Some(change), None);
        let mut once = |edit: &mut Edit<'_, G>| {
            result = change.take().map(|change| change(edit.world, edit.ticker, edit.game))
        };
        let start = self.first_edit(oldest).map_or(tick, |first| first.min(tick));
        self.replay(world, ticker, start, &Plan::default(), Some((tick, &mut once)));
        self.forget_before(tick);
        result.expect("a replay makes its change")
    }
}

impl<G: Predicted> fmt::Debug for Predictor<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Predictor").field("server_tick", &self.server_tick()).finish_non_exhaustive()
    }
}
