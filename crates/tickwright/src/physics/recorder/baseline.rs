//! The world as the last tick left it, and the entries that say what the game has changed since.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::change_lists::ChangeLists;
use super::dim::rapier::prelude::*;
use super::hash::Motion;
use super::known_bodies::KnownBodies;
use super::numbers::changed;
use super::order::{self, Change};
use super::world::WorldParts;
use super::{Map, colliders, joints, parameters, shapes};
use crate::recording::entry::{Entry, JointField, WorldField};
use crate::recording::shape::Shape;
use crate::recording::values::Id;

/// Its bodies, and itself.
type KnownJoint = ([Id; 2], GenericJoint);

#[derive(Clone, Default)]
pub(super) struct Baseline {
    world: Vec<WorldField>,
    bodies: KnownBodies,
    colliders: Map<Id, (colliders::Description, SharedShape)>,
    /// By a shape's address, a collider that had it. The baseline's colliders keep their shapes alive.
    shapes: HashMap<usize, Id>,
    joints: Map<Id, KnownJoint>,
    /// How much of each of Rapier's lists the tick itself left there.
    listed: [usize; 3],
}

fn address(shape: &SharedShape) -> usize {
    Arc::as_ptr(&shape.0).cast::<()>() as usize
}

fn ends(joint: &ImpulseJoint) -> [Id; 2] {
    [joint.body1(), joint.body2()].map(RigidBodyHandle::into_raw_parts)
}

impl Baseline {
    /// Takes in what a tick did, which a replay will do too. See [`KnownBodies::update`].
    pub(super) fn update(
        &mut self,
        world: &WorldParts,
        lists: &ChangeLists,
        others: impl Iterator<Item = RigidBodyHandle>,
        thorough: bool,
    ) -> Vec<Motion> {
        self.listed = [lists.bodies.len(), lists.colliders.len(), lists.removed_colliders.len()];
        if self.has_same_joints(world) {
            let pairs = self.joints.values_mut().zip(world.impulse_joints.iter());
            pairs.for_each(|(known, (_, joint))| *known = (ends(joint), joint.data));
        } else {
            let joints = world.impulse_joints.iter();
            self.joints =
                joints.map(|(id, joint)| (id.into_raw_parts(), (ends(joint), joint.data))).collect();
        }
        if self.shapes.len() > self.colliders.len() * 2 {
            self.shapes = self.colliders.iter().map(|(&id, (_, shape))| (address(shape), id)).collect();
        }
        let listed = lists.bodies.iter().map(|id| RigidBodyHandle::from_raw_parts(id.0, id.1));
        self.bodies.update(world, others.chain(listed), thorough)
    }

    /// Since the last update.
    pub(super) fn removed_bodies(&self) -> &[Id] {
        &self.bodies.removed
    }

    /// Writes what the game has changed, in an order that gives a replay the same handles and lists.
    pub(super) fn write_diff(
        &mut self,
        world: &WorldParts,
        lists: &ChangeLists,
        write: &mut dyn FnMut(Entry),
    ) {
        let now = parameters::describe(world.gravity, world.parameters);
        if now != self.world {
            let all = || Box::new(now.iter().copied().collect());
            write(Entry::World(if self.world.is_empty() { all() } else { changed(&self.world, &now) }));
            self.world = now;
        }
        let ChangeLists { bodies, colliders, removed_colliders, woken } = lists;
        let [new_bodies, new_colliders, removed] = [(bodies, 0), (colliders, 1), (removed_colliders, 2)]
            .map(|(list, which)| list.get(self.listed[which]..).unwrap_or_default());
        self.bodies.write_diff(world, &bodies[..bodies.len() - new_bodies.len()], new_bodies, write);
        let probe = |count| {
            let mut copy = world.colliders.clone();
            (0..count).map(|_| copy.insert(ColliderBuilder::default()).into_raw_parts()).collect()
        };
        for step in order::merge(new_colliders, removed, |id| self.colliders.contains_key(&id), probe) {
            match step {
                Change::Touch(id) => write(self.collider_entry(world, id)),
                Change::Remove(id) => {
                    self.colliders.swap_remove(&id);
                    write(Entry::RemoveCollider(id));
                }
            }
        }
        for &id in &colliders[..colliders.len() - new_colliders.len()] {
            if self.colliders.contains_key(&id) {
                match self.collider_entry(world, id) {
                    Entry::Collider(_, None, fields) if fields.is_empty() => {}
                    entry => write(entry),
                }
            }
        }
        self.bodies.write_masses(world, bodies, write);
        self.write_joint_diff(world, woken, write);
    }

