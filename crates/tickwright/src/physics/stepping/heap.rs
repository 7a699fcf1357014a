//! Holds the crashes that are too dear to plan, with a few equal steps of the main world.

use super::Map;
use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::forecast::{Findings, Forecast};
use super::joint_rate::JointRate;
use super::kinematic_ccd::KinematicCcd;
use super::leaks;
use super::planner::Mover;
use super::rules::Rules;
use super::run::{Pace, Run, Span, retry_length};
use super::solver::REFINEMENT;
use super::strain::{Joints, strained_bodies};
use super::survey::{Outlook, Survey};
use super::world::{View, WorldParts};
use crate::reason::{Reason, Reasons};

/// More steps than this hold a heap little better, since its overlap is then the solver's.
const MOST_STEPS: u32 = 4;

/// The steps that may be taken beyond those, and beyond any setting, to keep a body from leaving through the level.
const STEPS_FOR_THE_LEVEL: u32 = 32;

/// Solver passes in such a step, which starts from no impulses.
const COLD_PASSES: usize = 8;

/// Solver passes in a heap's substep, and those that then take off the speed which undid an overlap. With one of each, a
/// crushed heap throws a car back. They pay for themselves, since the heap settles sooner.
const PASSES: usize = 3;
const RELAXING_PASSES: usize = 4;

/// In metres a second: the fastest that a heap undoes an overlap, beyond the speed of a kinematic body that may be pressing
/// it. The last passes can't take all of that speed off a car that has crushed light bodies.
const RECOVERY: f32 = 1.0;

/// How far a pair of a heap may close in one step, in tolerances.
const TRAVEL: f32 = 8.0;

/// The most equal steps in a side world, whose bodies are few enough to take more than the main world's.
const MOST_STEPS_APART: u32 = 8;

/// The steps that a pair needs in a heap, if it closes `distance` in the tick. Thin bodies close no more than their width.
pub(super) fn steps_for(rules: Rules, movers: [&Mover; 2], distance: f32) -> u32 {
    let widths = movers.map(|mover| 2.0 * mover.extent.thickness).into_iter().filter(|&width| width > 0.0);
    let travel = widths.fold(TRAVEL * rules.limits.tolerance, f32::min);
    ((distance / travel).ceil() as u32).clamp(1, MOST_STEPS).next_power_of_two().min(most_steps(rules))
}

/// The equal steps of a side world, where each of its bodies may `cost` so many plain steps.
pub(super) fn steps_apart(rules: Rules, fast: &[FastPair], cost: f32) -> u32 {
    let distance = fast.iter().map(|fast| fast.stride.closing_speed * rules.dt).fold(0.0, f32::max);
    let needed = distance / (TRAVEL * rules.limits.tolerance);
    (needed.min(cost).ceil() as u32).clamp(2, MOST_STEPS_APART).min(rules.settings.max_steps)
}

pub(super) fn outruns_equal_steps(rules: Rules, fast: &FastPair) -> bool {
    fast.stride.closing_speed * rules.dt > MOST_STEPS_APART as f32 * TRAVEL * rules.limits.tolerance
}

pub(super) fn most_steps(rules: Rules) -> u32 {
    MOST_STEPS.min(rules.settings.world_budget).min(rules.settings.max_steps)
}

/// All of a tick's crashes that get no side world.
#[derive(Default)]
pub(super) struct Heap {
    /// Zero if there are none.
    pub(super) steps: u32,
    /// The fast pairs that were found. The search stops where more would change nothing.
    pub(super) fast: Vec<FastPair>,
    /// The bodies that get soft CCD.
    pub(super) bodies: Map<RigidBodyHandle, ()>,
    /// Why they are not planned.
    pub(super) reasons: Reasons,
}

impl Heap {
    pub(super) fn add(&mut self, steps: u32, bodies: impl IntoIterator<Item = RigidBodyHandle>) {
        self.steps = self.steps.max(steps);
        self.bodies.extend(bodies.into_iter().map(|body| (body, ())));
    }

    /// Whether its steps differ from Rapier's own for every body. One step for a pile past its own `budget` does not.
    pub(super) fn is_whole(&self) -> bool {
        self.steps > 1
            || self.reasons.iter().any(|reason| matches!(reason, Reason::WorldBudget | Reason::Multibody))
    }

    /// A body that meets only a mesh is left to Rapier's CCD. Soft CCD would make contacts with all the triangles around.
    pub(super) fn add_pair(&mut self, world: View, pair: [ColliderHandle; 2]) {
        if !pair.iter().any(|&one| world.is_level_mesh(one)) {
            self.add(0, world.dynamic_parents(pair));
        }
    }
}

/// The steps of a tick with a heap. They share out the world's own solver substeps, so that all which rests or hangs
/// elsewhere starts each from impulses that fit.
pub(super) struct HeapSteps<'a> {
    heap: &'a Heap,
    /// Each body's own soft CCD distance, to be put back, and whether it is known to be about to hit something.
    lent: Vec<(RigidBodyHandle, f32, bool)>,
    kinematic_ccd: KinematicCcd,
    joint_rate: JointRate,
    checked: bool,
    /// Whether the world is a side world, whose contacts start from no impulses.
    fresh: bool,
    /// The longest that the next step may be, since a longer one took a body through the level.
    longest: f32,
    /// How many substeps stand for each usual one, since a step with fewer tore a joint.
    refinement: usize,
    /// Whether the last step was taken back for that.
    tore: bool,
}

impl<'a> HeapSteps<'a> {
    pub(super) fn new(heap: &'a Heap) -> Self {
        let (lent, kinematic_ccd, joint_rate) = Default::default();
        Self {
            heap,
            lent,
            kinematic_ccd,
            joint_rate,
            checked: false,
            fresh: false,
            longest: f32::INFINITY,
            refinement: 1,
            tore: false,
        }
    }

