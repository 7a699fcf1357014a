//! At which time a client draws each place.

use super::dim::parry::math::{DIM, Vector};
use crate::net::Fault;

/// A client draws what is near at its predicted present, and what is far behind a jitter buffer. In between, the time slides
/// from one to the other, so that a body changes to and from simulation with no jump.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    /// The tick that is drawn, with its fraction.
    pub present: f64,
    /// How many ticks behind that the far bodies are.
    pub delay: f32,
    /// Where the player is.
    pub centre: Vector,
    /// Within this distance is the present, and beyond twice this is the whole delay.
    pub near: f32,
}

impl View {
    /// Its numbers, little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rest =
            [self.delay, self.near].into_iter().chain(self.centre.to_array()).flat_map(f32::to_le_bytes);
        self.present.to_le_bytes().into_iter().chain(rest).collect()
    }

    /// Reads a view from any sender.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
        let is_whole = |(_, rest): &(_, &[u8])| rest.len() == 4 * (2 + DIM);
        let (&present, rest) = bytes.split_first_chunk().filter(is_whole).ok_or("it has the wrong length")?;
        let numbers: [f32; 2 + DIM] =
            std::array::from_fn(|place| f32::from_le_bytes(rest.as_chunks().0[place]));
        let (present, centre) = (f64::from_le_bytes(present), Vector::from_slice(&numbers[2..]));
        let [delay, near, ..] = numbers;
        let is_valid =
            present.is_finite() && centre.is_finite() && delay.is_finite() && delay >= 0.0 && near >= 0.0;
        is_valid.then_some(Self { present, delay, centre, near }).ok_or("a number is out of range")
    }

    /// The tick at which a body is drawn, from where it is at the present.
    pub fn tick_for(&self, place: Vector) -> f64 {
        let share = (place.distance(self.centre) / self.near.max(f32::MIN_POSITIVE) - 1.0).clamp(0.0, 1.0);
        self.present - f64::from(self.delay * share * share * (3.0 - 2.0 * share))
    }
}
