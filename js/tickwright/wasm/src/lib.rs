//! The kernel behind a plain C interface, for the npm package.
//!
//! Rapier is not linked: the game's rapier.js is another WebAssembly instance. So this crate keeps a mirror of the world,
//! which `src/mirror` in TypeScript fills in, and implements the kernel's traits on it. What only the engine can do, it
//! asks of `src/host` through `imports.rs`.

#![allow(clippy::duplicate_mod, reason = "one source is compiled once for each dimension")]
#![cfg_attr(not(any(feature = "dim2", feature = "dim3")), allow(dead_code, unused_imports))]

#[cfg(any(feature = "dim2", feature = "net"))]
mod dim2;
#[cfg(any(feature = "dim3", feature = "net"))]
mod dim3;
mod exchange;
mod imports;
mod layout;
#[cfg(any(feature = "dim2", feature = "dim3"))]
mod timing;
