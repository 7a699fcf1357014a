//! Makes a recording's changes to a world.

use super::dim::rapier::prelude::*;
use super::recorder::{Answers, bodies, colliders, joints, numbers, parameters, shapes};
use super::{Map, Tick};
use crate::Ccd;
use crate::recording::answers::Answer;
use crate::recording::entry::{ColliderField, Entry, JointField};
use crate::recording::shape::Shape;
use crate::recording::values::Id;

/// This world's handles for the recorded ones. They are the same unless the replay has diverged.
#[derive(Clone, Default)]
pub(super) struct Handles {
    pub(super) bodies: Map<Id, RigidBodyHandle>,
    /// The other way round, where the two differ.
    pub(super) recorded_ids: Map<RigidBodyHandle, Id>,
    colliders: Map<Id, ColliderHandle>,
    joints: Map<Id, ImpulseJointHandle>,
}

impl Handles {
    /// For a world that has the recorded handles.
    pub(super) fn of(world: &PhysicsWorld) -> Self {
        Self {
            bodies: world.bodies.iter().map(|(own, _)| (own.into_raw_parts(), own)).collect(),
            recorded_ids: Map::default(),
            colliders: world.colliders.iter().map(|(own, _)| (own.into_raw_parts(), own)).collect(),
            joints: world.impulse_joints.iter().map(|(own, _)| (own.into_raw_parts(), own)).collect(),
        }
    }

    /// An entry about something that is not there does nothing.
    pub(super) fn make(&mut self, entry: Entry, tick: &mut Tick<'_, PhysicsWorld>) -> Option<()> {
        let world = &mut *tick.world;
        match entry {
            Entry::Settings(json) => tick.set_settings(serde_json::from_str(&json).ok()?),
            Entry::BodySettings(id, json) => {
                tick.set_body_settings(*self.bodies.get(&id)?, serde_json::from_str(&json).ok()?).ok()?;
            }
            Entry::JointSteps(id, steps) => tick.set_joint_min_steps(*self.joints.get(&id)?, steps).ok()?,
            Entry::LayerCcd(not_all, off) => {
                for (groups, ccd) in [(u32::MAX, Ccd::All), (not_all, Ccd::Level), (off, Ccd::Off)] {
                    tick.overrides.set_layer_ccd(groups.into(), ccd);
                }
            }
            Entry::World(fields) => fields.iter().for_each(|&field| parameters::set(world, field)),
            Entry::Body(id, fields) => match self.bodies.get(&id) {
                Some(&body) => bodies::change(world.bodies.get_mut(body)?, &fields),
                None => {
                    let body = world.bodies.insert(bodies::build(&fields));
                    self.bodies.insert(id, body);
                    self.recorded_ids.extend((body.into_raw_parts() != id).then_some((body, id)));
                }
            },
            Entry::RemoveBody(id) => {
                // Its colliders have entries of their own, in the order that gives later ones their handles.
                let PhysicsWorld {
                    bodies,
                    islands,
                    colliders,
                    impulse_joints,
                    multibody_joints,
                    soft_bodies,
                    ..
                } = world;
                let body = self.bodies.swap_remove(&id)?;
                bodies.remove(body, islands, colliders, impulse_joints, multibody_joints, soft_bodies, false);
            }
            Entry::Weigh(id, mass) => {
                let body = *self.bodies.get(&id)?;
                if numbers::mass(&world.bodies.get(body)?.mass_properties().local_mprops) != mass {
                    world.bodies[body].recompute_mass_properties_from_colliders(&world.colliders);
                }
            }
            Entry::Collider(id, shape, fields) => self.collider(world, id, shape, &fields)?,
            Entry::RemoveCollider(id) => {
                let collider = self.colliders.swap_remove(&id)?;
                world.colliders.remove(
                    collider,
                    &mut world.islands,
                    &mut world.bodies,
                    &mut world.soft_bodies,
                    false,
                );
            }
            Entry::Joint { id, bodies, wakes, fields } => self.joint(world, id, bodies, wakes, &fields)?,
            Entry::RemoveJoint { id, wakes } => {
                _ = world.impulse_joints.remove(self.joints.swap_remove(&id)?, wakes)
            }
            Entry::Hooks(answers) => {
                let own = |id: Id| Some(self.colliders.get(&id)?.into_raw_parts());
                let answers = answers.into_iter().filter_map(|Answer { pair: [a, b], reply }| {
                    Some(Answer { pair: [own(a)?, own(b)?], reply })
                });
                *tick.answers = Some(Answers::new(answers));
            }
            Entry::Start { .. }
            | Entry::Tick { .. }
            | Entry::End
            | Entry::Gap(_)
            | Entry::Name(..)
            | Entry::Input(_)
            | Entry::Keyframe(_)
            | Entry::Snapshot(_)
            | Entry::Steps(_)
            | Entry::Motions(_)
            | Entry::Unfinished => {}
        }
        Some(())
    }

