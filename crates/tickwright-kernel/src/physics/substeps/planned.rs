//! The policy of planned substeps. It reads the world for [`plan_step`], and applies the workarounds that the plan needs.

use super::broad_phase::{BroadPhase, Horizon};
use super::checks::{Findings, Joints, check_step};
use super::dim;
use super::engine::{Body, OverlapScale, World};
use super::pairs::assemblies::has_limb;
use super::pairs::fast::{Surroundings, find_fast_pairs};
use super::pairs::pushes::is_push;
use super::pairs::solidity::has_important;
use super::policy::{Caches, Prepared, Run, Span, StepPolicy};
use super::seams::Bodies;
use super::workarounds::Workaround;
use super::workarounds::bounce::Bounce;
use super::workarounds::dominance::Dominance;
use super::workarounds::joint_damping::JointDamping;
use super::workarounds::kinematic_ccd::{KinematicCcd, KinematicSpeed};
use super::workarounds::overlap_correction::OverlapCorrection;
use super::workarounds::soft_ccd::SoftCcd;
use crate::constants::{CRUSHING_MASS, DEEP_OVERLAP};
use crate::plan::step::{PlanState, StepInput, StepPlan, plan_step};
use crate::settings::TickContext;
use crate::tolerances::FastPair;
use crate::{ColliderId, Pair};

pub(crate) struct Planned {
    state: PlanState,
    tolerance: f32,
    /// The fast pairs of the current substep.
    fast: Vec<FastPair>,
    /// The pairs that a calm tick leaves to their contacts.
    pushed: Vec<Pair>,
    /// Pairs that an impact did not stop, as at a one-way platform or the back of a one-sided face.
    passing: Vec<Pair>,
    /// Pairs that were deep in each other in the last substep, with one side crushed.
    crushed: Vec<Pair>,
    kinematic_speed: KinematicSpeed,
    workarounds: Option<Workarounds>,
}

impl Planned {
    pub(crate) fn new(tick: TickContext, state: PlanState) -> Self {
        let (fast, pushed, passing, crushed, kinematic_speed) = Default::default();
        Self {
            state,
            tolerance: tick.tolerance(),
            fast,
            pushed,
            passing,
            crushed,
            kinematic_speed,
            workarounds: None,
        }
    }

    fn read_world(
        &self,
        world: &impl World,
        tick: TickContext,
        broad_phase: &BroadPhase,
        surroundings: Surroundings,
        (time_left, run): (f32, &Run),
    ) -> StepInput<'_> {
        let has_joints = world.joint_count() > 0;
        let is_only_pushed = |fast: &FastPair| {
            let [a, b] = fast.pair.map(|one| broad_phase.swept(world, one));
            a.zip(b).is_some_and(|(a, b)| is_push(world, tick, fast.pair, [&a, &b]))
        };
        // Two cars stay solid when it is the ragdolls on their bonnets that have used up the allowance.
        let is_beside_limbs = |pair: Pair| {
            has_joints
                && self.state.bounds.allowance.is_finite()
                && world.dynamic_parents(pair).count() == 2
                && !has_limb(world, pair)
        };
        let priority = self
            .fast
            .iter()
            .filter(|fast| has_important(world, tick, fast.pair) || is_beside_limbs(fast.pair));
        let link_spins =
            world.multibody_links().map(|link| dim::spin_rate(world.body(link).velocity().angular));
        StepInput {
            time_left,
            steps_taken: run.steps,
            cost: run.cost,
            fast: &self.fast,
            priority_limit: priority.map(|fast| fast.limit.length).reduce(f32::min),
            only_pushes: self.state.may_be_calm(run.steps) && self.fast.iter().all(is_only_pushed),
            is_crushing: self
                .fast
                .iter()
                .any(|fast| fast.limit.is_impact && self.crushed.contains(&fast.pair)),
            can_correct_overlap: OverlapCorrection::is_possible(world, &self.fast, self.tolerance),
            spin_rate: surroundings.spin_rate,
            link_spin_rate: link_spins.fold(0.0, f32::max),
            has_joints,
            has_custom_shape: surroundings.has_custom_shape,
        }
    }

    /// Sorts the pairs that started the last substep deep in each other into those that are crushed and those that are passing.
    fn note_deep_pairs(&mut self, world: &impl World) {
        self.crushed.clear();
        for &FastPair { pair, limit } in self.fast.iter().filter(|fast| fast.limit.gap < -self.tolerance) {
            if world.contact_impulse(pair) > 0.0 {
                self.crushed.extend(pair.iter().any(|&one| is_crushed(world, one)).then_some(pair));
            } else if limit.gap < -DEEP_OVERLAP * self.tolerance && !self.passing.contains(&pair) {
                self.passing.push(pair);
            }
        }
    }
}

