//! A collider's or trigger's `geometry` as a shape.

use std::collections::HashMap;
use std::sync::Arc;

use super::buffers::Buffers;
use super::document::Document;
use super::meshes::{self, Meshes};
use super::physics::Geometry;
use super::tree::Tree;
use super::{Warnings, implicit, item, sheet};
use crate::hull::Hull;
use crate::{Error, Mesh, Shape, Vector};

pub(super) struct Shapes<'a> {
    document: &'a Document,
    tree: &'a Tree<'a>,
    meshes: Meshes<'a>,
    /// By the meshes that `meshes` keeps alive.
    outlines: HashMap<*const Mesh, Outline>,
}

impl<'a> Shapes<'a> {
    pub fn new(document: &'a Document, tree: &'a Tree<'a>, buffers: Buffers<'a>) -> Self {
        Self { document, tree, meshes: Meshes::new(document, tree, buffers), outlines: HashMap::new() }
    }

    /// Refuses a file with too much geometry before any of it is read. Other faults are left to the reading.
    pub fn count(&mut self) -> Result<(), Error> {
        let (document, tree) = (self.document, self.tree);
        for &node in tree.shown.iter().filter(|&&node| !tree.world[node].is_off()) {
            let physics = &document.nodes[node].extensions.physics;
            for geometry in
                physics.collider.iter().chain(&physics.trigger).filter_map(|volume| volume.geometry)
            {
                let implicit =
                    geometry.shape.and_then(|index| document.extensions.implicit.shapes.get(index));
                let source =
                    geometry.node.map(meshes::Source::Node).or(geometry.mesh.map(meshes::Source::Mesh));
                match (implicit.map(|shape| implicit::read(shape, &tree.world[node])), source) {
                    (Some(Ok((Shape::Hull(corners), _))), _) => self.meshes.spend(corners.len()),
                    (None, Some(source)) => self.meshes.count(source, node),
                    _ => Ok(()),
                }
                .map_err(|error| error.within(tree.label(node)))?;
            }
        }
        self.meshes.start_over();
        Ok(())
    }

    pub fn read(
        &mut self,
        geometry: Geometry,
        node: usize,
        dynamic: bool,
        sensor: bool,
        warnings: &mut Warnings,
    ) -> Result<Shape, Error> {
        let shape = self.as_given(geometry, node, dynamic, sensor, warnings)?;
        let Shape::Hull(corners) = &shape else { return Ok(shape) };
        let Some(sheet) = sheet::of(corners) else { return Ok(shape) };
        if dynamic {
            warnings.add(
                node,
                "it is flat and moves freely, so it is made a two-hundredth as thick as it is long",
            );
        }
        Ok(sheet)
    }

    fn as_given(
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
        if geometry.convex_hull || dynamic || sensor {
            let outline = self.outlines.entry(Arc::as_ptr(&mesh)).or_insert_with(|| Outline::of(&mesh));
            if geometry.convex_hull || outline.is_convex {
                if outline.is_thinned {
                    let kept = outline.corners.len();
                    warnings.add(
                        node,
                        format_args!("its hull is too fine for Rapier, so {kept} corners are kept"),
                    );
                }
                self.meshes.spend(outline.corners.len())?;
                return Ok(Shape::Hull(outline.corners.clone()));
            }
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

/// A mesh's hull.
struct Outline {
    corners: Vec<Vector>,
    /// Whether the mesh is all of its hull.
    is_convex: bool,
    is_thinned: bool,
}

impl Outline {
    fn of(mesh: &Mesh) -> Self {
        let corners: Vec<_> =
            mesh.triangles.iter().flatten().map(|&index| mesh.vertices[index as usize]).collect();
        match Hull::of(&corners) {
            Some(hull) => Self {
                corners: hull.shape.points().iter().map(|point| point.to_array()).collect(),
                is_convex: hull.is_filled_by(&corners),
                is_thinned: hull.is_thinned,
            },
            // The scene's check will say what is wrong with them.
            None => Self { corners, is_convex: false, is_thinned: false },
        }
    }
}
