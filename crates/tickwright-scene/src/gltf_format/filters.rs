//! Collision filters. Each collision system becomes a layer.
//!
//! A collider that is in several systems is accepted by one that accepts any of them. The specification asks for all
//! of them, but under that rule the bodies of its own sample, Filtering, would fall through the ground. So a pair
//! for which the two rules differ is warned of.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Warnings;
use super::bodies::{Bodies, Source};
use super::document::Document;
use super::physics::Filter;
use crate::check::MAX_LAYERS;
use crate::{BodyKind, Layer};

/// One group stays free, so that a part that collides with no system still meets those with no filter.
const LAYERS: usize = MAX_LAYERS - 1;

/// Each filter is compared with every other, so there is a limit to how many are.
const MAX_COMPARED: usize = 500;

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
    warn_of_partial_matches(filters, bodies, warnings);
    systems.layers.into_iter().map(Layer::new).collect()
}

/// The parts that have one filter, and that all move or all do not.
struct Class<'a> {
    systems: BTreeSet<&'a String>,
    accepted: Option<BTreeSet<&'a String>>,
    refused: BTreeSet<&'a String>,
    moves: bool,
    sources: Vec<&'a Source>,
}

impl Class<'_> {
    /// Whether `other` is in a system that this accepts, or in none at all.
    fn accepts(&self, other: &Self) -> bool {
        let is_accepted = |system| self.accepted.as_ref().is_none_or(|accepted| accepted.contains(system));
        other.systems.is_empty()
            || other.systems.iter().any(|system| is_accepted(system) && !self.refused.contains(system))
    }

    /// Whether the two collide, and by the specification would not, because `other` accepts only some of this.
    fn is_partly_accepted_by(&self, other: &Self) -> bool {
        other.accepted.as_ref().is_some_and(|accepted| !self.systems.is_subset(accepted))
            && (self.moves || other.moves)
            && self.accepts(other)
            && other.accepts(self)
    }
}

fn warn_of_partial_matches(filters: &[Filter], bodies: &Bodies, warnings: &mut Warnings) {
    let mut classes = BTreeMap::new();
    for (source, index) in bodies.sources.iter().filter_map(|source| Some((source, source.filter?))) {
        let (filter, moves) = (&filters[index], bodies.list[source.body].kind != BodyKind::Fixed);
        let class = classes.entry((index, moves)).or_insert_with(|| Class {
            systems: filter.collision_systems.iter().collect(),
            accepted: filter.collide_with_systems.as_ref().map(|names| names.iter().collect()),
            refused: filter.not_collide_with_systems.iter().flatten().collect(),
            moves,
            sources: Vec::new(),
        });
        class.sources.push(source);
    }
    for class in classes.values().filter(|class| class.systems.len() > 1) {
        let other = if classes.len() > MAX_COMPARED {
            Some("any collider that".to_owned())
        } else {
            let mut others = classes.values().filter(|other| class.is_partly_accepted_by(other));
            let is_apart = |source: &&&Source| class.sources.iter().any(|own| own.body != source.body);
            let source = others.find_map(|other| other.sources.iter().find(is_apart));
            source.map(|source| format!("`{}`, which", bodies.list[source.body].name))
        };
        let Some(other) = other else { continue };
        let warning = format!(
            "it collides with {other} accepts only some of its collision systems, where the specification asks for all"
        );
        class.sources.iter().for_each(|source| warnings.add(source.node, &warning));
    }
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