    pub(super) fn in_side_world(self) -> Self {
        Self { fresh: true, ..self }
    }

    /// Each body that goes further than its contacts reach gets soft CCD as far as its own size, for whatever a blow may throw it at. Only one that is known to be about
    /// to hit something gets it for all its way: a bullet that would have missed would become a ghost.
    fn lend(&mut self, world: &mut WorldParts, parameters: &IntegrationParameters, is_first: bool) {
        let slow = parameters.prediction_distance();
        for &(handle, own, is_hitting) in &self.lent {
            let body = &world.bodies[handle];
            let (before, travel) = (body.soft_ccd_prediction(), body.linvel().length() * parameters.dt);
            let ahead = if is_hitting { travel } else { 0.0 };
            let wanted =
                if travel < slow { own } else { own.max(ahead + 2.0 * body.mass_properties().max_extent()) };
            if (is_first && wanted != before) || (wanted == own) != (before == own) {
                world.bodies[handle].set_soft_ccd_prediction(wanted);
                if wanted > before && travel > slow / 2.0 {
                    world.refresh_colliders(handle, parameters);
                }
            }
        }
    }

    fn prepare(&mut self, world: View) {
        let hitting = self.heap.fast.iter().flat_map(|fast| world.dynamic_parents(fast.pair));
        let hitting: Map<_, _> = hitting.map(|body| (body, ())).collect();
        let lent = |&body: &RigidBodyHandle| {
            (body, world.bodies[body].soft_ccd_prediction(), hitting.contains_key(&body))
        };
        self.lent.extend(self.heap.bodies.keys().map(lent));
    }

    pub(super) fn finish(self, world: &mut WorldParts) {
        self.lent.into_iter().for_each(|(body, own, _)| world.bodies[body].set_soft_ccd_prediction(own));
    }
}

impl Pace for HeapSteps<'_> {
    fn next(
        &mut self,
        world: &mut WorldParts,
        rules: Rules,
        _: &mut Survey,
        outlook: Outlook,
        run: &mut Run,
    ) -> IntegrationParameters {
        let (own, steps) = (world.parameters, self.heap.steps);
        let substeps =
            ((own.num_solver_iterations + steps as usize / 2) / steps as usize).max(1) * self.refinement;
        let usual = rules.dt / steps as f32;
        // A soft body can't be put back.
        self.checked = run.steps < steps + STEPS_FOR_THE_LEVEL && world.soft_bodies.is_empty();
        let longest = if self.checked { self.longest.min(usual) } else { usual };
        let dt = outlook.time / (outlook.time / longest - 1e-3).ceil().max(1.0);
        self.longest *= 2.0;
        let mut parameters =
            IntegrationParameters { dt, num_solver_iterations: substeps, max_ccd_substeps: 1, ..*own };
        if self.heap.is_whole() {
            parameters.num_internal_stabilization_iterations =
                own.num_internal_stabilization_iterations.max(RELAXING_PASSES);
            parameters.num_internal_pgs_iterations = own.num_internal_pgs_iterations.max(PASSES);
            let recovery = RECOVERY + self.kinematic_ccd.fastest(world).unwrap_or(0.0) / own.length_unit;
            parameters.normalized_max_corrective_velocity =
                own.normalized_max_corrective_velocity.min(recovery);
        }
        if run.steps == 0 {
            run.capped = true;
            self.heap.fast.iter().for_each(|fast| run.note_cut(fast.pair, fast.stride.closing_speed));
            self.prepare(world.view());
        }
        self.lend(world, &parameters, run.steps == 0);
        self.kinematic_ccd.lend(world);
        let (is_retaken, own_substep) = (
            dt < usual * 0.99 || std::mem::take(&mut self.tore),
            rules.dt / own.num_solver_iterations.max(1) as f32,
        );
        if is_retaken || (self.fresh && run.steps == 0) {
            // What the step that was taken back left in the contacts is of no use.
            parameters.num_solver_iterations = (dt / usual * substeps as f32).ceil() as usize;
            parameters.warmstart_coefficient = 0.0;
            parameters.num_internal_pgs_iterations = own.num_internal_pgs_iterations.max(COLD_PASSES);
            parameters.num_internal_stabilization_iterations =
                own.num_internal_stabilization_iterations.max(COLD_PASSES);
        }
        if is_retaken || self.fresh {
            self.joint_rate.before_step(world, &parameters, own_substep, None);
        }
        parameters
    }

    fn after_step(&mut self, world: &mut WorldParts) {
        self.joint_rate.after_step(world);
        self.kinematic_ccd.take_back(world);
    }

    fn is_checked(&self) -> bool {
        self.checked
    }

    fn check(&self, world: &WorldParts, rules: Rules, forecast: &mut Forecast, span: Span) -> Findings {
        let missed = leaks::find(world.view(), rules, forecast, span.end - span.start);
        let rough = Rules { limits: rules.limb_limits(), ..rules };
        let strained = if self.fresh && self.refinement == 1 {
            strained_bodies(world.view(), rough, forecast, (Joints::All, &mut Vec::new()), |_| false)
        } else {
            Vec::new()
        };
        Findings { missed, strained, ..Findings::default() }
    }

    fn retries(&mut self, findings: &Findings, length: f32) -> bool {
        self.longest = retry_length(&findings.missed, length).unwrap_or(self.longest);
        if !findings.strained.is_empty() {
            (self.refinement, self.tore) = (REFINEMENT as usize, true);
        }
        findings.is_bad()
    }
}
