//! What changes a stage's world before each tick: a scene's script, or a recording.

use super::body_names::BodyNames;
use super::body_templates::BodyTemplates;
use super::library::{Game, Replay, Tick, Ticker};
use super::rapier::prelude::{PhysicsWorld, RigidBodyHandle};
use super::script::Script;

#[derive(Clone)]
pub(super) enum Driver {
    Scene(BodyTemplates, Script),
    /// With whether the bodies are put where they really were, and not simulated.
    Recording(Box<Replay>, BodyNames, bool),
}

impl Driver {
    pub fn of_replay(replay: Replay, world: &PhysicsWorld, is_shown: bool) -> Self {
        let mut body_names = BodyNames::default();
        list_replay_bodies(&replay, &mut body_names, world);
        Self::Recording(Box::new(replay), body_names, is_shown)
    }

    pub fn body_names(&self) -> &BodyNames {
        match self {
            Self::Scene(templates, _) => &templates.body_names,
            Self::Recording(_, body_names, _) => body_names,
        }
    }

    /// Makes the next tick's changes, unless that has been done.
    pub fn prepare(&mut self, world: &mut PhysicsWorld, ticker: &mut Ticker) {
        match self {
            Self::Scene(templates, script) => {
                script
                    .play(ticker.ticks() + 1, templates, world)
                    .into_iter()
                    .for_each(|spawned| spawned.register(ticker));
            }
            Self::Recording(replay, body_names, _) => {
                if replay.tick() <= ticker.ticks() && replay.prepare(world, ticker) {
                    list_replay_bodies(replay, body_names, world);
                }
            }
        }
    }
}

impl Game for Driver {
    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
        match self {
            Self::Scene(templates, script) => {
                script
                    .play(tick.number(), templates, tick.world)
                    .into_iter()
                    .for_each(|spawned| spawned.register_during(tick));
            }
            Self::Recording(replay, body_names, _) => {
                if replay.tick() < tick.number() && replay.prepare_during(tick) {
                    list_replay_bodies(replay, body_names, tick.world);
                }
            }
        }
    }

    fn name(&self, body: RigidBodyHandle) -> Option<String> {
        Some(self.body_names().name(body).unwrap_or("the world").to_owned())
    }
}

/// Lists a replay's bodies, each under a name of its own. One with no name and no collider only anchors joints.
fn list_replay_bodies(replay: &Replay, body_names: &mut BodyNames, world: &PhysicsWorld) {
    let mut order = Vec::new();
    for place in body_names.order.take().unwrap_or_default() {
        if body_names.handle(place).is_some_and(|body| !world.bodies.contains(body)) {
            body_names.take_handle(place);
        }
    }
    for body in replay.bodies() {
        let is_shown = || world.bodies.get(body).is_some_and(|body| !body.colliders().is_empty());
        if let Some(place) = body_names.place(body) {
            order.push(place);
        } else if replay.name(body).is_some() || is_shown() {
            let index = body.into_raw_parts().0;
            let mut name = replay.name(body).map_or_else(|| format!("body{index}"), str::to_owned);
            while body_names.index(&name).is_some_and(|place| body_names.handle(place).is_some()) {
                name = format!("{name}_{index}");
            }
            let place = body_names.add_name(&name);
            body_names.set_handle(place, body);
            order.push(place);
        }
    }
    body_names.order = Some(order);
}
