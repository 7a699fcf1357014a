//! Follows one point of each awake body, to distinguish shaking from moving and from lying still.

use super::super::Map;
use super::super::dim::{self, rapier::prelude::*};
use super::{TrialRun, size};

/// Shaking is measured over windows of this many seconds, and must last for three of them.
const WINDOW: f64 = 0.5;
/// How often a point must turn back in a window. A swing or a spring does so less often.
const TURNS: u32 = 6;
/// A body whose point stays within this many metres is in its place.
const PLACE: f32 = 0.02;

#[derive(Default)]
pub(crate) struct Track {
    /// Off the body's centre and its axes, so that turning moves it.
    marker: Vector,
    last: Vector,
    stride: Vector,
    window_start: Vector,
    path: f32,
    turns: u32,
    earlier_shaking: [f32; 2],
    place: Vector,
    /// The tick in which it was last awake.
    pub(crate) seen: u64,
    /// The fastest that it shook, in metres a second.
    pub(crate) jitter: f32,
    /// For how many seconds it has been in its place and not ready to sleep.
    pub(crate) restless: f32,
}

#[derive(Default)]
pub(crate) struct Shaking(pub(crate) Map<RigidBodyHandle, Track>);

impl Shaking {
    pub(crate) fn after_tick(&mut self, run: &TrialRun) {
        let window = run.ticks_in(WINDOW).max(u64::from(TURNS) + 2);
        for (handle, body) in run.awake() {
            let track = self.0.entry(handle).or_insert_with(|| {
                let askew = Vector::from_slice(&[0.25, 0.18, 0.13]);
                Track {
                    marker: body.local_center_of_mass() + askew * size(&run.world, body),
                    ..Track::default()
                }
            });
            let point = body.position() * track.marker;
            if track.seen == 0 || track.seen + 1 != run.ticks {
                let (marker, jitter) = (track.marker, track.jitter);
                *track = Track {
                    marker,
                    jitter,
                    last: point,
                    window_start: point,
                    place: point,
                    ..Track::default()
                };
            }
            let stride = point - track.last;
            // A point on a wheel that turns far in a tick seems to turn back.
            let is_spinning = dim::spin_rate(body.angvel()) * run.dt > 1.0;
            track.turns += u32::from(stride.dot(track.stride) < 0.0 && !is_spinning);
            track.path += stride.length();
            (track.last, track.stride, track.seen) = (point, stride, run.ticks);
            track.restless += run.dt;
            if point.distance(track.place) > PLACE * run.unit() || body.activation().is_eligible_for_sleep() {
                (track.place, track.restless) = (point, 0.0);
            }
            if run.ticks.is_multiple_of(window) {
                let shakes = track.turns >= TURNS && point.distance(track.window_start) < track.path / 3.0;
                let speed = if shakes { track.path / (window as f32 * run.dt) / run.unit() } else { 0.0 };
                let [older, old] = track.earlier_shaking;
                track.jitter = track.jitter.max(speed.min(old).min(older));
                (track.earlier_shaking, track.window_start, track.path, track.turns) =
                    ([old, speed], point, 0.0, 0);
            }
        }
    }

    pub(crate) fn worst(&self) -> f32 {
        self.0.values().map(|track| track.jitter).fold(0.0, f32::max)
    }
}
