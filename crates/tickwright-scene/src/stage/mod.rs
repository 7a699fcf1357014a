//! A scene as a Rapier world, a ticker and a script. This source is compiled once for each dimension.

mod bodies;
mod body_names;
mod body_templates;
mod capture;
mod colliders;
mod driver;
mod joints;
mod layers;
mod mass;
mod script;
mod silhouette;
mod view;

use tickwright::Recording;

use super::library::{self, Frame, Game, Recorder, Replay, Report, Ticker, Trial, rapier};
use super::{shapes, space};
use crate::{Divergence, DrawnBody, Error, Loaded, Playback, Scene, SceneSettings, State};
use body_templates::BodyTemplates;
use driver::Driver;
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
    driver: Driver,
}

impl Stage {
    /// Checks the scene and builds its world, at tick 0.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        if scene.settings.dimensions != space::DIMENSIONS {
            return Err(Error::new("the scene's `dimensions` are not those of this stage"));
        }
        scene.check()?;
        let mut world = empty_world(&scene.settings);
        let settings = scene.settings.for_ticker()?.to_builder().important_layers(layers::important(scene));
        let mut ticker = Ticker::new(settings.build()?);
        let mut templates = BodyTemplates::new(scene)?;
        let script = Script::new(scene, &templates);
        for body in script.present_at_start(scene.bodies.len()) {
            templates.spawn(body, &mut world).register(&mut ticker);
        }
        Ok(Self { world, ticker, driver: Driver::Scene(templates, script) })
    }

    /// A recorded world at its first tick, with the recorded changes for its script. Past their end it runs on by itself.
    pub fn replay(recording: &Recording) -> Result<Self, Error> {
        Self::playing(recording, Playback::default())
    }

    /// As [`replay`](Self::replay). Only [`tick`](Self::tick) shows the recorded motion: `advance` always simulates.
    #[doc(hidden)]
    pub fn playing(recording: &Recording, playback: Playback) -> Result<Self, Error> {
        let (mut replay, world, mut ticker) = Replay::start_near(recording, playback.near)?;
        if let Some(policy) = playback.policy {
            replay.force_policy(policy, &mut ticker)?;
        }
        Ok(Self { driver: Driver::of_replay(replay, &world, playback.is_shown), world, ticker })
    }

    /// How a [replay](Self::replay) differs from its recording after the latest tick, if it does.
    pub fn divergence(&self) -> Option<Divergence> {
        let Driver::Recording(replay, body_names, false) = &self.driver else { return None };
        let found =
            replay.check(&self.world.bodies).err().filter(|found| found.tick == self.ticker.ticks())?;
        let body = found.body.and_then(|body| body_names.name(body)).map(str::to_owned).or(found.name);
        Some(Divergence { tick: found.tick, body })
    }

    /// Starts the ticker's recorder, with the bodies' names. Call it before the first tick.
    pub fn start_recording(&mut self) -> Result<(), Error> {
        name_bodies(self.ticker.start_recording(&mut self.world)?, &self.driver);
        Ok(())
    }

    /// Starts the ticker's flight recorder, with the bodies' names.
    pub fn start_flight_recorder(&mut self, seconds: f64) -> Result<(), Error> {
        name_bodies(self.ticker.start_flight_recorder(&mut self.world, seconds)?, &self.driver);
        Ok(())
    }

    /// The stage as a scene that starts now, with its bodies' names. See [`capture`].
    pub fn capture(&mut self) -> Loaded {
        let body_names = self.driver.body_names();
        capture_named(&mut self.world, &self.ticker, |body| body_names.name(body).map(str::to_owned))
    }

    /// Runs one tick, with its scripted actions.
    pub fn tick(&mut self) -> Report {
        self.prepare_tick();
        if let Driver::Recording(replay, _, true) = &self.driver {
            replay.show(&mut self.world, &mut self.ticker);
            return self.ticker.last_report().clone();
        }
        self.ticker.tick(&mut self.world)
    }

    /// Applies the next tick's actions now, so that the tick can be timed without them.
    #[doc(hidden)]
    pub fn prepare_tick(&mut self) {
        self.driver.prepare(&mut self.world, &mut self.ticker);
    }

    /// Runs the ticks that a frame of `seconds` brings, and shows the state after each to `watch`.
    pub fn advance(&mut self, seconds: f64, mut watch: impl FnMut(&State<'_>)) -> Frame {
        let Self { world, ticker, driver } = self;
        let first = ticker.ticks() + 1;
        let frame = ticker.advance(world, seconds, |tick| {
            if tick.number() > first {
                watch(
                    &View { world: tick.world, report: tick.last_report(), body_names: driver.body_names() }
                        .state(tick.number() - 1),
                );
            }
            driver.on_tick(tick);
        });
        if frame.ticks() > 0 {
            watch(&self.state());
        }
        frame
    }

    /// The state after the latest tick.
    pub fn state(&self) -> State<'_> {
        View { world: &self.world, report: self.ticker.last_report(), body_names: self.driver.body_names() }
            .state(self.ticker.ticks())
    }

    /// Where to draw each body after the latest [`advance`](Self::advance), in the scene's order.
    pub fn drawn(&self) -> Vec<DrawnBody<'_>> {
        let pose =
            |handle| self.ticker.pose(handle).or_else(|| Some(*self.world.bodies.get(handle)?.position()));
        self.driver
            .body_names()
            .present()
            .filter_map(|(name, handle)| Some(view::drawn(name, &pose(handle)?)))
            .collect()
    }

    /// A copy of the stage as it is now, with its script and its bodies' names, for the library's checks.
    pub fn trial(&mut self) -> Trial {
        Trial::new(&mut self.world, &self.ticker).game(self.driver.clone())
    }

    /// The body of this name, while it is present.
    pub fn handle(&self, name: &str) -> Option<RigidBodyHandle> {
        let body_names = self.driver.body_names();
        body_names.handle(body_names.index(name)?)
    }

    /// The name of a body of the scene, also after it was removed.
    pub fn name(&self, body: RigidBodyHandle) -> Option<&str> {
        self.driver.body_names().name(body)
    }
}

/// Each name first takes its place in the order, which it keeps while its body is absent.
fn name_bodies(recorder: &mut Recorder, driver: &Driver) {
    driver.body_names().all().for_each(|(name, _)| recorder.name(RigidBodyHandle::invalid(), name));
    driver.body_names().present().for_each(|(name, body)| recorder.name(body, name));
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
