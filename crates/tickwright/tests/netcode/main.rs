//! Snapshots, prediction and recordings through the public API. The tests in `both` run once for each dimension.

#![allow(clippy::duplicate_mod, reason = "the same tests are compiled once for each dimension")]

#[cfg(feature = "dim2")]
mod dim2;
#[cfg(feature = "dim3")]
mod dim3;
