//! A running scene as its readers see it: by name, and alike in both dimensions.

use std::fmt;
use std::ops::Deref;

use serde::{Serialize, Serializer};

use crate::Vector;

/// A vector, a quaternion, or the one number that is a rotation or spin in two dimensions.
///
/// It serializes as a list, or as a bare number if there is only one.
#[derive(Clone, Copy, PartialEq)]
pub struct Numbers {
    values: [f32; 4],
    len: usize,
}

impl Numbers {
    pub(crate) fn new<const N: usize>(numbers: [f32; N]) -> Self {
        let mut values = [0.0; 4];
        values[..N].copy_from_slice(&numbers);
        Self { values, len: N }
    }
}

impl Deref for Numbers {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.values[..self.len]
    }
}

impl fmt::Debug for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}

impl Serialize for Numbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &**self {
            [only] => only.serialize(serializer),
            several => several.serialize(serializer),
        }
    }
}

/// A body after a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState<'a> {
    /// Its name in the scene.
    pub name: &'a str,
    /// Where its origin is.
    pub position: Numbers,
    /// `[x, y, z, w]`, or an angle.
    pub rotation: Numbers,
    /// The velocity of its centre of mass, in world axes.
    pub velocity: Numbers,
    /// Radians a second, in world axes.
    pub spin: Numbers,
    /// Whether it sleeps.
    pub asleep: bool,
    /// Whether it has broken, or ended at its first hit.
    pub disabled: bool,
}

/// Where to draw a body in a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnBody<'a> {
    /// Its name in the scene.
    pub name: &'a str,
    /// Where its origin is drawn.
    pub position: Numbers,
    /// `[x, y, z, w]`, or an angle.
    pub rotation: Numbers,
}

/// One of the ticker's events, between bodies of the scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedEvent<'a> {
    /// `contact_began`, `contact_ended`, `sensor_entered`, `sensor_left`, `spent` or `broke`.
    pub kind: &'static str,
    /// The first body: the sensor, or the one that ended or broke.
    pub a: &'a str,
    /// The second body.
    pub b: &'a str,
    /// The impact, for the kinds that have one.
    pub impulse: Option<f32>,
}

/// Two solid bodies inside each other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedOverlap<'a> {
    /// One body.
    pub a: &'a str,
    /// The other.
    pub b: &'a str,
    /// How deep, in the scene's units.
    pub depth: f32,
}

/// Where a replay differs from its recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The tick after which it does.
    pub tick: u64,
    /// The first body that differs, where that is known.
    pub body: Option<String>,
}

/// A convex piece of a body, as it looks from afar.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Silhouette<'a> {
    /// The body's name.
    pub name: &'a str,
    /// Whether it is part of the level.
    pub fixed: bool,
    /// Its corners, to the right of and above the middle of the picture, in the scene's units.
    pub corners: Vec<[f32; 2]>,
}

/// What each dimension supplies for a [`State`].
pub(crate) trait Inspect<'a> {
    fn hash(&self) -> u64;
    fn bodies(&self) -> Vec<BodyState<'a>>;
    fn events(&self) -> Vec<NamedEvent<'a>>;
    fn deepest_overlap(&self) -> Option<NamedOverlap<'a>>;
    fn energy(&self) -> f64;
    fn silhouettes(&self, middle: Vector, axes: [Vector; 2], reach: f32) -> Vec<Silhouette<'a>>;
}

/// A scene after its latest tick. Nothing is measured until it is asked for.
pub struct State<'a> {
    pub(crate) tick: u64,
    pub(crate) steps: u32,
    pub(crate) capped: bool,
    pub(crate) world: Box<dyn Inspect<'a> + 'a>,
}

impl<'a> State<'a> {
    /// The number of that tick; 0 at the start.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The most steps that any body took in it: 1 in a calm tick, and 0 at the start.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// Whether it would have taken more steps but for a cap.
    pub fn capped(&self) -> bool {
        self.capped
    }

    /// The hash of the world's state.
    pub fn hash(&self) -> u64 {
        self.world.hash()
    }

    /// The bodies that are present, in the scene's order.
    pub fn bodies(&self) -> Vec<BodyState<'a>> {
        self.world.bodies()
    }

    /// The body of this name, if it is present. To read many, use [`bodies`](Self::bodies).
    pub fn body(&self, name: &str) -> Option<BodyState<'a>> {
        self.bodies().into_iter().find(|body| body.name == name)
    }

    /// The tick's events, in the order they happened.
    pub fn events(&self) -> Vec<NamedEvent<'a>> {
        self.world.events()
    }

    /// The deepest overlap among solid bodies that can collide.
    pub fn deepest_overlap(&self) -> Option<NamedOverlap<'a>> {
        self.world.deepest_overlap()
    }

    /// The dynamic bodies' kinetic energy, and their potential energy above the origin, in joules.
    pub fn energy(&self) -> f64 {
        self.world.energy()
    }

    /// The solid pieces within `reach` of `middle`, for a picture whose right and up are the unit vectors `axes`.
    #[doc(hidden)]
    pub fn silhouettes(&self, middle: Vector, axes: [Vector; 2], reach: f32) -> Vec<Silhouette<'a>> {
        self.world.silhouettes(middle, axes, reach)
    }
}

impl fmt::Debug for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State").field("tick", &self.tick).field("steps", &self.steps).finish_non_exhaustive()
    }
}
