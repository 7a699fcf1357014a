//! Named layers as Rapier's collision groups: one group each, in the scene's order.

use super::rapier::prelude::{Group, InteractionGroups, InteractionTestMode};
use crate::check::MAX_LAYERS;
use crate::{Error, Layer, Part, Scene};

pub(super) struct Groups<'a> {
    layers: &'a [Layer],
    has_unlayered_parts: bool,
}

impl<'a> Groups<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut parts = scene.bodies.iter().flat_map(|body| &body.parts);
        Self { layers: &scene.layers, has_unlayered_parts: parts.any(|part| part.layers.is_empty()) }
    }

    pub fn of(&self, part: &Part) -> Result<InteractionGroups, Error> {
        let unlayered = part.layers.is_empty();
        let memberships = if unlayered { Group::ALL } else { self.mask(&part.layers) };
        let mut filter = match &part.collides_with {
            Some(names) => self.mask(names),
            None if unlayered => Group::ALL,
            None => (self.layers.iter().filter(|layer| part.layers.contains(&layer.name)))
                .map(|layer| layer.collides_with.as_ref().map_or(Group::ALL, |names| self.mask(names)))
                .collect(),
        };
        // A part in no layer collides with everything. Any bit lets it in, so use one that no layer has.
        if filter.is_empty() && self.has_unlayered_parts {
            if self.layers.len() == MAX_LAYERS {
                return Err(Error::new(
                    "it collides with no layer, and with all 32 in use Rapier can't let it collide with the \
                     parts that have none: give those a `layer`",
                ));
            }
            filter = Group::GROUP_32;
        }
        Ok(InteractionGroups::new(memberships, filter, InteractionTestMode::And))
    }

    fn mask(&self, names: &[String]) -> Group {
        let listed = self.layers.iter().enumerate().filter(|(_, layer)| names.contains(&layer.name));
        listed.map(|(index, _)| Group::from(1 << index)).collect()
    }
}

pub(super) fn important(scene: &Scene) -> Group {
    let important = scene.layers.iter().enumerate().filter(|(_, layer)| layer.important);
    important.map(|(index, _)| Group::from(1 << index)).collect()
}
