//! The scene's bodies and joints, ready to be put into the world.

use std::sync::Arc;

use tickwright::BodySettings;

use super::bodies::Template;
use super::body_names::BodyNames;
use super::colliders::Colliders;
use super::library::{Tick, Ticker};
use super::rapier::prelude::{
    GenericJoint, ImpulseJointHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};
use super::{joints, pose};
use crate::{Error, Scene};

/// Bodies are known by their index in the scene.
#[derive(Clone)]
pub(super) struct BodyTemplates {
    bodies: Arc<[BodyTemplate]>,
    joint_templates: Arc<[JointTemplate]>,
    pub body_names: BodyNames,
    /// The fixed body, with no collider, that stands for the world in joints.
    ground: Option<RigidBodyHandle>,
}

#[derive(Clone)]
struct BodyTemplate {
    template: Template,
    joint_templates: Vec<usize>,
}

#[derive(Clone)]
struct JointTemplate {
    /// `None` is the world.
    ends: [Option<usize>; 2],
    joints: Vec<GenericJoint>,
    min_steps: u32,
}

impl BodyTemplates {
    /// The scene must have been checked.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut colliders = Colliders::new(scene);
        let mut bodies = Vec::with_capacity(scene.bodies.len());
        for body in &scene.bodies {
            let template = Template::new(body, &mut colliders, scene.settings.length_unit)
                .map_err(|error| error.within(format_args!("body `{}`", body.name)))?;
            bodies.push(BodyTemplate { template, joint_templates: Vec::new() });
        }
        let mut body_names = BodyNames::default();
        scene.bodies.iter().for_each(|body| _ = body_names.add_name(&body.name));
        let mut joint_templates = Vec::new();
        for joint in &scene.joints {
            let ends: [Option<usize>; 2] = [&joint.a, &joint.b].map(|name| body_names.index(name.as_ref()?));
            let [a, b] =
                ends.map(|end| end.map(|end| pose(scene.bodies[end].position, scene.bodies[end].rotation)));
            ends.iter().flatten().for_each(|&end| bodies[end].joint_templates.push(joint_templates.len()));
            joint_templates.push(JointTemplate {
                ends,
                joints: joints::build(joint, a, b),
                min_steps: joint.min_steps,
            });
        }
        Ok(Self { bodies: bodies.into(), joint_templates: joint_templates.into(), body_names, ground: None })
    }

    pub fn template(&self, body: usize) -> &Template {
        &self.bodies[body].template
    }

    /// Adds a body, and its joints to what is already there.
    pub fn spawn(&mut self, body: usize, world: &mut PhysicsWorld) -> Spawned {
        let handle = self.template(body).insert(world);
        self.body_names.set_handle(body, handle);
        let mut spawned = Spawned {
            body: handle,
            name: self.template(body).name.clone(),
            settings: self.template(body).settings,
            joints: Vec::new(),
        };
        for joint_template in self.bodies[body]
            .joint_templates
            .iter()
            .map(|&joint_template| &self.joint_templates[joint_template])
        {
            let ends = joint_template.ends.map(|end| match end {
                Some(end) => self.body_names.handle(end).filter(|&handle| world.bodies.contains(handle)),
                None => {
                    Some(*self.ground.get_or_insert_with(|| world.bodies.insert(RigidBodyBuilder::fixed())))
                }
            });
            let [Some(a), Some(b)] = ends else { continue };
            for &joint in &joint_template.joints {
                spawned
                    .joints
                    .push((world.impulse_joints.insert(a, b, joint, true), joint_template.min_steps));
            }
        }
        spawned
    }

    pub fn remove(&mut self, body: usize, world: &mut PhysicsWorld) {
        if let Some(handle) = self.body_names.take_handle(body) {
            world.remove_body(handle);
        }
    }
}

/// What must be registered with the ticker for a body that was just added.
#[must_use]
pub(super) struct Spawned {
    body: RigidBodyHandle,
    name: String,
    settings: BodySettings,
    joints: Vec<(ImpulseJointHandle, u32)>,
}

/// A ticker, and a tick in its callback, have the same setters but share no trait.
macro_rules! register {
    ($spawned:expr, $target:expr) => {{
        const CHECKED: &str = "the scene's check has the ticker's ranges";
        if let Some(recorder) = $target.recorder() {
            recorder.name($spawned.body, &$spawned.name);
        }
        if $spawned.settings != BodySettings::default() {
            $target.set_body_settings($spawned.body, $spawned.settings).expect(CHECKED);
        }
        for (joint, steps) in $spawned.joints.into_iter().filter(|&(_, steps)| steps > 1) {
            $target.set_joint_min_steps(joint, steps).expect(CHECKED);
        }
    }};
}

impl Spawned {
    pub fn register(self, ticker: &mut Ticker) {
        register!(self, ticker);
    }

    pub fn register_during(self, tick: &mut Tick<'_, PhysicsWorld>) {
        register!(self, tick);
    }
}
