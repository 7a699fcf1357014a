//! How deep a pair may sink in a step, and the limit on a step's length that follows from it.

use crate::constants::*;
use crate::ids::Pair;
use crate::sort;

/// The two lengths that a pair is judged by, in the world's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerances {
    /// How deep one step may take a pair.
    pub tolerance: f32,
    /// Within this gap the engine makes speculative contacts.
    pub prediction: f32,
}

impl Tolerances {
    /// Takes the engine's own prediction distance, and lengthens it if a planned step could end outside it.
    #[inline]
    pub fn new(tolerance: f32, prediction: f32) -> Self {
        Self { tolerance, prediction: prediction.max(tolerance * LEAST_PREDICTION) }
    }

    /// Two shapes that each travel no further than this in a tick are never a fast pair.
    #[inline]
    pub(crate) fn slow_reach(&self, thickness: f32) -> f32 {
        self.for_thickness(thickness).max_closing / 2.0
    }

    /// The tolerances of a pair whose half widths add up to `thickness`. Thin shapes get tighter ones, or they would be
    /// through a mesh before they were ever deep in it.
    #[inline]
    pub(crate) fn for_thickness(&self, thickness: f32) -> PairTolerances {
        let share = if thickness >= THICK * self.tolerance {
            1.0
        } else if thickness > 0.0 {
            (thickness / THICK / self.tolerance).max(THINNEST_SHARE)
        } else {
            UNKNOWN_THICKNESS_SHARE
        };
        let depth = self.tolerance * share;
        PairTolerances {
            depth,
            max_closing: (self.prediction * share).max(depth),
            precision: depth * PRECISION,
        }
    }
}

/// The tolerances of one pair, in the world's units.
#[derive(Clone, Copy)]
pub(crate) struct PairTolerances {
    /// How deep one step may take it.
    pub(crate) depth: f32,
    /// How far it may close in a step, however near it starts.
    pub(crate) max_closing: f32,
    /// The error that is allowed in its gap.
    pub(crate) precision: f32,
}

impl PairTolerances {
    /// The gap below which a pair that starts at `gap` needs a shorter step. It must both go too deep and close further
    /// than contacts hold. An overlap that is already there is the solver's to undo, and only its growth counts.
    #[inline]
    pub(crate) fn lowest_gap(&self, gap: f32) -> f32 {
        (-self.depth)
            .min(gap.max(0.0) - self.max_closing * FREE_CLOSING)
            .min(gap - self.depth * OVERLAP_GROWTH)
    }
}

/// The longest step that a fast pair can take without sinking too deep.
#[derive(Clone, Copy, Debug)]
pub struct StepLimit {
    /// In seconds.
    pub length: f32,
    /// Whether the impact happens in that step. If not, the step only brings the pair to just short of it.
    pub is_impact: bool,
    /// The gap at the start, negative for an overlap.
    pub gap: f32,
    /// How fast the gap shrinks.
    pub closing_speed: f32,
}

/// A pair that one step would not hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FastPair {
    pub(crate) pair: Pair,
    pub(crate) limit: StepLimit,
}

impl FastPair {
    /// Puts pairs in the order of their ids.
    pub(crate) fn sort(pairs: &mut [Self]) {
        sort::stable_by(pairs, |a, b| a.pair.map(|one| one.index).cmp(&b.pair.map(|one| one.index)));
    }
}
