//! The uniform policy's rule: how many equal steps a pair of moving bodies needs.

use super::early_out::is_trivially_safe;
use super::motion::SweptShape;
use super::queries::time_of_impact;
use crate::Tolerances;
use crate::constants::{PRECISION, UNIFORM_DEPTH, UNIFORM_ROUNDING};

/// How far a pair may close in a step, and the tolerance, in the world's units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Travel {
    pub(crate) distance: f32,
    pub(crate) tolerance: f32,
}

impl Travel {
    /// Whether the pair is sure to close less than a step's travel in `time`, or not to meet.
    pub(crate) fn is_trivially_safe(&self, a: &SweptShape, b: &SweptShape, time: f32) -> bool {
        is_trivially_safe(
            a,
            b,
            Tolerances { tolerance: self.tolerance * UNIFORM_DEPTH, prediction: self.distance / 2.0 },
            time,
        )
    }

    /// The steps that the pair needs in `time` and its closing speed, if that is more than one step.
    pub(crate) fn steps(&self, a: &SweptShape, b: &SweptShape, time: f32) -> Option<(u32, f32)> {
        if a.reach_towards(b, time) <= self.distance {
            return None;
        }
        let speed = time_of_impact(a, b, 0.0, self.tolerance * PRECISION, time)?.closing_speed;
        let needed = (speed * time / self.distance - UNIFORM_ROUNDING).ceil() as u32;
        (needed > 1).then_some((needed, speed))
    }
}
