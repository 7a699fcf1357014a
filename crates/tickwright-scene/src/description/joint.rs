use super::{Axis, Rotation, Vector};

/// A joint between two bodies, or between a body and the world. Its places are in the world, at the start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Joint {
    /// What messages call it.
    pub name: Option<String>,
    /// What it lets the bodies do.
    pub kind: JointKind,
    /// The first body, or `None` for the world.
    pub a: Option<String>,
    /// The second body, or `None` for the world. Limits and motors measure it against the first.
    pub b: Option<String>,
    /// Where it holds `a`. Default: the origin of `a` for a spring or rope, and that of `b` for the others.
    pub anchor: Option<Vector>,
    /// Where it holds `b`. Default: `anchor` if that is given, and the origin of `b` if not.
    pub anchor_b: Option<Vector>,
    /// Whether the two bodies collide.
    pub collide: bool,
    /// The least number of steps in a tick for what it joins.
    pub min_steps: u32,
}

impl Joint {
    /// A joint between two named bodies, at its default anchors.
    pub fn new(kind: JointKind, a: impl Into<String>, b: impl Into<String>) -> Self {
        Self::between(kind, Some(a.into()), Some(b.into()))
    }

    pub(crate) fn between(kind: JointKind, a: Option<String>, b: Option<String>) -> Self {
        Self { name: None, kind, a, b, anchor: None, anchor_b: None, collide: false, min_steps: 1 }
    }

    /// Sets its anchor.
    pub fn at(self, anchor: Vector) -> Self {
        Self { anchor: Some(anchor), ..self }
    }
}

/// What a joint lets its bodies do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing.
    Fixed,
    /// Turn any way about the anchor.
    Ball,
    /// Turn about one axis.
    Hinge {
        /// The axis. Two dimensions have no use for it.
        axis: Vector,
        /// The least and the most angle, from where it starts.
        limits: Option<[f32; 2]>,
        /// What turns it.
        motor: Option<Motor>,
    },
    /// Move along one axis.
    Slider {
        /// The axis.
        axis: Vector,
        /// The least and the most travel, from where the anchors meet.
        limits: Option<[f32; 2]>,
        /// What moves it.
        motor: Option<Motor>,
    },
    /// Anything, against a spring between the anchors.
    Spring {
        /// Its length at rest. Default: as it starts.
        length: Option<f32>,
        /// Force for each unit of stretch.
        stiffness: f32,
        /// Force for each unit of speed.
        damping: f32,
    },
    /// Anything that keeps the anchors within a distance.
    Rope {
        /// That distance. Default: as it starts.
        length: Option<f32>,
    },
    /// Anything that its limits allow.
    Generic {
        /// The joint's axes on `a`.
        rotation: Rotation,
        /// The joint's axes on `b`.
        rotation_b: Rotation,
        /// What holds it.
        limits: Vec<Limit>,
        /// What drives it, and on which axis.
        motors: Vec<(Axis, Motor)>,
    },
}

/// A range for a generic joint. From zero to zero, it locks its axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limit {
    /// One axis; or several linear ones, to limit a distance; or two angular ones, to limit a cone.
    pub axes: Vec<Axis>,
    /// The lower end, which may be infinite. For a distance it is zero, or equal to `max`.
    pub min: f32,
    /// The upper end, which may be infinite.
    pub max: f32,
}

impl Limit {
    /// Keeps `axes` from `min` to `max`.
    pub fn new(axes: impl Into<Vec<Axis>>, min: f32, max: f32) -> Self {
        Self { axes: axes.into(), min, max }
    }
}

/// A damped spring towards a position and a velocity. With no stiffness or damping, it holds the velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// The angle or travel that it seeks.
    pub position: f32,
    /// The speed that it seeks.
    pub velocity: f32,
    /// Force for each unit away from `position`.
    pub stiffness: f32,
    /// Force for each unit away from `velocity`.
    pub damping: f32,
    /// The most force or torque that it gives. Default: infinite.
    pub max_force: f32,
    /// Whether stiffness and damping give accelerations, whatever the masses, instead of forces.
    pub acceleration: bool,
}

impl Default for Motor {
    fn default() -> Self {
        Self {
            position: 0.0,
            velocity: 0.0,
            stiffness: 0.0,
            damping: 0.0,
            max_force: f32::INFINITY,
            acceleration: false,
        }
    }
}
