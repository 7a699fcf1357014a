//! The world as the last tick left it, and the entries that say what the game has changed since.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::change_lists::ChangeLists;
use super::dim::rapier::prelude::*;
use super::numbers::{self, changed};
use super::order::{self, Change};
use super::world::WorldParts;
use super::{Map, bodies, colliders, joints, parameters, shapes};
use crate::recording::entry::{Entry, JointField, Mass, WorldField};
use crate::recording::shape::Shape;
use crate::recording::values::Id;

#[derive(Clone, Default)]
pub(super) struct Baseline {
    world: Vec<WorldField>,
    bodies: Map<Id, Body>,
    colliders: Map<Id, (colliders::Description, SharedShape)>,
    /// By a shape's address, a collider that had it. The baseline's colliders keep their shapes alive.
    shapes: HashMap<usize, Id>,
    joints: Map<Id, ([Id; 2], Vec<JointField>)>,
    /// How much of each of Rapier's lists the tick itself left there.
    listed: [usize; 3],
}

#[derive(Clone)]
struct Body {
    fields: bodies::Description,
    mass: Mass,
}

fn address(shape: &SharedShape) -> usize {
    Arc::as_ptr(&shape.0).cast::<()>() as usize
}

fn ends(joint: &ImpulseJoint) -> [Id; 2] {
    [joint.body1(), joint.body2()].map(RigidBodyHandle::into_raw_parts)
}

impl Baseline {
    /// Takes in what a tick did, which a replay will do too.
    pub(super) fn update(&mut self, world: &WorldParts, lists: &ChangeLists) {
        self.listed = [lists.bodies.len(), lists.colliders.len(), lists.removed_colliders.len()];
        self.bodies.clear();
        self.bodies.extend(world.bodies.iter().map(|(handle, body)| {
            let (fields, mass) =
                (bodies::describe(body), numbers::mass(&body.mass_properties().local_mprops));
            (handle.into_raw_parts(), Body { fields, mass })
        }));
        let joints = world.impulse_joints.iter();
        self.joints = joints
            .map(|(id, joint)| (id.into_raw_parts(), (ends(joint), joints::describe(&joint.data))))
            .collect();
        if self.shapes.len() > self.colliders.len() * 2 {
            self.shapes = self.colliders.iter().map(|(&id, (_, shape))| (address(shape), id)).collect();
        }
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
        self.write_body_diff(world, new_bodies, write);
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
        for &id in bodies {
            let body = world.bodies.get(RigidBodyHandle::from_raw_parts(id.0, id.1));
            let mass = body.map(|body| numbers::mass(&body.mass_properties().local_mprops));
            if let Some(mass) =
                mass.filter(|&mass| self.bodies.get(&id).is_none_or(|known| known.mass != mass))
            {
                write(Entry::Weigh(id, mass));
            }
        }
        self.write_joint_diff(world, woken, write);
    }

    fn write_body_diff(&mut self, world: &WorldParts, touched: &[Id], write: &mut dyn FnMut(Entry)) {
        let find = |id: Id| world.bodies.get(RigidBodyHandle::from_raw_parts(id.0, id.1));
        let passing = touched.iter().filter(|id| !self.bodies.contains_key(*id));
        let removed: Vec<Id> =
            self.bodies.keys().chain(passing).copied().filter(|&id| find(id).is_none()).collect();
        let probe = |count| {
            let mut copy = world.bodies.clone();
            (0..count).map(|_| copy.insert(RigidBody::default()).into_raw_parts()).collect()
        };

        let blank = bodies::describe(&bodies::blank());
        let changes = |id: Id| {
            let before = self.bodies.get(&id).map_or(&blank, |known| &known.fields);
            changed(before, &find(id).map_or(blank, bodies::describe))
        };
        for step in order::merge(touched, &removed, |id| self.bodies.contains_key(&id), probe) {
            write(match step {
                Change::Touch(id) => Entry::Body(id, changes(id)),
                Change::Remove(id) => Entry::RemoveBody(id),
            });
        }
        let touched: HashSet<&Id> = touched.iter().collect();
        for (id, known) in &self.bodies {
            if find(*id).is_some_and(|body| bodies::describe(body) != known.fields) && !touched.contains(id) {
                write(Entry::Body(*id, changes(*id)));
            }
        }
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

    fn write_joint_diff(&mut self, world: &WorldParts, woken: &[Id], write: &mut dyn FnMut(Entry)) {
        let woken: HashSet<Id> = woken.iter().copied().collect();
        let wakes = |bodies: [Id; 2]| bodies.iter().all(|body| woken.contains(body));
        let find = |id: Id| world.impulse_joints.get(ImpulseJointHandle::from_raw_parts(id.0, id.1));
        let present: Vec<Id> = world.impulse_joints.iter().map(|(id, _)| id.into_raw_parts()).collect();
        let removed: Vec<Id> = self.joints.keys().copied().filter(|&id| find(id).is_none()).collect();
        let probe = |count| {
            let (mut copy, body) = (world.impulse_joints.clone(), RigidBodyHandle::from_raw_parts(0, 0));
            (0..count)
                .map(|_| copy.insert(body, body, GenericJoint::default(), false).into_raw_parts())
                .collect()
        };
        for step in order::merge(&present, &removed, |id| self.joints.contains_key(&id), probe) {
            match step {
                Change::Remove(id) => write(Entry::RemoveJoint { id, wakes: wakes(self.joints[&id].0) }),
                Change::Touch(id) => {
                    let Some(joint) = find(id) else { continue };
                    let (bodies, now, known) =
                        (ends(joint), joints::describe(&joint.data), self.joints.get(&id));
                    let fields = known.map_or_else(
                        || Box::new(now.iter().copied().collect()),
                        |known| changed(&known.1, &now),
                    );
                    if !fields.is_empty() || wakes(bodies) || known.is_some_and(|known| known.0 != bodies) {
                        write(Entry::Joint { id, bodies, wakes: wakes(bodies), fields });
                    }
                }
            }
        }
    }
}
