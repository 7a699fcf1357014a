//! Undoes the overlap of the pairs that are struck in a step quickly, and that of no others.
//!
//! Rapier has one rate of recovery for all contacts, and every loaded contact sags a little. A stack whose sag is undone
//! within an impact's short step is thrown into the air. So the plan raises the rate, and a hook shows the solver only so
//! much of each pair's overlap as gives that pair its own rate.

use super::Workaround;
use super::engine::{Body, Collider, OverlapScale, World};
use crate::plan::contacts::is_sunk;
use crate::tolerances::FastPair;

#[must_use]
pub(crate) struct OverlapCorrection(pub(crate) OverlapScale);

impl OverlapCorrection {
    /// Whether the rate can be raised. A host with no such hook can do it only where no dynamic body that is not in a fast
    /// pair rests on another.
    pub(crate) fn is_possible<W: World>(world: &W, fast: &[FastPair], tolerance: f32) -> bool {
        let is_fast = |body| fast.iter().any(|fast| world.dynamic_parents(fast.pair).any(|one| one == body));
        let is_stacked = |body| {
            let mut pairs = world.body(body).colliders().flat_map(|own| world.contact_pairs_of(own));
            world.body(body).is_dynamic()
                && pairs.any(|pair| world.dynamic_parents(pair).count() == 2)
                && !is_fast(body)
        };
        W::HAS_CONTACT_HOOK
            || (fast.iter().any(|fast| is_sunk(&fast.limit, tolerance))
                && !world.active_bodies().any(is_stacked))
    }

    /// `others` is the share of its overlap that a pair which is not struck is shown with.
    pub(crate) fn apply<W: World>(
        world: &mut W,
        fast: &[FastPair],
        tolerance: f32,
        dt: f32,
        others: f32,
    ) -> Self {
        let mut scale = OverlapScale { others, ..OverlapScale::default() };
        if W::HAS_CONTACT_HOOK {
            let sunk = fast.iter().filter(|fast| is_sunk(&fast.limit, tolerance));
            scale.struck.extend(sunk.map(|fast| (fast.pair, (dt / fast.limit.length).min(1.0))));
            world.visit_maybe_awake(|id| {
                let body = world.body(id);
                let lacking = body
                    .colliders()
                    .filter(|&one| !body.is_fixed() && !world.collider(one).has_contact_hook());
                scale.hooked.extend(lacking.map(|one| (one, ())));
            });
            scale.hooked.keys().for_each(|&collider| world.set_contact_hook(collider, true));
        }
        Self(scale)
    }
}

impl<W: World> Workaround<W> for OverlapCorrection {
    fn undo(self, world: &mut W) {
        self.0.hooked.keys().for_each(|&collider| world.set_contact_hook(collider, false));
    }
}
