//! What a tick did.

use crate::ids::{BodyId, Party};
use crate::sort;

/// Why a tick was capped, or why it took the whole world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Its crashes would have cost more to plan than the world's budget.
    WorldBudget,
    /// A crash group used up its own budget, or kept growing.
    Budget,
    /// A run needed more substeps than the settings allow.
    MaxSteps,
    /// A crash involved a multibody, which can't be copied to a side world.
    Multibody,
    /// A crash involved a soft body, which is left to the engine's own step.
    SoftBody,
    /// The policy always substeps the whole world.
    Policy,
}

/// A set of reasons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reasons(u8);

impl Reasons {
    /// A bit for each reason, in the order of their declaration.
    pub fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn of(reason: Reason) -> Self {
        Self(1 << reason as u8)
    }

    pub(crate) fn contains(self, reason: Reason) -> bool {
        self.0 & Self::of(reason).0 != 0
    }

    pub(crate) fn add(&mut self, reason: Reason) {
        self.0 |= Self::of(reason).0;
    }
}

/// A pair that closed faster than one step could hold.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// Its sides, the lower collider id first.
    pub pair: [Party; 2],
    /// The fastest that their gap shrank.
    pub closing_speed: f32,
}

/// A pair's share of the work that a tick took beyond one step. Where only joints asked for substeps, it is one side twice.
#[derive(Clone, Copy, Debug)]
pub struct Charge {
    /// Its sides.
    pub pair: [Party; 2],
    /// In the units of `budget.rs`.
    pub work: f32,
}

/// What a tick did, but for its events.
#[derive(Clone, Debug, Default)]
pub struct TickReport {
    /// The most steps that any body took, those that were taken back included.
    pub steps: u32,
    /// Whether some pair got fewer substeps than it needed.
    pub capped: bool,
    /// Whether every body took the substeps.
    pub whole_world: bool,
    /// Why it was either of those.
    pub reasons: Reasons,
    /// The fast pairs, in the order of their ids.
    pub cuts: Vec<Cut>,
    /// The bodies that took substeps in side worlds.
    pub grouped: Vec<BodyId>,
    /// The bodies that were disabled for a number that is not finite, in order.
    pub not_finite: Vec<BodyId>,
    /// How many bodies were awake, which is the work of a plain step.
    pub awake: usize,
    /// The work beyond that step.
    pub work: f32,
    /// What that work was for.
    pub charges: Vec<Charge>,
}

impl TickReport {
    /// Makes it the report of a calm tick, and keeps its memory.
    pub(crate) fn reset(&mut self) {
        (self.steps, self.capped, self.whole_world) = (1, false, false);
        (self.reasons, self.work) = (Reasons::default(), 0.0);
        self.charges.clear();
        self.cuts.clear();
        self.grouped.clear();
        self.not_finite.clear();
    }

    /// Notes that the tick was capped for each of these reasons, if there are any.
    pub(crate) fn cap(&mut self, reasons: Reasons) {
        self.capped |= reasons.0 != 0;
        self.reasons.0 |= reasons.0;
    }

    /// Sorts the lists. Of a pair that was cut more than once, the fastest is kept.
    pub(crate) fn sort(&mut self) {
        sort::distinct(&mut self.not_finite);
        self.not_finite.dedup();
        let ids = |cut: &Cut| cut.pair.map(|party| party.collider.index);
        sort::distinct_by(&mut self.cuts, |a, b| {
            ids(a).cmp(&ids(b)).then(b.closing_speed.total_cmp(&a.closing_speed))
        });
        self.cuts.dedup_by_key(|cut| ids(cut));
    }
}
