//! Checks a step that has been taken, for what its plan could not foresee.
//!
//! The plan knows velocities, gravity and forces. A motor, a spring, a joint or a push can add any speed within a step.
//! A step that fails its check is taken back, and taken again in shorter substeps.

mod leaks;
mod missed_impacts;
mod start_states;
mod strain;

use super::{broad_phase, dim, engine, pairs, toi};

pub(super) use leaks::find_leaks;
pub(super) use missed_impacts::{Findings, check_step};
pub(super) use start_states::StartStates;
pub(super) use strain::{Joints, bodies_at_risk, strained_bodies};
