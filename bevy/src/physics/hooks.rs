//! The game's `BevyPhysicsHooks`, as Rapier's hooks.

use super::bevy_rapier::pipeline::{BevyPhysicsHooks, ContactModificationContextView, PairFilterContextView};
use super::rapier::{ContactModificationContext, PairFilterContext, PhysicsHooks, SolverFlags};

pub(super) struct GameHooks<H>(pub(super) H);

impl<H: BevyPhysicsHooks> PhysicsHooks for GameHooks<H> {
    fn filter_contact_pair(&self, raw: &PairFilterContext) -> Option<SolverFlags> {
        self.0.filter_contact_pair(PairFilterContextView { raw })
    }

    fn filter_intersection_pair(&self, raw: &PairFilterContext) -> bool {
        self.0.filter_intersection_pair(PairFilterContextView { raw })
    }

    fn modify_solver_contacts(&self, raw: &mut ContactModificationContext) {
        self.0.modify_solver_contacts(ContactModificationContextView { raw });
    }
}
