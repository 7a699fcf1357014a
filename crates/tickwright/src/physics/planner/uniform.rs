//! The uniform policy's rule: how many equal steps a pair of moving bodies needs.

use super::glance::plainly_calm;
use super::judge::{Limits, meeting};
use super::motion::Mover;

/// How far a pair may close in a step, and the tolerance, in the world's units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Travel {
    pub(crate) distance: f32,
    pub(crate) tolerance: f32,
}

impl Travel {
    /// Whether the pair plainly closes less than a step's travel in `time`, or does not meet.
    pub(crate) fn plainly_holds(&self, a: &Mover, b: &Mover, time: f32) -> bool {
        plainly_calm(a, b, Limits { tolerance: self.tolerance * 1e-3, prediction: self.distance / 2.0 }, time)
    }

    /// The steps that the pair needs in `time` and its closing speed, if that is more than one step.
    pub(crate) fn steps(&self, a: &Mover, b: &Mover, time: f32) -> Option<(u32, f32)> {
        if a.reach_towards(b, time) <= self.distance {
            return None;
        }
        let speed = meeting(a, b, 0.0, self.tolerance / 8.0, time)?.closing_speed;
        // The allowance keeps rounding from adding a step at an exact multiple.
        let needed = (speed * time / self.distance - 1e-4).ceil() as u32;
        (needed > 1).then_some((needed, speed))
    }
}