impl<W: World> StepPolicy<W> for Planned {
    fn prepare(
        &mut self,
        world: &mut W,
        tick: TickContext,
        Caches { broad_phase, seams, .. }: &mut Caches,
        horizon: Horizon,
        run: &mut Run,
    ) -> Prepared {
        broad_phase.refresh(world, horizon);
        seams.refresh(world, tick, broad_phase, Bodies::Awake, horizon.time);
        let surroundings = find_fast_pairs(
            world,
            tick,
            broad_phase,
            &|pair| seams.surfaces(pair),
            horizon.time,
            &self.passing,
            &mut self.fast,
        );
        let input = self.read_world(world, tick, broad_phase, surroundings, (horizon.time, run));
        let plan;
        (plan, self.state) = plan_step(tick, world.parameters(), self.state, &input);
        if plan.is_calm {
            self.pushed.extend(self.fast.drain(..).map(|fast| fast.pair));
        } else {
            run.capped |= plan.capped;
            run.note_cuts(&self.fast);
            self.workarounds = Some(Workarounds::apply(world, self, &plan));
        }
        Prepared { parameters: plan.parameters, has_pairs: true, is_planned: true, checked: plan.checked }
    }

    fn overlap_scale(&self) -> Option<&OverlapScale> {
        Some(&self.workarounds.as_ref()?.overlap_correction.as_ref()?.0)
    }

    fn after_step(&mut self, world: &mut W) {
        self.workarounds.take().undo(world);
        self.note_deep_pairs(world);
    }

    fn check(&mut self, world: &W, tick: TickContext, caches: &mut Caches, span: Span) -> (Findings, bool) {
        let joints = if span.is_whole_tick && self.state.is_main_world { Joints::Flung } else { Joints::All };
        let length = span.end - span.start;
        caches.starts.suspect(world, &self.pushed);
        let findings =
            check_step(world, tick, &caches.starts, length, (joints, &mut caches.marks), &|_| false);
        let retries = self.state.retries(&findings.missed, !findings.strained.is_empty(), length);
        (findings, retries)
    }
}

/// The workarounds of one planned substep. They are undone in the opposite order.
struct Workarounds {
    overlap_correction: Option<OverlapCorrection>,
    soft_ccd: Option<SoftCcd>,
    kinematic_ccd: Option<KinematicCcd>,
    dominance: Dominance,
    joint_damping: JointDamping,
    bounce: Bounce,
}

impl Workarounds {
    fn apply(world: &mut impl World, policy: &Planned, plan: &StepPlan) -> Self {
        let (&Planned { ref fast, tolerance, state, .. }, parameters) = (policy, &plan.parameters);
        let (dt, usual_substep) = (parameters.dt, state.solver.usual_substep);
        let past_their_limit =
            || fast.iter().filter(|fast| fast.limit.length < dt).flat_map(|fast| fast.pair).collect();
        Self {
            overlap_correction: plan
                .bystander_overlap
                .map(|others| OverlapCorrection::apply(world, fast, tolerance, dt, others)),
            soft_ccd: plan.capped.then(|| SoftCcd::apply(world, past_their_limit(), parameters)),
            kinematic_ccd: plan.capped.then(|| KinematicCcd::apply(world, &policy.kinematic_speed)),
            dominance: Dominance::apply(world, fast, dt),
            joint_damping: JointDamping::apply(
                world,
                parameters,
                usual_substep,
                state.solver.is_refined().then_some(tolerance),
            ),
            bounce: Bounce::apply(world, fast, dt, usual_substep),
        }
    }
}

impl<W: World> Workaround<W> for Workarounds {
    fn undo(self, world: &mut W) {
        self.bounce.undo(world);
        self.joint_damping.undo(world);
        self.dominance.undo(world);
        self.kinematic_ccd.undo(world);
        self.soft_ccd.undo(world);
        self.overlap_correction.undo(world);
    }
}

/// Whether the last step pushed on a collider's body from two that are much heavier, or immovable.
fn is_crushed(world: &impl World, collider: ColliderId) -> bool {
    let Some(body) = world.dynamic_parent(collider).map(|body| world.body(body)) else { return false };
    let is_heavy = |one| {
        world.dynamic_parent(one).is_none_or(|other| world.body(other).mass() > CRUSHING_MASS * body.mass())
    };
    let pairs = body.colliders().flat_map(|own| world.contact_pairs_of(own));
    pairs.filter(|&pair| pair.into_iter().any(is_heavy) && world.contact_impulse(pair) > 0.0).count() >= 2
}
