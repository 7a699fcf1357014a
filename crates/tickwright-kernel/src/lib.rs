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
//! | pass | one iteration of the solver over its constraints, within a solver substep |
//! | plain step | one step with the world's own parameters, which is the unit of cost |
//! | level | the fixed geometry |
//! | fast pair | two colliders that one step would not hold: they would sink past the tolerance, or get a ghost hit |
//! | planned | with each substep's length chosen from the time of impact. The cheaper way is **equal** substeps |
//! | capped | kept by a budget or by `max_steps` from taking the substeps that a pair needs |
//! | island | dynamic bodies that touch, are jointed or may meet. Triage prices these, and then groups are made |
//! | crash group | the dynamic bodies around some fast pairs. They take their substeps in a **side world**, a temporary copy |
//! | run | taking one world from the start of the tick to its end. A group that grows needs another |
//! | heap | crashes too large or too many for side worlds. The whole world takes 1, 2 or 4 equal steps for them |
//! | pile | a crash group so large that the setting `budget` covers only a few substeps |
//! | limb | a lesser part of a jointed **assembly**, such as a ragdoll's arm or a car's wheel |
//! | exempt | planned whatever the setting `world_budget` allows |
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
#[cfg(feature = "net")]
pub mod net;
mod parameters;
mod plan;
mod report;
mod settings;
pub mod sort;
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
