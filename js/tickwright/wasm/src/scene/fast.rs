//! Puts the surveyed pairs to the planner.

use super::Scene;
use super::planner::{self, Mover, Travel};
use crate::exchange::Answer;

/// Takes a pair's ids, its movers, and whether one of them is the level.
type Visit<'a> = dyn FnMut([f32; 2], [&Mover; 2], bool) + 'a;

impl Scene {
    /// Visits the pairs that are kept solid, and of which one at least is swift.
    fn visit_swift(&self, visit: &mut Visit) {
        for &ids in &self.pairs {
            if let Some([a, b]) = self.both(ids)
                && (a.swift || b.swift)
                && self.ask_to_be_solid([a, b])
            {
                let level = self.is_level(a) || self.is_level(b);
                visit([ids[0] as f32, ids[1] as f32], [&self.mover(a), &self.mover(b)], level);
            }
        }
    }

    /// Writes each fast pair's ids and its stride's length, blow, gap and closing speed; and last, the fastest spin
    /// that is near another body and turns more than `turn`.
    pub(super) fn fast_pairs(&self, turn: f32, out: &mut Answer) {
        let mut spin_rate = 0.0_f32;
        self.visit_swift(&mut |ids, [a, b], _| {
            if (a.spin_rate() + b.spin_rate()) * self.time < turn
                && planner::plainly_calm(a, b, self.limits, self.time)
            {
                return;
            }
            spin_rate = spin_rate.max(a.spin_rate()).max(b.spin_rate());
            if let Some(stride) = planner::stride(a, b, self.limits, self.time) {
                out.put(&ids);
                out.put(&[stride.length, stride.blow.into(), stride.gap, stride.closing_speed]);
            }
        });
        out.put(&[spin_rate]);
    }

    /// Writes each pair's ids, the equal steps that it needs and its closing speed. A pair with the level that
    /// needs soft CCD has no steps. The survey's prediction is the travel.
    pub(super) fn uniform_pairs(&self, out: &mut Answer) {
        let travel = Travel { distance: self.limits.prediction, tolerance: self.limits.tolerance };
        self.visit_swift(&mut |ids, [a, b], level| {
            let need = if travel.plainly_holds(a, b, self.time) {
                None
            } else if level {
                planner::stride(a, b, self.limits, self.time).map(|stride| (0, stride.closing_speed))
            } else {
                travel.steps(a, b, self.time)
            };
            if let Some((steps, closing_speed)) = need {
                out.put(&[ids[0], ids[1], steps as f32, closing_speed]);
            }
        });
    }
}
