//! Chooses the length and the parameters of each substep. These are pure functions: numbers in, numbers out.

pub(crate) mod contacts;
pub(crate) mod heap;
pub(crate) mod solver;
pub(crate) mod step;