    pub(super) fn body(&self, world: &PhysicsWorld, id: Id) -> Option<RigidBodyHandle> {
        self.bodies.get(&id).copied().filter(|&body| world.bodies.contains(body))
    }

    fn collider(
        &mut self,
        world: &mut PhysicsWorld,
        id: Id,
        shape: Option<Shape>,
        fields: &[ColliderField],
    ) -> Option<()> {
        let shape = shape.and_then(|shape| match shape {
            Shape::Like(other) => {
                Some(world.colliders.get(*self.colliders.get(&other)?)?.shared_shape().clone())
            }
            _ => shapes::build(&shape),
        });
        let parent = fields.iter().find_map(|field| match field {
            ColliderField::Parent(parent) => Some(parent.and_then(|parent| self.body(world, parent))),
            _ => None,
        });
        let Some(&handle) = self.colliders.get(&id) else {
            // A speck stands for a shape that the recording lacks, and keeps its handle.
            let mut collider = ColliderBuilder::new(shape.unwrap_or_else(|| SharedShape::ball(1e-3))).build();
            fields.iter().for_each(|&field| colliders::set(&mut collider, field));
            let handle = match parent.flatten() {
                Some(parent) => world.colliders.insert_with_parent(collider, parent, &mut world.bodies),
                None => world.colliders.insert(collider),
            };
            return self.colliders.insert(id, handle).map(drop);
        };
        if let Some(parent) = parent {
            world.colliders.set_parent(handle, parent, &mut world.bodies);
        }
        let collider = world.colliders.get_mut(handle)?;
        shape.into_iter().for_each(|shape| collider.set_shape(shape));
        fields.iter().for_each(|&field| colliders::set(collider, field));
        Some(())
    }

    fn joint(
        &mut self,
        world: &mut PhysicsWorld,
        id: Id,
        bodies: [Id; 2],
        wakes: bool,
        fields: &[JointField],
    ) -> Option<()> {
        let (a, b) = (self.body(world, bodies[0])?, self.body(world, bodies[1])?);
        // Rapier panics on a joint that is on between bodies that are off.
        let ends = [a, b].map(|end| &world.bodies[end]);
        let is_idle = ends.iter().all(|end| end.is_fixed() || !end.is_enabled())
            && !ends.iter().all(|end| end.is_fixed());
        let set_all = |joint: &mut GenericJoint| {
            fields.iter().for_each(|&field| joints::set(joint, field));
            if is_idle && joint.is_enabled() {
                joint.enabled = JointEnabled::DisabledByAttachedBody;
            }
        };
        match self.joints.get(&id) {
            Some(&handle) => {
                world.impulse_joints.set_bodies(handle, a, b, wakes)?;
                set_all(&mut world.impulse_joints.get_mut(handle, wakes)?.data);
            }
            None => {
                let mut joint = GenericJoint::default();
                set_all(&mut joint);
                self.joints.insert(id, world.impulse_joints.insert(a, b, joint, wakes));
            }
        }
        Some(())
    }
}
