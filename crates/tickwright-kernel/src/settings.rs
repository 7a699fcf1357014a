//! What the game has asked of a tick. The hosts validate these, and their manuals explain them.

use crate::constants::{LIMB_TOLERANCE, MAX_TURN};
use crate::parameters::StepParameters;
use crate::tolerances::Tolerances;

/// How a tick is divided into steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// One call of the engine, with no planning.
    Plain,
    /// This many equal substeps.
    Fixed(u32),
    /// As many equal substeps as the fastest pair of moving bodies needs.
    Uniform,
    /// Planned substeps for the whole world.
    Adaptive,
    /// One step for the world, and planned substeps for each crash group. It is the hosts' default.
    Local,
}

/// The settings of a whole world. Lengths are in metres.
#[derive(Clone, Copy, Debug)]
pub struct TickSettings {
    /// How a tick is divided into steps.
    pub policy: Policy,
    /// How deep one step may take a pair.
    pub tolerance: f32,
    /// The most planned substeps in one run through a tick.
    pub max_steps: u32,
    /// The bodies times substeps that one crash group may take in all its runs: the group's own budget.
    pub budget: u32,
    /// Roughly what a tick may cost, in plain steps. Exempt crashes, and a few small ones, may exceed it.
    pub world_budget: u32,
    /// The bits of the collision groups whose bodies are important.
    pub important_layers: u32,
    /// How far a pair may close in a step under the uniform policy.
    pub uniform_travel: f32,
    /// The most substeps under the uniform policy.
    pub uniform_max_steps: u32,
    /// Whether touches and sensors are tracked.
    pub events: bool,
    /// Whether flush pieces of the level act as one slab.
    pub smooth_seams: bool,
}

/// What a collider is kept solid against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ccd {
    /// Everything that it collides with.
    All,
    /// The level alone.
    Level,
    /// Nothing.
    Off,
}

/// The settings of one body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyOptions {
    /// What it is kept solid against.
    pub ccd: Ccd,
    /// The fewest steps in a tick while it is awake. A body that asks for more than one is called **stiff**.
    pub min_steps: u32,
    /// Whether its crashes are planned whatever they cost.
    pub important: bool,
    /// Whether it is disabled at its first impact.
    pub ends_at_first_hit: bool,
    /// The impulse from one other body in one tick over which it breaks.
    pub breaks_at: f32,
}

impl Default for BodyOptions {
    #[inline]
    fn default() -> Self {
        Self {
            ccd: Ccd::All,
            min_steps: 1,
            important: false,
            ends_at_first_hit: false,
            breaks_at: f32::INFINITY,
        }
    }
}

/// What stays the same throughout one tick, in the main world and in side worlds.
#[derive(Clone, Copy)]
pub(crate) struct TickContext<'a> {
    pub(crate) settings: &'a TickSettings,
    /// The tick's length, in seconds.
    pub(crate) dt: f32,
    pub(crate) tolerances: Tolerances,
}

impl<'a> TickContext<'a> {
    pub(crate) fn new(settings: &'a TickSettings, own: &StepParameters, dt: f32) -> Self {
        let tolerances = Tolerances::new(settings.tolerance * own.length_unit, own.prediction_distance());
        Self { settings, dt, tolerances }
    }

    /// How deep one step may take a pair, in the world's units.
    #[inline]
    pub(crate) fn tolerance(&self) -> f32 {
        self.tolerances.tolerance
    }

    /// Whether ghost contacts are taken away. The plain policy is the engine's own step.
    pub(crate) fn smooths_seams(&self) -> bool {
        self.settings.smooth_seams && self.settings.policy != Policy::Plain && self.dt > 0.0
    }

    /// The looser tolerances of a pair with a limb, where the world's budget does not cover limbs.
    pub(crate) fn limb_tolerances(&self) -> Tolerances {
        Tolerances::new(self.tolerance() * LIMB_TOLERANCE, self.tolerances.prediction)
    }

    /// The fastest spin that a calm tick leaves a body.
    pub(crate) fn spin_cap(&self) -> f32 {
        MAX_TURN / self.dt
    }

    /// The length of a calm tick's solver substeps.
    pub(crate) fn usual_solver_substep(&self, own: &StepParameters) -> f32 {
        self.dt / own.solver_substeps.max(1) as f32
    }

    /// The parameters of a calm tick's one step. Rapier's own CCD is on only where the check after the step can't
    /// replace it, because it stops a body in mid-step, and the body behind then drives into it.
    pub(crate) fn calm_step(&self, own: &StepParameters, ccd: bool) -> StepParameters {
        StepParameters { dt: self.dt, ccd_substeps: if ccd { own.ccd_substeps } else { 0 }, ..*own }
    }
}

#[cfg(test)]
impl TickSettings {
    pub(crate) const USUAL: Self = Self {
        policy: Policy::Local,
        tolerance: 0.01,
        max_steps: 128,
        budget: 4096,
        world_budget: 4,
        important_layers: 0,
        uniform_travel: 0.1,
        uniform_max_steps: 4,
        events: true,
        smooth_seams: true,
    };
}
