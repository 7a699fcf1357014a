//! The scenes that the command, the tests and the benchmarks share.

mod arcade;
mod busy;
mod calm;
mod city;
mod crashes;
mod ragdoll;
mod street;
mod structures;
mod symptoms;
mod town;

pub use town::town;

use crate::Scene;

/// A scene that needs no file.
///
/// ```
/// # use tickwright_scene::BuiltIn;
/// let scene = BuiltIn::named("head-on").unwrap().scene();
/// assert_eq!(scene.bodies.len(), 3);
/// ```
#[derive(Debug)]
pub struct BuiltIn {
    name: &'static str,
    about: &'static str,
    ticks: u64,
    build: fn() -> Scene,
    sound: bool,
}

const fn entry(name: &'static str, ticks: u64, build: fn() -> Scene, about: &'static str) -> BuiltIn {
    BuiltIn { name, about, ticks, build, sound: true }
}

const fn symptom(name: &'static str, ticks: u64, build: fn() -> Scene, about: &'static str) -> BuiltIn {
    BuiltIn { name, about, ticks, build, sound: false }
}

static ALL: [BuiltIn; 39] = [
    entry("head-on", 120, crashes::head_on, "two cars meet off centre, closing at 60 m/s"),
    entry("rear-end", 120, crashes::rear_end, "a car at 45 m/s runs into one at 10 m/s"),
    entry("t-bone", 120, crashes::t_bone, "a car at 35 m/s hits the side of one that crosses"),
    entry("pedestrian", 120, crashes::pedestrian, "a car at 25 m/s hits a person"),
    entry("trailer", 120, crashes::trailer, "a car at 40 m/s hits the side of a hitched trailer"),
    entry("thin-wall", 120, crashes::thin_wall, "a car at 60 m/s hits a fixed wall 5 cm thick"),
    entry("queue", 120, calm::queue, "six cars at 30 m/s, 20 cm apart"),
    entry("scrape", 120, calm::scrape, "one car passes another with 5 mm to spare"),
    entry("chase", 120, calm::chase, "one car pushes another from 20 m/s"),
    entry("crowd", 240, calm::crowd, "twelve people walk past a parked car"),
    entry("stack", 240, structures::stack, "ten crates stand on each other until they sleep"),
    entry("chain", 240, structures::chain, "a chain of 20 links swings a load of 100 times a link's mass"),
    entry(
        "town",
        town::TICKS,
        || town(1000, 20),
        "1,000 cars in two-way traffic, and 20 head-ons beside them",
    ),
    entry(
        "pinball",
        600,
        arcade::pinball,
        "2D, in pixels: a fast ball, thin rails, bumpers and scripted flippers",
    ),
    entry("pong", 300, arcade::pong, "2D, in pixels: a rally at 60 pixels a tick, a miss and a new serve"),
    entry("city", 180, city::city, "busy: 108 cars, with trailers, props and people, on a mesh road"),
    entry("avalanche", 180, busy::avalanche, "busy: 400 crates, drums and balls fall in a heap"),
    entry("demolition", 180, busy::demolition, "busy: a car at 22 m/s goes through a wall of 288 blocks"),
    entry("ragdolls", 180, busy::ragdolls, "busy: a car at 20 m/s runs into twelve ragdolls"),
    entry("blast", 120, busy::blast, "busy: 343 chunks are blown apart in a bunker"),
    entry("mixer", 240, busy::mixer, "busy, 2D: a paddle stirs 480 grains"),
    symptom("jitter", 600, symptoms::jitter, "symptom: two light links shake under a heavy load"),
    symptom("tunnelling", 30, symptoms::tunnelling, "symptom: a shot passes through a plate"),
    symptom(
        "exploding",
        180,
        symptoms::exploding,
        "symptom: crates that start inside each other burst apart",
    ),
    symptom("floaty", 600, symptoms::floaty, "symptom: a crate in pixels falls as if on the moon"),
    symptom("sticky", 120, symptoms::sticky, "symptom: a player who steers into a wall hangs on it"),
    symptom("laggy", 30, symptoms::laggy, "symptom: a runner is drawn well behind where it is"),
    symptom("feather", 120, symptoms::feather, "symptom: an anvil falls no faster than a feather"),
    symptom("restless", 600, symptoms::restless, "symptom: a ball rolls on and on"),
    symptom("slow-frames", 480, symptoms::slow_frames, "symptom: a runner slows down with the frame rate"),
    symptom("hitch", 20, symptoms::hitch, "symptom: a chain flies apart in steps as long as a hitch"),
    symptom(
        "slow-wheel",
        300,
        symptoms::slow_wheel,
        "symptom: a motor's wheel reaches under half of its speed",
    ),
    symptom("bending", 300, symptoms::bending, "symptom: a welded post bends under a load"),
    symptom("tumbling", 600, symptoms::tumbling, "symptom: a plank that tumbles in space slows down"),
    symptom("dozing", 600, symptoms::dozing, "symptom: a ball rolls up a slope, and falls asleep there"),
    entry("tiles", 200, symptoms::tiles, "a crate, a ball and a drum cross a floor of flush tiles"),
    symptom("lip", 200, symptoms::lip, "symptom: a crate stops dead on a floor that looks flat"),
    symptom("bouncy", 600, symptoms::bouncy, "symptom: a dropped ball bounces higher each time"),
    symptom("dead-stop", 120, symptoms::dead_stop, "symptom: a kinematic pedestrian stops a car dead"),
];

impl BuiltIn {
    /// All of them.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// The one of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|built_in| built_in.name == name)
    }

    /// What the command calls it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What happens in it, in a line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// False for the scenes that have a fault on purpose, to show a symptom.
    pub fn is_sound(&self) -> bool {
        self.sound
    }

    /// Its description.
    pub fn scene(&self) -> Scene {
        let mut scene = (self.build)();
        scene.settings.ticks = Some(self.ticks);
        scene
    }
}
