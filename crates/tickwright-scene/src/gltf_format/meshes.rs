//! Triangle meshes and hulls for colliders.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::accessors::Accessors;
use super::buffers::Buffers;
use super::document::Document;
use super::frame::Frame;
use super::math::Vec3;
use super::tree::Tree;
use super::{Warnings, item};
use crate::{Error, Mesh};

/// A visit to a node takes about the time and memory of this many vertices.
const NODE_COST: u64 = 32;

/// Where a collider's triangles come from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// A node and all below it.
    Node(usize),
    Mesh(usize),
}

/// One use of a glTF mesh, in the axes of the collider.
struct Piece<'a> {
    mesh: usize,
    frame: Frame,
    weights: &'a [f32],
}

pub(super) struct Meshes<'a> {
    document: &'a Document,
    tree: &'a Tree<'a>,
    accessors: Accessors<'a>,
    /// By the bits of their pieces, so that instances share one mesh and one set of convex parts.
    built: HashMap<Vec<u32>, Arc<Mesh>>,
    counted: HashSet<Vec<u32>>,
}

impl<'a> Meshes<'a> {
    pub fn new(document: &'a Document, tree: &'a Tree<'a>, buffers: Buffers<'a>) -> Self {
        let accessors = Accessors::new(document, buffers);
        Self { document, tree, accessors, built: HashMap::new(), counted: HashSet::new() }
    }

    /// The triangles of `source` for the collider on `owner`, with the owner's scale applied.
    pub fn get(&mut self, source: Source, owner: usize, warnings: &mut Warnings) -> Result<Arc<Mesh>, Error> {
        let pieces = self.pieces(source, owner, warnings)?;
        let key: Vec<_> = pieces.iter().flat_map(Piece::bits).collect();
        if let Some(mesh) = self.built.get(&key) {
            return Ok(mesh.clone());
        }
        let mut mesh = Mesh::default();
        for piece in &pieces {
            for primitive in &self.document.meshes[piece.mesh].primitives {
                self.append(primitive, piece, &mut mesh, || {
                    warnings.add(owner, "its mesh's points and lines are left out")
                })
                .map_err(|error| error.within(format_args!("mesh {}", piece.mesh)))?;
            }
        }
        if mesh.triangles.is_empty() {
            return Err(Error::new("its geometry has no mesh with triangles"));
        }
        Ok(self.built.entry(key).or_insert(Arc::new(mesh)).clone())
    }

    /// Counts what [`get`](Self::get) would read against the file's limit, and reads nothing.
    pub fn count(&mut self, source: Source, owner: usize) -> Result<(), Error> {
        let pieces = self.pieces(source, owner, &mut Warnings::default())?;
        if !self.counted.insert(pieces.iter().flat_map(Piece::bits).collect()) {
            return Ok(());
        }
        let Document { meshes, accessors, .. } = self.document;
        for primitive in pieces.iter().flat_map(|piece| &meshes[piece.mesh].primitives) {
            let used =
                primitive.attributes.get(&Valid(Semantic::Positions)).into_iter().chain(&primitive.indices);
            let counts = used.filter_map(|index| Some(accessors.get(index.value())?.count.0));
            self.accessors.spend(counts.fold(1, u64::saturating_add))?;
        }
        Ok(())
    }

    /// Ends the counting, and lets the reading begin.
    pub fn start_over(&mut self) {
        self.counted = HashSet::new();
        self.accessors.start_over();
    }

    /// Counts copies of vertices against the file's limit.
    pub fn spend(&mut self, vertices: usize) -> Result<(), Error> {
        self.accessors.spend(vertices as u64)
    }

