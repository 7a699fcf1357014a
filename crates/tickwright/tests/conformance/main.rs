//! Runs the cases that every host must pass. `conformance/README.md`, at the root of the repository, has their format.
//!
//! `TICKWRIGHT_CASE` keeps the cases whose names contain it, and `TICKWRIGHT_POLICY` runs them under another policy.

#![allow(clippy::duplicate_mod, reason = "the same runner is compiled once for each dimension")]

mod cases;
#[cfg(feature = "dim2")]
mod dim2;
#[cfg(feature = "dim3")]
mod dim3;
mod formula;
mod scene;
