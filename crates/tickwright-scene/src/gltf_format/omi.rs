//! `OMI_physics_body`, `OMI_physics_shape` and `OMI_physics_joint`, which Godot exports, put in the terms of the
//! Khronos extensions. The two families differ in their defaults, and in what a zero or a missing key means.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::document::{Document, Unread};
use super::physics::{
    Definitions, Geometry, JointDefinition, Material, Mode, Motion, NodeJoint, NodePhysics, Volume,
};
use super::tree::label;
use super::{Warnings, listed_shapes};
use crate::Error;

#[derive(Default, Deserialize)]
#[serde(default)]
struct ShapeList {
    shapes: Unread,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NodeBody {
    motion: Option<NodeMotion>,
    collider: Option<NodeVolume>,
    trigger: Option<NodeVolume>,
    joint: Option<NodeJoint>,
    /// Only an older draft has this here.
    #[serde(rename = "type")]
    kind: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct NodeMotion {
    #[serde(rename = "type")]
    kind: Kind,
    #[serde(flatten)]
    motion: Motion,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Static,
    Kinematic,
    Dynamic,
}

/// An index of -1 is as none.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct NodeVolume {
    shape: Option<i64>,
    physics_material: Option<i64>,
    collision_filter: Option<i64>,
    nodes: Vec<usize>,
}

pub(super) fn is_used(document: &Document) -> bool {
    document.nodes.iter().any(|node| node.extensions.omi_body.is_some())
}

pub(super) fn translate(document: &mut Document, warnings: &mut Warnings) -> Result<(), Error> {
    let root = &document.extensions;
    let mut definitions: Definitions = root.omi_body.read("extensions.OMI_physics_body")?.unwrap_or_default();
    let joints: Option<Definitions> = root.omi_joint.read("extensions.OMI_physics_joint")?;
    definitions.physics_joints.extend(joints.unwrap_or_default().physics_joints);
    let list: ShapeList = root.omi_shape.read("extensions.OMI_physics_shape")?.unwrap_or_default();

    for material in &mut definitions.physics_materials {
        *material = averaging(*material);
    }
    definitions.default_material = averaging(Material::default());
    let is_godot = document.generator().starts_with("Godot");
    let hardened: Vec<_> =
        definitions.physics_joints.iter_mut().map(|joint| settle(joint, is_godot)).collect();
    document.extensions.physics = definitions;

    for index in 0..document.nodes.len() {
        let physics = node(document, index).map_err(|error| error.within(label(&document.nodes, index)))?;
        if physics.joint.as_ref().is_some_and(|joint| hardened.get(joint.joint) == Some(&true)) {
            warnings
                .add(index, "Godot writes a solver's bias as `stiffness`, so its joint's limits are hard");
        }
        document.nodes[index].extensions.physics = physics;
    }
    listed_shapes::adopt(document, &list.shapes, "extensions.OMI_physics_shape.shapes")
}

fn averaging(material: Material) -> Material {
    Material {
        friction_combine: material.friction_combine.or(Some(Mode::Average)),
        restitution_combine: material.restitution_combine.or(Some(Mode::Average)),
        ..material
    }
}

/// Takes a negative stiffness or force for an infinite one. Returns whether a limit was Godot's and was made hard.
///
/// Godot's exporter writes a joint's bias, which is 0.3 by default, where a spring constant belongs. At 0.3 N/m,
/// a pendulum's bob would hang 33 m below its pivot.
fn settle(joint: &mut JointDefinition, is_godot: bool) -> bool {
    let mut hardened = false;
    for limit in &mut joint.limits {
        limit.stiffness.take_if(|stiffness| *stiffness < 0.0);
        hardened |= limit.stiffness.take_if(|stiffness| is_godot && *stiffness <= 1.0).is_some();
    }
    for drive in &mut joint.drives {
        drive.max_force.take_if(|force| *force < 0.0);
        if drive.position_target.is_none() {
            drive.stiffness = None;
        }
    }
    hardened
}

fn node(document: &Document, index: usize) -> Result<NodePhysics, Error> {
    let extensions = &document.nodes[index].extensions;
    let body: NodeBody = extensions.omi_body.read("OMI_physics_body")?.unwrap_or_default();
    let older = |name: &str| Error::new(format!("its {name} follows an older draft: export the file anew"));
    if body.kind.is_some() {
        return Err(older("OMI_physics_body"));
    }
    if extensions.omi_joint.has("constraints") {
        return Err(older("OMI_physics_joint"));
    }
    Ok(NodePhysics {
        motion: body.motion.map(motion),
        collider: body.collider.map(volume),
        trigger: body.trigger.map(volume),
        joint: extensions.omi_joint.read("OMI_physics_joint")?.or(body.joint),
    })
}

fn motion(NodeMotion { kind, motion }: NodeMotion) -> Motion {
    Motion {
        is_static: kind == Kind::Static,
        is_kinematic: kind == Kind::Kinematic,
        has_world_velocities: true,
        mass: motion.mass.or(Some(1.0)).filter(|_| kind == Kind::Dynamic),
        center_of_mass: motion.center_of_mass.or(Some([0.0; 3])),
        inertia_diagonal: motion.inertia_diagonal.filter(|&moments| moments != [0.0; 3]),
        ..motion
    }
}

fn volume(volume: NodeVolume) -> Volume {
    let index = |index: Option<i64>| index.and_then(|index| usize::try_from(index).ok());
    let shape = index(volume.shape);
    Volume {
        geometry: shape.map(|shape| Geometry { shape: Some(shape), ..Geometry::default() }),
        physics_material: index(volume.physics_material),
        collision_filter: index(volume.collision_filter),
        gathers: shape.is_none() && volume.nodes.is_empty(),
        nodes: volume.nodes,
    }
}