    fn pieces(
        &mut self,
        source: Source,
        owner: usize,
        warnings: &mut Warnings,
    ) -> Result<Vec<Piece<'a>>, Error> {
        let document = self.document;
        let piece = |mesh, frame, weights: Option<&'a [f32]>| {
            let default = item(&document.meshes, mesh, "mesh")?.weights.as_deref();
            Ok::<_, Error>(Piece { mesh, frame, weights: weights.or(default).unwrap_or_default() })
        };
        let scale = Frame { stretch: self.tree.world[owner].stretch, ..Frame::IDENTITY };
        let root = match source {
            Source::Mesh(mesh) => return Ok(vec![piece(mesh, scale, None)?]),
            Source::Node(node) => item(&document.nodes, node, "node").map(|_| node)?,
        };
        let mut pieces = Vec::new();
        let mut stack = vec![(root, scale.then(&self.placement(root, owner, warnings)?))];
        while let Some((index, frame)) = stack.pop() {
            self.accessors.spend(NODE_COST)?;
            if frame.is_off() {
                continue;
            }
            let node = &document.nodes[index];
            pieces.extend(node.mesh.map(|mesh| piece(mesh, frame, node.weights.as_deref())).transpose()?);
            if node.skin.is_some() || node.extensions.instancing.is_some() {
                warnings
                    .add(owner, "its mesh is used once and as it is stored, without its skin or instances");
            }
            stack.extend(
                node.children.iter().rev().map(|&child| (child, frame.then(&self.tree.local[child]))),
            );
        }
        Ok(pieces)
    }

    /// Where a geometry's node lies in the axes of the collider's.
    fn placement(&mut self, root: usize, owner: usize, warnings: &mut Warnings) -> Result<Frame, Error> {
        let tree = self.tree;
        if tree.is_within(root, owner) {
            let way = std::iter::successors(Some(root), |&node| tree.parents[node])
                .take_while(|&node| node != owner);
            self.accessors.spend(way.clone().count() as u64)?;
            return Ok(way.fold(Frame::IDENTITY, |below, node| tree.local[node].then(&below)));
        }
        if !tree.is_shown(root) {
            return Ok(tree.local[root]);
        }
        if tree.local[root] != Frame::IDENTITY {
            let lender = tree.label(root);
            warnings.add(
                owner,
                format_args!("it takes the mesh of {lender}, but not that node's place or scale"),
            );
        }
        Ok(Frame::IDENTITY)
    }

    fn append(
        &mut self,
        primitive: &Primitive,
        piece: &Piece<'_>,
        mesh: &mut Mesh,
        left_out: impl FnOnce(),
    ) -> Result<(), Error> {
        let (Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)), Some(&positions)) =
            (primitive.mode, primitive.attributes.get(&Valid(Semantic::Positions)))
        else {
            left_out();
            return Ok(());
        };
        let mut vertices = self.accessors.positions(positions)?;
        for (target, &weight) in primitive.targets.iter().flatten().zip(piece.weights) {
            let Some(shifts) = target.positions.filter(|_| weight != 0.0) else { continue };
            vertices
                .iter_mut()
                .zip(self.accessors.positions(shifts)?)
                .for_each(|(vertex, shift)| *vertex += shift * weight);
        }
        let count = vertices.len() as u32;
        let indices = primitive
            .indices
            .map_or_else(|| Ok((0..count).collect()), |index| self.accessors.indices(index))?;
        if let Some(index) = indices.iter().find(|&&index| index >= count) {
            return Err(Error::new(format!(
                "a triangle uses vertex {index}, but there are {count} vertices"
            )));
        }
        let first = mesh.vertices.len() as u32;
        mesh.triangles.extend(triangles(mode, &indices).map(|triangle| triangle.map(|index| first + index)));
        mesh.vertices.extend(vertices.into_iter().map(|vertex: Vec3| piece.frame.point(vertex).to_array()));
        Ok(())
    }
}

fn triangles(mode: Mode, indices: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    let count = if mode == Mode::Triangles { indices.len() / 3 } else { indices.len().saturating_sub(2) };
    (0..count).map(move |i| {
        match mode {
            Mode::TriangleStrip => [i, i + 1 + i % 2, i + 2 - i % 2],
            Mode::TriangleFan => [0, i + 1, i + 2],
            _ => [3 * i, 3 * i + 1, 3 * i + 2],
        }
        .map(|corner| indices[corner])
    })
}

impl Piece<'_> {
    fn bits(&self) -> impl Iterator<Item = u32> {
        let Frame { pose, stretch } = self.frame;
        let numbers = (pose.translation.to_array().into_iter())
            .chain(pose.rotation.to_array())
            .chain(stretch.to_cols_array())
            .chain(self.weights.iter().copied());
        [self.mesh as u32, self.weights.len() as u32].into_iter().chain(numbers.map(f32::to_bits))
    }
}
