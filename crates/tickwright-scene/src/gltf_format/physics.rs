//! The objects of the two extensions, with the defaults of their schemas.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ImplicitShapes {
    pub shapes: Vec<ImplicitShape>,
}

#[derive(Deserialize)]
pub(super) struct ImplicitShape {
    #[serde(rename = "type")]
    pub kind: String,
    pub sphere: Option<Measures>,
    #[serde(rename = "box")]
    pub cuboid: Option<Measures>,
    pub capsule: Option<Measures>,
    pub cylinder: Option<Measures>,
    pub plane: Option<Measures>,
}

/// The parameters of any implicit shape: no two shapes give one name different defaults.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Measures {
    pub radius: f32,
    pub size: [f32; 3],
    pub height: f32,
    pub radius_bottom: f32,
    pub radius_top: f32,
    pub size_x: Option<f32>,
    pub size_z: Option<f32>,
    pub double_sided: bool,
}

impl Default for Measures {
    fn default() -> Self {
        Self {
            radius: 0.5,
            size: [1.0; 3],
            height: 0.5,
            radius_bottom: 0.25,
            radius_top: 0.25,
            size_x: None,
            size_z: None,
            double_sided: false,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Definitions {
    pub physics_materials: Vec<Material>,
    pub collision_filters: Vec<Filter>,
    pub physics_joints: Vec<JointDefinition>,
    #[serde(skip)]
    pub default_material: Material,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub static_friction: Option<f32>,
    pub dynamic_friction: Option<f32>,
    pub restitution: f32,
    pub friction_combine: Option<Mode>,
    pub restitution_combine: Option<Mode>,
}

/// Of two that differ, glTF uses the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mode {
    Average,
    Minimum,
    Maximum,
    Multiply,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Filter {
    pub collision_systems: Vec<String>,
    pub collide_with_systems: Option<Vec<String>>,
    pub not_collide_with_systems: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct JointDefinition {
    pub limits: Vec<JointLimit>,
    pub drives: Vec<Drive>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct JointLimit {
    pub linear_axes: Vec<usize>,
    pub angular_axes: Vec<usize>,
    pub min: Option<f32>,
    pub max: Option<f32>,
    pub stiffness: Option<f32>,
    pub damping: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Drive {
    #[serde(rename = "type")]
    pub kind: DriveKind,
    pub mode: DriveMode,
    pub axis: usize,
    pub max_force: Option<f32>,
    pub position_target: Option<f32>,
    pub velocity_target: Option<f32>,
    pub stiffness: Option<f32>,
    pub damping: Option<f32>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum DriveKind {
    Linear,
    Angular,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum DriveMode {
    Force,
    Acceleration,
}

#[derive(Default, Deserialize)]
pub(super) struct NodePhysics {
    pub motion: Option<Motion>,
    pub collider: Option<Volume>,
    pub trigger: Option<Volume>,
    pub joint: Option<NodeJoint>,
}

impl NodePhysics {
    pub fn is_empty(&self) -> bool {
        self.motion.is_none() && self.collider.is_none() && self.trigger.is_none() && self.joint.is_none()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Motion {
    #[serde(skip)]
    pub is_static: bool,
    pub is_kinematic: bool,
    /// Whether the velocities are in the world's axes, and not in the node's.
    #[serde(skip)]
    pub has_world_velocities: bool,
    pub mass: Option<f32>,
    pub center_of_mass: Option<[f32; 3]>,
    pub inertia_diagonal: Option<[f32; 3]>,
    pub inertia_orientation: Option<[f32; 4]>,
    pub linear_velocity: [f32; 3],
    pub angular_velocity: [f32; 3],
    pub gravity_factor: Option<f32>,
}

/// A collider or a trigger.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Volume {
    pub geometry: Option<Geometry>,
    pub physics_material: Option<usize>,
    pub collision_filter: Option<usize>,
    /// The members of a compound trigger.
    pub nodes: Vec<usize>,
    /// Whether it has no shape, and only makes one body of the shapes below it.
    #[serde(skip)]
    pub gathers: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Geometry {
    pub shape: Option<usize>,
    pub node: Option<usize>,
    pub mesh: Option<usize>,
    pub convex_hull: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NodeJoint {
    pub connected_node: usize,
    pub joint: usize,
    #[serde(default)]
    pub enable_collision: bool,
}
