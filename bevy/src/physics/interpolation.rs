//! Draws each body between its last two ticks.
//!
//! A body's `Transform` holds its simulated pose while the fixed schedule runs, and its drawn pose for the rest of the
//! frame. bevy_rapier takes any other change of a `Transform` for a teleport, so the simulated pose is put back bit for
//! bit. The poses are those of the `Transform` and not the ticker's, so that a character with no body is drawn too.

use bevy::prelude::*;
use tickwright::Drawing;

use super::bevy_rapier::prelude::*;
use super::in_space;
use crate::BodyTickSettings;

#[derive(Clone, Copy, Default, PartialEq)]
struct Pose {
    translation: Vec3,
    rotation: Quat,
}

impl Pose {
    fn of(transform: &Transform) -> Self {
        Self { translation: transform.translation, rotation: transform.rotation }
    }

    fn write(self, transform: &mut Transform) {
        (transform.translation, transform.rotation) = (self.translation, self.rotation);
    }

    /// This pose, with the chosen parts of another.
    fn with(self, parts: Parts, other: Self) -> Self {
        Self {
            translation: Vec3::select(parts.axes, other.translation, self.translation),
            rotation: if parts.rotation { other.rotation } else { self.rotation },
        }
    }

    fn differences(self, other: Self) -> Parts {
        Parts { axes: self.translation.cmpne(other.translation), rotation: self.rotation != other.rotation }
    }
}

/// A choice among the axes of a translation, and a rotation.
#[derive(Clone, Copy, Default)]
struct Parts {
    axes: BVec3,
    rotation: bool,
}

#[derive(Component, Clone, Default)]
pub(super) struct Interpolation {
    /// The simulated poses before and after the last tick.
    start: Pose,
    end: Pose,
    /// What the `Transform` held when it was last looked at. `None` for a new entity.
    seen: Option<Pose>,
    /// What the game wrote in the last frame. These parts are drawn as they are simulated: a game that adds to them in
    /// each frame would otherwise add to a pose that lags.
    edited: Parts,
    /// The centre of mass, in the body's space.
    centre: Vec3,
}

impl Interpolation {
    /// Takes in what the game has written to the `Transform`, and gives which parts that was.
    fn take_edits(&mut self, now: Pose) -> Parts {
        let Some(seen) = self.seen.replace(now) else {
            (self.start, self.end) = (now, now);
            return Parts::default();
        };
        let edited = now.differences(seen);
        self.end = self.end.with(edited, now);
        edited
    }

    /// The centre of mass moves in a straight line, and the body turns about it.
    fn at(&self, blend: f32) -> Pose {
        let (start, end) = (self.start, self.end);
        let mut translation = start.translation + (end.translation - start.translation) * blend;
        if start.rotation == end.rotation {
            return Pose { translation, ..end };
        }
        let rotation = start.rotation.slerp(end.rotation, blend).normalize();
        if self.centre != Vec3::ZERO {
            let arm = (start.rotation * self.centre).lerp(end.rotation * self.centre, blend);
            translation += arm - rotation * self.centre;
        }
        Pose { translation, rotation }
    }
}

/// Before a frame's ticks. It leaves `Interpolation` marked as changed on all that `draw` has to look at.
pub(super) fn restore(mut bodies: Query<(&mut Transform, &mut Interpolation), Changed<Transform>>) {
    for (mut transform, mut poses) in &mut bodies {
        let now = Pose::of(&transform);
        poses.edited = poses.take_edits(now);
        poses.seen = Some(poses.end);
        if poses.end != now {
            poses.end.write(&mut transform);
        }
    }
}

/// After the game's systems, and before the character controller.
pub(super) fn begin_tick(
    mut bodies: Query<(&Transform, &mut Interpolation, Option<&RigidBody>), Changed<Transform>>,
) {
    for (transform, mut poses, body) in &mut bodies {
        let before = poses.seen.map(|_| poses.end);
        let moved = poses.take_edits(Pose::of(transform)).axes.any();
        // Writing its `Transform` is how a kinematic body is driven, and how any body is turned.
        let is_teleport = moved && body != Some(&RigidBody::KinematicPositionBased);
        poses.start = before.filter(|_| !is_teleport).unwrap_or(poses.end);
    }
}

/// After the writeback.
pub(super) fn end_tick(
    mut bodies: Query<
        (&Transform, &mut Interpolation, Option<(&RapierRigidBodyHandle, &RapierContextEntityLink)>),
        Changed<Transform>,
    >,
    contexts: Query<&RapierRigidBodySet>,
) {
    for (transform, mut poses, body) in &mut bodies {
        poses.take_edits(Pose::of(transform));
        if poses.start.rotation != poses.end.rotation
            && let Some((handle, link)) = body
            && let Some(body) = contexts.get(link.0).ok().and_then(|set| set.bodies.get(handle.0))
        {
            poses.centre = in_space(body.local_center_of_mass());
        }
    }
}

/// After a frame's ticks.
pub(super) fn draw(
    mut bodies: Query<
        (&mut Transform, &mut Interpolation, Option<&BodyTickSettings>),
        Changed<Interpolation>,
    >,
    time: Res<Time<Fixed>>,
) {
    let blend = time.overstep_fraction().min(1.0);
    for (mut transform, mut poses, settings) in &mut bodies {
        // A tick's systems may have moved the body after the writeback.
        let late = poses.take_edits(Pose::of(&transform));
        poses.start = poses.start.with(late, poses.end).with(poses.edited, poses.end);
        let is_drawn = |drawing| settings.is_some_and(|settings| settings.is_drawn(drawing));
        if poses.start == poses.end || is_drawn(Drawing::None) {
            continue;
        }
        let ahead = f32::from(is_drawn(Drawing::Extrapolate));
        let drawn = poses.at(blend + ahead).with(poses.edited, poses.end);
        if drawn.translation.is_finite() && drawn.rotation.is_finite() {
            drawn.write(&mut transform);
            poses.seen = Some(drawn);
        }
    }
}
