//! A client's book of the bodies that its server tells of.
//!
//! Each is **simulated**, or is a **proxy** that follows the server's states. One that has **left** is a proxy that is disabled.
//! All lists but that of the proxies' places hold only what is simulated or moving, so a sleeping proxy costs almost nothing.

mod drawing;
mod modes;
mod news;
mod proxies;
mod reconcile;

use std::collections::VecDeque;

use super::dim::{self, parry::math::*};
use super::timeline::Timeline;
use super::{State, View};
use crate::net::{Gate, Pace, Unmade};
use crate::{BodyId, Map};

pub use reconcile::Plan;

/// The world's parameters.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// A tick's seconds.
    pub dt: f32,
    /// In the world's units.
    pub metre: f32,
    /// The cap on speed, in the world's units.
    pub max_speed: f32,
}

/// What a body is like.
#[derive(Clone, Copy, Debug)]
pub struct BodyFacts {
    /// When it is not a proxy.
    pub is_dynamic: bool,
    /// Whether it is kinematic and moved by targets, when it is not a proxy.
    pub is_driven: bool,
    /// False for a fixed body, and for a part of a multibody or a soft body.
    pub may_be_proxy: bool,
}

/// A client's world and its recent past, as the tracker needs them. A body that is not in the world has no state.
pub trait ClientWorld {
    /// The world's parameters.
    fn timing(&self) -> Timing;
    /// A body as it is now.
    fn state(&self, body: BodyId) -> Option<State>;
    /// A simulated body as it was predicted after a tick.
    fn predicted(&self, body: BodyId, tick: u64) -> Option<State>;
    /// What a body is like.
    fn facts(&self, body: BodyId) -> Option<BodyFacts>;
    /// A body's centre of mass, in its own frame.
    fn centre_of_mass(&self, body: BodyId) -> Option<Vector>;
    /// How far a body reaches from its origin.
    fn reach(&self, body: BodyId) -> f32;
    /// Adds the bodies that have a joint with one.
    fn jointed(&self, body: BodyId, found: &mut Vec<BodyId>);

    /// Makes a body kinematic, and leaves it out of rollbacks.
    fn make_proxy(&mut self, body: BodyId);
    /// Gives a proxy its own type back, and a state that it is to have had at all earlier ticks.
    fn make_simulated(&mut self, body: BodyId, state: &State);
    /// Gives a body a state at once.
    fn put(&mut self, body: BodyId, state: &State);
    /// Lets a proxy sleep where it is, until it is next moved.
    fn pause(&mut self, body: BodyId);
    /// Says where a proxy is to be after the next tick.
    fn set_target(&mut self, body: BodyId, pose: Pose);

    /// Whether the server's data, of an id or of the whole game, differs from what the game had after a tick.
    fn is_news(&mut self, tick: u64, id: Option<u64>, data: &[u8]) -> bool;
    /// Gives such data to the game as it is now.
    fn deliver(&mut self, id: Option<u64>, data: &[u8]);

    /// Where a body is drawn.
    fn drawn(&self, body: BodyId) -> Option<Pose>;
    /// Draws it elsewhere, for this frame.
    fn draw(&mut self, body: BodyId, pose: Pose);
}

#[derive(Clone, Debug, Default)]
struct Entry {
    body: Option<BodyId>,
    timeline: Timeline,
    /// Whether the server has told of it. If not, its timeline has at most the client's own last word.
    is_told: bool,
    /// The tick at which it was last heard of, and at which it left.
    heard: u64,
    left: Option<u64>,
    /// Whether it is kinematic, and only the server moves it. While it is simulated, its targets then follow the server's states.
    is_led: bool,
    reach: Option<f32>,
    look: Option<drawing::Look>,
}

