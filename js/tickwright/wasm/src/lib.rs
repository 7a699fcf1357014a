//! The library's clock and planner behind a plain C interface, for `src/wasm` of the npm package.
//!
//! Both are compiled from the library's own source files. Rapier is not linked: the game has its own.

#![allow(clippy::duplicate_mod, reason = "one source is compiled once for each dimension")]

#[path = "../../../../crates/tickwright/src/clock.rs"]
mod clock;
mod dim2;
mod dim3;
mod exchange;
mod timing;
