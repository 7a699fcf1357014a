//! What is inside each sensor, along the paths really travelled.

use super::dim::parry::math::{Pose, Vector};
use super::event::{Event, EventKind, Timeline};
use super::toi::{self, Leg, Path, SweptShape};
use crate::constants::{EVENT_DEPTH, EVENT_PRECISION};
use crate::sort;
use crate::{Map, Owner, Party};

type Key = (usize, u32, Owner);

/// A stretch of time that a collider spent inside a sensor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    /// When it came in and where; `None` if it was inside from the start.
    entered: Option<(f32, Vector)>,
    /// When it left and where; `None` if it is inside still.
    left: Option<(f32, Vector)>,
}

impl Passage {
    pub(crate) const THROUGHOUT: Self = Self { entered: None, left: None };

    /// Visits each passage of the second path through the first, in order. `intersects` is the host's test for the two
    /// shapes, where it has one.
    pub(crate) fn along(
        mut paths: [Path; 2],
        tolerance: f32,
        intersects: &dyn Fn([Pose; 2]) -> Option<bool>,
        visit: &mut dyn FnMut(Self),
    ) {
        (paths[0].skin, paths[1].skin) = (0.0, 0.0);
        let precision = tolerance * EVENT_PRECISION;
        let meet = |[a, b]: &[SweptShape; 2], time| {
            Some(toi::time_of_impact(a, b, -EVENT_DEPTH * precision, precision, time)?.time)
        };
        let overlap = |poses| intersects(poses).unwrap_or_else(|| has_no_gap(&paths, poses));
        let first = paths.map(|path| path.keys[0].1);
        let mut open = overlap(first).then_some(Self::THROUGHOUT);
        let mut legs = paths[0].legs(paths[1]).peekable();
        while let Some(Leg { start, length, shapes }) = legs.next() {
            let at = |time| (start + time, shapes[1].pose_at(time).translation);
            let end = match legs.peek() {
                Some(next) => next.shapes.map(|shape| shape.pose),
                None => paths.map(|path| path.keys[path.keys.len() - 1].1),
            };
            let inside = overlap(end);
            if open.is_none() {
                let entry = meet(&shapes, length).or(inside.then_some(length));
                open = entry.map(|time| Self { entered: Some(at(time)), left: None });
            }
            if !inside && let Some(passage) = open.take() {
                let early = meet(&shapes.map(|shape| shape.reversed(length)), length).unwrap_or(length);
                let since = passage.entered.map_or(0.0, |(time, _)| time - start);
                visit(Self { left: Some(at((length - early).max(since))), ..passage });
            }
        }
        open.into_iter().for_each(visit);
    }

    /// Whether it was inside at the start, and whether it is at the end.
    pub(crate) fn ends(&self) -> [bool; 2] {
        [self.entered.is_none(), self.left.is_none()]
    }

    fn times(&self) -> (f32, f32) {
        (self.entered.map_or(f32::NEG_INFINITY, |at| at.0), self.left.map_or(f32::INFINITY, |at| at.0))
    }
}

fn has_no_gap([a, b]: &[Path; 2], poses: [Pose; 2]) -> bool {
    let [a, b] = [(a, poses[0]), (b, poses[1])]
        .map(|(path, pose)| SweptShape::new(path.shape, path.extent, 0.0, pose, Default::default()));
    toi::gap(&a, &b, 0.0).is_some()
}

/// Which bodies are in which sensors.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sensors {
    /// The event that entered each, and whether the current step has seen it.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored"))]
    inside: Map<Key, (Event, bool)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    passages: Vec<(Key, Passage, Event)>,
}

impl Sensors {
    /// Notes a passage of `visitor`, which is now at `point`, in the current step.
    pub(crate) fn see(&mut self, sensor: Party, visitor: Party, point: Vector, passage: Passage) {
        let event = Event::new(EventKind::SensorEntered, [sensor, visitor], point, Vector::ZERO);
        let key = (sensor.collider.place(), sensor.collider.generation, visitor.owner());
        self.passages.push((key, passage, event));
    }

    /// Turns the passages of the step from `start` into events. Those of one body's colliders count as one.
    pub(crate) fn finish_step(&mut self, start: f32, timeline: &mut Timeline) {
        let left = |event: Event, point| Event { kind: EventKind::SensorLeft, point, ..event };
        sort::stable_by(&mut self.passages, |(key_a, a, event_a), (key_b, b, event_b)| {
            let by_collider = event_a.b.collider.cmp(&event_b.b.collider);
            key_a.cmp(key_b).then(a.times().0.total_cmp(&b.times().0)).then(by_collider)
        });
        self.passages.dedup_by(|(key, later, _), (earlier_key, earlier, _)| {
            let joined = key == earlier_key && later.times().0 <= earlier.times().1;
            if joined && later.times().1 > earlier.times().1 {
                earlier.left = later.left;
            }
            joined
        });
        for (key, passage, _) in &self.passages {
            if let (None, Some((_, seen))) = (passage.entered, self.inside.get_mut(key)) {
                *seen = true;
            }
        }
        self.inside.retain(|_, (event, seen)| {
            if !*seen {
                timeline.push(start, left(*event, event.point));
            }
            std::mem::take(seen)
        });
        for (key, passage, event) in self.passages.drain(..) {
            let (entered, _) = *self.inside.entry(key).or_insert_with(|| {
                let (time, point) = passage.entered.unwrap_or((start, event.point));
                timeline.push(time, Event { point, ..event });
                (Event { point, ..event }, false)
            });
            if let Some((time, point)) = passage.left {
                timeline.push(time, left(entered, point));
                self.inside.swap_remove(&key);
            }
        }
    }
}
