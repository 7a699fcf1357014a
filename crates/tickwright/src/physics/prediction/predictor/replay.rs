//! Runs a predictor's ticks: new ones, and old ones again.

use super::super::client_world::Client;
use super::dim::kernel::net::{Plan, Tracker};
use super::engine::{Callbacks, Handle, Id};
use super::{AsWorld, Edit, Predicted, Predictor, Report, Ticker};
use tickwright_kernel::BodyId;
use tickwright_kernel::net::Maker;
use tickwright_kernel::net::constants::WINDOW;

/// A change that can be made only once, with its tick.
type Once<'a, G> = (u64, &'a mut dyn FnMut(&mut Edit<'_, G>));

impl<G: Predicted> Predictor<G> {
    /// Lends the tracker a view of everything else.
    pub(super) fn with_tracker<T>(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        work: impl FnOnce(&mut Tracker, &mut Client<'_, G>) -> T,
    ) -> T {
        let (dt, Self { past, game, tracker, .. }) = (ticker.dt(world), self);
        work(tracker, &mut Client { world: world.parts(), dt, ticker, past, game, trial: None })
    }

    /// Starts the past anew unless it ends at the present. Gives its oldest tick.
    pub(super) fn begin(&mut self, world: &mut G::World, ticker: &mut Ticker) -> u64 {
        self.present = ticker.ticks();
        if let Some((oldest, _)) = self.past.span().filter(|&(_, last)| last == self.present) {
            return oldest;
        }
        self.past.clear(world.parts().bodies);
        self.inputs.clear();
        self.forget_before(u64::MAX);
        self.past.save(world, ticker, &self.game);
        self.settled = self.present;
        self.present
    }

    pub(super) fn forget_before(&mut self, tick: u64) {
        self.past.forget_before(tick);
        self.spawns.forget_until(tick);
        self.removed.retain(|&(own, ..)| own > tick);
        self.edits.retain(|edit| !edit.is_made || edit.tick > tick);
    }

    pub(super) fn predict(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        input: G::Input,
        draws: bool,
    ) -> Report {
        let (oldest, tick) = (self.begin(world, ticker), ticker.ticks() + 1);
        // What the game has made between ticks must not be taken for what `on_tick` makes.
        self.note_spawns(world, tick, Maker::Other);
        self.link.push_input(tick, G::input_bytes(&input));
        self.inputs.drain(..self.inputs.len().saturating_sub((self.present - oldest) as usize));
        self.inputs.push_back(input);
        let report = self.run(world, ticker, self.inputs.len() - 1, None, draws);
        self.make_edits(world, ticker, |own| own == tick);
        self.past.save(world, ticker, &self.game);
        if tick - oldest > WINDOW {
            self.forget_before(tick - WINDOW);
        }
        self.present = tick;
        report
    }

    /// In a replay, only the `bystanders` among the proxies move.
    fn run(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        input: usize,
        bystanders: Option<&[u64]>,
        draws: bool,
    ) -> Report {
        let tick = ticker.ticks() + 1;
        self.game.on_tick(&mut ticker.next_tick(world), &self.inputs[input]);
        for body in self.note_spawns(world, tick, Maker::Tick) {
            let id = self.game.id_of_spawn(tick, body.handle());
            id.into_iter().for_each(|id| self.tracker.track_spawn(id, body, tick));
        }
        self.with_tracker(world, ticker, |tracker, client| match bystanders {
            Some(bystanders) => tracker.steer_in_replay(client, tick, bystanders),
            None => tracker.steer(client, tick),
        });
        ticker.run_tick(world, Callbacks { hooks: self.game.hooks(), handler: None }, draws)
    }

    /// Gives the bodies that have been made since it was last called.
    fn note_spawns(&mut self, world: &mut G::World, tick: u64, maker: Maker) -> Vec<BodyId> {
        let new = self.past.note_changes(world.parts().view());
        let new = self.spawns.note(tick, maker, new.into_iter().map(Handle::id));
        new.iter().for_each(|&(body, before)| self.tracker.remake(body, before, tick));
        new.into_iter().map(|(body, _)| body).collect()
    }

    /// Makes the dated edits that the world lacks, and whose ticks are due.
    fn make_edits(&mut self, world: &mut G::World, ticker: &mut Ticker, is_due: impl Fn(u64) -> bool) {
        let mut edits = std::mem::take(&mut self.edits);
        for edit in edits.iter_mut().filter(|edit| !edit.is_made && is_due(edit.tick)) {
            (edit.tick, edit.is_made) = (ticker.ticks(), true);
            self.make_edit(world, ticker, Maker::Edit(edit.number), &mut edit.change);
        }
        self.edits = edits;
    }

    fn make_edit(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        maker: Maker,
        change: &mut dyn FnMut(&mut Edit<'_, G>),
    ) {
        change(&mut Edit { world, ticker, game: &mut self.game, tracker: &mut self.tracker });
        let tick = ticker.ticks();
        let bodies = world.parts().bodies;
        let gone = self.tracker.tracked().filter(|&(body, _)| !bodies.contains(body.handle()));
        for (body, id) in gone.collect::<Vec<_>>() {
            self.tracker.untrack(id);
            self.removed.push((tick, id, body));
        }
        let new = self.note_spawns(world, tick, maker);
        self.with_tracker(world, ticker, |tracker, client| {
            new.iter().for_each(|&body| tracker.place(client, body, tick))
        });
    }

    /// The tick of the first dated edit that the world lacks, unless that is still to come.
    pub(super) fn first_edit(&self, oldest: u64) -> Option<u64> {
        let due = self.edits.iter().filter(|edit| !edit.is_made && edit.tick <= self.present);
        due.map(|edit| edit.tick.max(oldest)).min()
    }

    /// Goes back to `start`, and returns to the present by way of the edits and the server's states.
    pub(super) fn replay(
        &mut self,
        world: &mut G::World,
        ticker: &mut Ticker,
        start: u64,
        plan: &Plan,
        mut once: Option<Once<'_, G>>,
    ) {
        let present = ticker.ticks();
        self.note_spawns(world, present + 1, Maker::Other);
        let simulated = self.tracker.simulated_bodies().map(Id::handle);
        self.game = self
            .past
            .rewind(world, ticker, start, simulated)
            .expect("a replay starts at a tick that is kept");
        self.spawns.rewind(start, |body| self.tracker.unmake(body));
        for (_, id, body) in self.removed.extract_if(.., |(tick, ..)| *tick > start) {
            if world.parts().bodies.contains(body.handle()) {
                self.tracker.track(id, body, start);
            }
        }
        self.edits.iter_mut().for_each(|edit| edit.is_made &= edit.tick <= start);
        let bystanders = self.with_tracker(world, ticker, |tracker, client| {
            tracker.begin_replay(client, plan, start, present)
        });
        for tick in start..=present {
            self.make_edits(world, ticker, |own| own <= tick);
            if let Some((_, change)) = once.take_if(|(own, _)| *own == tick) {
                self.make_edit(world, ticker, Maker::Other, change);
            }
            self.with_tracker(world, ticker, |tracker, client| tracker.correct(client, tick));
            self.past.save(world, ticker, &self.game);
            let left = (present - tick) as usize;
            if left > 0 {
                let draws = left == 1 && ticker.is_drawn();
                let report = self.run(world, ticker, self.inputs.len() - left, Some(&bystanders), draws);
                self.unreported.reports.push(report);
            }
        }
        for id in self.spawns.take_unmade().filter_map(|unmade| unmade.id) {
            if self.tracker.body(id).is_none() {
                self.tracker.forget(id);
                self.unreported.left.push(id);
            }
        }
    }
}
