//! What a client saw, as it tells its server.

use super::dim::kernel::net;
use crate::Error;

/// At which time a client drew each part of the world in one frame. What was near its player was at the predicted tick, and
/// what was far was behind the jitter buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClientView(pub(super) net::View);

impl ClientView {
    /// The view of a client that drew everything at one tick, which may have a fraction.
    pub fn at(tick: f64) -> Self {
        Self(net::View { present: tick, ..net::View::default() })
    }

    /// The tick at which the player was drawn, with its fraction.
    pub fn tick(&self) -> f64 {
        self.0.present
    }

    /// How many ticks behind that the far bodies were.
    pub fn delay(&self) -> f32 {
        self.0.delay
    }

    /// It as 28 bytes in 3D and 24 in 2D, to go into an input.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Reads a view from any sender.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        net::View::from_bytes(bytes)
            .map(Self)
            .map_err(|cause| Error::Unreadable { what: "view", cause: cause.into() })
    }
}
