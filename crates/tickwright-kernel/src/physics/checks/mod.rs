//! Checks a step that has been taken, for what its plan could not foresee.
//!
//! The plan knows velocities, gravity and forces. A motor, a spring, a joint or a push can add any speed within a step.
//!
//! | step | checked for | if it fails |
//! | --- | --- | --- |
//! | the main world's one step | missed impacts; strain in flung assemblies | those bodies run again in side worlds |
//! | a planned substep, while its run has some to spare | missed impacts; strain | it is taken back |
//! | an equal substep of a heap or a side world | leaks; in a side world, strain too | it is taken back |
//!
//! A substep that was taken back is taken again: shorter after a miss, and with more solver substeps after strain.

mod leaks;
mod missed_impacts;
mod start_states;
mod strain;

use super::{broad_phase, dim, engine, pairs, toi};

pub(super) use leaks::find_leaks;
pub(super) use missed_impacts::{Findings, check_step};
pub(super) use start_states::StartStates;
pub(super) use strain::{Joints, bodies_at_risk, strained_bodies};
