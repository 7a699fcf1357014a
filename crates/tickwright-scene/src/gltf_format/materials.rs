//! Physics materials. glTF and Rapier rank the ways to combine two coefficients in different orders, so each
//! part gets the rule under which the most pairs come out as the file means, and the rest are warned of.

use std::collections::BTreeMap;

use super::Warnings;
use super::bodies::Bodies;
use super::frame::nearly_equal;
use super::physics::{Material, Mode};
use crate::{BodyKind, Combine, Part};

/// Each class is compared with every other, so there is a limit to how many are.
const MAX_CLASSES: usize = 2000;

pub(super) fn settle_combine_modes(bodies: &mut Bodies, warnings: &mut Warnings) {
    settle("friction", bodies, warnings, |part, material| {
        (part.friction, material.friction_combine, &mut part.friction_combine)
    });
    settle("restitution", bodies, warnings, |part, material| {
        (part.restitution, material.restitution_combine, &mut part.restitution_combine)
    });
}

/// Picks one coefficient: its value, its mode in the file, and its rule in the scene.
type Coefficient = for<'p> fn(&'p mut Part, &Material) -> (f32, Option<Mode>, &'p mut Combine);

/// Parts that are alike in one coefficient.
struct Class {
    value: f32,
    mode: Option<Mode>,
    rule: Combine,
    dynamic: bool,
    /// Its only body, if it has just one.
    body: Option<usize>,
    sources: Vec<usize>,
}

fn settle(name: &str, bodies: &mut Bodies, warnings: &mut Warnings, coefficient: Coefficient) {
    let mut classes = classes(bodies, coefficient);
    let too_many = classes.len() > MAX_CLASSES;
    if !too_many {
        for index in 0..classes.len() {
            let class = &classes[index];
            let rules = [class.rule, Combine::Average, Combine::Min, Combine::Multiply, Combine::Max];
            let best = rules.into_iter().min_by_key(|&rule| misfits(index, rule, &classes).count());
            classes[index].rule = best.unwrap_or(class.rule);
        }
    }
    for (index, class) in classes.iter().enumerate() {
        let warning = if too_many {
            class.mode.map(|_| format!("its {name} is combined by Rapier's order of modes, not by glTF's"))
        } else {
            misfits(index, class.rule, &classes).next().map(|(other, meant, found)| {
                let other = &bodies.list[bodies.sources[other.sources[0]].body].name;
                format!("against `{other}` its {name} is {found}, not {meant}: Rapier ranks combine modes otherwise")
            })
        };
        for source in class.sources.iter().map(|&source| &bodies.sources[source]) {
            *coefficient(&mut bodies.list[source.body].parts[source.part], &source.material).2 = class.rule;
            warning.iter().for_each(|warning| warnings.add(source.node, warning));
        }
    }
}

fn classes(bodies: &mut Bodies, coefficient: Coefficient) -> Vec<Class> {
    let mut classes = BTreeMap::new();
    for (index, source) in bodies.sources.iter().enumerate() {
        let body = &mut bodies.list[source.body];
        let (dynamic, part) = (body.kind == BodyKind::Dynamic, &mut body.parts[source.part]);
        if part.sensor {
            continue;
        }
        let (value, mode, _) = coefficient(part, &source.material);
        let new =
            Class { value, mode, rule: rule(mode), dynamic, body: Some(source.body), sources: Vec::new() };
        let class = classes.entry((value.to_bits(), mode, dynamic)).or_insert(new);
        class.body.take_if(|body| *body != source.body);
        class.sources.push(index);
    }
    classes.into_values().collect()
}

/// The classes that one can meet and would combine with wrongly under `own`, with the meant and found values.
fn misfits(index: usize, own: Combine, classes: &[Class]) -> impl Iterator<Item = (&Class, f32, f32)> {
    let class = &classes[index];
    classes.iter().enumerate().filter_map(move |(other_index, other)| {
        let can_meet = (class.dynamic || other.dynamic) && (class.body.is_none() || class.body != other.body);
        let meant = combine(rule(class.mode.into_iter().chain(other.mode).min()), class.value, other.value);
        let found =
            combine(if other_index == index { own } else { own.max(other.rule) }, class.value, other.value);
        (can_meet && !nearly_equal(meant, found)).then_some((other, meant, found))
    })
}

/// An unset mode yields to any other in glTF, as the average does in Rapier.
fn rule(mode: Option<Mode>) -> Combine {
    match mode {
        None | Some(Mode::Average) => Combine::Average,
        Some(Mode::Minimum) => Combine::Min,
        Some(Mode::Maximum) => Combine::Max,
        Some(Mode::Multiply) => Combine::Multiply,
    }
}

fn combine(rule: Combine, a: f32, b: f32) -> f32 {
    match rule {
        Combine::Average => a.midpoint(b),
        Combine::Min => a.min(b),
        Combine::Multiply => a * b,
        Combine::Max => a.max(b),
    }
}
