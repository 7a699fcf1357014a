//! Reads glTF and GLB files with `KHR_physics_rigid_bodies` and `KHR_implicit_shapes`. Other ways to store physics
//! are first put in the terms of those two.

mod accessors;
mod animation;
mod bodies;
mod buffers;
mod document;
mod filters;
mod frame;
mod implicit;
mod joints;
mod listed_shapes;
mod materials;
mod meshes;
mod motion;
mod omi;
mod physics;
mod shapes;
mod sheet;
mod tree;

use std::collections::BTreeSet;
use std::fmt::Display;

use tickwright::dim3::rapier::math::glamx as math;

use crate::check::{self, Branch, Fault};
use crate::{Error, Loaded, Scene};
use bodies::Bodies;
use buffers::{Beside, Buffers};
use document::Document;
use tree::Tree;

pub(crate) fn read(bytes: &[u8], beside: Beside<'_>) -> Result<Loaded, Error> {
    let (mut document, binary) = Document::parse(bytes)?;
    let mut warnings = Warnings::default();
    translate(&mut document, &mut warnings)?;
    let tree = Tree::new(&document)?;
    let mut shapes =
        shapes::Shapes::new(&document, &tree, Buffers::new(&document, binary.as_deref(), beside));
    shapes.count()?;
    let mut bodies = Bodies::read(&document, &tree, &mut shapes, &mut warnings)?;
    if bodies.list.is_empty() {
        return Err(Error::new(
            "there is no physics: no node of the scene uses KHR_physics_rigid_bodies or OMI_physics_body",
        ));
    }
    animation::warn(&document, &tree, &mut warnings);
    materials::settle_combine_modes(&mut bodies, &mut warnings);
    let layers = filters::apply(&document, &mut bodies, &mut warnings);
    let joints = joints::read(&document, &tree, &mut bodies, &mut warnings)?;

    let scene = Scene { layers, joints, bodies: std::mem::take(&mut bodies.list), ..Scene::default() };
    check::scene(&scene).map_err(|fault| locate_fault(fault, &bodies, &tree))?;
    let of_nodes = warnings.0.into_iter().map(|(node, text)| format!("{}: {text}", tree.label(node)));
    let of_file =
        document.unknown_requirements().map(|name| format!("it requires {name}, which is not read"));
    Ok(Loaded { scene, warnings: of_file.chain(of_nodes).collect() })
}

/// A file that has its physics in both forms is read in the Khronos one.
fn translate(document: &mut Document, warnings: &mut Warnings) -> Result<(), Error> {
    let is_khronos = document.nodes.iter().any(|node| !node.extensions.physics.is_empty());
    if !is_khronos && omi::is_used(document) {
        omi::translate(document, warnings)
    } else if document.extensions.implicit.shapes.is_empty() && document.has_core_shapes() {
        let shapes = std::mem::take(&mut document.shapes);
        listed_shapes::adopt(document, &shapes, "shapes")
    } else {
        Ok(())
    }
}

/// A fault names its body or joint, which are named as their nodes. A part's node has to be added.
fn locate_fault(fault: Fault, bodies: &Bodies, tree: &Tree<'_>) -> Error {
    let error = Error::new(fault.cause);
    match fault.path[..] {
        [Branch::Key("body"), Branch::Index(body), Branch::Key("part"), Branch::Index(part), ..] => {
            let source = bodies.sources.iter().find(|source| (source.body, source.part) == (body, part));
            source.into_iter().fold(error, |error, source| error.within(tree.label(source.node)))
        }
        _ => error,
    }
}

/// What was left out or approximated, by node, and each thing once.
#[derive(Default)]
struct Warnings(BTreeSet<(usize, String)>);

impl Warnings {
    fn add(&mut self, node: usize, text: impl Display) {
        self.0.insert((node, text.to_string()));
    }
}

/// The item that an index in the file stands for.
fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T, Error> {
    items
        .get(index)
        .ok_or_else(|| Error::new(format!("there is no {what} {index}: the file has {}", items.len())))
}
