//! Stands between Rapier and the game's hooks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::dim::kernel::engine::{CopyList, OverlapScale};
use super::dim::kernel::seams::{self, Seams};
use super::dim::rapier::prelude::*;
use super::ids::{Handle, Id, index};
use super::parts::View;
use tickwright_kernel::{ColliderId, Pair};

/// The kernel's mending of seams, then the game's hooks, and then the kernel's scale on each pair's overlap.
pub(super) struct StepHooks<'a> {
    /// With the colliders that ask for the hook only because of them, in order.
    pub(super) seams: Option<(&'a Seams, &'a [ColliderId])>,
    pub(super) game: Option<&'a dyn PhysicsHooks>,
    pub(super) scale: Option<&'a OverlapScale>,
    /// The colliders whose contacts are to be forgotten after the step.
    pub(super) stale: Mutex<Vec<ColliderId>>,
}

impl PhysicsHooks for StepHooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        self.game.unwrap_or(&()).filter_contact_pair(context)
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        self.game.unwrap_or(&()).filter_intersection_pair(context)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (colliders, pair) = (context.colliders, [context.collider1, context.collider2].map(Handle::id));
        // A one-way platform would take a ghost's normal for a body that comes from the side, and let it fall.
        if context.rigid_mut().is_some_and(|rigid| self.mend(pair, rigid)) {
            return;
        }
        let asks = |&one: &ColliderId| {
            let handle: ColliderHandle = one.handle();
            colliders[handle].active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
                && !self.scale.is_some_and(|scale| scale.has_hooked(one))
                && self.seams.is_none_or(|(_, hooked)| hooked.binary_search(&one).is_err())
        };
        if let Some(game) = self.game.filter(|_| pair.iter().any(asks)) {
            game.modify_solver_contacts(context);
        }
        if let Some((scale, rigid)) = self.scale.zip(context.rigid_mut()) {
            let shown = scale.shown(pair);
            rigid
                .solver_contacts
                .iter_mut()
                .for_each(|contact| contact.dist = contact.dist.max(contact.dist * shown));
        }
    }
}

impl StepHooks<'_> {
    /// Gives whether the manifold had only ghosts.
    fn mend(&self, pair: Pair, rigid: &mut ModifiableManifold) -> bool {
        let (parts, contacts) =
            ([rigid.manifold.subshape1, rigid.manifold.subshape2], &mut *rigid.solver_contacts);
        let Some((seams, _)) = self.seams.filter(|_| !contacts.is_empty()) else { return false };
        let read = |place: usize| {
            contacts.get(place).map(|contact| seams::SolverContact {
                points: [contact.anchor1, contact.anchor2],
                gap: contact.dist,
            })
        };
        let Some(mended) =
            seams.mend::<MAX_MANIFOLD_POINTS>(pair, parts, rigid.normal, || std::array::from_fn(read))
        else {
            return false;
        };
        for place in (0..contacts.len()).rev() {
            let contact = &mut contacts[place];
            match mended.contacts[place] {
                Some(kept) => ([contact.anchor1, contact.anchor2], contact.dist) = (kept.points, kept.gap),
                None => _ = contacts.remove(place),
            }
        }
        if let Some(collider) = mended.stale {
            self.stale.lock().unwrap_or_else(PoisonError::into_inner).push(collider);
        }
        contacts.is_empty()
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
