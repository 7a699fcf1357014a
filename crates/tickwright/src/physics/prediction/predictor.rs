//! A client that runs ahead of its server.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use super::super::engine::Callbacks;
use super::super::{AsWorld, Event, Frame, History, Report, Tick, Ticker};
use super::dim::rapier::prelude::*;
use super::proxies::{Near, Proxies, ProxyContext, Sets, Tracked};
use super::{BodyStates, Map};
use crate::Error;

/// How many ticks a client may be ahead of the last state that it can use.
const WINDOW: usize = 120;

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
}

/// What [`Predictor::reconcile`] did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Correction {
    /// The simulated bodies that were not as the server said, and how far off each was, in the world's units.
    pub errors: Vec<(RigidBodyHandle, f32)>,
    /// A report for each tick that ran again.
    pub reports: Vec<Report>,
    /// How many states of simulated bodies were too old to use.
    pub late: usize,
    /// Whether the server was ahead, so that the client skipped to its tick.
    pub skipped: bool,
}

impl Correction {
    /// The events that only the corrected ticks have, and that the game has therefore not received.
    pub fn new_events(&self) -> impl Iterator<Item = &Event> {
        self.reports.iter().flat_map(Report::events).filter(|event| !event.replayed)
    }
}

/// Predicts a game against an authoritative server. It simulates what is near its players, and holds distant bodies
/// as kinematic proxies that follow the server's [`BodyStates`].
///
/// The client counts ticks as the server does, and runs ahead by enough for each input to arrive before its tick.
/// Change the world only in [`Predicted::on_tick`] and [`edit`](Self::edit), or a rollback will undo the change.
pub struct Predictor<G: Predicted> {
    game: G,
    proxies: Arc<Proxies>,
    history: History<(G, Arc<Proxies>)>,
    /// Of the last ticks, the newest last.
    inputs: VecDeque<G::Input>,
    tracked: Map<u64, Tracked>,
    near: Near,
    newest: Option<u64>,
    has_news: bool,
}

impl<G: Predicted> Predictor<G> {
    /// A predictor that tracks no body yet.
    pub fn new(game: G) -> Self {
        Self {
            game,
            proxies: Arc::default(),
            history: History::new(WINDOW + 1),
            inputs: VecDeque::new(),
            tracked: Map::default(),
            near: Near { players: Vec::new(), radius: f32::INFINITY },
            newest: None,
            has_news: false,
        }
    }

    /// The game's state at the predicted tick.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Says which body the server's states for `id` are of. States of other ids are ignored.
    pub fn track(&mut self, id: u64, body: RigidBodyHandle) {
        self.tracked.insert(id, Tracked { body, latest: None, fresh: false, reach: None });
    }

    /// Forgets an id, as when its body is removed. A proxy is simulated again from the next correction on.
    pub fn untrack(&mut self, id: u64) {
        self.tracked.shift_remove(&id);
    }

    /// The body that an id stands for.
    pub fn body(&self, id: u64) -> Option<RigidBodyHandle> {
        self.tracked.get(&id).map(|tracked| tracked.body)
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
        self.near = Near { players: players.into_iter().collect(), radius: metres };
        Ok(())
    }

    /// Whether a body only follows the server.
    pub fn is_proxy(&self, body: RigidBodyHandle) -> bool {
        self.proxies.contains(&body)
    }

    /// The newest tick that the server has sent.
    pub fn server_tick(&self) -> Option<u64> {
        self.newest
    }

    /// Takes states from the server, in any order. One that is no newer than its body's last is ignored.
    ///
    /// Their tick is trusted: one from far in the future would make all later states look old.
    pub fn receive(&mut self, states: &BodyStates) {
        self.has_news |= Some(states.tick()) > self.newest;
        self.newest = self.newest.max(Some(states.tick()));
        for state in states.bodies() {
            if let Some(tracked) = self.tracked.get_mut(&state.id)
                && tracked.latest.is_none_or(|(tick, _)| tick < states.tick())
            {
                (tracked.latest, tracked.fresh, self.has_news) = (Some((states.tick(), *state)), true, true);
            }
        }
    }

