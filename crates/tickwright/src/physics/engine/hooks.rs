//! Stands between Rapier and the game's hooks.

use std::sync::atomic::{AtomicBool, Ordering};

use super::dim::kernel::engine::{CopyList, OverlapScale};
use super::dim::rapier::prelude::*;
use super::ids::{Handle, Id, index};
use super::parts::View;

/// The game's hooks, and then the kernel's scale on each pair's overlap.
pub(super) struct ScalingHooks<'a> {
    pub(super) scale: &'a OverlapScale,
    pub(super) game: &'a dyn PhysicsHooks,
}

impl PhysicsHooks for ScalingHooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        self.game.filter_contact_pair(context)
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        self.game.filter_intersection_pair(context)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let pair = [context.collider1, context.collider2];
        let asks = |&one: &ColliderHandle| {
            context.colliders[one].active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
                && !self.scale.has_hooked(one.id())
        };
        if pair.iter().any(asks) {
            self.game.modify_solver_contacts(context);
        }
        let shown = self.scale.shown(pair.map(Handle::id));
        for contact in context.rigid_mut().into_iter().flat_map(|rigid| rigid.solver_contacts.iter_mut()) {
            contact.dist = contact.dist.max(contact.dist * shown);
        }
    }
}

/// For a side world. The hooks get the game's own handles and sets, as they are at the start of the tick. That is what they get in
/// Rapier's own step.
pub(super) struct SideHooks<'a> {
    pub(super) game: &'a dyn PhysicsHooks,
    pub(super) main: View<'a>,
    pub(super) narrow_phase: &'a NarrowPhase,
    pub(super) list: &'a CopyList,
    /// Whether the side world has taken a step.
    pub(super) has_stepped: &'a AtomicBool,
}

impl SideHooks<'_> {
    fn in_main_world(&self, pair: [ColliderHandle; 2]) -> PairFilterContext<'_> {
        let [a, b] = pair.map(|copy| -> ColliderHandle { self.list.colliders[index(copy)].0.handle() });
        PairFilterContext {
            bodies: self.main.bodies,
            colliders: self.main.colliders,
            collider1: a,
            collider2: b,
            rigid_body1: self.main.colliders[a].parent(),
            rigid_body2: self.main.colliders[b].parent(),
        }
    }

    /// What the hook last wrote on a manifold in the main world. A one-way platform keeps its state there.
    fn user_data(&self, [a, b]: [ColliderHandle; 2], manifold: &ContactManifold) -> Option<u32> {
        let pieces = |manifold: &ContactManifold| (manifold.subshape1, manifold.subshape2);
        let known = self.narrow_phase.contact_pair(a, b)?.solver_manifolds();
        known.iter().find(|known| pieces(known) == pieces(manifold)).map(|known| known.data.user_data)
    }
}

impl PhysicsHooks for SideHooks<'_> {
    fn filter_contact_pair(&self, side: &PairFilterContext) -> Option<SolverFlags> {
        self.game.filter_contact_pair(&self.in_main_world([side.collider1, side.collider2]))
    }

    fn filter_intersection_pair(&self, side: &PairFilterContext) -> bool {
        self.game.filter_intersection_pair(&self.in_main_world([side.collider1, side.collider2]))
    }

    fn modify_solver_contacts(&self, side: &mut ContactModificationContext) {
        let PairFilterContext { bodies, colliders, collider1, collider2, rigid_body1, rigid_body2 } =
            self.in_main_world([side.collider1, side.collider2]);
        let Some(rigid) = side.rigid_mut() else { return };
        if !self.has_stepped.load(Ordering::Relaxed)
            && let Some(user_data) = self.user_data([collider1, collider2], rigid.manifold)
        {
            *rigid.user_data = user_data;
        }
        let contacts = ModifiableContacts::Rigid(ModifiableManifold {
            manifold: rigid.manifold,
            solver_contacts: rigid.solver_contacts,
            normal: rigid.normal,
            friction: rigid.friction,
            restitution: rigid.restitution,
            user_data: rigid.user_data,
        });
        self.game.modify_solver_contacts(&mut ContactModificationContext {
            bodies,
            colliders,
            collider1,
            collider2,
            rigid_body1,
            rigid_body2,
            contacts,
        });
    }
}
