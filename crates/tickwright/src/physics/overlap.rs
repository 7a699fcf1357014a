//! Measures how far bodies have sunk into each other.

use super::Party;
use super::dim::kernel::broad_phase::{BroadPhase, Horizon};
use super::dim::kernel::{pairs::collide, toi};
use super::dim::rapier::prelude::*;
use super::engine::{Engine, Handle, Id};
use super::overrides::Overrides;
use super::world::View;
use tickwright_kernel::Tolerances;

/// Two solid colliders that are inside each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The first side.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// How far one would have to move to clear the other, in the world's units. For a mesh or a compound, it
    /// is that of the deepest triangle or part.
    pub depth: f32,
}

/// The deepest overlap between colliders that can collide, at their present poses.
///
/// It is for tests and tools, and costs about as much as a step.
pub fn deepest_overlap(world: &PhysicsWorld) -> Option<Overlap> {
    let mut deepest: Option<Overlap> = None;
    visit_overlaps(View::of(world), None, |overlap| {
        if deepest.is_none_or(|deepest| overlap.depth > deepest.depth) {
            deepest = Some(overlap);
        }
    });
    deepest
}

/// Every overlap between colliders that can collide, at the same cost as [`deepest_overlap`].
pub fn overlaps(world: &PhysicsWorld) -> Vec<Overlap> {
    let mut all = Vec::new();
    visit_overlaps(View::of(world), None, |overlap| all.push(overlap));
    all
}

/// Visits every pair that can collide and overlaps, the lower id first.
pub(super) fn visit_overlaps(world: View, hooks: Option<&dyn PhysicsHooks>, mut visit: impl FnMut(Overlap)) {
    let (overrides, mut broad_phase) = (Overrides::default(), BroadPhase::default());
    let engine = &Engine::new(world, &overrides, hooks);
    let tolerances = Tolerances { tolerance: 1e-3 * world.parameters.length_unit, prediction: 0.0 };
    broad_phase.refresh(engine, Horizon { tolerances, time: 0.0, spin_cap: 0.0 });
    let bare = |collider| {
        let mut shape = broad_phase.swept(engine, collider)?;
        shape.skin = 0.0;
        Some(shape)
    };
    let mut near = Vec::new();
    for a in world.colliders.iter().map(|(handle, _)| handle.id()) {
        let Some(first) = bare(a) else { continue };
        broad_phase.within(
            engine,
            &first.swept_box(0.0, 0.0),
            &|b| b > a && collide(engine, [a, b]),
            &mut near,
        );
        for &b in &near {
            let depth = bare(b).and_then(|second| toi::gap(&first, &second, 0.0)).map_or(0.0, |gap| -gap);
            if depth > 0.0 {
                let [a, b] = [a, b].map(|one| Party::of(world.colliders, one.handle()));
                visit(Overlap { a, b, depth });
            }
        }
    }
}
