//! The numbers, poses and handles in a recording. The rules of [`entry`](super::entry) apply.

use serde::{Deserialize, Serialize};

/// A float that is compared by its bits.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Real(pub(crate) f32);

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

pub(crate) type Triple = [Real; 3];

/// The index and generation of a handle in the recorded game.
pub(crate) type Id = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) position: Triple,
    pub(crate) rotation: [Real; 4],
}
