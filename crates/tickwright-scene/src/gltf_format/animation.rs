//! Warns of the animations that would have changed the physics.

use super::Warnings;
use super::document::{Document, Target};
use super::tree::Tree;

pub(super) fn warn(document: &Document, tree: &Tree<'_>, warnings: &mut Warnings) {
    let mut animated = vec![false; document.nodes.len()];
    for channel in document.animations.iter().flat_map(|animation| &animation.channels) {
        if let Some(flag) = node_of(&channel.target).and_then(|node| animated.get_mut(node)) {
            *flag = true;
        }
    }
    let (mut moved, mut reshaped) = (animated.clone(), animated);
    let with_parents = || tree.shown.iter().filter_map(|&node| Some((node, tree.parents[node]?)));
    with_parents().for_each(|(node, parent)| moved[node] |= moved[parent]);
    with_parents().rev().for_each(|(node, parent)| reshaped[parent] |= reshaped[node]);

    let is = |flags: &[bool], node: usize| flags.get(node) == Some(&true);
    for &node in &tree.shown {
        let physics = &document.nodes[node].extensions.physics;
        let volumes = || physics.collider.iter().chain(&physics.trigger);
        if (!physics.is_empty() && moved[node])
            || physics.joint.as_ref().is_some_and(|joint| is(&moved, joint.connected_node))
            || volumes().filter_map(|volume| volume.geometry?.node).any(|mesh| is(&reshaped, mesh))
        {
            warnings.add(node, "it is animated, and animations are not played");
        }
    }
}

/// `KHR_animation_pointer` names a node as `/nodes/3/translation`.
fn node_of(target: &Target) -> Option<usize> {
    let pointer = || target.extensions.pointer("/KHR_animation_pointer/pointer")?.as_str();
    target.node.or_else(|| pointer()?.strip_prefix("/nodes/")?.split('/').next()?.parse().ok())
}
