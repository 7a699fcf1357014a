//! Settings, the doctor, the stress test and the tuner on live worlds. The tests in `both` run in each dimension.

#![allow(clippy::duplicate_mod, reason = "the same tests are compiled once for each dimension")]

#[cfg(feature = "dim2")]
mod dim2;
#[cfg(feature = "dim3")]
mod dim3;
mod stored;