    /// Compares what was [received](Self::receive) with what was predicted. Where a bit differs, or a body has come
    /// near or gone far, it rolls back, takes the server's word, and replays the inputs since. Call it once a frame.
    pub fn reconcile(&mut self, world: &mut G::World, ticker: &mut Ticker) -> Correction {
        let mut correction = Correction::default();
        let Some(newest) = self.newest.filter(|_| std::mem::take(&mut self.has_news)) else {
            return correction;
        };
        if newest > ticker.ticks() {
            ticker.skip_to(newest);
            correction.skipped = true;
        }
        let oldest = self.begin(world, ticker);
        let (metre, mut first_wrong) = (world.parts().parameters.length_unit, None);
        for tracked in self.tracked.values_mut().filter(|tracked| tracked.fresh) {
            tracked.fresh = false;
            let Some((tick, state)) = tracked.latest.filter(|_| !self.proxies.contains(&tracked.body)) else {
                continue;
            };
            correction.late += usize::from(tick < oldest);
            let own = self.history.get(tick).and_then(|(snapshot, _)| snapshot.bodies().get(tracked.body));
            if let Some(own) = own.filter(|own| !state.matches(own, metre)) {
                correction.errors.push((tracked.body, own.translation().distance(state.pose.translation)));
                first_wrong = Some(first_wrong.unwrap_or(tick).min(tick));
            }
        }
        let base = newest.max(oldest);
        let wanted = self.choose_proxies(world, ticker, base);
        if let Some(start) = first_wrong.or(wanted.is_some().then_some(base)) {
            correction.reports =
                self.replay(world, ticker, start, wanted.map(|wanted| (base, wanted)), |_, _, _| {});
        }
        self.history.forget_before(base);
        correction
    }

    /// Predicts one tick, in place of [`Ticker::tick`].
    pub fn tick(&mut self, world: &mut G::World, ticker: &mut Ticker, input: G::Input) -> Report {
        let draws = ticker.leave_frame();
        self.predict(world, ticker, input, draws)
    }

    /// Predicts the ticks of a frame, in place of [`Ticker::advance`]. `input` is asked once for each, with its number,
    /// and is where the game sends that input to the server.
    pub fn advance(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        seconds: impl Into<f64>,
        mut input: impl FnMut(u64) -> G::Input,
    ) -> Frame {
        ticker.frame(world, seconds.into(), |ticker, world, draws| {
            self.predict(world, ticker, input(ticker.ticks() + 1), draws)
        })
    }

    /// Changes the world for good, as when the server says that a body has come or gone. The change is made at the
    /// oldest tick that can still be rolled back to, and the ticks since are replayed.
    pub fn edit<R>(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        change: impl FnOnce(&mut G::World, &mut Ticker, &mut G) -> R,
    ) -> R {
        let (oldest, mut result) = (self.begin(world, ticker), None);
        self.replay(world, ticker, oldest, None, |world, ticker, game| {
            result = Some(change(world, ticker, game))
        });
        result.expect("a replay makes its change")
    }

    /// Starts the history anew unless it ends at the present. Gives its oldest tick.
    fn begin(&mut self, world: &mut G::World, ticker: &mut Ticker) -> u64 {
        if self.history.ticks().next_back() != Some(ticker.ticks()) {
            self.history.forget_before(u64::MAX);
            self.inputs.clear();
            self.save(world, ticker);
        }
        self.history.ticks().next().unwrap_or(ticker.ticks())
    }

    fn save(&mut self, world: &mut G::World, ticker: &mut Ticker) {
        self.history.push(ticker.save(world), (self.game.clone(), Arc::clone(&self.proxies)));
    }

    fn predict(&mut self, world: &mut G::World, ticker: &mut Ticker, input: G::Input, draws: bool) -> Report {
        self.begin(world, ticker);
        if self.inputs.len() == WINDOW {
            self.inputs.pop_front();
        }
        self.inputs.push_back(input);
        let report = self.run(world, ticker, self.inputs.len() - 1, draws);
        self.save(world, ticker);
        report
    }

