//! Every decision of a tickwright tick, with no physics engine inside.
//!
//! Two hosts run it: the crate `tickwright` on Rapier, and the npm package on rapier.js. A host implements the traits
//! in `physics/engine`, and calls `Stepper::tick`. **Start reading at `physics/tick.rs`**, which lists the phases of a
//! tick in order. Every number that a decision uses is in `constants.rs`.
//!
//! Games do not use this crate. Its items are public only for the hosts, and any release may change them.
//!
//! | word | meaning |
//! | --- | --- |
//! | tick | the game's fixed unit of time |
//! | step | one call of the engine. A tick of one step is **calm**, and any other is **cut** |
//! | substep | one of the steps of a cut tick |
//! | solver substep | one of the equal parts into which Rapier's solver divides a step (`num_solver_iterations`) |
//! | level | the fixed geometry |
//! | fast pair | two colliders that one step would let sink into each other by more than the tolerance |
//! | crash group | the dynamic bodies around some fast pairs. They take their substeps in a **side world**, a temporary copy |
//! | heap | crashes too large or too many for side worlds. The whole world takes a few equal substeps for them |
//!
//! What does not depend on the number of dimensions is at the root. The folder `physics` is compiled once as `dim2` and
//! once as `dim3`, beside a small `dim` module with all that differs.

#![cfg_attr(not(any(feature = "dim2", feature = "dim3")), allow(dead_code, unused_imports))]

mod budget;
pub mod buffers;
pub mod clock;
pub mod constants;
#[cfg(feature = "dim2")]
pub mod dim2;
#[cfg(feature = "dim3")]
pub mod dim3;
mod ids;
mod parameters;
mod plan;
mod report;
mod settings;
#[cfg(feature = "serde")]
pub mod stored;
mod threads;
mod tolerances;

pub use ids::{BodyId, ColliderId, JointId, Owner, Pair, Party};
pub use parameters::{Spring, StepParameters};
pub use report::{Charge, Cut, Reason, Reasons, TickReport};
pub use settings::{BodyOptions, Ccd, Policy, TickSettings};
pub use threads::MaybeSync;
pub use tolerances::{StepLimit, Tolerances};

/// A map that iterates in the order of insertion, and so in the same order on every machine.
pub type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::FixedState>;
