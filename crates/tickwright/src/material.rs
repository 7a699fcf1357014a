use serde::{Deserialize, Serialize};

use crate::Error;
use crate::stored::check_format;

/// The density, friction and restitution of one material. It can be saved and loaded with serde.
///
/// ```
/// use tickwright::{Material, dim3::{made_of, rapier::prelude::*}};
///
/// let puck = made_of(ColliderBuilder::ball(0.1), Material::named("ice").unwrap());
/// let putty = Material::new(1600.0, 1.2, 0.0)?;
/// # Ok::<(), tickwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Material([f32; 3]);

const NAMED: [(&str, [f32; 3]); 7] = [
    ("concrete", [2400.0, 0.8, 0.05]),
    ("foam", [50.0, 0.8, 0.1]),
    ("glass", [2500.0, 0.3, 0.2]),
    ("ice", [920.0, 0.02, 0.05]),
    ("rubber", [1100.0, 1.0, 0.8]),
    ("steel", [7850.0, 0.4, 0.2]),
    ("wood", [600.0, 0.5, 0.15]),
];

impl Material {
    /// Creates a custom material.
    pub fn new(density: f32, friction: f32, restitution: f32) -> Result<Self, Error> {
        Error::above_zero("density", Some(density))?;
        Error::zero_or_more("friction", Some(friction))?;
        Error::zero_or_more("restitution", Some(restitution))?;
        Ok(Self([density, friction, restitution]))
    }

    /// Returns the built-in material with this name. Its values are plausible for a game, and will not change
    /// in later releases.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|(known, _)| *known == name).map(|(_, material)| material)
    }

    /// The built-in materials: concrete, foam, glass, ice, rubber, steel and wood.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        NAMED.into_iter().map(|(name, values)| (name, Self(values)))
    }

    /// The density, in kilograms for each unit of volume, or for each unit of area in two dimensions.
    pub fn density(self) -> f32 {
        self.0[0]
    }

    /// The coefficient of friction. Lower it if bodies feel sticky.
    pub fn friction(self) -> f32 {
        self.0[1]
    }

    /// The coefficient of restitution: the fraction of its impact speed with which a body bounces back. Above
    /// 1, each bounce adds energy.
    pub fn restitution(self) -> f32 {
        self.0[2]
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    density: f32,
    friction: f32,
    restitution: f32,
}

impl From<Material> for Stored {
    fn from(Material([density, friction, restitution]): Material) -> Self {
        Self { format: 1, density, friction, restitution }
    }
}

impl TryFrom<Stored> for Material {
    type Error = Error;

    fn try_from(Stored { format, density, friction, restitution }: Stored) -> Result<Self, Error> {
        check_format(format, 1)?;
        Self::new(density, friction, restitution)
    }
}
