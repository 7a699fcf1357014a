use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::Reason;

/// Where a run's work went. Work is counted and not timed, so it is the same on every machine, and is an estimate.
///
/// Its names are the game's, as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// How many ticks it covers.
    pub ticks: u64,
    /// How many of them were cut.
    pub cut_ticks: u64,
    /// The work of them all, over that of one plain step for each.
    pub cost: f32,
    /// The work of the dearest tick, over that of the dearest plain step.
    pub worst_cost: f32,
    /// That tick's number.
    pub worst_tick: u64,
    /// In how many ticks each reason held.
    pub reasons: BTreeMap<Reason, u64>,
    /// The pairs of layers that caused the most work beyond one step a tick, the dearest first.
    ///
    /// A collider that is in no layer of its own counts as `(level)`, `(kinematic)` or `(dynamic)`.
    pub layers: Vec<Cause>,
    /// The same for pairs of bodies.
    pub bodies: Vec<Cause>,
}

/// Something that caused work.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// One side of the pair.
    pub a: String,
    /// The other. There is none where it was the joints of `a` that took the steps, or its `min_steps`.
    pub b: Option<String>,
    /// Its share of all the work beyond one step a tick, from 0 to 1.
    pub share: f32,
    /// In how many ticks it caused any.
    pub ticks: u64,
}

/// Its sides in words, such as `cars against props`.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.b {
            Some(b) => write!(f, "{} against {b}", self.a),
            None => write!(f, "the joints of {}", self.a),
        }
    }
}
