//! Nodes with motions, colliders and triggers as bodies and their parts.

use super::document::Document;
use super::frame::{Frame, nearly_equal};
use super::physics::{Material, Volume};
use super::shapes::Shapes;
use super::tree::Tree;
use super::{Warnings, item, motion};
use crate::{Body, BodyKind, Error, Part, Shape};

const DEFAULT_FRICTION: f32 = 0.6;

pub(super) struct Bodies {
    pub list: Vec<Body>,
    pub sources: Vec<Source>,
    /// For each node, the body that carries it: its nearest motion's, or else its nearest collider's.
    pub carriers: Vec<Option<usize>>,
    nodes: Vec<usize>,
}

/// What the file says of one part.
pub(super) struct Source {
    pub body: usize,
    pub part: usize,
    pub node: usize,
    pub material: Material,
    pub filter: Option<usize>,
}

struct Reader<'r, 'a> {
    document: &'a Document,
    tree: &'a Tree<'a>,
    shapes: &'r mut Shapes<'a>,
    warnings: &'r mut Warnings,
    bodies: Bodies,
    /// For each member of a compound trigger, the node of the compound.
    compounds: Vec<Option<usize>>,
}

impl Bodies {
    pub fn read<'a>(
        document: &'a Document,
        tree: &'a Tree<'a>,
        shapes: &mut Shapes<'a>,
        warnings: &mut Warnings,
    ) -> Result<Self, Error> {
        let none = vec![None; document.nodes.len()];
        let bodies =
            Self { list: Vec::new(), sources: Vec::new(), carriers: none.clone(), nodes: Vec::new() };
        let mut reader = Reader { document, tree, shapes, warnings, bodies, compounds: none };
        for &node in &tree.shown {
            reader.node(node).map_err(|error| error.within(tree.label(node)))?;
        }
        reader.finish();
        Ok(reader.bodies)
    }
}

impl Reader<'_, '_> {
    fn node(&mut self, node: usize) -> Result<(), Error> {
        let physics = &self.document.nodes[node].extensions.physics;
        let inherited = self.tree.parents[node].and_then(|parent| self.bodies.carriers[parent]);
        let is_gathered = inherited.is_some_and(|body| self.gathers(body));
        let is_member = self.compounds[node].filter(|_| physics.collider.is_none());
        let carrier = if let Some(motion) = &physics.motion {
            Some(self.add_body(node, |body, frame| motion::apply(body, motion, frame)))
        } else if is_gathered || (physics.collider.is_none() && physics.trigger.is_none()) {
            inherited
        } else if let Some(compound) = is_member {
            self.bodies.carriers[compound]
        } else {
            Some(self.add_body(node, |body, _| body.fixed()))
        };
        self.bodies.carriers[node] = carrier;
        let Some(body) = carrier else { return Ok(()) };
        if let Some(collider) = &physics.collider {
            self.add_part(body, node, collider, false)?;
        }
        match &physics.trigger {
            Some(trigger) if trigger.nodes.is_empty() => self.add_part(body, node, trigger, true),
            Some(compound) => compound.nodes.iter().try_for_each(|&member| self.enrol(member, node)),
            None => Ok(()),
        }
    }

    /// Whether the shapes below a body's node are parts of it.
    fn gathers(&self, body: usize) -> bool {
        let physics = &self.document.nodes[self.bodies.nodes[body]].extensions.physics;
        physics.motion.is_some()
            || physics.collider.iter().chain(&physics.trigger).any(|volume| volume.gathers)
    }

    fn enrol(&mut self, member: usize, compound: usize) -> Result<(), Error> {
        let is_trigger = item(&self.document.nodes, member, "node")?.extensions.physics.trigger.is_some();
        if !is_trigger || member == compound || !self.tree.is_within(member, compound) {
            return Err(Error::new(format!(
                "its trigger lists {}, which is no trigger below it",
                self.tree.label(member)
            )));
        }
        self.compounds[member] = Some(compound);
        Ok(())
    }

    fn add_body(&mut self, node: usize, shape: impl FnOnce(Body, &Frame) -> Body) -> usize {
        let frame = &self.tree.world[node];
        let (position, rotation) = Frame::place(&frame.pose);
        let body = Body::compound(self.tree.name(node), Vec::new()).at(position).turned(rotation);
        self.bodies.list.push(shape(body, frame));
        self.bodies.nodes.push(node);
        self.bodies.list.len() - 1
    }

    fn add_part(&mut self, body: usize, node: usize, volume: &Volume, sensor: bool) -> Result<(), Error> {
        let frame = &self.tree.world[node];
        if frame.is_off() || volume.gathers {
            return Ok(());
        }
        let geometry = volume.geometry.ok_or_else(|| {
            Error::new(
                "it has no `geometry`: if the file follows an older draft of the extension, export it anew",
            )
        })?;
        let dynamic = self.bodies.list[body].kind == BodyKind::Dynamic;
        let mut part =
            Part { sensor, ..self.shapes.read(geometry, node, dynamic, sensor, self.warnings)?.into() };
        if dynamic && matches!(part.shape, Shape::Plane(_)) {
            return Err(Error::new(
                "its plane is endless, and so can't move freely: give it a `sizeX` and a `sizeZ`",
            ));
        }
        if self.document.nodes[node].extensions.instancing.is_some() && geometry.shape.is_some() {
            self.warnings.add(node, "its shape is used once, without its instances");
        }
        if node != self.bodies.nodes[body] {
            let within_body = self.tree.world[self.bodies.nodes[body]].pose.inv_mul(&frame.pose);
            (part.position, part.rotation) = Frame::place(&within_body);
        }
        let definitions = &self.document.extensions.physics;
        let material = volume
            .physics_material
            .map(|index| item(&definitions.physics_materials, index, "physics material"));
        let material = material.transpose()?.copied().unwrap_or(definitions.default_material);
        apply_material(&material, &mut part, node, self.warnings);
        let filter = volume.collision_filter;
        filter.map(|index| item(&definitions.collision_filters, index, "collision filter")).transpose()?;

        let parts = &mut self.bodies.list[body].parts;
        self.bodies.sources.push(Source { body, part: parts.len(), node, material, filter });
        parts.push(part);
        Ok(())
    }

    fn finish(&mut self) {
        for body in self.bodies.list.iter_mut().filter(|body| body.kind != BodyKind::Fixed) {
            if body.parts.iter().all(|part| part.sensor) {
                body.mass.get_or_insert(1.0);
            }
        }
    }
}

fn apply_material(material: &Material, part: &mut Part, node: usize, warnings: &mut Warnings) {
    let sliding = material.dynamic_friction.unwrap_or(DEFAULT_FRICTION);
    let resting = material.static_friction.unwrap_or(DEFAULT_FRICTION);
    if !nearly_equal(sliding, resting) {
        let cause =
            format!("Rapier has one friction, so the dynamic {sliding} is used for the static {resting} too");
        warnings.add(node, cause);
    }
    part.friction = sliding;
    part.restitution = material.restitution;
}
