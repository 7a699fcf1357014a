//! Which layers collide.

use std::fmt::Write;

use tickwright_scene::Scene;

use super::text;

pub(super) fn matrix(scene: &Scene) -> String {
    if scene.layers.is_empty() {
        return "<p>The scene has no layers: everything collides with everything.".into();
    }
    // A part may have a list of its own, so a layer lists what any of its parts does.
    let lists: Vec<Vec<bool>> = (scene.layers.iter())
        .map(|layer| {
            let members = scene
                .bodies
                .iter()
                .flat_map(|body| &body.parts)
                .filter(|part| part.layers.contains(&layer.name));
            let mut filters: Vec<_> =
                members.map(|part| part.collides_with.as_ref().or(layer.collides_with.as_ref())).collect();
            if filters.is_empty() {
                filters.push(layer.collides_with.as_ref());
            }
            let listed = |name| filters.iter().any(|filter| filter.is_none_or(|names| names.contains(name)));
            scene.layers.iter().map(|other| listed(&other.name)).collect()
        })
        .collect();
    let mut table = String::from("<table><tr><th>");
    table.extend(scene.layers.iter().map(|layer| format!("<th>{}", text(&layer.name))));
    for (row, layer) in scene.layers.iter().enumerate() {
        let _ = write!(table, "<tr><th>{}", text(&layer.name));
        table.extend((0..lists.len()).map(|column| match (lists[row][column], lists[column][row]) {
            (true, true) => "<td>collide",
            (true, false) => "<td class=one-way>not listed back",
            (false, _) => "<td class=note>no",
        }));
    }
    table + "</table>"
}
