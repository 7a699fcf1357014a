//! The scene's bodies and joints, and which of them are in the world now.

use std::collections::HashMap;

use tickwright::BodySettings;

use super::bodies::Template;
use super::colliders::Colliders;
use super::library::{Tick, Ticker};
use super::rapier::prelude::{
    GenericJoint, ImpulseJointHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};
use super::{joints, pose};
use crate::{Error, Scene};

/// Bodies are known by their index in the scene.
#[derive(Clone)]
pub(super) struct Cast {
    members: Vec<Member>,
    links: Vec<Link>,
    by_name: HashMap<String, usize>,
    /// Removed bodies stay, since events may name them.
    by_handle: HashMap<RigidBodyHandle, usize>,
    /// The fixed body, with no collider, that stands for the world in joints.
    ground: Option<RigidBodyHandle>,
}

#[derive(Clone)]
struct Member {
    template: Template,
    links: Vec<usize>,
    handle: Option<RigidBodyHandle>,
}

#[derive(Clone)]
struct Link {
    /// `None` is the world.
    ends: [Option<usize>; 2],
    joints: Vec<GenericJoint>,
    min_steps: u32,
}

impl Cast {
    /// The scene must have been checked.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut colliders = Colliders::new(scene);
        let mut members = Vec::with_capacity(scene.bodies.len());
        for body in &scene.bodies {
            let template = Template::new(body, &mut colliders, scene.settings.length_unit)
                .map_err(|error| error.within(format_args!("body `{}`", body.name)))?;
            members.push(Member { template, links: Vec::new(), handle: None });
        }
        let by_name: HashMap<_, _> = scene.bodies.iter().map(|body| body.name.clone()).zip(0..).collect();
        let mut links = Vec::new();
        for joint in &scene.joints {
            let ends: [Option<usize>; 2] =
                [&joint.a, &joint.b].map(|name| name.as_ref().map(|name| by_name[name]));
            let [a, b] =
                ends.map(|end| end.map(|end| pose(scene.bodies[end].position, scene.bodies[end].rotation)));
            ends.iter().flatten().for_each(|&end| members[end].links.push(links.len()));
            links.push(Link { ends, joints: joints::build(joint, a, b), min_steps: joint.min_steps });
        }
        Ok(Self { members, links, by_name, by_handle: HashMap::new(), ground: None })
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn template(&self, body: usize) -> &Template {
        &self.members[body].template
    }

    pub fn handle(&self, body: usize) -> Option<RigidBodyHandle> {
        self.members[body].handle
    }

    pub fn name(&self, body: RigidBodyHandle) -> Option<&str> {
        Some(&self.template(*self.by_handle.get(&body)?).name)
    }

    pub fn present(&self) -> impl Iterator<Item = (&str, RigidBodyHandle)> {
        self.members.iter().filter_map(|member| Some((member.template.name.as_str(), member.handle?)))
    }

    /// Adds a body, and its joints to what is already there.
    pub fn spawn(&mut self, body: usize, world: &mut PhysicsWorld) -> Arrival {
        let handle = self.template(body).insert(world);
        self.members[body].handle = Some(handle);
        self.by_handle.insert(handle, body);
        let mut arrival =
            Arrival { body: handle, settings: self.template(body).settings, joints: Vec::new() };
        for link in self.members[body].links.iter().map(|&link| &self.links[link]) {
            let ends = link.ends.map(|end| match end {
                Some(end) => self.members[end].handle.filter(|&handle| world.bodies.contains(handle)),
                None => {
                    Some(*self.ground.get_or_insert_with(|| world.bodies.insert(RigidBodyBuilder::fixed())))
                }
            });
            let [Some(a), Some(b)] = ends else { continue };
            for &joint in &link.joints {
                arrival.joints.push((world.impulse_joints.insert(a, b, joint, true), link.min_steps));
            }
        }
        arrival
    }

    pub fn remove(&mut self, body: usize, world: &mut PhysicsWorld) {
        if let Some(handle) = self.members[body].handle.take() {
            world.remove_body(handle);
        }
    }
}

/// What the ticker has to learn about a body that was just added.
#[must_use]
pub(super) struct Arrival {
    body: RigidBodyHandle,
    settings: BodySettings,
    joints: Vec<(ImpulseJointHandle, u32)>,
}

/// A ticker, and a tick in its callback, have the same setters but share no trait.
macro_rules! tell {
    ($arrival:expr, $listener:expr) => {{
        const CHECKED: &str = "the scene's check has the ticker's ranges";
        if $arrival.settings != BodySettings::default() {
            $listener.set_body_settings($arrival.body, $arrival.settings).expect(CHECKED);
        }
        for (joint, steps) in $arrival.joints.into_iter().filter(|&(_, steps)| steps > 1) {
            $listener.set_joint_min_steps(joint, steps).expect(CHECKED);
        }
    }};
}

impl Arrival {
    pub fn tell(self, ticker: &mut Ticker) {
        tell!(self, ticker);
    }

    pub fn tell_during(self, tick: &mut Tick<'_, PhysicsWorld>) {
        tell!(self, tick);
    }
}
