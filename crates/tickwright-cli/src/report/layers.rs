//! Which layers collide.

use std::collections::BTreeSet;
use std::fmt::Write;

use tickwright_scene::{Layer, Scene};

use super::text;

/// The layers that a part is in, and those that it lists, as bits.
type Sort = (u32, u32);

pub(super) fn matrix(scene: &Scene) -> String {
    if scene.layers.is_empty() {
        return "<p>The scene has no layers: everything collides with everything.".into();
    }
    let sorts = sorts(scene);
    let mut table = String::from("<table><tr><th>");
    table.extend(scene.layers.iter().map(|layer| format!("<th>{}", text(&layer.name))));
    for (layer, row) in scene.layers.iter().zip(&sorts) {
        let _ = write!(table, "<tr><th>{}", text(&layer.name));
        table.extend(sorts.iter().map(|column| cell(row, column)));
    }
    table + "</table>"
}

/// For each layer, the sorts of part in it: a part may be in several layers, or have a list of its own.
fn sorts(scene: &Scene) -> Vec<BTreeSet<Sort>> {
    let bits = |names: &[String]| {
        let named = scene.layers.iter().enumerate().filter(|(_, layer)| names.contains(&layer.name));
        named.fold(0_u32, |bits, (index, _)| bits | 1 << index)
    };
    let listed = |layer: &Layer| layer.collides_with.as_deref().map_or(u32::MAX, bits);
    let parts = scene.bodies.iter().flat_map(|body| &body.parts).map(|part| {
        let own = scene.layers.iter().filter(|layer| part.layers.contains(&layer.name));
        let by_layers = own.fold(0, |all, layer| all | listed(layer));
        (bits(&part.layers), part.collides_with.as_deref().map_or(by_layers, bits))
    });
    let all: BTreeSet<Sort> = parts.collect();
    let of_layer = |(index, layer)| {
        let members: BTreeSet<_> = all.iter().copied().filter(|sort| sort.0 >> index & 1 == 1).collect();
        if members.is_empty() { [(1_u32 << index, listed(layer))].into() } else { members }
    };
    (0_u32..).zip(&scene.layers).map(of_layer).collect()
}

fn cell(row: &BTreeSet<Sort>, column: &BTreeSet<Sort>) -> &'static str {
    let pairs = || row.iter().flat_map(|a| column.iter().map(|b| (a.1 & b.0 != 0, b.1 & a.0 != 0)));
    match pairs().filter(|&(lists, is_listed)| lists && is_listed).count() {
        0 if pairs().any(|(lists, _)| lists) => "<td class=one-way>not listed back",
        0 => "<td class=note>no",
        count if count == row.len() * column.len() => "<td>collide",
        _ => "<td>some parts",
    }
}
