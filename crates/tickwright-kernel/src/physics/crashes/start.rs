//! The main world as crashes are found in it.

use super::broad_phase::BroadPhase;
use super::engine::View;
use super::pairs::assemblies::is_jointed;
use super::pairs::solidity::{has_ordinary_limb, is_important};
use super::seams::Seams;
use super::toi::SweptShape;
use crate::budget::Budget;
use crate::settings::TickContext;
use crate::{BodyId, ColliderId, Pair};

/// The main world at the start of a tick, with its broad phase and its seams.
pub(crate) struct TickStart<'a, W> {
    pub(crate) world: &'a W,
    pub(crate) tick: TickContext<'a>,
    pub(crate) broad_phase: &'a BroadPhase,
    pub(crate) seams: &'a Seams,
}

impl<W> Copy for TickStart<'_, W> {}

impl<W> Clone for TickStart<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, W: View> TickStart<'a, W> {
    pub(super) fn swept(self, collider: ColliderId) -> Option<SweptShape<'a>> {
        self.broad_phase.swept(self.world, collider)
    }

    pub(super) fn is_important(self, body: BodyId) -> bool {
        is_important(self.world, self.tick.settings.important_layers, body)
    }

    /// Whether a body's crashes are planned whatever they cost. A heap's substeps can't hold a joint against a car.
    pub(super) fn is_exempt(self, budget: Budget, body: BodyId) -> bool {
        self.is_important(body) || (budget.plans_limbs && is_jointed(self.world, body))
    }

    /// Whether a pair is left to equal substeps, since it has a limb that the budget does not cover.
    pub(super) fn has_unplanned_limb(self, budget: Budget, pair: Pair) -> bool {
        !budget.plans_limbs && has_ordinary_limb(self.world, self.tick, pair)
    }
}