    fn collider_entry(&mut self, world: &WorldParts, id: Id) -> Entry {
        let Some(collider) = world.colliders.get(ColliderHandle::from_raw_parts(id.0, id.1)) else {
            return Entry::Collider(id, None, Box::default());
        };
        let (now, shape) = (colliders::describe(collider), collider.shared_shape());
        let has_it = |id: &Id| self.colliders.get(id).is_some_and(|(_, own)| address(own) == address(shape));
        let stored = match self.shapes.get(&address(shape)) {
            _ if has_it(&id) => None,
            Some(other) if has_it(other) => Some(Shape::Like(*other)),
            _ => shapes::describe(&**shape).filter(Shape::is_sound),
        };
        self.shapes.insert(address(shape), id);
        let fields = match self.colliders.insert(id, (now, shape.clone())) {
            // A collider that changes its parent has its pose set anew.
            Some((before, _)) if before[0] == now[0] => changed(&before, &now),
            _ => Box::new(now.into_iter().collect()),
        };
        Entry::Collider(id, stored, fields)
    }

    /// Whether no joint was added or removed, so that the world has them in the baseline's order.
    fn has_same_joints(&self, world: &WorldParts) -> bool {
        self.joints.keys().copied().eq(world.impulse_joints.iter().map(|(id, _)| id.into_raw_parts()))
    }

    fn write_joint_diff(&self, world: &WorldParts, woken: &[Id], write: &mut dyn FnMut(Entry)) {
        let entries = self.joint_entries(world, woken);
        let explained = entries.iter().filter_map(|entry| match entry {
            Entry::Joint { bodies, wakes: true, .. } => Some(*bodies),
            Entry::RemoveJoint { id, wakes: true } => Some(self.joints[id].0),
            _ => None,
        });
        let explained: HashSet<Id> = explained.flatten().collect();
        let present =
            woken.iter().filter(|id| world.bodies.contains(RigidBodyHandle::from_raw_parts(id.0, id.1)));
        // A joint that came and went between two ticks has left only its bodies in Rapier's list. Nothing but a joint
        // can put them there, so a replay gets one that comes and goes too.
        if present.clone().any(|body| !explained.contains(body)) {
            let id = ImpulseJointHandle::invalid().into_raw_parts();
            for &body in present {
                let fields = Box::new([JointField::Enabled(false)].into_iter().collect());
                write(Entry::Joint { id, bodies: [body; 2], wakes: true, fields });
                write(Entry::RemoveJoint { id, wakes: false });
            }
        }
        entries.into_iter().for_each(write);
    }

    /// Rapier has no list of changed joints that can be read, so each is compared.
    fn joint_entries(&self, world: &WorldParts, woken: &[Id]) -> Vec<Entry> {
        let woken: HashSet<Id> = woken.iter().copied().collect();
        let wakes = |bodies: [Id; 2]| bodies.iter().all(|body| woken.contains(body));
        let entry = |id: Id, joint: &ImpulseJoint, known: Option<&KnownJoint>| {
            let bodies = ends(joint);
            if known.is_some_and(|known| known.0 == bodies && known.1 == joint.data) && !wakes(bodies) {
                return None;
            }
            let now = joints::describe(&joint.data);
            let fields = known.map_or_else(
                || Box::new(now.iter().copied().collect()),
                |known| changed(&joints::describe(&known.1), &now),
            );
            let is_changed =
                !fields.is_empty() || wakes(bodies) || known.is_some_and(|known| known.0 != bodies);
            is_changed.then(|| Entry::Joint { id, bodies, wakes: wakes(bodies), fields })
        };
        if self.has_same_joints(world) {
            let pairs = self.joints.iter().zip(world.impulse_joints.iter());
            return pairs.filter_map(|((&id, known), (_, joint))| entry(id, joint, Some(known))).collect();
        }
        let find = |id: Id| world.impulse_joints.get(ImpulseJointHandle::from_raw_parts(id.0, id.1));
        let present: Vec<Id> = world.impulse_joints.iter().map(|(id, _)| id.into_raw_parts()).collect();
        let removed: Vec<Id> = self.joints.keys().copied().filter(|&id| find(id).is_none()).collect();
        let probe = |count| {
            let (mut copy, body) = (world.impulse_joints.clone(), RigidBodyHandle::from_raw_parts(0, 0));
            (0..count)
                .map(|_| copy.insert(body, body, GenericJoint::default(), false).into_raw_parts())
                .collect()
        };
        let steps = order::merge(&present, &removed, |id| self.joints.contains_key(&id), probe);
        let entries = steps.into_iter().filter_map(|step| match step {
            Change::Remove(id) => Some(Entry::RemoveJoint { id, wakes: wakes(self.joints[&id].0) }),
            Change::Touch(id) => entry(id, find(id)?, self.joints.get(&id)),
        });
        entries.collect()
    }
}