/// Decides which bodies a client simulates, when it replays, and where its proxies are.
#[derive(Clone, Debug)]
pub struct Tracker {
    /// The client's clock.
    pub pace: Pace,
    /// The bodies near which others are simulated. With none, all are.
    pub players: Vec<BodyId>,
    /// How near, in metres.
    pub radius: f32,
    /// In metres and radians. A smaller mismatch is left alone, and zero compares every bit.
    pub tolerance: f32,

    entries: Map<u64, Entry>,
    ids: Map<BodyId, u64>,
    simulated: Map<u64, ()>,
    /// Each with where it is and its reach, for a quick scan.
    proxies: Map<u64, (Vector, f32)>,
    /// The proxies that are not at rest where they belong, and the simulated bodies that are drawn off their poses.
    moving: Map<u64, ()>,
    /// The ids with no body.
    strangers: Map<u64, ()>,
    /// The ids that the server has not told of, each with the tick at which it was tracked.
    untold: Map<u64, u64>,
    /// The proxies that are no longer tracked.
    released: Vec<BodyId>,
    /// The game's own state at recent ticks, in order.
    game_data: VecDeque<(u64, Vec<u8>)>,

    gate: Gate,
    /// Whether the server says when a body leaves. If not, its silence has to.
    is_told_of_leaving: bool,
    news: news::News,
    /// Whether any entered in the last reconciling.
    has_enabled_bodies: bool,
    /// Of the last frame.
    view: View,
}

impl Default for Tracker {
    fn default() -> Self {
        Self {
            pace: Pace::default(),
            players: Vec::new(),
            radius: f32::INFINITY,
            tolerance: 0.0,
            entries: Map::default(),
            ids: Map::default(),
            simulated: Map::default(),
            proxies: Map::default(),
            moving: Map::default(),
            strangers: Map::default(),
            untold: Map::default(),
            released: Vec::new(),
            game_data: VecDeque::new(),
            gate: Gate::default(),
            is_told_of_leaving: false,
            news: news::News::default(),
            has_enabled_bodies: false,
            view: View::default(),
        }
    }
}

impl Tracker {
    /// Says which body an id stands for, from the tick `now` on. It is simulated until the next reconciling.
    pub fn track(&mut self, id: u64, body: BodyId, now: u64) {
        if self.body(id) == Some(body) {
            return;
        }
        self.id_of(body).into_iter().for_each(|other| self.untrack(other));
        self.release(id);
        let entry = self.entries.entry(id).or_default();
        (entry.body, entry.reach) = (Some(body), None);
        if entry.is_told {
            self.news.note(id);
        } else {
            self.untold.entry(id).or_insert(now);
        }
        self.ids.insert(body, id);
        self.simulated.insert(id, ());
        self.strangers.swap_remove(&id);
    }

    /// As [`track`](Self::track), for a body that the client has predicted at a tick. Its id may have been another's before.
    pub fn track_spawn(&mut self, id: u64, body: BodyId, tick: u64) {
        if self.entries.get(&id).is_some_and(|entry| entry.left.is_some_and(|left| left < tick)) {
            self.forget(id);
        }
        self.track(id, body, tick);
    }

    /// Each tracked body, with its id.
    pub fn tracked(&self) -> impl Iterator<Item = (BodyId, u64)> {
        self.ids.iter().map(|(&body, &id)| (body, id))
    }

    /// Forgets which body an id stands for. A proxy is simulated again from the next reconciling.
    pub fn untrack(&mut self, id: u64) {
        self.release(id);
        self.untold.swap_remove(&id);
        if self.entries.contains_key(&id) {
            self.strangers.insert(id, ());
        }
    }

    /// Takes an id's body out of every list, and keeps what was heard of it.
    fn release(&mut self, id: u64) {
        let Some(body) = self.entries.get_mut(&id).and_then(|entry| entry.body.take()) else { return };
        self.ids.swap_remove(&body);
        self.simulated.swap_remove(&id);
        self.moving.swap_remove(&id);
        self.released.extend(self.proxies.swap_remove(&id).map(|_| body));
    }

