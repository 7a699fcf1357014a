//! The bodies' names, and which of them are in the world now.

use std::collections::HashMap;

use super::rapier::prelude::RigidBodyHandle;

/// Bodies are known by their place, which is their order in a trace.
#[derive(Clone, Default)]
pub(super) struct BodyNames {
    bodies: Vec<(String, Option<RigidBodyHandle>)>,
    by_name: HashMap<String, usize>,
    /// Removed bodies stay, since events may name them.
    by_handle: HashMap<RigidBodyHandle, usize>,
    /// The places in the order to list them, where that is not their own.
    pub order: Option<Vec<usize>>,
}

impl BodyNames {
    /// The place of a name, which is added if it is new.
    pub fn add_name(&mut self, name: &str) -> usize {
        self.index(name).unwrap_or_else(|| {
            self.by_name.insert(name.to_owned(), self.bodies.len());
            self.bodies.push((name.to_owned(), None));
            self.bodies.len() - 1
        })
    }

    pub fn set_handle(&mut self, body: usize, handle: RigidBodyHandle) {
        self.bodies[body].1 = Some(handle);
        self.by_handle.insert(handle, body);
    }

    pub fn take_handle(&mut self, body: usize) -> Option<RigidBodyHandle> {
        self.bodies[body].1.take()
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn place(&self, body: RigidBodyHandle) -> Option<usize> {
        self.by_handle.get(&body).copied()
    }

    pub fn handle(&self, body: usize) -> Option<RigidBodyHandle> {
        self.bodies[body].1
    }

    pub fn name(&self, body: RigidBodyHandle) -> Option<&str> {
        Some(&self.bodies[self.place(body)?].0)
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, Option<RigidBodyHandle>)> {
        let count = self.order.as_ref().map_or(self.bodies.len(), Vec::len);
        let places = (0..count).map(|place| self.order.as_ref().map_or(place, |order| order[place]));
        places.map(|place| (self.bodies[place].0.as_str(), self.bodies[place].1))
    }

    pub fn present(&self) -> impl Iterator<Item = (&str, RigidBodyHandle)> {
        self.all().filter_map(|(name, handle)| Some((name, handle?)))
    }
}
