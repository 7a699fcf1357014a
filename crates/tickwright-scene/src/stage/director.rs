//! What changes a stage's world before each tick: a scene's script, or a recording.

use super::cast::Cast;
use super::library::{Game, Replay, Tick, Ticker};
use super::rapier::prelude::{PhysicsWorld, RigidBodyHandle};
use super::roster::Roster;
use super::script::Script;

#[derive(Clone)]
pub(super) enum Director {
    Scene(Cast, Script),
    Recording(Box<Replay>, Roster),
}

impl Director {
    pub fn of_replay(replay: Replay, world: &PhysicsWorld) -> Self {
        let mut roster = Roster::default();
        call_roll(&replay, &mut roster, world);
        Self::Recording(Box::new(replay), roster)
    }

    pub fn roster(&self) -> &Roster {
        match self {
            Self::Scene(cast, _) => &cast.roster,
            Self::Recording(_, roster) => roster,
        }
    }

    /// Makes the next tick's changes, unless that has been done.
    pub fn prepare(&mut self, world: &mut PhysicsWorld, ticker: &mut Ticker) {
        match self {
            Self::Scene(cast, script) => {
                script
                    .play(ticker.ticks() + 1, cast, world)
                    .into_iter()
                    .for_each(|arrival| arrival.tell(ticker));
            }
            Self::Recording(replay, roster) => {
                if replay.tick() <= ticker.ticks() && replay.prepare(world, ticker) {
                    call_roll(replay, roster, world);
                }
            }
        }
    }
}

impl Game for Director {
    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
        match self {
            Self::Scene(cast, script) => {
                script
                    .play(tick.number(), cast, tick.world)
                    .into_iter()
                    .for_each(|arrival| arrival.tell_during(tick));
            }
            Self::Recording(replay, roster) => {
                if replay.tick() < tick.number() && replay.prepare_during(tick) {
                    call_roll(replay, roster, tick.world);
                }
            }
        }
    }

    fn name(&self, body: RigidBodyHandle) -> Option<String> {
        Some(self.roster().name(body).unwrap_or("the world").to_owned())
    }
}

/// Lists a replay's bodies, each under a name of its own. One with no name and no collider only anchors joints.
fn call_roll(replay: &Replay, roster: &mut Roster, world: &PhysicsWorld) {
    let mut order = Vec::new();
    for place in roster.order.take().unwrap_or_default() {
        if roster.handle(place).is_some_and(|body| !world.bodies.contains(body)) {
            roster.leave(place);
        }
    }
    for body in replay.bodies() {
        let is_shown = || world.bodies.get(body).is_some_and(|body| !body.colliders().is_empty());
        if let Some(place) = roster.place(body) {
            order.push(place);
        } else if replay.name(body).is_some() || is_shown() {
            let index = body.into_raw_parts().0;
            let mut name = replay.name(body).map_or_else(|| format!("body{index}"), str::to_owned);
            while roster.index(&name).is_some_and(|place| roster.handle(place).is_some()) {
                name = format!("{name}_{index}");
            }
            let place = roster.enrol(&name);
            roster.arrive(place, body);
            order.push(place);
        }
    }
    roster.order = Some(order);
}
