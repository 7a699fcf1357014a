use tickwright::{BodySettings, Ccd, Drawing};

use super::{Axis, Rotation, Shape, Vector};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Forces and contacts.
    #[default]
    Dynamic,
    /// Nothing: it is part of the level.
    Fixed,
    /// Its own velocity and spin, which it keeps.
    Kinematic,
    /// The targets that the script gives it: Rapier's position-based kinematic body.
    Driven,
}

/// A rigid body and its parts.
///
/// ```
/// # use tickwright_scene::{Body, Shape};
/// let mut shot = Body::new("shot", Shape::Ball(0.02)).at([0.0, 1.0, 0.0]).moving([300.0, 0.0, 0.0]);
/// shot.ends_at_first_hit = true;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Body {
    /// What joints, actions and traces call it. No two bodies share one.
    pub name: String,
    /// What moves it.
    pub kind: BodyKind,
    /// Its shapes, one collider each.
    pub parts: Vec<Part>,
    /// Where its origin starts.
    pub position: Vector,
    /// How it is turned at the start.
    pub rotation: Rotation,
    /// The velocity of its centre of mass, in world axes.
    pub velocity: Vector,
    /// Radians a second, in world axes.
    pub spin: Vector,
    /// Its whole mass. Default: from its parts' densities.
    pub mass: Option<f32>,
    /// In its own axes. Default: from its parts if it is dynamic, and its origin if not.
    pub center_of_mass: Option<Vector>,
    /// Its principal moments of inertia, which may be infinite. Default: from its parts.
    pub inertia: Option<Vector>,
    /// Turns the axes of `inertia` into its own.
    pub inertia_rotation: Rotation,
    /// Rapier's linear damping.
    pub drag: f32,
    /// Rapier's angular damping.
    pub spin_drag: f32,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// A constant force, in world axes.
    pub force: Vector,
    /// A constant torque, in world axes.
    pub torque: Vector,
    /// The world axes on which nothing accelerates it.
    pub lock: Vec<Axis>,
    /// Bodies of lower dominance can't push it.
    pub dominance: i8,
    /// Whether it may fall asleep.
    pub can_sleep: bool,
    /// See [`BodySettings::ccd`].
    pub ccd: Ccd,
    /// See [`BodySettings::drawing`].
    pub drawing: Drawing,
    /// See [`BodySettings::min_steps`].
    pub min_steps: u32,
    /// See [`BodySettings::important`].
    pub important: bool,
    /// See [`BodySettings::ends_at_first_hit`].
    pub ends_at_first_hit: bool,
    /// See [`BodySettings::breaks_at`].
    pub breaks_at: f32,
    /// See [`BodySettings::max_speed`].
    pub max_speed: Option<f32>,
    /// See [`BodySettings::max_spin`].
    pub max_spin: Option<f32>,
}

impl Body {
    /// A dynamic body of one part, at rest at the origin.
    pub fn new(name: impl Into<String>, part: impl Into<Part>) -> Self {
        Self::compound(name, vec![part.into()])
    }

    /// A dynamic body of any number of parts, at rest at the origin.
    pub fn compound(name: impl Into<String>, parts: Vec<Part>) -> Self {
        Self {
            name: name.into(),
            kind: BodyKind::Dynamic,
            parts,
            position: [0.0; 3],
            rotation: Rotation::default(),
            velocity: [0.0; 3],
            spin: [0.0; 3],
            mass: None,
            center_of_mass: None,
            inertia: None,
            inertia_rotation: Rotation::default(),
            drag: 0.0,
            spin_drag: 0.0,
            gravity_scale: 1.0,
            force: [0.0; 3],
            torque: [0.0; 3],
            lock: Vec::new(),
            dominance: 0,
            can_sleep: true,
            ccd: Ccd::default(),
            drawing: Drawing::default(),
            min_steps: 1,
            important: false,
            ends_at_first_hit: false,
            breaks_at: f32::INFINITY,
            max_speed: None,
            max_spin: None,
        }
    }

    /// Makes it part of the level.
    pub fn fixed(self) -> Self {
        Self { kind: BodyKind::Fixed, ..self }
    }

    /// Sets its position.
    pub fn at(self, position: Vector) -> Self {
        Self { position, ..self }
    }

    /// Sets its rotation.
    pub fn turned(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// Sets its velocity.
    pub fn moving(self, velocity: Vector) -> Self {
        Self { velocity, ..self }
    }

    /// Sets its mass.
    pub fn weighing(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// What the ticker keeps for this body.
    pub(crate) fn for_ticker(&self) -> BodySettings {
        let settings = BodySettings::default()
            .ccd(self.ccd)
            .drawing(self.drawing)
            .min_steps(self.min_steps)
            .important(self.important)
            .ends_at_first_hit(self.ends_at_first_hit)
            .breaks_at(self.breaks_at);
        let settings = self.max_speed.map_or(settings, |speed| settings.max_speed(speed));
        self.max_spin.map_or(settings, |spin| settings.max_spin(spin))
    }
}

/// How two parts' coefficients become one. Where the two differ, the later in this list is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Combine {
    /// Their mean.
    #[default]
    Average,
    /// The lower.
    Min,
    /// Their product.
    Multiply,
    /// The higher.
    Max,
}

/// One shape of a body, with its surface.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// Its geometry.
    pub shape: Shape,
    /// Where it is, in the body's axes.
    pub position: Vector,
    /// How it is turned, in the body's axes.
    pub rotation: Rotation,
    /// Mass for each unit of volume, or of area in two dimensions. Default: 1,000.
    pub density: f32,
    /// Default: 0.5.
    pub friction: f32,
    /// How its friction meets another part's.
    pub friction_combine: Combine,
    /// Default: 0.
    pub restitution: f32,
    /// How its restitution meets another part's.
    pub restitution_combine: Combine,
    /// Whether it only reports what enters it. Beside a solid part, a sensor has no mass.
    pub sensor: bool,
    /// The layers that it is in. With none it is in all.
    pub layers: Vec<String>,
    /// The layers that it collides with, in place of those that its own layers list.
    pub collides_with: Option<Vec<String>>,
    /// A margin around the shape that contacts keep clear.
    pub contact_skin: f32,
}

impl From<Shape> for Part {
    fn from(shape: Shape) -> Self {
        Self {
            shape,
            position: [0.0; 3],
            rotation: Rotation::default(),
            density: 1000.0,
            friction: 0.5,
            friction_combine: Combine::Average,
            restitution: 0.0,
            restitution_combine: Combine::Average,
            sensor: false,
            layers: Vec::new(),
            collides_with: None,
            contact_skin: 0.0,
        }
    }
}
