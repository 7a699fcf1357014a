//! The shapes of glTF 2.1 and of `OMI_physics_shape`. They are laid out as those of `KHR_implicit_shapes` are, but
//! their capsules and cylinders are larger by default, and a shape may be a mesh.

use std::collections::HashMap;

use serde::Deserialize;

use super::document::{Document, Unread};
use super::physics::{Geometry, ImplicitShape, Measures};
use crate::Error;

#[derive(Deserialize)]
struct ListedShape {
    #[serde(rename = "type")]
    kind: String,
    sphere: Option<Measures>,
    #[serde(rename = "box")]
    cuboid: Option<Measures>,
    capsule: Option<Round>,
    cylinder: Option<Round>,
    plane: Option<Measures>,
    #[serde(alias = "convexMesh")]
    convex: Option<MeshIndex>,
    #[serde(alias = "mesh")]
    trimesh: Option<MeshIndex>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Round {
    height: Option<f32>,
    /// Of an earlier draft, which Godot writes. With it, a capsule's height includes the caps.
    radius: Option<f32>,
    radius_bottom: Option<f32>,
    radius_top: Option<f32>,
}

#[derive(Deserialize)]
struct MeshIndex {
    mesh: usize,
}

/// Makes `list` the shapes that the document's colliders and triggers name. `place` is its path in the file.
pub(super) fn adopt(document: &mut Document, list: &Unread, place: &str) -> Result<(), Error> {
    let shapes: Vec<ListedShape> = list.read(place)?.unwrap_or_default();
    let mut meshes = HashMap::new();
    for (index, shape) in shapes.iter().enumerate() {
        let mesh = shape.mesh().map_err(|error| error.within(format_args!("{place}[{index}]")))?;
        meshes.extend(mesh.map(|mesh| (index, mesh)));
    }
    for physics in document.nodes.iter_mut().map(|node| &mut node.extensions.physics) {
        let volumes = physics.collider.iter_mut().chain(&mut physics.trigger);
        for geometry in volumes.filter_map(|volume| volume.geometry.as_mut()) {
            *geometry = geometry.shape.and_then(|shape| meshes.get(&shape).copied()).unwrap_or(*geometry);
        }
    }
    document.extensions.implicit.shapes = shapes.into_iter().map(ListedShape::implicit).collect();
    Ok(())
}

impl ListedShape {
    fn mesh(&self) -> Result<Option<Geometry>, Error> {
        let (index, convex_hull) = match &*self.kind {
            "convex" | "convexMesh" => (&self.convex, true),
            "trimesh" | "mesh" => (&self.trimesh, false),
            _ => return Ok(None),
        };
        let index = index.as_ref().ok_or_else(|| Error::new(format!("a `{}` needs a `mesh`", self.kind)))?;
        Ok(Some(Geometry { mesh: Some(index.mesh), convex_hull, ..Geometry::default() }))
    }

    fn implicit(self) -> ImplicitShape {
        let given = |kind: &str, round: Option<Round>| round.or((self.kind == kind).then(Round::default));
        ImplicitShape {
            capsule: given("capsule", self.capsule).map(Round::capsule),
            cylinder: given("cylinder", self.cylinder)
                .map(|round| round.measures(round.height.unwrap_or(2.0))),
            sphere: self.sphere,
            cuboid: self.cuboid,
            plane: self.plane,
            kind: self.kind,
        }
    }
}

impl Round {
    fn capsule(self) -> Measures {
        let whole_height_radius = self.radius.filter(|_| self.radius_bottom.or(self.radius_top).is_none());
        self.measures(match whole_height_radius {
            Some(radius) => (self.height.unwrap_or(2.0) - 2.0 * radius).max(0.0),
            None => self.height.unwrap_or(1.0),
        })
    }

    fn measures(self, height: f32) -> Measures {
        let [radius_bottom, radius_top] =
            [self.radius_bottom, self.radius_top].map(|radius| radius.or(self.radius).unwrap_or(0.5));
        Measures { height, radius_bottom, radius_top, ..Measures::default() }
    }
}
