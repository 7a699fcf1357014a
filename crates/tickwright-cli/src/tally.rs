//! What a run adds up to.

use std::time::Instant;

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

/// A world's first ticks build its broad phase and its buffers, under any policy.
const WARMING_TICKS: u64 = 2;

/// The time that the ticker alone took.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Times {
    pub seconds: f64,
    /// The longest tick after the first two.
    pub worst_seconds: f64,
    #[serde(skip)]
    ticks: u64,
}

impl Times {
    /// Runs one tick, and adds its time.
    pub fn tick(&mut self, simulation: &mut Simulation) {
        simulation.prepare_tick();
        let start = Instant::now();
        simulation.tick();
        let seconds = start.elapsed().as_secs_f64();
        (self.seconds, self.ticks) = (self.seconds + seconds, self.ticks + 1);
        if self.ticks > WARMING_TICKS {
            self.worst_seconds = self.worst_seconds.max(seconds);
        }
    }

    /// The lesser of each figure of two runs.
    pub fn best(self, other: Self) -> Self {
        Self {
            seconds: self.seconds.min(other.seconds),
            worst_seconds: self.worst_seconds.min(other.worst_seconds),
            ..self
        }
    }
}
