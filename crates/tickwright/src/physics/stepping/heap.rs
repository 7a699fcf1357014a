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
use super::survey::{Outlook, Survey};
use super::world::{View, WorldParts};

/// More steps than this hold a heap little better, since its overlap is then the solver's.
const MOST_STEPS: u32 = 4;

/// The steps that may be taken beyond those, and beyond any setting, to keep a body from leaving through the level.
const STEPS_FOR_THE_LEVEL: u32 = 32;

/// Solver passes in such a step, which starts from no impulses.
const COLD_PASSES: usize = 8;

/// The solver passes that take off the speed which undid an overlap. With one, a crushed heap throws a car back.
const RELAXING_PASSES: usize = 4;

/// How far a pair of a heap may close in one step, in tolerances.
const TRAVEL: f32 = 8.0;

/// The steps that a pair needs in a heap, if it closes `distance` in the tick. Thin bodies close no more than their width.
pub(super) fn steps_for(rules: Rules, movers: [&Mover; 2], distance: f32) -> u32 {
    let widths = movers.map(|mover| 2.0 * mover.extent.thickness).into_iter().filter(|&width| width > 0.0);
    let travel = widths.fold(TRAVEL * rules.limits.tolerance, f32::min);
    ((distance / travel).ceil() as u32).clamp(1, MOST_STEPS).next_power_of_two().min(most_steps(rules))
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
}

impl Heap {
    pub(super) fn add(&mut self, steps: u32, bodies: impl IntoIterator<Item = RigidBodyHandle>) {
        self.steps = self.steps.max(steps);
        self.bodies.extend(bodies.into_iter().map(|body| (body, ())));
    }

    /// A body that meets only a mesh is left to Rapier's CCD. Soft CCD would make contacts with all the triangles around.
    pub(super) fn add_pair(&mut self, world: View, pair: [ColliderHandle; 2]) {
        if !pair.iter().any(|&one| world.is_level_mesh(one)) {
            self.add(0, pair.into_iter().filter_map(|one| world.dynamic_parent(one)));
        }
    }
}

/// The steps of a tick with a heap. They share out the world's own solver substeps, so that all which rests or hangs
/// elsewhere starts each from impulses that fit.
pub(super) struct HeapSteps<'a> {
    heap: &'a Heap,
    /// Each body's own soft CCD distance, to be put back.
    lent: Vec<(RigidBodyHandle, f32)>,
    kinematic_ccd: KinematicCcd,
    joint_rate: JointRate,
    checked: bool,
    /// The longest that the next step may be, since a longer one took a body through the level.
    longest: f32,
}

impl<'a> HeapSteps<'a> {
    pub(super) fn new(heap: &'a Heap) -> Self {
        let (lent, kinematic_ccd, joint_rate) = Default::default();
        Self { heap, lent, kinematic_ccd, joint_rate, checked: false, longest: f32::INFINITY }
    }

    /// Each body gets soft CCD as far as its own size, for whatever a blow may throw it at. Only one that is known to be about
    /// to hit something gets it for all its way: a bullet that would have missed would become a ghost.
    fn lend(&mut self, world: &mut WorldParts, parameters: &IntegrationParameters) {
        let fast = self.heap.fast.iter().flat_map(|fast| fast.pair);
        let hitting: Map<_, _> =
            fast.filter_map(|one| Some((world.view().dynamic_parent(one)?, ()))).collect();
        for &handle in self.heap.bodies.keys() {
            let body = &mut world.bodies[handle];
            let (own, travel) = (body.soft_ccd_prediction(), body.linvel().length() * parameters.dt);
            let ahead = if hitting.contains_key(&handle) { travel } else { 0.0 };
            body.set_soft_ccd_prediction(own.max(ahead + 2.0 * body.mass_properties().max_extent()));
            if travel > parameters.prediction_distance() / 2.0 {
                world.refresh_colliders(handle, parameters);
            }
            self.lent.push((handle, own));
        }
        self.kinematic_ccd.lend(world);
    }

    pub(super) fn finish(mut self, world: &mut WorldParts) {
        self.kinematic_ccd.take_back(world);
        self.lent.into_iter().for_each(|(body, own)| world.bodies[body].set_soft_ccd_prediction(own));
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
        let substeps = ((own.num_solver_iterations + steps as usize / 2) / steps as usize).max(1);
        let usual = rules.dt / steps as f32;
        // A soft body can't be put back.
        self.checked = run.steps < steps + STEPS_FOR_THE_LEVEL && world.soft_bodies.is_empty();
        let longest = if self.checked { self.longest.min(usual) } else { usual };
        let dt = outlook.time / (outlook.time / longest - 1e-3).ceil().max(1.0);
        self.longest *= 2.0;
        let mut parameters =
            IntegrationParameters { dt, num_solver_iterations: substeps, max_ccd_substeps: 1, ..*own };
        if steps > 1 {
            parameters.num_internal_stabilization_iterations =
                own.num_internal_stabilization_iterations.max(RELAXING_PASSES);
        }
        if run.steps == 0 {
            run.capped = true;
            self.heap.fast.iter().for_each(|fast| run.note_cut(fast.pair, fast.stride.closing_speed));
            self.lend(world, &parameters);
        }
        if dt < usual * 0.99 {
            // What the step that was taken back left in the contacts is of no use.
            parameters.num_solver_iterations = (dt / usual * substeps as f32).ceil() as usize;
            parameters.warmstart_coefficient = 0.0;
            parameters.num_internal_pgs_iterations = own.num_internal_pgs_iterations.max(COLD_PASSES);
            parameters.num_internal_stabilization_iterations =
                own.num_internal_stabilization_iterations.max(COLD_PASSES);
            self.joint_rate.before_step(world, &parameters, usual / substeps as f32, None);
        }
        parameters
    }

    fn after_step(&mut self, world: &mut WorldParts) {
        self.joint_rate.after_step(world);
    }

    fn is_checked(&self) -> bool {
        self.checked
    }

    fn check(&self, world: View, rules: Rules, forecast: &Forecast, span: Span) -> Findings {
        Findings { missed: leaks::find(world, rules, forecast, span.end - span.start), ..Findings::default() }
    }

    fn retries(&mut self, findings: &Findings, length: f32) -> bool {
        self.longest = retry_length(&findings.missed, length).unwrap_or(self.longest);
        findings.is_bad()
    }
}
