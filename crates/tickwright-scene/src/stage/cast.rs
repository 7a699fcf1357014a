//! The scene's bodies and joints, ready to be put into the world.

use std::sync::Arc;

use tickwright::BodySettings;

use super::bodies::Template;
use super::colliders::Colliders;
use super::library::{Tick, Ticker};
use super::rapier::prelude::{
    GenericJoint, ImpulseJointHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};
use super::roster::Roster;
use super::{joints, pose};
use crate::{Error, Scene};

/// Bodies are known by their index in the scene.
#[derive(Clone)]
pub(super) struct Cast {
    members: Arc<[Member]>,
    links: Arc<[Link]>,
    pub roster: Roster,
    /// The fixed body, with no collider, that stands for the world in joints.
    ground: Option<RigidBodyHandle>,
}

#[derive(Clone)]
struct Member {
    template: Template,
    links: Vec<usize>,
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
            members.push(Member { template, links: Vec::new() });
        }
        let mut roster = Roster::default();
        scene.bodies.iter().for_each(|body| _ = roster.enrol(&body.name));
        let mut links = Vec::new();
        for joint in &scene.joints {
            let ends: [Option<usize>; 2] = [&joint.a, &joint.b].map(|name| roster.index(name.as_ref()?));
            let [a, b] =
                ends.map(|end| end.map(|end| pose(scene.bodies[end].position, scene.bodies[end].rotation)));
            ends.iter().flatten().for_each(|&end| members[end].links.push(links.len()));
            links.push(Link { ends, joints: joints::build(joint, a, b), min_steps: joint.min_steps });
        }
        Ok(Self { members: members.into(), links: links.into(), roster, ground: None })
    }

    pub fn template(&self, body: usize) -> &Template {
        &self.members[body].template
    }

    /// Adds a body, and its joints to what is already there.
    pub fn spawn(&mut self, body: usize, world: &mut PhysicsWorld) -> Arrival {
        let handle = self.template(body).insert(world);
        self.roster.arrive(body, handle);
        let mut arrival = Arrival {
            body: handle,
            name: self.template(body).name.clone(),
            settings: self.template(body).settings,
            joints: Vec::new(),
        };
        for link in self.members[body].links.iter().map(|&link| &self.links[link]) {
            let ends = link.ends.map(|end| match end {
                Some(end) => self.roster.handle(end).filter(|&handle| world.bodies.contains(handle)),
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
        if let Some(handle) = self.roster.leave(body) {
            world.remove_body(handle);
        }
    }
}

/// What the ticker has to learn about a body that was just added.
#[must_use]
pub(super) struct Arrival {
    body: RigidBodyHandle,
    name: String,
    settings: BodySettings,
    joints: Vec<(ImpulseJointHandle, u32)>,
}

/// A ticker, and a tick in its callback, have the same setters but share no trait.
macro_rules! tell {
    ($arrival:expr, $listener:expr) => {{
        const CHECKED: &str = "the scene's check has the ticker's ranges";
        if let Some(recorder) = $listener.recorder() {
            recorder.name($arrival.body, &$arrival.name);
        }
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
