//! A running scene or recording of either dimension, and what is sent to the page for each tick.

use serde::Serialize;
use tickwright::tuning::Finding;
use tickwright_scene::Scene;

use crate::Failure;
use crate::looks::{Looks, Point};

/// The numbers for one body: position (3), rotation (4), velocity (3), spin (3) and the flags below.
pub const BODY_NUMBERS: usize = 14;
/// It is in the world, and has not broken.
pub const PRESENT: u8 = 1;
pub const ASLEEP: u8 = 2;
/// It took more than one step.
pub const CUT: u8 = 4;
/// It was spawned or teleported, and is not to be drawn on the way.
pub const JUMPED: u8 = 8;

/// The page keeps every tick of a run, up to these limits.
pub const MAX_TICKS: u64 = 20_000;
/// No more are drawn.
pub const MAX_JOINTS: usize = 2000;
const MAX_BYTES: usize = 128 << 20;

pub trait Run {
    /// With its tweaks. For a recording, it is a capture of the start.
    fn scene(&self) -> &Scene;

    /// How many bodies, and colliders with no body, are ever in the world.
    fn figures(&self) -> usize;

    /// What that scene lacks, if it is a capture.
    fn losses(&self) -> &[String];

    /// The number of the last tick.
    fn ticks(&self) -> u64;

    /// Whether the bodies are put where they really were, and not simulated.
    fn is_shown(&self) -> bool;

    /// Makes the changes before the next tick, so that the page can time that without them.
    fn prepare_tick(&mut self) -> Result<(), Failure>;

    fn tick(&mut self);

    /// Adds the numbers of each figure. Ask once after each tick.
    fn state(&mut self, numbers: &mut Vec<f32>) -> TickData;

    /// Ask once, before the first tick.
    fn looks(&mut self) -> Result<Looks, Failure>;

    fn doctor(&self) -> Result<Vec<Finding>, Failure>;

    /// The last tick for the page to run.
    fn last(&self) -> u64 {
        let room = MAX_BYTES / (self.figures().max(1) * BODY_NUMBERS * size_of::<f32>());
        self.scene().settings.length().min(MAX_TICKS).min(room as u64)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TickData {
    pub steps: u32,
    pub capped: bool,
    pub whole_world: bool,
    pub hash: String,
    /// With their depths, in metres.
    pub overlaps: Pairs,
    /// With their closing speeds, in metres a second.
    pub cuts: Pairs,
    /// The tick's counted work, in plain steps.
    pub cost: Option<f64>,
    /// If they are not those of the tick before.
    pub joints: Option<Vec<[JointEnd; 2]>>,
    /// For a recording, whether the run is still as it was recorded.
    pub verdict: Option<String>,
}

/// Where a joint holds a figure, in that figure's axes, or in the world's if it holds none.
#[derive(Clone, PartialEq, Serialize)]
pub struct JointEnd {
    pub body: Option<usize>,
    pub anchor: Point,
}

/// Two figures, by their places, and what was measured between them.
#[derive(Serialize)]
pub struct Pair {
    a: usize,
    b: usize,
    value: f32,
}

#[derive(Serialize)]
pub struct Pairs {
    count: usize,
    /// The greatest first.
    worst: Vec<Pair>,
}

impl Pairs {
    /// A large pile has thousands of pairs in each tick, and the page keeps every tick.
    const KEPT: usize = 64;

    /// Bodies of several parts may be measured more than once. The greatest value counts.
    pub fn new(measured: impl Iterator<Item = ([usize; 2], f32)>) -> Self {
        // JSON has no number that is not finite.
        let measured = measured.filter(|(_, value)| value.is_finite());
        let mut all: Vec<_> =
            measured.map(|([a, b], value)| Pair { a: a.min(b), b: a.max(b), value }).collect();
        all.sort_by(|x, y| (x.a, x.b).cmp(&(y.a, y.b)).then(y.value.total_cmp(&x.value)));
        all.dedup_by_key(|pair| (pair.a, pair.b));
        all.sort_by(|x, y| y.value.total_cmp(&x.value));
        let count = all.len();
        all.truncate(Self::KEPT);
        Self { count, worst: all }
    }
}
