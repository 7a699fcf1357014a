//! Names for Rapier's collision groups.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::stored::check_format;

/// Up to 32 named collision layers, with a record of which collide with which. Two layers always collide in
/// both directions or not at all.
///
/// It prints as a matrix, and can be saved and loaded with serde.
///
/// ```
/// use tickwright::{Layers, dim3::rapier::prelude::*};
///
/// let mut layers = Layers::new(["level", "cars", "debris"])?;
/// layers.collide("cars", "level")?.collide("cars", "cars")?.collide("debris", "level")?;
/// assert!(layers.collides("level", "debris")?);
/// let wheel = ColliderBuilder::ball(0.3).collision_groups(layers.get("cars")?.into());
/// println!("{layers}");
/// # Ok::<(), tickwright::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Layers(Vec<(String, u32)>);

/// One layer of [`Layers`]. It converts into Rapier's `InteractionGroups`.
///
/// It is a copy, so it does not reflect later changes to which layers collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    pub(crate) membership: u32,
    pub(crate) filter: u32,
}

/// Gives the bit of the layer's collision group.
impl From<Layer> for u32 {
    fn from(layer: Layer) -> Self {
        layer.membership
    }
}

impl Layers {
    /// Creates layers with these names, which collide with nothing yet. The first is Rapier's `GROUP_1`.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, Error> {
        let mut layers = Self::default();
        for name in names {
            layers.add(name)?;
        }
        Ok(layers)
    }

    /// Adds a layer that collides with nothing yet.
    pub fn add(&mut self, name: impl Into<String>) -> Result<&mut Self, Error> {
        let name = name.into();
        if self.index(&name).is_ok() {
            return Err(Error::RepeatedLayer(name));
        }
        if self.0.len() == 32 {
            return Err(Error::TooManyLayers(name));
        }
        self.0.push((name, 0));
        Ok(self)
    }

    /// Makes two layers collide, in both directions.
    pub fn collide(&mut self, a: &str, b: &str) -> Result<&mut Self, Error> {
        let (a, b) = (self.index(a)?, self.index(b)?);
        self.0[a].1 |= 1 << b;
        self.0[b].1 |= 1 << a;
        Ok(self)
    }

    /// Makes two layers pass through each other, in both directions.
    pub fn separate(&mut self, a: &str, b: &str) -> Result<&mut Self, Error> {
        let (a, b) = (self.index(a)?, self.index(b)?);
        self.0[a].1 &= !(1 << b);
        self.0[b].1 &= !(1 << a);
        Ok(self)
    }

    /// Whether two layers collide.
    pub fn collides(&self, a: &str, b: &str) -> Result<bool, Error> {
        Ok(self.0[self.index(a)?].1 >> self.index(b)? & 1 == 1)
    }

    /// Returns the layer with this name, to use as a collider's collision groups.
    pub fn get(&self, name: &str) -> Result<Layer, Error> {
        self.index(name).map(|index| Layer { membership: 1 << index, filter: self.0[index].1 })
    }

    /// The layers' names, in the order of Rapier's groups.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    fn index(&self, name: &str) -> Result<usize, Error> {
        self.names().position(|known| known == name).ok_or_else(|| Error::UnknownLayer(name.to_owned()))
    }
}

impl fmt::Display for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.names().map(|name| name.escape_debug().to_string()).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        write!(f, "   {:width$}", "")?;
        (1..=names.len()).try_for_each(|column| write!(f, "{column:>3}"))?;
        for (row, name) in names.iter().enumerate() {
            write!(f, "\n{:>2} {name:width$}", row + 1)?;
            for column in 0..names.len() {
                f.write_str(if self.0[row].1 >> column & 1 == 1 { "  x" } else { "  ." })?;
            }
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    names: Vec<String>,
    collide: Vec<[String; 2]>,
}

impl From<Layers> for Stored {
    fn from(layers: Layers) -> Self {
        let mut collide = Vec::new();
        for (row, (a, filter)) in layers.0.iter().enumerate() {
            let listed = layers.names().enumerate().skip(row).filter(|(column, _)| filter >> column & 1 == 1);
            collide.extend(listed.map(|(_, b)| [a.clone(), b.to_owned()]));
        }
        Self { format: 1, names: layers.names().map(str::to_owned).collect(), collide }
    }
}

impl TryFrom<Stored> for Layers {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self, Error> {
        check_format(stored.format, 1)?;
        let mut layers = Self::new(stored.names)?;
        for [a, b] in &stored.collide {
            layers.collide(a, b)?;
        }
        Ok(layers)
    }
}
