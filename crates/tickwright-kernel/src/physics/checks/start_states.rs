//! Remembers where each body started a step, to check the step and to take it back.

use super::dim::parry::math::Pose;
use super::engine::{Body, BodyEdit, BodyKind, Collider, Velocity, View, World};
use super::toi::Key;
use crate::{BodyId, ColliderId, Pair, buffers};

/// A body as it was when it was last seen before a step.
#[derive(Clone, Copy)]
struct Start {
    body: BodyId,
    pose: Pose,
    velocity: Velocity,
    /// The step that it was awake before, if it was.
    awake_at: Option<u32>,
    /// Whether it is to be swept even if it ends on its forecast.
    is_suspect: bool,
}

/// A sleeper may be woken within a step, so its entry is kept from when it last moved. That only saves reading every
/// sleeper before every step.
#[derive(Clone, Default)]
pub(crate) struct StartStates {
    /// The world's own count of steps at the last call, and the number of calls.
    world_steps: Option<u32>,
    step: u32,
    /// By a body's index.
    starts: Vec<Start>,
}

impl StartStates {
    pub(crate) fn before_step(&mut self, world: &impl World) {
        self.step = self.step.wrapping_add(1);
        // After any other number of steps than one, as when the game has stepped the world itself, anything may have changed.
        let last = std::mem::replace(&mut self.world_steps, world.step_count());
        let follows = last.zip(self.world_steps).is_some_and(|(last, now)| last.wrapping_add(1) == now);
        let note = |id: BodyId| {
            let body = world.body(id);
            let awake_at = (!body.is_sleeping()).then_some(self.step);
            let start =
                Start { body: id, pose: body.pose(), velocity: body.velocity(), awake_at, is_suspect: false };
            if self.starts.len() <= id.place() {
                buffers::grow(&mut self.starts, id.place() + 1);
                self.starts.resize(id.place() + 1, Start { body: BodyId::INVALID, ..start });
            }
            self.starts[id.place()] = start;
        };
        if follows { world.visit_maybe_awake(note) } else { world.bodies().for_each(note) }
    }

    /// Has the check sweep these pairs' bodies, of which the plan made no exact forecast.
    pub(crate) fn suspect(&mut self, world: &impl View, pairs: &[Pair]) {
        for body in pairs.iter().flat_map(|&pair| world.dynamic_parents(pair)) {
            self.starts.get_mut(body.place()).into_iter().for_each(|start| start.is_suspect = true);
        }
    }

    #[inline]
    pub(super) fn is_suspect(&self, body: BodyId) -> bool {
        self.starts[body.place()].is_suspect
    }

    #[inline]
    pub(super) fn of(&self, body: BodyId) -> Option<(Pose, Velocity)> {
        let start = self.starts.get(body.place()).filter(|start| start.body == body)?;
        let has_slept = start.awake_at.is_some_and(|step| step != self.step);
        Some((start.pose, if has_slept { Velocity::default() } else { start.velocity }))
    }

    /// By how much the velocities of these bodies have changed since before the last step that was checked.
    pub(crate) fn velocity_changes(
        &self,
        world: &impl View,
        bodies: impl Iterator<Item = BodyId>,
    ) -> Vec<(BodyId, Velocity)> {
        let change = |id: BodyId| Some((id, world.body(id).velocity() - self.of(id)?.1));
        bodies
            .filter(|&id| world.body(id).is_dynamic() && world.body(id).is_enabled())
            .filter_map(change)
            .collect()
    }

    pub(super) fn pose(&self, world: &impl View, id: BodyId) -> Pose {
        let body = world.body(id);
        self.of(id).filter(|_| !body.is_fixed() && !body.is_sleeping()).map_or(body.pose(), |(pose, _)| pose)
    }

    /// Where an enabled collider was before the step of `time`, and where it is.
    pub(super) fn keys(&self, world: &impl View, id: ColliderId, time: f32) -> Option<[Key; 2]> {
        let collider = Some(world.collider(id)).filter(|collider| collider.is_enabled())?;
        let (end, on_body) = (collider.pose(), collider.parent().zip(collider.offset()));
        Some([(0.0, on_body.map_or(end, |(body, offset)| self.pose(world, body) * offset)), (time, end)])
    }

    /// Puts the active bodies back as they were before the step, to take it again.
    pub(crate) fn rewind(&self, world: &mut impl World) {
        for id in world.active_bodies().collect::<Vec<_>>() {
            let Some((pose, velocity)) = self.of(id) else { continue };
            let (kind, reached) = (world.body(id).kind(), world.body(id).pose());
            world.edit(id, BodyEdit::Pose(pose));
            world.edit(id, BodyEdit::Velocity(velocity));
            // Back where it was, it would seem to have been at rest.
            world.edit(id, BodyEdit::RestTime(0.0));
            if kind == BodyKind::KinematicByPosition {
                world.edit(id, BodyEdit::Target(reached));
            }
        }
    }
}
