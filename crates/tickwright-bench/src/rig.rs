//! A world with its game, ready to be run by any contender. This source is compiled once for each dimension.

use tickwright::Policy;
use tickwright_scene::Scene;

use super::library::rapier::prelude::*;
use super::library::{Overlap, Ticker, overlaps, state_hash};
use super::{DIMENSIONS, Stage};
use crate::measure::{Contender, Subject};

/// A game's own part in each tick, which is not timed.
pub trait Game {
    fn play(&mut self, _world: &mut PhysicsWorld, _ticker: &mut Ticker) {}

    fn hooks(&self) -> Option<&dyn PhysicsHooks> {
        None
    }

    /// Whether an overlap counts.
    fn judges(&self, _world: &PhysicsWorld, _overlap: &Overlap) -> bool {
        true
    }
}

impl Game for () {}

pub struct Rig {
    stage: Stage,
    game: Box<dyn Game>,
    is_bare: bool,
}

impl Rig {
    pub fn of_scene(scene: &Scene) -> Result<Box<dyn Subject>, tickwright_scene::Error> {
        Ok(Box::new(Self { stage: Stage::new(scene)?, game: Box::new(()), is_bare: false }))
    }

    pub fn of_game(world: PhysicsWorld, game: impl Game + 'static) -> Box<dyn Subject> {
        let mut empty = Scene::default();
        empty.settings.dimensions = DIMENSIONS;
        let mut stage = Stage::new(&empty).expect("an empty scene is valid");
        stage.world = world;
        Box::new(Self { stage, game: Box::new(game), is_bare: false })
    }
}

impl Subject for Rig {
    fn enter(&mut self, contender: Contender) {
        let Stage { world, ticker, .. } = &mut self.stage;
        match contender {
            Contender::Bare => self.is_bare = true,
            Contender::BareWithoutCcd => {
                (self.is_bare, world.integration_parameters.max_ccd_substeps) = (true, 0)
            }
            Contender::Recorded => _ = ticker.start_flight_recorder(world, 10.0).expect("it has no other"),
            // Plain is the baseline, so it does not follow touches. Every other policy has its defaults.
            Contender::Ticker(policy) => {
                let settings = ticker.settings().to_builder().policy(policy).events(policy != Policy::Plain);
                ticker.set_settings(settings.build().expect("a parsed policy is valid"));
            }
        }
    }

    fn play(&mut self) {
        self.stage.prepare_tick();
        self.game.play(&mut self.stage.world, &mut self.stage.ticker);
    }

    fn tick(&mut self) -> (bool, bool) {
        let Stage { world, ticker, .. } = &mut self.stage;
        let report = match self.game.hooks() {
            hooks if self.is_bare => {
                world.step_with_events(hooks.unwrap_or(&()), &());
                return (false, false);
            }
            Some(hooks) => ticker.tick_with(world, hooks, &()),
            None => ticker.tick(world),
        };
        (report.is_cut(), report.capped())
    }

    fn overlap(&self) -> f32 {
        let world = &self.stage.world;
        let judged = overlaps(world).into_iter().filter(|overlap| self.game.judges(world, overlap));
        judged.map(|overlap| overlap.depth).fold(0.0, f32::max) / world.integration_parameters.length_unit
    }

    fn hash(&self) -> u64 {
        state_hash(&self.stage.world.bodies)
    }
}
