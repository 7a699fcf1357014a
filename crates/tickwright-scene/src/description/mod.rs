//! A scene as plain data: what every reader produces and every world is built from.

mod action;
mod body;
mod joint;
mod settings;
mod shape;

pub use action::{Action, Change};
pub use body::{Body, BodyKind, Combine, Part};
pub use joint::{Joint, JointKind, Limit, Motor};
pub use settings::{Dimensions, SceneSettings};
pub use shape::{Mesh, Shape};

/// `[x, y, z]`, with y up. In two dimensions z is zero, and spins and torques lie along z.
pub type Vector = [f32; 3];

/// A world and its script, with nothing of Rapier in it.
///
/// Its fields are named as the keys of the TOML format, and have the same units and defaults.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The settings of the world and its ticker.
    pub settings: SceneSettings,
    /// The collision layers, 32 at most.
    pub layers: Vec<Layer>,
    /// Every body, those that the script spawns too.
    pub bodies: Vec<Body>,
    /// The joints. Each exists while both of its bodies do.
    pub joints: Vec<Joint>,
    /// The script. Actions of the same tick are applied in this order.
    pub actions: Vec<Action>,
}

/// A named set of parts. A pair collides only if each of the two lists a layer of the other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// What parts and other layers call it.
    pub name: String,
    /// The layers that it collides with, or `None` for all.
    pub collides_with: Option<Vec<String>>,
    /// Whether its bodies are [important](Body::important).
    pub important: bool,
}

impl Layer {
    /// A layer that collides with all.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), collides_with: None, important: false }
    }
}

/// How something is turned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rotation {
    /// Radians about z, anticlockwise: the only rotation of two dimensions.
    Angle(f32),
    /// `[x, y, z, w]`, of any length but zero.
    Quaternion([f32; 4]),
}

impl Default for Rotation {
    fn default() -> Self {
        Self::Angle(0.0)
    }
}

impl Rotation {
    /// Radians about y, the vertical. It has the same bits on every platform.
    pub fn yaw(angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle / 2.0);
        Self::Quaternion([0.0, sin, 0.0, cos])
    }
}

/// A degree of freedom. Two dimensions have `X`, `Y` and `TurnZ`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Axis {
    /// Motion along x.
    X,
    /// Motion along y.
    Y,
    /// Motion along z.
    Z,
    /// Turning about x.
    TurnX,
    /// Turning about y.
    TurnY,
    /// Turning about z.
    TurnZ,
}

impl Axis {
    pub(crate) const LINEAR: [Self; 3] = [Self::X, Self::Y, Self::Z];
    pub(crate) const ANGULAR: [Self; 3] = [Self::TurnX, Self::TurnY, Self::TurnZ];

    pub(crate) fn is_linear(self) -> bool {
        Self::LINEAR.contains(&self)
    }
}
