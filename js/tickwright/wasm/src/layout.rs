//! The layouts that TypeScript shares, which are the same in both dimensions. `src/wasm/row.ts` and `src/host` have its side.
//!
//! A vector takes three numbers and a rotation four. In 2D the spare ones are zero, and an angle takes the first.

use crate::exchange::{Input, Output};
use tickwright_kernel::{Policy, Spring, StepParameters, TickSettings};

/// A translation, then a rotation.
pub(crate) type PoseNumbers = [f32; 7];

/// A body, as TypeScript reads it from rapier.js. A flag is 0 or 1.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Row {
    pub(crate) pose: PoseNumbers,
    pub(crate) velocity: [f32; 3],
    pub(crate) spin: [f32; 3],
    /// Whether it may move in the next step.
    pub(crate) awake: f32,
    /// Whether anything but its velocity and target has been written since the mirror last looked.
    pub(crate) changed: f32,
    pub(crate) enabled: f32,
    /// rapier.js's `RigidBodyType`.
    pub(crate) kind: f32,
    pub(crate) target: PoseNumbers,
    pub(crate) centre: [f32; 3],
    pub(crate) mass: f32,
    pub(crate) inverse_mass: [f32; 3],
    pub(crate) inertia: [f32; 3],
    pub(crate) inertia_axes: [f32; 4],
    pub(crate) gravity_scale: f32,
    pub(crate) force: [f32; 3],
    pub(crate) torque: [f32; 3],
    /// The change of spin from that torque, in radians a second squared.
    pub(crate) twist: f32,
    pub(crate) damping: [f32; 2],
    pub(crate) dominance: f32,
    pub(crate) soft_ccd: f32,
    pub(crate) has_ccd: f32,
    /// The ticker's settings for it: its `ccd` as a place in `CCD_MODES`, and whether it is important.
    pub(crate) ccd_mode: f32,
    pub(crate) important: f32,
}

/// What can be done to a body.
#[derive(Clone, Copy)]
pub(crate) enum Edit {
    Velocity,
    Pose,
    Target,
    /// The rest take their values as arguments.
    Kind,
    Dominance,
    Damping,
    SoftCcd,
    Ccd,
    Wake,
    Sleep,
    /// Clears its forces and velocities, and disables it.
    Disable,
    /// Has the broad phase look at its colliders again.
    RefreshColliders,
    ExcludeFromSolver,
    IncludeInSolver,
}

/// A pair's contacts in the last step.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Contacts {
    pub(crate) impulse: f32,
    /// The least, at the start of that step.
    pub(crate) gap: f32,
    /// From the first collider towards the second.
    pub(crate) normal: [f32; 3],
    /// The centre of pressure. It is in the first collider's frame if the impulse `is_hidden`.
    pub(crate) point: [f32; 3],
    /// Where a pair touches on several triangles or parts, Rapier solves merged contacts that rapier.js does not show.
    pub(crate) is_hidden: f32,
}

/// What a contact force event holds.
#[derive(Clone, Copy)]
pub(crate) struct Forces {
    pub(crate) total: [f32; 3],
    pub(crate) magnitude: f32,
    pub(crate) strongest_direction: [f32; 3],
    pub(crate) strongest: f32,
}

impl Forces {
    pub(crate) fn read(input: &mut Input) -> Self {
        Self {
            total: input.numbers(),
            magnitude: input.number(),
            strongest_direction: input.numbers(),
            strongest: input.number(),
        }
    }

    /// Writes them scaled to another magnitude.
    pub(crate) fn write(&self, magnitude: f32, output: &mut Output) {
        let scale = magnitude / self.magnitude;
        output.numbers(&self.total.map(|part| part * scale));
        output.numbers(&[magnitude]);
        output.numbers(&self.strongest_direction);
        output.numbers(&[self.strongest * scale]);
    }
}

/// In the order of `FIELDS` in `src/rapier/parameters.ts`.
pub(crate) fn read_parameters(input: &mut Input) -> StepParameters {
    let spring = |input: &mut Input| Spring { frequency: input.number(), damping_ratio: input.number() };
    StepParameters {
        dt: input.number(),
        ccd_substeps: input.number() as usize,
        prediction: input.number(),
        contact_spring: spring(input),
        level_spring: spring(input),
        warm_start: input.number(),
        length_unit: input.number(),
        allowed_overlap: input.number(),
        recovery_speed: input.number(),
        max_speed: input.number(),
        recycle_distance: input.number(),
        solver_substeps: input.number() as usize,
        passes: input.number() as usize,
        relax_passes: input.number() as usize,
        recycles_contacts: input.number() != 0.0,
        warm_starts_joints: input.number() != 0.0,
    }
}

pub(crate) fn write_parameters(step: &StepParameters, output: &mut Output) {
    output.numbers(&[
        step.dt,
        step.ccd_substeps as f32,
        step.prediction,
        step.contact_spring.frequency,
        step.contact_spring.damping_ratio,
        step.level_spring.frequency,
        step.level_spring.damping_ratio,
        step.warm_start,
        step.length_unit,
        step.allowed_overlap,
        step.recovery_speed,
        step.max_speed,
        step.recycle_distance,
        step.solver_substeps as f32,
        step.passes as f32,
        step.relax_passes as f32,
        step.recycles_contacts.into(),
        step.warm_starts_joints.into(),
    ]);
}

/// As `settingsParts` in `src/settings.ts` writes them.
pub(crate) fn read_settings(input: &mut Input) -> TickSettings {
    TickSettings {
        policy: match (input.word(), input.word()) {
            (0, _) => Policy::Local,
            (1, _) => Policy::Adaptive,
            (2, _) => Policy::Uniform,
            (3, _) => Policy::Plain,
            (_, steps) => Policy::Fixed(steps),
        },
        tolerance: input.number(),
        uniform_travel: input.number(),
        max_steps: input.word(),
        budget: input.word(),
        world_budget: input.word(),
        uniform_max_steps: input.word(),
        events: input.flag(),
        smooth_seams: input.flag(),
        important_layers: 0,
    }
}
