//! The list of what is measured.

use tickwright_scene::Dimensions::{Three, Two};
use tickwright_scene::{BuiltIn, Error};

use crate::dim2::shooter::shooter;
use crate::dim3::city::{Hooks, city};
use crate::dim3::pushing::{lorries, walkers};
use crate::dim3::tiles::tiles;
use crate::dim3::worlds::{cars_on_a_mesh, mass_crash, pit, sleepers, stacks, traffic};
use crate::measure::Subject;
use crate::quiet::{net, platforms, pyramids, traffic_2d};
use crate::{dim2, dim3};

pub type Build = Box<dyn Fn() -> Box<dyn Subject>>;

pub struct Scene {
    pub name: String,
    pub build: Build,
    /// Ticks that are run first and not timed: Rapier builds its trees in them, and sleepers fall asleep.
    pub warm_up: usize,
    pub ticks: usize,
}

fn subject(scene: &tickwright_scene::Scene) -> Result<Box<dyn Subject>, Error> {
    if scene.settings.dimensions == Two { dim2::Rig::of_scene(scene) } else { dim3::Rig::of_scene(scene) }
}

impl Scene {
    /// A scene file, or a built-in scene, for its own length.
    pub fn load(name: &str) -> Result<Self, Error> {
        let scene = tickwright_scene::load(name)?.scene;
        subject(&scene)?;
        let ticks = scene.settings.length().max(3) as usize - 2;
        let name =
            std::path::Path::new(name).file_stem().map_or(name.into(), |stem| stem.to_string_lossy()).into();
        Ok(Self { name, build: described(move || scene.clone()), warm_up: 2, ticks })
    }
}

fn described(scene: impl Fn() -> tickwright_scene::Scene + 'static) -> Build {
    Box::new(move || subject(&scene()).expect("the scene is valid"))
}

fn world(build: fn() -> tickwright::dim3::rapier::prelude::PhysicsWorld) -> Build {
    Box::new(move || dim3::Rig::of_game(build(), ()))
}

/// The scenes of each set, by its name.
pub fn sets() -> [(&'static str, Vec<Scene>); 3] {
    let scene = |name: &str, build, warm_up, ticks| Scene { name: name.into(), build, warm_up, ticks };
    let built_in = |name: &'static str| {
        let built_in = BuiltIn::named(name).expect("it is built in");
        scene(name, described(|| built_in.scene()), 2, built_in.scene().settings.length() as usize - 2)
    };
    let quiet = vec![
        scene("town-1000", world(|| traffic(1000, 0)), 2, 118),
        scene("town-10000", world(|| traffic(10_000, 0)), 2, 20),
        scene("traffic-2d", described(traffic_2d), 2, 20),
        scene("stacks-5000", world(stacks), 10, 30),
        scene("pyramids", described(|| pyramids(Three)), 5, 10),
        scene("pyramids-2d", described(|| pyramids(Two)), 5, 10),
        scene("net", described(|| net(Three)), 2, 30),
        scene("net-2d", described(|| net(Two)), 2, 30),
        scene("platforms", described(|| platforms(Three)), 2, 30),
        scene("platforms-2d", described(|| platforms(Two)), 2, 30),
        scene("mesh-500", world(cars_on_a_mesh), 2, 30),
        scene("sleepers-10000", world(sleepers), 45, 120),
        scene("tiles-10000", Box::new(tiles), 10, 120),
        scene("walkers", Box::new(walkers), 30, 120),
        scene("lorries", Box::new(lorries), 30, 120),
    ];
    let games = vec![
        scene("town-20-crashes", world(|| traffic(1000, 20)), 2, 118),
        scene("driven-city", Box::new(|| city(Hooks::None)), 40, 600),
        scene("driven-city-friction", Box::new(|| city(Hooks::Friction)), 40, 600),
        scene("driven-city-filter", Box::new(|| city(Hooks::Filter)), 40, 600),
        scene("shooter", Box::new(shooter), 60, 600),
    ];
    let mut busy = Vec::from(["avalanche", "demolition", "ragdolls", "blast", "mixer", "city"].map(built_in));
    busy.extend([
        scene("pit-2000", world(|| pit(10)), 2, 240),
        scene("crashes-300", world(mass_crash), 2, 60),
    ]);
    [("quiet", quiet), ("games", games), ("busy", busy)]
}