    fn run(&mut self, world: &mut G::World, ticker: &mut Ticker, input: usize, draws: bool) -> Report {
        self.game.on_tick(&mut ticker.next_tick(world), &self.inputs[input]);
        let (tick, dt) = (ticker.ticks() + 1, ticker.dt(world));
        let parts = world.parts();
        let context = ProxyContext { tick, dt, parameters: parts.parameters };
        for tracked in self.tracked.values().filter(|tracked| self.proxies.contains(&tracked.body)) {
            context.steer(tracked, parts.bodies);
        }
        ticker.run_tick(world, Callbacks { hooks: self.game.hooks(), handler: None }, draws)
    }

    /// The proxies that a tick in the history should have, if it has others.
    fn choose_proxies(&mut self, world: &mut G::World, ticker: &Ticker, tick: u64) -> Option<Proxies> {
        let (snapshot, (_, proxies)) = self.history.get(tick)?;
        let dt = ticker.dt(world);
        let parts = world.parts();
        let (joints, multibody_joints) = (&*parts.impulse_joints, &*parts.multibody_joints);
        let sets =
            Sets { bodies: snapshot.bodies(), colliders: snapshot.colliders(), joints, multibody_joints };
        let wanted = ProxyContext { tick, dt, parameters: parts.parameters }.choose(
            &self.near,
            &mut self.tracked,
            proxies,
            &sets,
        );
        (wanted != **proxies).then_some(wanted)
    }

    /// Goes back to `start`, makes a change, and returns to the present by way of the server's states.
    fn replay(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        start: u64,
        mut new_proxies: Option<(u64, Proxies)>,
        change: impl FnOnce(&mut G::World, &mut Ticker, &mut G),
    ) -> Vec<Report> {
        let (present, mut reports) = (ticker.ticks(), Vec::new());
        if let Some((snapshot, saved)) = self.history.get(start) {
            ticker.roll_back(world, snapshot);
            (self.game, self.proxies) = saved.clone();
        }
        change(world, ticker, &mut self.game);
        loop {
            let tick = ticker.ticks();
            let wanted = new_proxies.take_if(|(when, _)| *when == tick).map(|(_, wanted)| Arc::new(wanted));
            let before = Arc::clone(&self.proxies);
            self.proxies = wanted.unwrap_or_else(|| Arc::clone(&before));
            self.apply_server_states(world, ticker, &before);
            self.save(world, ticker);
            let left = present.saturating_sub(tick) as usize;
            if left == 0 || left > self.inputs.len() {
                return reports;
            }
            reports.push(self.run(world, ticker, self.inputs.len() - left, left == 1 && ticker.is_drawn()));
        }
    }

    /// Makes the world as the server says that it was at this tick. `before` were the proxies until now.
    fn apply_server_states(&self, world: &mut G::World, ticker: &Ticker, before: &Proxies) {
        let (tick, dt) = (ticker.ticks(), ticker.dt(world));
        let parts = world.parts();
        let context = ProxyContext { tick, dt, parameters: parts.parameters };
        for tracked in self.tracked.values() {
            let is_proxy = self.proxies.contains(&tracked.body);
            if is_proxy != before.contains(&tracked.body) {
                context.convert(tracked, is_proxy, parts.bodies);
            } else if let Some((_, state)) = tracked.latest.filter(|&(when, _)| when == tick && !is_proxy)
                && parts
                    .bodies
                    .get(tracked.body)
                    .is_some_and(|own| !state.matches(own, parts.parameters.length_unit))
            {
                state.put_into(&mut parts.bodies[tracked.body]);
            }
        }
        let mut untracked: Vec<_> = before.difference(&self.proxies).copied().collect();
        untracked.retain(|&body| parts.bodies.get(body).is_some_and(RigidBody::is_kinematic));
        untracked.sort_unstable_by_key(|body| body.into_raw_parts());
        untracked.into_iter().for_each(|body| parts.bodies[body].set_body_type(RigidBodyType::Dynamic, true));
    }
}

impl<G: Predicted> fmt::Debug for Predictor<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Predictor").field("server_tick", &self.newest).finish_non_exhaustive()
    }
}
