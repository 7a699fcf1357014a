//! A collider's or trigger's `geometry` as a shape.

use super::document::Document;
use super::math::Vec3;
use super::meshes::{self, Meshes};
use super::physics::Geometry;
use super::tree::Tree;
use super::{Warnings, implicit, item};
use crate::{Error, Mesh, Shape, geometry};

pub(super) struct Shapes<'a> {
    pub document: &'a Document,
    pub tree: &'a Tree<'a>,
    pub meshes: Meshes<'a>,
}

impl Shapes<'_> {
    pub fn read(
        &mut self,
        geometry: Geometry,
        node: usize,
        dynamic: bool,
        sensor: bool,
        warnings: &mut Warnings,
    ) -> Result<Shape, Error> {
        let source = match (geometry.shape, geometry.node, geometry.mesh) {
            (Some(index), None, None) => {
                let shape = item(&self.document.extensions.implicit.shapes, index, "implicit shape")?;
                let (shape, warning) = implicit::read(shape, &self.tree.world[node])?;
                warning.into_iter().for_each(|warning| warnings.add(node, warning));
                return Ok(shape);
            }
            (None, Some(index), None) => meshes::Source::Node(index),
            (None, None, Some(index)) => meshes::Source::Mesh(index),
            _ => return Err(Error::new("its `geometry` needs exactly one of `shape`, `node` and `mesh`")),
        };
        let mesh = self.meshes.get(source, node, warnings)?;
        if geometry.convex_hull || ((dynamic || sensor) && is_convex(&mesh)) {
            return Ok(Shape::Hull(self.meshes.corners(&mesh)?));
        }
        if dynamic {
            warnings.add(
                node,
                "it moves freely, so convex parts stand for its triangles, and may fill small hollows",
            );
        } else if sensor {
            warnings.add(node, "its trigger is not convex, so it senses only what crosses its triangles");
        }
        Ok(Shape::Mesh(mesh))
    }
}

fn is_convex(mesh: &Mesh) -> bool {
    let corners: Vec<_> =
        mesh.triangles.iter().flatten().map(|&index| Vec3::from(mesh.vertices[index as usize])).collect();
    let in_range = corners.iter().all(|corner| corner.abs().cmple(Vec3::splat(1e7)).all());
    in_range && geometry::hull_if_convex(&corners).is_some()
}
