//! A server's record of where bodies were, to see them as a client did.

use super::View;
use super::dim::{self, parry::math::Pose};
use crate::net::Journal;
use crate::net::constants::TELEPORT_DISTANCE;
use crate::{BodyId, Map};

/// The poses of the last ticks.
#[derive(Clone, Debug)]
pub struct Rewind {
    /// `None` while a body is disabled.
    poses: Journal<BodyId, Option<Pose>>,
    /// The bodies of the last tick.
    bodies: Map<BodyId, ()>,
    ticks: u64,
    /// The first and the last tick that are kept.
    span: Option<(u64, u64)>,
    metre: f32,
}

impl Rewind {
    /// Keeps this many ticks before the last.
    pub fn new(ticks: u64) -> Self {
        Self { poses: Journal::default(), bodies: Map::default(), ticks, span: None, metre: 1.0 }
    }

    /// Notes the poses after a tick. A body that is left out is forgotten, and an earlier tick than the last starts afresh.
    pub fn record(&mut self, tick: u64, metre: f32, poses: impl Iterator<Item = (BodyId, Option<Pose>)>) {
        if self.span.is_some_and(|(_, last)| tick < last) {
            *self = Self::new(self.ticks);
        }
        let oldest = self.span.map_or(tick, |(oldest, _)| oldest.max(tick.saturating_sub(self.ticks)));
        (self.span, self.metre) = (Some((oldest, tick)), metre);
        self.bodies.clear();
        for (body, pose) in poses {
            self.bodies.insert(body, ());
            self.poses.record(body, tick, pose, || None);
        }
        self.poses.retain(|body| self.bodies.contains_key(&body));
        self.poses.forget_before(oldest);
    }

    /// The bodies that it has.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.bodies.keys().copied()
    }

    /// Whether a body is one of them.
    pub fn contains(&self, body: BodyId) -> bool {
        self.bodies.contains_key(&body)
    }

    /// Where a view had a body.
    pub fn pose(&self, body: BodyId, view: &View) -> Option<Pose> {
        let past = || self.pose_at(body, view.present - f64::from(view.delay));
        let place = self.pose_at(body, view.present).or_else(past)?.translation;
        self.pose_at(body, view.tick_for(place))
    }

    fn pose_at(&self, body: BodyId, tick: f64) -> Option<Pose> {
        let (oldest, last) = self.span?;
        let tick = tick.max(oldest as f64).min(last as f64);
        let (from, share) = ((*self.poses.at(body, tick as u64)?)?, tick.fract() as f32);
        let is_near = |to: &Pose| to.translation.distance(from.translation) <= TELEPORT_DISTANCE * self.metre;
        let Some(to) = (*self.poses.at(body, tick as u64 + 1)?).filter(|to| share > 0.0 && is_near(to))
        else {
            return Some(from);
        };
        let rotation = dim::rotation(dim::turn_between(from.rotation, to.rotation) * share) * from.rotation;
        Some(Pose::from_parts(from.translation.lerp(to.translation, share), rotation))
    }
}
