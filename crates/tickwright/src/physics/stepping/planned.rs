//! Steps planned one by one: up to just short of a touch, through the blow, and on to the next.

use super::dim::rapier::prelude::*;
use super::dominance::Dominance;
use super::joint_rate::JointRate;
use super::planner::{self, Mover, Stride};
use super::rules::Rules;
use super::run::{Pace, Run};
use super::soft_ccd::SoftCcd;
use super::survey::{MAX_TURN, Outlook, Survey, id};
use super::world::{View, WorldParts};

/// Solver passes in a step that starts from no impulses. With Rapier's one, a square blow overshoots, and
/// cars with no restitution fly apart spinning.
const COLD_PASSES: usize = 16;

/// Rapier's rotation falls short of the true one by the cube of the angle, so a substep turns at most this.
const SUBSTEP_TURN: f32 = 0.2;

/// The shortest step, as a share of the tick.
const SHORTEST: f32 = 1.0 / 4096.0;

/// A pair that one step would not hold.
#[derive(Clone, Copy)]
pub(super) struct FastPair {
    pub(super) pair: [ColliderHandle; 2],
    pub(super) stride: Stride,
}

/// Replaces `fast` with the fast pairs of a surveyed world, in the order of their handles. Gives the fastest
/// spin among the bodies that are near another.
pub(super) fn find_fast(
    world: View,
    rules: Rules,
    survey: &Survey,
    time: f32,
    fast: &mut Vec<FastPair>,
) -> f32 {
    fast.clear();
    let mut spin_rate = 0.0_f32;
    let calm = |a: &Mover, b: &Mover| {
        (a.spin_rate() + b.spin_rate()) * time < SUBSTEP_TURN
            && planner::plainly_calm(a, b, rules.limits, time)
    };
    survey.visit_pairs(world, calm, |pair, [a, b]| {
        if rules.is_solid(world, pair) {
            spin_rate = spin_rate.max(a.spin_rate()).max(b.spin_rate());
            fast.extend(planner::stride(a, b, rules.limits, time).map(|stride| FastPair { pair, stride }));
        }
    });
    fast.sort_unstable_by_key(|fast| fast.pair.map(id));
    spin_rate
}

pub(super) struct Planned {
    least: u32,
    most: u32,
    /// Whether the contacts' impulses carry over to the next tick.
    keeps_contacts: bool,
    /// Whether the last step's impulses are no guide to the next one's.
    cold: bool,
    neared: bool,
    ended_on_blow: bool,
    fast: Vec<FastPair>,
    /// Pairs that a blow did not stop, as at a one-way platform: more steps would not stop them either.
    unstoppable: Vec<[ColliderHandle; 2]>,
    tolerance: f32,
    soft_ccd: SoftCcd,
    dominance: Dominance,
    joint_rate: JointRate,
}

impl Planned {
    pub(super) fn for_main_world(least: u32, most: u32) -> Self {
        Self {
            least,
            most: most.max(least),
            keeps_contacts: true,
            cold: false,
            neared: false,
            ended_on_blow: false,
            fast: Vec::new(),
            unstoppable: Vec::new(),
            tolerance: 0.0,
            soft_ccd: SoftCcd::default(),
            dominance: Dominance::default(),
            joint_rate: JointRate::default(),
        }
    }

    pub(super) fn for_side_world(least: u32, most: u32) -> Self {
        Self { keeps_contacts: false, cold: least == 1, ..Self::for_main_world(least, most) }
    }

    /// The shortest step that still ends the tick within the cap. Half the steps are free to be as short as
    /// they like, since most blows need only a few; the rest share what is left of the tick.
    fn shortest(&self, rules: Rules, left: f32, taken: u32) -> f32 {
        let spare = self.most.saturating_sub(taken).max(1);
        if taken * 2 + 4 < self.most { rules.dt * SHORTEST } else { left / spare as f32 }
    }
}

