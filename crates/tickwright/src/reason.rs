use std::fmt;

use serde::{Serialize, Serializer};

/// Why a tick was capped, or why it took the whole world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Its crashes would have cost more to plan than the [world's budget](crate::SettingsBuilder::world_budget).
    WorldBudget,
    /// A crash group used up [its own budget](crate::SettingsBuilder::budget), or kept growing.
    Budget,
    /// A run needed more than [`max_steps`](crate::SettingsBuilder::max_steps), or than `uniform_max_steps`.
    MaxSteps,
    /// A crash involved a multibody, which can't be stepped apart from its world.
    Multibody,
    /// A crash involved a soft body, which is left to Rapier's own step.
    SoftBody,
    /// The policy cuts every tick that it cuts for the whole world.
    Policy,
}

const ALL: [(Reason, &str); 6] = [
    (Reason::WorldBudget, "world_budget"),
    (Reason::Budget, "budget"),
    (Reason::MaxSteps, "max_steps"),
    (Reason::Multibody, "multibody"),
    (Reason::SoftBody, "soft_body"),
    (Reason::Policy, "policy"),
];

impl Reason {
    /// Its name, such as `world_budget`.
    pub fn name(self) -> &'static str {
        ALL[self as usize].1
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A set of reasons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reasons(u8);

impl Reasons {
    /// The kernel declares its reasons in the same order.
    pub(crate) fn of(reasons: tickwright_kernel::Reasons) -> Self {
        Self(reasons.bits())
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Reason> {
        ALL.into_iter().map(|(reason, _)| reason).filter(move |&reason| self.0 >> reason as u8 & 1 == 1)
    }

    pub(crate) fn add(&mut self, reason: Reason) {
        self.0 |= 1 << reason as u8;
    }
}
