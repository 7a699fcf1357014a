//! How one body is moving.

use super::dim::{self, parry::math::*};
use crate::net::Fault;
use crate::net::constants::{MISMATCH_TIME, NEAR};

/// Of any coordinate of a position, a velocity or a spin.
const LARGEST: f32 = 1e8;

/// A body after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    /// Of its origin.
    pub pose: Pose,
    /// Of its centre of mass.
    pub velocity: Vector,
    /// Radians a second.
    pub spin: AngVector,
    /// Whether it sleeps.
    pub asleep: bool,
    /// Whether it takes part in steps.
    pub enabled: bool,
}

impl State {
    /// How many numbers it has.
    pub const NUMBERS: usize = if DIM == 3 { 13 } else { 7 };
    /// Where those of its rotation start.
    pub(super) const ROTATION: usize = if DIM == 3 { 9 } else { 5 };

    /// Its position, velocity, spin and rotation.
    pub fn numbers(&self) -> [f32; Self::NUMBERS] {
        let mut numbers = (self.pose.translation.to_array().into_iter())
            .chain(self.velocity.to_array())
            .chain(dim::spin_numbers(self.spin))
            .chain(dim::rotation_numbers(self.pose.rotation));
        std::array::from_fn(|_| numbers.next().unwrap_or_default())
    }

    /// The inverse of [`numbers`](Self::numbers).
    pub fn from_numbers(numbers: &[f32; Self::NUMBERS], asleep: bool, enabled: bool) -> Self {
        Self {
            pose: Pose::from_parts(
                Vector::from_slice(numbers),
                dim::rotation_from(&numbers[Self::ROTATION..]),
            ),
            velocity: Vector::from_slice(&numbers[DIM..]),
            spin: dim::spin_from(&numbers[2 * DIM..]),
            asleep,
            enabled,
        }
    }

    /// What it has that could harm the engine.
    pub fn fault(&self) -> Option<Fault> {
        let numbers = self.numbers();
        let length: f32 = numbers[Self::ROTATION..].iter().map(|part| part * part).sum();
        if !numbers.iter().all(|number| number.abs() <= LARGEST) {
            Some("a number that is not finite, or over 100 million")
        } else {
            ((length - 1.0).abs() > 0.01).then_some("a rotation that is not of unit length")
        }
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.asleep || !self.enabled
    }

    pub(super) fn is_moving(&self) -> bool {
        !self.is_at_rest() && (self.velocity != Vector::ZERO || self.spin != AngVector::default())
    }

    /// Whether a client's `own` body needs no correction to this state, within a `tolerance` in metres and radians. With none,
    /// every bit must be the same. A sleeper need only be near, since moving it would wake it again.
    pub(super) fn matches(&self, own: &Self, tolerance: f32, metre: f32) -> bool {
        let is_within = |most: f32| {
            own.pose.translation.distance(self.pose.translation) <= most * metre
                && dim::turn_bound(own.pose.rotation, self.pose.rotation) <= most
        };
        let moves_alike = || {
            own.velocity.distance(self.velocity) * MISMATCH_TIME <= tolerance * metre
                && dim::spin_rate(own.spin - self.spin) * MISMATCH_TIME <= tolerance
        };
        self == own
            || self.enabled == own.enabled
                && if self.asleep {
                    is_within(tolerance.max(NEAR))
                } else {
                    tolerance > 0.0 && is_within(tolerance) && moves_alike()
                }
    }
}
