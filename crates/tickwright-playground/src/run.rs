//! A running scene of either dimension, and what the page is told of each tick.

use serde::Serialize;
use tickwright_scene::{Error, Scene};

use crate::looks::Looks;

/// The numbers for one body: position (3), rotation (4), velocity (3), spin (3) and the flags below.
pub const BODY_NUMBERS: usize = 14;
/// It is in the world, and has not broken.
pub const PRESENT: u8 = 1;
pub const ASLEEP: u8 = 2;
/// It took more than one step.
pub const CUT: u8 = 4;
/// It was spawned or teleported, and is not to be drawn on the way.
pub const JUMPED: u8 = 8;

pub trait Run {
    fn tick(&mut self);

    /// Adds the numbers of each of the scene's bodies, in its order.
    fn state(&self, numbers: &mut Vec<f32>) -> TickFacts;

    /// `scene` is the one that the run started from.
    fn looks(&self, scene: &Scene) -> Result<Looks, Error>;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TickFacts {
    pub steps: u32,
    pub capped: bool,
    pub whole_world: bool,
    pub hash: String,
    /// With their depths, in metres.
    pub overlaps: Pairs,
    /// With their closing speeds, in metres a second.
    pub cuts: Pairs,
}

/// Two bodies, by their places in the scene, and what was measured between them.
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
