//! What a tick did.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dim::kernel::events::KEPT;
use super::dim::rapier::prelude::RigidBodyHandle;
use super::engine::Id;
use super::events::{Event, Party};
use crate::reason::{Reason, Reasons};
use tickwright_kernel::TickReport;

/// A pair that closed faster than one step could hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cut {
    /// The first side.
    pub a: Party,
    /// The second side.
    pub b: Party,
    /// The fastest that their gap shrank, in the world's units a second.
    pub closing_speed: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct ReportData {
    pub(super) tick: u64,
    pub(super) steps: u32,
    pub(super) capped: bool,
    pub(super) whole_world: bool,
    pub(super) replay: bool,
    pub(super) cuts: Vec<Cut>,
    pub(super) grouped: Vec<RigidBodyHandle>,
    pub(super) not_finite: Vec<RigidBodyHandle>,
    pub(super) events: Vec<Event>,
    #[serde(skip)]
    pub(super) reasons: Reasons,
    /// How many bodies were awake, which is what a plain step costs in the units of `charges`.
    #[serde(skip)]
    pub(super) awake: usize,
    /// The work beyond that step.
    #[serde(skip)]
    pub(super) work: f32,
    #[serde(skip)]
    pub(super) charges: Vec<Charge>,
}

/// By what is stored, so that a report which was read from a snapshot's bytes equals the one that was written.
impl PartialEq for ReportData {
    fn eq(&self, other: &Self) -> bool {
        let numbers = |one: &Self| (one.tick, one.steps, one.capped, one.whole_world, one.replay);
        numbers(self) == numbers(other)
            && (&self.cuts, &self.grouped) == (&other.cuts, &other.grouped)
            && (&self.not_finite, &self.events) == (&other.not_finite, &other.events)
    }
}

/// A pair's share of the work that a tick took beyond one step. Where only joints asked for steps, it is one side twice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Charge {
    pub(super) pair: [Party; 2],
    pub(super) work: f32,
}

impl ReportData {
    pub(super) fn fill(&mut self, from: &TickReport) {
        (self.steps, self.capped, self.whole_world) = (from.steps, from.capped, from.whole_world);
        (self.reasons, self.awake, self.work) = (Reasons::of(from.reasons), from.awake, from.work);
        self.cuts.extend(from.cuts.iter().map(|cut| {
            let [a, b] = cut.pair.map(Party::from_ids);
            Cut { a, b, closing_speed: cut.closing_speed }
        }));
        self.charges.extend(
            from.charges
                .iter()
                .map(|charge| Charge { pair: charge.pair.map(Party::from_ids), work: charge.work }),
        );
        self.grouped.extend(from.grouped.iter().map(|body| -> RigidBodyHandle { body.handle() }));
        self.not_finite.extend(from.not_finite.iter().map(|body| -> RigidBodyHandle { body.handle() }));
    }
}

/// What one tick did. It borrows nothing, and is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report(Arc<ReportData>);

impl Report {
    /// The tick's number. The first is 1.
    pub fn tick(&self) -> u64 {
        self.0.tick
    }

    /// The most steps that any body took, redone ones included: 1 in a calm tick.
    pub fn steps(&self) -> u32 {
        self.0.steps
    }

    /// Whether any body took more than one step.
    pub fn is_cut(&self) -> bool {
        self.0.steps > 1
    }

    /// The pairs that made the tick be cut. There are none where only `min_steps` or a fixed policy did.
    /// Of a heap's pairs, only some of the fastest are listed.
    pub fn cuts(&self) -> &[Cut] {
        &self.0.cuts
    }

    /// The bodies that took their steps apart from the rest of the world, in a group. There are none in a calm
    /// tick.
    pub fn grouped(&self) -> &[RigidBodyHandle] {
        &self.0.grouped
    }

    /// Whether some pair needed more steps than `max_steps`, `budget`, `world_budget` or `uniform_max_steps`
    /// allow, and so may have sunk in deeper than the tolerance.
    pub fn capped(&self) -> bool {
        self.0.capped
    }

    /// Whether every body took the extra steps, or a heap's extra solver passes. Under the local policy that happens for a heap past the
    /// `world_budget`, when the tick is [`capped`](Self::capped) too, and for a crash with a multibody.
    pub fn whole_world(&self) -> bool {
        self.0.whole_world
    }

    /// Why the tick was [`capped`](Self::capped) or took the [`whole_world`](Self::whole_world). There are none if it did
    /// neither, or if this report was read from a snapshot's bytes.
    pub fn reasons(&self) -> impl Iterator<Item = Reason> + use<> {
        self.0.reasons.iter()
    }

    pub(super) fn data(&self) -> &ReportData {
        &self.0
    }

    /// Whether the tick had run before, and was [rolled back](super::Ticker::roll_back).
    pub fn is_replay(&self) -> bool {
        self.0.replay
    }

    /// The bodies that were disabled in this tick because their pose, velocity, force, mass or drag was not finite, and
    /// those with a collider that was disabled for its shape or surface. Mend the number, then enable it again.
    ///
    /// The plain policy leaves this to Rapier, which can let a bad force spread to all that the body touches.
    pub fn not_finite(&self) -> &[RigidBodyHandle] {
        &self.0.not_finite
    }

    /// The tick's events, in the order that they happened.
    pub fn events(&self) -> &[Event] {
        &self.0.events
    }

    /// Blank data for another tick, in the same memory unless the game still holds this report.
    pub(super) fn renew(&mut self, tick: u64) -> &mut ReportData {
        if self.is_shared() {
            *self = Self::default();
        }
        let data = Arc::make_mut(&mut self.0);
        (data.tick, data.steps, data.capped, data.whole_world) = (tick, 1, false, false);
        (data.reasons, data.work) = (Reasons::default(), 0.0);
        data.charges.clear();
        data.cuts.clear();
        data.grouped.clear();
        data.not_finite.clear();
        data.events.clear();
        data.events.shrink_to(KEPT);
        data
    }

    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

/// For `#[serde(with)]`, in a snapshot.
pub(super) mod stored {
    use super::*;

    pub(crate) fn serialize<S: serde::Serializer>(report: &Report, serializer: S) -> Result<S::Ok, S::Error> {
        report.0.serialize(serializer)
    }

    pub(crate) fn deserialize<'a, D: serde::Deserializer<'a>>(deserializer: D) -> Result<Report, D::Error> {
        ReportData::deserialize(deserializer).map(|data| Report(Arc::new(data)))
    }
}
