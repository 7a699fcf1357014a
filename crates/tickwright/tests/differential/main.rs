//! Holds the ticker to Rapier's own step, in seeded worlds like a game's. `docs/architecture.md` has the laws.

#![allow(clippy::duplicate_mod, reason = "the same tests are compiled once for each dimension")]

#[cfg(feature = "dim2")]
mod dim2;
#[cfg(feature = "dim3")]
mod dim3;
