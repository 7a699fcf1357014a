//! The node hierarchy, known to be a forest, with each node's transform and name.

use std::collections::HashMap;

use super::document::{Document, Node};
use super::frame::Frame;
use super::item;
use crate::Error;

pub(super) struct Tree<'a> {
    nodes: &'a [Node],
    pub parents: Vec<Option<usize>>,
    pub local: Vec<Frame>,
    pub world: Vec<Frame>,
    /// The nodes of the scene that is shown, each before its children.
    pub shown: Vec<usize>,
    /// Each node's place in a walk of the whole forest, and the place after its last descendant.
    spans: Vec<(usize, usize)>,
    is_shown: Vec<bool>,
    name_counts: HashMap<&'a str, usize>,
}

impl<'a> Tree<'a> {
    pub fn new(document: &'a Document) -> Result<Self, Error> {
        let nodes = &document.nodes;
        let mut name_counts = HashMap::new();
        for name in nodes.iter().filter_map(|node| node.name.as_deref()) {
            *name_counts.entry(name).or_default() += 1;
        }
        let mut tree = Self {
            nodes,
            parents: vec![None; nodes.len()],
            local: Vec::new(),
            world: vec![Frame::IDENTITY; nodes.len()],
            shown: Vec::new(),
            spans: vec![(0, 0); nodes.len()],
            is_shown: vec![document.scenes.is_empty(); nodes.len()],
            name_counts,
        };
        for index in 0..nodes.len() {
            tree.adopt(index).map_err(|error| error.within(tree.label(index)))?;
        }
        if !document.scenes.is_empty() {
            for &root in &item(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes {
                item(nodes, root, "node").map_err(|error| error.within("the scene"))?;
                tree.is_shown[root] = true;
            }
        }
        tree.walk()?;
        Ok(tree)
    }

    fn adopt(&mut self, parent: usize) -> Result<(), Error> {
        self.local.push(Frame::of(&self.nodes[parent])?);
        for &child in &self.nodes[parent].children {
            item(self.nodes, child, "node")?;
            if let Some(other) = self.parents[child].replace(parent) {
                let (child, other) = (self.label(child), self.label(other));
                return Err(Error::new(format!("its child, {child}, is already a child of {other}")));
            }
        }
        Ok(())
    }

    /// Goes down from the roots with a stack of its own, as a chain of nodes may be deeper than the call stack.
    fn walk(&mut self) -> Result<(), Error> {
        let mut stack: Vec<_> =
            (0..self.nodes.len()).rev().filter(|&node| self.parents[node].is_none()).collect();
        let mut order = Vec::new();
        while let Some(node) = stack.pop() {
            self.world[node] = self.local[node];
            if let Some(parent) = self.parents[node] {
                self.world[node] = self.world[parent].then(&self.local[node]);
                self.is_shown[node] |= self.is_shown[parent];
            }
            self.spans[node] = (order.len(), order.len() + 1);
            order.push(node);
            stack.extend(self.nodes[node].children.iter().rev());
        }
        if let Some(unreached) = self.spans.iter().position(|&(_, end)| end == 0) {
            return Err(Error::new("its ancestors form a cycle").within(self.label(unreached)));
        }
        for &node in order.iter().rev() {
            if let Some(parent) = self.parents[node] {
                self.spans[parent].1 = self.spans[parent].1.max(self.spans[node].1);
            }
        }
        self.shown = order.into_iter().filter(|&node| self.is_shown[node]).collect();
        Ok(())
    }

    pub fn is_shown(&self, node: usize) -> bool {
        self.is_shown[node]
    }

    /// Whether `node` is `ancestor` or lies below it.
    pub fn is_within(&self, node: usize, ancestor: usize) -> bool {
        let (start, end) = self.spans[ancestor];
        (start..end).contains(&self.spans[node].0)
    }

    /// The node's own name if no other has it, and `node` with its index if not.
    pub fn name(&self, node: usize) -> String {
        let is_unique = |name: &str| !name.is_empty() && self.name_counts.get(name) == Some(&1);
        if let Some(name) = self.nodes[node].name.as_deref().filter(|name| is_unique(name)) {
            return name.to_owned();
        }
        let mut name = format!("node{node}");
        while is_unique(&name) {
            name.push('_');
        }
        name
    }

    pub fn label(&self, node: usize) -> String {
        label(self.nodes, node)
    }
}

/// What messages call the node.
pub(super) fn label(nodes: &[Node], node: usize) -> String {
    match &nodes[node].name {
        Some(name) => format!("node {node} `{name}`"),
        None => format!("node {node}"),
    }
}