impl Pace for Planned {
    fn next(
        &mut self,
        world: &mut WorldParts,
        rules: Rules,
        survey: &mut Survey,
        outlook: Outlook,
        run: &mut Run,
    ) -> IntegrationParameters {
        let (own, left) = (world.parameters, outlook.time);
        survey.refresh(world.view(), outlook);
        let spin_rate = find_fast(world.view(), rules, survey, left, &mut self.fast);
        self.fast.retain(|fast| !self.unstoppable.contains(&fast.pair));
        self.tolerance = rules.limits.tolerance;
        if self.keeps_contacts && run.steps == 0 && self.fast.is_empty() && self.least == 1 {
            return rules.calm_step(own);
        }

        let strides = self.fast.iter().map(|fast| fast.stride.length);
        let needed = strides.fold(left, f32::min).max(rules.dt * SHORTEST);
        let wanted = needed.min(MAX_TURN / spin_rate).min(rules.dt / self.least as f32);
        let mut dt = wanted.max(self.shortest(rules, left, run.steps)).min(left);
        let capped = dt > needed;
        let blow = capped || self.fast.iter().any(|fast| fast.stride.blow);
        // A pair that the last step brought near may be struck in this one, though it closes too little to be fast.
        let struck = blow || self.neared;
        self.neared = self.fast.iter().any(|fast| !fast.stride.blow);
        if struck
            && self.keeps_contacts
            && dt >= left * 0.99
            && !capped
            && !std::mem::replace(&mut self.ended_on_blow, true)
        {
            // The next tick would start from this step's impulses, and give the blow again.
            dt = left * 0.95;
        }
        for FastPair { pair, stride } in &self.fast {
            run.note_cut(*pair, stride.closing_speed);
            if capped && stride.length < dt {
                self.soft_ccd.want(*pair);
            }
        }
        run.capped |= capped;

        let share = if self.least > 1 { 1.0 } else { dt / rules.dt };
        let substeps = (own.num_solver_iterations as f32 * share)
            .max((spin_rate * dt).min(MAX_TURN) / SUBSTEP_TURN)
            .ceil()
            .max(1.0);
        let mut parameters = IntegrationParameters {
            dt,
            num_solver_iterations: substeps as usize,
            normalized_prediction_distance: rules.limits.prediction / own.length_unit,
            // A recycled pair may lack a contact that the plan counts on.
            contact_recycling: false,
            max_ccd_substeps: if capped { own.max_ccd_substeps.min(1) } else { 0 },
            ..*own
        };
        if std::mem::replace(&mut self.cold, struck) || struck {
            // A group that is short of steps takes fewer passes too.
            // More passes make joints slower to undo a stretch (see `JointRate`), so long steps spare them.
            let most = if capped { COLD_PASSES / 2 } else { COLD_PASSES };
            let passes = if struck || world.impulse_joints.is_empty() { most } else { COLD_PASSES / 4 };
            parameters.warmstart_coefficient = 0.0;
            parameters.num_internal_pgs_iterations = own.num_internal_pgs_iterations.max(passes);

            parameters.num_internal_stabilization_iterations =
                own.num_internal_stabilization_iterations.max(most);
        }
        if blow {
            stiffen(&mut parameters, rules.limits.tolerance);
        }
        self.soft_ccd.lend(world, &parameters);
        self.dominance.before_step(world, &self.fast, dt);
        self.joint_rate.before_step(
            world,
            &parameters,
            rules.dt / (self.least as usize * own.num_solver_iterations.max(1)) as f32,
        );
        parameters
    }

    fn after_step(&mut self, world: &mut WorldParts) {
        self.soft_ccd.take_back(world);
        self.dominance.after_step(world);
        self.joint_rate.after_step(world);
        for FastPair { pair: [a, b], stride } in &self.fast {
            let pushed = world
                .narrow_phase
                .contact_pair(*a, *b)
                .is_some_and(|pair| pair.total_impulse_magnitude() > 0.0);
            if stride.gap < -2.0 * self.tolerance && !pushed {
                self.unstoppable.push([*a, *b]);
            }
        }
    }
}

/// Contacts are springs, which give way in a short step; and a pair that slides while it turns sinks a little
/// in each step, since a contact's normal does not turn with it. So a blow's contacts undo half of any overlap
/// in each substep. The solver's last passes take that speed off again, and nothing bounces.
fn stiffen(parameters: &mut IntegrationParameters, tolerance: f32) {
    let substep = parameters.dt / parameters.num_solver_iterations as f32;
    for spring in [&mut parameters.contact_softness, &mut parameters.static_contact_softness] {
        spring.natural_frequency =
            spring.natural_frequency.max(spring.damping_ratio / (std::f32::consts::PI * substep));
    }
    let speed = tolerance / parameters.dt / parameters.length_unit;
    parameters.normalized_max_corrective_velocity = parameters.normalized_max_corrective_velocity.max(speed);
}