    /// Forgets all of an id. If the server tells of it, it enters again.
    pub fn forget(&mut self, id: u64) {
        self.untrack(id);
        self.strangers.swap_remove(&id);
        self.entries.swap_remove(&id);
    }

    /// Notes that a rollback has gone back to before a body was made. Its handle may soon be another's.
    pub fn unmake(&mut self, body: BodyId) -> Unmade {
        let (id, player) = (self.id_of(body), self.players.iter().position(|&player| player == body));
        id.into_iter().for_each(|id| self.release(id));
        player.into_iter().for_each(|place| self.players[place] = BodyId::INVALID);
        self.released.retain(|&other| other != body);
        Unmade { id, player }
    }

    /// Gives a body that a replay has made anew all that it was before.
    pub fn remake(&mut self, body: BodyId, before: Unmade, now: u64) {
        if let Some(id) = before.id.filter(|&id| self.body(id).is_none() && self.id_of(body).is_none()) {
            self.track(id, body, now);
        }
        before
            .player
            .and_then(|place| self.players.get_mut(place))
            .into_iter()
            .for_each(|player| *player = body);
    }

    /// Puts a new body where the server's states have it at a tick, if there are any.
    pub fn place(&self, world: &mut impl ClientWorld, body: BodyId, tick: u64) {
        let entry = self.id_of(body).map(|id| &self.entries[&id]).filter(|entry| entry.is_told);
        entry
            .and_then(|entry| entry.state_at(tick as f64, world))
            .into_iter()
            .for_each(|state| world.put(body, &state));
    }

    /// The body that an id stands for.
    pub fn body(&self, id: u64) -> Option<BodyId> {
        self.entries.get(&id)?.body
    }

    /// The id that a body has.
    pub fn id_of(&self, body: BodyId) -> Option<u64> {
        self.ids.get(&body).copied()
    }

    /// Whether an id has left the client's interest, or the game.
    pub fn has_left(&self, id: u64) -> bool {
        self.entries.get(&id).is_some_and(|entry| entry.left.is_some())
    }

    /// The game's bytes that came with an id's newest state, or with the newest packet.
    pub fn data(&self, id: Option<u64>) -> Option<&[u8]> {
        match id {
            Some(id) => Some(&self.entries.get(&id).filter(|entry| entry.is_told)?.timeline.latest()?.data),
            None => self.game_data.back().map(|(_, data)| &data[..]),
        }
    }

    /// The newest tick that the server has sent.
    pub fn server_tick(&self) -> Option<u64> {
        self.gate.newest
    }

    /// The tracked bodies that are simulated.
    pub fn simulated_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.simulated.keys().filter_map(|&id| self.body(id))
    }
}

/// Rapier can panic if a jointed body is put to sleep in the step in which it or its partner is enabled.
fn may_be_put_to_sleep(world: &impl ClientWorld, body: BodyId) -> bool {
    let mut jointed = Vec::new();
    world.jointed(body, &mut jointed);
    jointed.is_empty()
}

/// Call it after enabling a body. Rapier then enables its joints, even one to a disabled body, which would drag it there. Disabling
/// that body anew undoes this.
fn keep_joints_off(world: &mut impl ClientWorld, body: BodyId) {
    let mut jointed = Vec::new();
    world.jointed(body, &mut jointed);
    for other in jointed {
        if let Some(state) = world.state(other).filter(|state| !state.enabled) {
            world.put(other, &State { enabled: true, asleep: false, ..state });
            world.put(other, &state);
        }
    }
}

impl Entry {
    /// Where the server's states put it at a tick.
    fn state_at(&self, tick: f64, world: &impl ClientWorld) -> Option<State> {
        let state = self.timeline.at(tick, world.centre_of_mass(self.body?)?, world.timing())?;
        Some(State { enabled: state.enabled && self.left.is_none(), ..state })
    }
}
