//! Plays a scene's actions. What it does depends on the tick's number alone, never on frames.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::bodies::set_forces;
use super::body_templates::{BodyTemplates, Spawned};
use super::rapier::prelude::{PhysicsWorld, Pose, RigidBody};
use super::space;
use crate::{Action, Change, Rotation, Scene, Vector};

#[derive(Clone)]
pub(super) struct Script {
    /// In order of time, each with its body's index.
    actions: Vec<(usize, Action)>,
    next: usize,
    /// The forces and targets that have begun and not ended: each one's body, and its index in `actions`.
    running: BTreeSet<(usize, usize)>,
    played: u64,
}

impl Script {
    pub fn new(scene: &Scene, templates: &BodyTemplates) -> Self {
        let with_body = |action: &Action| Some((templates.body_names.index(&action.body)?, action.clone()));
        let mut actions: Vec<_> = scene.actions.iter().filter_map(with_body).collect();
        actions.sort_by_key(|(_, action)| action.tick);
        Self { actions, next: 0, running: BTreeSet::new(), played: 0 }
    }

    /// All but the bodies that are spawned before they are ever removed.
    pub fn present_at_start(&self, bodies: usize) -> impl Iterator<Item = usize> {
        let mut present = vec![true; bodies];
        for (body, action) in self.actions.iter().rev() {
            if matches!(action.change, Change::Spawn | Change::Remove) {
                present[*body] = action.change == Change::Remove;
            }
        }
        (0..bodies).filter(move |&body| present[body])
    }

    /// Applies what is due at the start of `tick`, unless that has been done.
    pub fn play(
        &mut self,
        tick: u64,
        templates: &mut BodyTemplates,
        world: &mut PhysicsWorld,
    ) -> Vec<Spawned> {
        let mut spawned_bodies = Vec::new();
        if tick <= self.played {
            return spawned_bodies;
        }
        self.played = tick;
        let ended = self.running.extract_if(.., |&(_, index)| self.actions[index].1.end() <= tick);
        let mut pushed: BTreeSet<_> = ended.map(|(body, _)| body).collect();
        while let Some((body, action)) = self.actions.get(self.next).filter(|(_, action)| action.tick <= tick)
        {
            if matches!(action.change, Change::Remove | Change::Target { .. }) {
                self.running.extract_if(on(*body), |_| true).for_each(drop);
            }
            match action.change {
                Change::Spawn => spawned_bodies.push(templates.spawn(*body, world)),
                Change::Remove => templates.remove(*body, world),
                Change::Force { .. } | Change::Target { .. } => {
                    self.running.insert((*body, self.next));
                    pushed.insert(*body);
                }
                Change::Impulse { .. } | Change::Teleport { .. } => {
                    find(*body, templates, world)
                        .into_iter()
                        .for_each(|body| apply_at_once(&action.change, body));
                }
            }
            self.next += 1;
        }
        for body in pushed {
            self.sum_forces(body, templates, world);
        }
        for (body, action) in self.running.iter().map(|&(_, index)| &self.actions[index]) {
            if let Change::Target { position, rotation, .. } = action.change
                && let Some(body) = find(*body, templates, world)
            {
                approach(body, position, rotation, action.end() - tick);
            }
        }
        spawned_bodies
    }

    /// Sums a body's forces anew: taking an ended one away would leave its rounding behind.
    fn sum_forces(&self, body: usize, templates: &BodyTemplates, world: &mut PhysicsWorld) {
        let template = templates.template(body);
        let (mut all_force, mut all_torque) = (template.force, template.torque);
        for (_, action) in self.running.range(on(body)).map(|&(_, index)| &self.actions[index]) {
            if let Change::Force { force, torque, .. } = action.change {
                all_force += space::vector(force);
                all_torque += space::turning(torque);
            }
        }
        if let Some(body) = find(body, templates, world).filter(|body| body.is_dynamic()) {
            set_forces(body, all_force, all_torque);
        }
    }
}

/// One body's share of the running actions.
fn on(body: usize) -> RangeInclusive<(usize, usize)> {
    (body, 0)..=(body, usize::MAX)
}

fn find<'w>(
    body: usize,
    templates: &BodyTemplates,
    world: &'w mut PhysicsWorld,
) -> Option<&'w mut RigidBody> {
    world.bodies.get_mut(templates.body_names.handle(body)?)
}

fn apply_at_once(change: &Change, body: &mut RigidBody) {
    match *change {
        Change::Impulse { impulse, point, spin_impulse } => {
            match point {
                Some(point) => {
                    body.apply_impulse_at_point(space::vector(impulse), space::vector(point), true)
                }
                None => body.apply_impulse(space::vector(impulse), true),
            }
            body.apply_torque_impulse(space::turning(spin_impulse), true);
        }
        Change::Teleport { position, rotation, velocity, spin } => {
            body.set_position(changed(body.position(), position, rotation), true);
            body.set_linvel(velocity.map_or(body.linvel(), space::vector), true);
            body.set_angvel(spin.map_or(body.angvel(), space::turning), true);
        }
        _ => {}
    }
}

/// Sends a body one tick's share of the way that is left, and in the last tick exactly to its target.
fn approach(body: &mut RigidBody, position: Option<Vector>, rotation: Option<Rotation>, ticks_left: u64) {
    let now = body.position();
    let share = (ticks_left as f32).recip();
    let mut next = changed(now, position, rotation);
    if ticks_left > 1 {
        next.translation = now.translation + (next.translation - now.translation) * share;
        if rotation.is_some() {
            next.rotation = space::slerp(now.rotation, next.rotation, share);
        }
    }
    body.set_next_kinematic_position(next);
}

fn changed(pose: &Pose, position: Option<Vector>, rotation: Option<Rotation>) -> Pose {
    Pose::from_parts(
        position.map_or(pose.translation, space::vector),
        rotation.map_or(pose.rotation, space::rotation),
    )
}
