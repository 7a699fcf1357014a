//! The WebAssembly module behind the playground. It answers requests in JSON, and passes bulk numbers beside
//! them. `js/playground/src/engine/protocol.ts` has the same types for the page.

// `runner` is compiled once for each dimension.
#![allow(clippy::duplicate_mod)]

mod clock;
mod dim2;
mod dim3;
mod exports;
mod looks;
mod run;
mod session;
mod source;
#[cfg(test)]
mod tests;
mod tweaks;

/// Why a request can't be met, in words for the user.
type Failure = Box<dyn std::error::Error>;
