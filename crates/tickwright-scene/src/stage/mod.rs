//! A scene as a Rapier world, a ticker and a script. This source is compiled once for each dimension.

mod bodies;
mod capture;
mod cast;
mod colliders;
mod joints;
mod layers;
mod mass;
mod script;
mod silhouette;
mod view;

use super::library::{self, Frame, Game, Report, Tick, Ticker, Trial, rapier};
use super::{shapes, space};
use crate::{DrawnBody, Error, Scene, SceneSettings, State};
use cast::Cast;
use rapier::prelude::{PhysicsWorld, Pose, RigidBodyHandle};
use script::Script;
use view::View;

pub use capture::{capture, capture_named};

/// A running scene, with its world and its ticker in reach.
pub struct Stage {
    /// The world. Bodies that are added to it by hand take part, but have no name.
    pub world: PhysicsWorld,
    /// The ticker, with the scene's settings. Ticking it directly leaves out the script.
    pub ticker: Ticker,
    cast: Cast,
    script: Script,
}

impl Stage {
    /// Checks the scene and builds its world, at tick 0.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        if scene.settings.dimensions != space::DIMENSIONS {
            return Err(Error::new("the scene's `dimensions` are not those of this stage"));
        }
        scene.check()?;
        let mut world = empty_world(&scene.settings);
        let mut ticker = Ticker::new(scene.settings.for_ticker()?);
        let mut cast = Cast::new(scene)?;
        let script = Script::new(scene, &cast);
        for body in script.present_at_start(scene.bodies.len()) {
            cast.spawn(body, &mut world).tell(&mut ticker);
        }
        Ok(Self { world, ticker, cast, script })
    }

    /// Runs one tick, with its scripted actions.
    pub fn tick(&mut self) -> Report {
        self.prepare_tick();
        self.ticker.tick(&mut self.world)
    }

    /// Applies the next tick's actions now, so that the tick can be timed without them.
    pub fn prepare_tick(&mut self) {
        for arrival in self.script.play(self.ticker.ticks() + 1, &mut self.cast, &mut self.world) {
            arrival.tell(&mut self.ticker);
        }
    }

    /// Runs the ticks that a frame of `seconds` brings, and shows the state after each to `watch`.
    pub fn advance(&mut self, seconds: f64, mut watch: impl FnMut(&State<'_>)) -> Frame {
        let Self { world, ticker, cast, script } = self;
        let first = ticker.ticks() + 1;
        let frame = ticker.advance(world, seconds, |tick| {
            if tick.number() > first {
                watch(&View { world: tick.world, report: tick.last_report(), cast }.state(tick.number() - 1));
            }
            for arrival in script.play(tick.number(), cast, tick.world) {
                arrival.tell_during(tick);
            }
        });
        if frame.ticks() > 0 {
            watch(&self.state());
        }
        frame
    }

    /// The state after the latest tick.
    pub fn state(&self) -> State<'_> {
        View { world: &self.world, report: self.ticker.last_report(), cast: &self.cast }
            .state(self.ticker.ticks())
    }

    /// Where to draw each body after the latest [`advance`](Self::advance), in the scene's order.
    pub fn drawn(&self) -> Vec<DrawnBody<'_>> {
        let pose =
            |handle| self.ticker.pose(handle).or_else(|| Some(*self.world.bodies.get(handle)?.position()));
        self.cast.present().filter_map(|(name, handle)| Some(view::drawn(name, &pose(handle)?))).collect()
    }

    /// A copy of the stage as it is now, with its script and its bodies' names, for the library's checks.
    pub fn trial(&mut self) -> Trial {
        Trial::new(&mut self.world, &self.ticker)
            .game(Players { cast: self.cast.clone(), script: self.script.clone() })
    }

    /// The body of this name, while it is present.
    pub fn handle(&self, name: &str) -> Option<RigidBodyHandle> {
        self.cast.handle(self.cast.index(name)?)
    }

    /// The name of a body of the scene, also after it was removed.
    pub fn name(&self, body: RigidBodyHandle) -> Option<&str> {
        self.cast.name(body)
    }
}

#[derive(Clone)]
struct Players {
    cast: Cast,
    script: Script,
}

impl Game for Players {
    fn on_tick(&mut self, tick: &mut Tick<'_, PhysicsWorld>) {
        for arrival in self.script.play(tick.number(), &mut self.cast, tick.world) {
            arrival.tell_during(tick);
        }
    }

    fn name(&self, body: RigidBodyHandle) -> Option<String> {
        Some(self.cast.name(body).unwrap_or("the world").to_owned())
    }
}

fn empty_world(settings: &SceneSettings) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = space::vector(settings.gravity);
    let solver = &mut world.integration_parameters;
    solver.dt = settings.hz.recip() as f32;
    solver.length_unit = settings.length_unit;
    for (parameter, count) in [
        (&mut solver.num_solver_iterations, settings.solver_iterations),
        (&mut solver.num_internal_pgs_iterations, settings.pgs_iterations),
        (&mut solver.num_internal_stabilization_iterations, settings.stabilization_iterations),
    ] {
        *parameter = count.map_or(*parameter, |count| count as usize);
    }
    for (parameter, metres) in [
        (&mut solver.normalized_prediction_distance, settings.prediction_distance),
        (&mut solver.normalized_allowed_linear_error, settings.allowed_overlap),
        (&mut solver.normalized_max_corrective_velocity, settings.max_corrective_speed),
        (&mut solver.normalized_max_linear_velocity, settings.max_speed),
    ] {
        *parameter = metres.unwrap_or(*parameter);
    }
    world
}

fn pose(position: crate::Vector, rotation: crate::Rotation) -> Pose {
    Pose::from_parts(space::vector(position), space::rotation(rotation))
}
