//! Collision filters. Each collision system becomes a layer.

use std::collections::{BTreeSet, HashMap};

use super::Warnings;
use super::bodies::Bodies;
use super::document::Document;
use super::physics::Filter;
use crate::Layer;
use crate::check::MAX_LAYERS;

/// One group stays free, so that a part that collides with no system still meets those with no filter.
const LAYERS: usize = MAX_LAYERS - 1;

pub(super) fn apply(document: &Document, bodies: &mut Bodies, warnings: &mut Warnings) -> Vec<Layer> {
    let filters = &document.extensions.physics.collision_filters;
    let used: BTreeSet<_> = bodies.sources.iter().filter_map(|source| source.filter).collect();
    let systems = Systems::of(used.iter().map(|&filter| &filters[filter]));
    let readings: HashMap<_, _> =
        used.iter().map(|&filter| (filter, systems.read(&filters[filter]))).collect();
    for source in &bodies.sources {
        let Some(reading) = source.filter.map(|filter| &readings[&filter]) else { continue };
        let part = &mut bodies.list[source.body].parts[source.part];
        part.layers = reading.layers.clone();
        part.collides_with = reading.collides_with.clone();
        if reading.is_merged {
            let cause = format!("its collision system is one of those after the first {}", LAYERS - 1);
            warnings.add(source.node, format_args!("{cause}, which have to share one of Rapier's groups"));
        }
    }
    systems.layers.into_iter().map(Layer::new).collect()
}

/// The systems that have members.
struct Systems<'a> {
    layers: Vec<String>,
    /// Each system's place in the order of the file.
    ranks: HashMap<&'a str, usize>,
}

struct Reading {
    layers: Vec<String>,
    collides_with: Option<Vec<String>>,
    is_merged: bool,
}

impl<'a> Systems<'a> {
    fn of(filters: impl Iterator<Item = &'a Filter>) -> Self {
        let mut systems = Self { layers: Vec::new(), ranks: HashMap::new() };
        for name in filters.flat_map(|filter| &filter.collision_systems) {
            let rank = systems.ranks.len();
            if *systems.ranks.entry(name).or_insert(rank) == rank && rank < LAYERS {
                systems.layers.push(if name.is_empty() { "(unnamed)".to_owned() } else { name.clone() });
            }
        }
        systems
    }

    fn ranks(&self, names: &[String]) -> BTreeSet<usize> {
        names.iter().filter_map(|name| self.ranks.get(name.as_str()).copied()).collect()
    }

    fn layers(&self, ranks: impl Iterator<Item = usize>) -> Vec<String> {
        let layers: BTreeSet<_> = ranks.map(|rank| rank.min(LAYERS - 1)).collect();
        layers.into_iter().map(|layer| self.layers[layer].clone()).collect()
    }

    fn read(&self, filter: &Filter) -> Reading {
        let members = self.ranks(&filter.collision_systems);
        let refused = filter.not_collide_with_systems.as_deref().map(|names| self.ranks(names));
        let accepted = filter.collide_with_systems.as_deref().map(|names| self.ranks(names));
        let is_allowed = |rank: &usize| refused.as_ref().is_none_or(|refused| !refused.contains(rank));
        let collides_with = match (accepted, &refused) {
            (Some(accepted), _) => Some(self.layers(accepted.into_iter().filter(is_allowed))),
            (None, Some(_)) => Some(self.layers((0..self.ranks.len()).filter(is_allowed).take(LAYERS))),
            (None, None) => None,
        };
        let is_merged = self.ranks.len() > LAYERS && members.last().is_some_and(|&rank| rank >= LAYERS - 1);
        Reading { layers: self.layers(members.into_iter()), collides_with, is_merged }
    }
}
