//! Puts a side world's pairs to the game's hooks.

use std::sync::atomic::{AtomicBool, Ordering};

use super::dim::rapier::prelude::*;
use super::events::Party;
use super::survey::id;
use super::world::View;

/// The hooks get the game's own handles and sets, as they are at the start of the tick. That is what they get in
/// Rapier's own step.
pub(super) struct SideHooks<'a> {
    pub(super) game: &'a dyn PhysicsHooks,
    pub(super) main: View<'a>,
    pub(super) narrow_phase: &'a NarrowPhase,
    /// The main world's handles of the side world's colliders, by their index.
    pub(super) parties: &'a [Party],
    /// Whether the side world has taken a step.
    pub(super) begun: &'a AtomicBool,
}

impl SideHooks<'_> {
    fn in_main_world(&self, pair: [ColliderHandle; 2]) -> PairFilterContext<'_> {
        let [a, b] = pair.map(|collider| self.parties[id(collider)]);
        PairFilterContext {
            bodies: self.main.bodies,
            colliders: self.main.colliders,
            collider1: a.collider,
            collider2: b.collider,
            rigid_body1: a.body,
            rigid_body2: b.body,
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
        if !self.begun.load(Ordering::Relaxed)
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
