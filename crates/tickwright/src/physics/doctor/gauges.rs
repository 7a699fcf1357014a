//! What a run measured of each body, whether or not it was enough for a finding.

use super::super::{Map, Overlap};
use super::TrialRun;
use super::dim::rapier::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Gauge {
    /// The widest gap in its joints.
    Stretch,
    /// The largest angle in its joints, about the axes that they lock.
    Bend,
    /// Its deepest overlap.
    Overlap,
    Shaking,
    /// How far it closed in a step on a body that it was not kept solid against.
    UnguardedTravel,
    TimeAtSpinCap,
    TimeAtSpeedCap,
    /// The share of its spin's energy that it lost in free flight.
    SpinLoss,
    AccelerationAsleep,
    /// How much higher it bounced than it had been.
    BounceGain,
    /// The speed that small kinematic bodies took from it at a stroke.
    SpeedLost,
    /// The change of velocity that a seam gave it.
    Jolt,
}

impl Gauge {
    pub(super) fn unit(self) -> &'static str {
        match self {
            Self::Stretch | Self::Overlap | Self::UnguardedTravel | Self::BounceGain => "m",
            Self::Bend => "degrees",
            Self::Shaking | Self::SpeedLost | Self::Jolt => "m/s",
            Self::TimeAtSpinCap | Self::TimeAtSpeedCap => "s",
            Self::SpinLoss => "%",
            Self::AccelerationAsleep => "m/s²",
        }
    }
}

/// The worst of each gauge, for each body.
#[derive(Clone, Default)]
pub(super) struct Readings(Map<(Gauge, RigidBodyHandle), f32>);

impl Readings {
    pub(super) fn note(&mut self, gauge: Gauge, body: RigidBodyHandle, value: f32) {
        let worst = self.0.entry((gauge, body)).or_default();
        *worst = worst.max(value);
    }

    pub(super) fn note_overlap(&mut self, run: &TrialRun, overlap: &Overlap) {
        for (body, _) in [overlap.a, overlap.b].into_iter().filter_map(|side| run.dynamic(side)) {
            self.note(Gauge::Overlap, body, overlap.depth);
        }
    }

    pub(super) fn worst(&self, gauge: Gauge, bodies: &[RigidBodyHandle]) -> f32 {
        bodies.iter().filter_map(|&body| self.0.get(&(gauge, body))).copied().fold(0.0, f32::max)
    }

    pub(super) fn all(&self, gauge: Gauge) -> impl Iterator<Item = (RigidBodyHandle, f32)> {
        self.0.iter().filter(move |(key, _)| key.0 == gauge).map(|(key, &value)| (key.1, value))
    }
}
