//! What a run adds up to.

use std::time::{Duration, Instant};

use serde::Serialize;
use tickwright::Policy;
use tickwright_scene::{Scene, Simulation, State};

#[derive(Default, Serialize)]
pub struct Tally {
    pub ticks: u64,
    pub cut_ticks: u64,
    pub capped_ticks: u64,
    pub steps: u64,
    pub most_steps: u32,
}

impl Tally {
    pub fn count(&mut self, state: &State<'_>) {
        self.ticks = state.tick();
        self.cut_ticks += u64::from(state.steps() > 1);
        self.capped_ticks += u64::from(state.capped());
        self.steps += u64::from(state.steps());
        self.most_steps = self.most_steps.max(state.steps());
    }
}

/// The deepest overlap after any tick.
#[derive(Serialize)]
pub struct WorstOverlap {
    pub depth: f32,
    pub a: String,
    pub b: String,
    pub tick: u64,
}

impl WorstOverlap {
    /// What a scene starts with is its author's doing, so tick 0 does not count.
    pub fn update(worst: &mut Option<Self>, state: &State<'_>) {
        if state.tick() > 0
            && let Some(overlap) = state.deepest_overlap()
            && overlap.depth > worst.as_ref().map_or(0.0, |worst| worst.depth)
        {
            *worst = Some(Self {
                depth: overlap.depth,
                a: overlap.a.into(),
                b: overlap.b.into(),
                tick: state.tick(),
            });
        }
    }
}

/// Makes the plain policy Rapier's bare step, the baseline that the others are timed against.
pub fn bare_if_plain(scene: &mut Scene) {
    if scene.settings.policy == Policy::Plain {
        scene.settings.events = Some(false);
    }
}

/// Runs one tick, and gives the time that the ticker alone took.
pub fn timed_tick(simulation: &mut Simulation) -> Duration {
    simulation.prepare_tick();
    let start = Instant::now();
    simulation.tick();
    start.elapsed()
}
