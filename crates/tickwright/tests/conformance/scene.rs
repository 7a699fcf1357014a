//! A case after its expansion: plain numbers, with no formulas. An unknown key in an item is an error.

use serde::Deserialize;

/// Two dimensions drop the last number.
pub type Triple = [f32; 3];

#[derive(Deserialize)]
pub struct Scene {
    pub settings: Settings,
    #[serde(rename = "body")]
    pub bodies: Vec<Body>,
    #[serde(rename = "joint")]
    pub joints: Vec<Joint>,
    #[serde(rename = "action")]
    pub actions: Vec<Action>,
    pub driven: Vec<Driven>,
    #[serde(rename = "expect")]
    pub expectations: Vec<Expectation>,
    pub laws: Vec<serde_json::Value>,
    /// The parts that it was made of.
    #[serde(rename = "use")]
    pub parts: Vec<String>,
}

#[derive(Deserialize)]
pub struct Settings {
    pub dimensions: u8,
    pub hz: u32,
    pub ticks: u32,
    pub gravity: f32,
    pub heading: f32,
    pub policy: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    #[serde(rename = "body")]
    pub name: String,
    pub kind: BodyKind,
    pub tick: Option<u32>,
    pub position: Triple,
    pub angle: f32,
    pub velocity: Triple,
    pub spin: f32,
    pub drag: f32,
    pub weightless: bool,
    pub upright: bool,
    pub never_sleeps: bool,
    pub breaks_at: Option<f32>,
    pub shape: Option<Shape>,
    pub offset: Triple,
    pub mass: Option<f32>,
    pub friction: Option<f32>,
    pub restitution: f32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    #[default]
    Dynamic,
    Fixed,
    Kinematic,
    Driven,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Box(Triple),
    Ball(f32),
    Capsule(f32, f32),
    Hull(Vec<Triple>),
    Compound(Vec<(Triple, Shape)>),
    Mesh { reach: f32, cells: u32, one_sided: bool },
    HeightField { reach: f32 },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    #[serde(rename = "joint")]
    pub kind: JointKind,
    pub a: usize,
    pub b: usize,
    #[serde(default)]
    pub anchor_a: Triple,
    #[serde(default)]
    pub anchor_b: Triple,
    pub tick: Option<u32>,
    pub limits: Option<[f32; 2]>,
    #[serde(default)]
    pub motor: Vec<Motor>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JointKind {
    Ball,
    Hinge,
    Slider,
    Rope { length: f32 },
    Spring { stiffness: f32, damping: f32 },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motor {
    pub tick: u32,
    pub velocity: f32,
    pub damping: f32,
    pub max_force: f32,
}

#[derive(Deserialize)]
pub struct Action {
    pub tick: u32,
    #[serde(flatten)]
    pub change: Change,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub enum Change {
    Shove { on: usize, velocity: Triple },
    Walk { on: usize, speed: f32 },
    Turn { on: usize, angle: f32 },
    NanForce { on: usize },
    Explode { centre: Triple, radius: f32, speed: f32, spin: Triple },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Driven {
    pub driven: (u32, u32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    #[serde(rename = "expect")]
    pub quantity: Quantity,
    pub of: Option<String>,
    pub against: Option<String>,
    #[serde(default)]
    pub from: u32,
    #[serde(default)]
    pub take: Take,
    pub min: Option<f32>,
    pub max: Option<f32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    X,
    Y,
    Z,
    VelocityX,
    VelocityY,
    Speed,
    Disabled,
    Overlap,
    Cut,
    WholeWorld,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Take {
    #[default]
    Each,
    Highest,
    Sum,
}
