//! What the binary formats have in common.

#[cfg(any(feature = "rollback", feature = "recording"))]
mod bytes;
pub(crate) mod pairs;

#[cfg(any(feature = "rollback", feature = "recording"))]
pub(crate) use bytes::*;
