//! Hides the jump that a rollback makes, by drawing each body off its pose by an error that fades.

use super::Map;
use super::dim::{self, rapier::prelude::*};

/// An error is dropped once it is this many metres or radians.
const UNSEEN: f32 = 1e-4;

#[derive(Clone, Default)]
pub(super) struct Smoothing {
    /// The time in which an error falls to about a third. Zero turns smoothing off.
    pub(super) seconds: f32,
    /// An error of more metres than this is shown at once.
    pub(super) most: f32,
    /// The tick that a rollback left, until it has run again.
    awaited: Option<u64>,
    /// Where the bodies were then.
    expected: Vec<(RigidBodyHandle, Pose)>,
    errors: Map<RigidBodyHandle, (Vector, AngVector)>,
}

impl Smoothing {
    /// Notes the present, `tick`, before it is rolled back.
    pub(super) fn expect(&mut self, bodies: impl Iterator<Item = (RigidBodyHandle, Pose)>, tick: u64) {
        if self.seconds > 0.0 && self.awaited.is_none() {
            self.awaited = Some(tick);
            self.expected.clear();
            self.expected.extend(bodies);
            self.expected.sort_by_key(|(body, _)| body.into_raw_parts());
            self.expected.dedup_by_key(|(body, _)| *body);
        }
    }

    /// Takes the errors, if the world is at the tick that was left. A `metre` is in the world's units.
    pub(super) fn settle(&mut self, bodies: &RigidBodySet, tick: u64, metre: f32) {
        if self.awaited.take_if(|awaited| *awaited == tick).is_none() {
            return;
        }
        for &(handle, was) in &self.expected {
            let Some(now) = bodies.get(handle).map(RigidBody::position).filter(|&now| *now != was) else {
                continue;
            };
            let shown = self.shown(handle, was);
            let shift = shown.translation - now.translation;
            if shift.length() <= self.most * metre {
                self.errors.insert(handle, (shift, dim::turn_between(now.rotation, shown.rotation)));
            } else {
                self.errors.swap_remove(&handle);
            }
        }
    }

    pub(super) fn fade(&mut self, seconds: f32, metre: f32) {
        // The start of the exponential's series, since platforms differ in their `exp`.
        let x = seconds / self.seconds;
        let left = 1.0 / (1.0 + x * (1.0 + x * (0.5 + x / 6.0)));
        self.errors.retain(|_, (shift, turn)| {
            (*shift, *turn) = (*shift * left, *turn * left);
            shift.length() > UNSEEN * metre || dim::spin_rate(*turn) > UNSEEN
        });
    }

    pub(super) fn shown(&self, body: RigidBodyHandle, pose: Pose) -> Pose {
        self.errors.get(&body).map_or(pose, |&(shift, turn)| {
            Pose::from_parts(pose.translation + shift, dim::rotation(turn) * pose.rotation)
        })
    }

    pub(super) fn forget(&mut self) {
        self.awaited = None;
        self.errors.clear();
    }
}
