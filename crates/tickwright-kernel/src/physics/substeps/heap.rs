//! The policy for crashes that cost too much to plan: a few equal substeps, with speculative contacts.

use super::broad_phase::Horizon;
use super::checks::{Findings, Joints, find_leaks, strained_bodies};
use super::engine::{View, World};
use super::policy::{Caches, Prepared, Run, Span, StepPolicy};
use super::seams::Bodies;
use super::workarounds::Workaround;
use super::workarounds::heap_soft_ccd::HeapSoftCcd;
use super::workarounds::joint_damping::JointDamping;
use super::workarounds::kinematic_ccd::{KinematicCcd, KinematicSpeed};
use crate::plan::heap::{HeapInput, HeapState, plan_heap_step};
use crate::settings::TickContext;
use crate::tolerances::FastPair;
use crate::{BodyId, Map, Pair, Reason, Reasons};

/// All of a world's crashes in one tick that are not planned.
#[derive(Default)]
pub(crate) struct Heap {
    /// Zero if there are none.
    pub(crate) steps: u32,
    /// The fast pairs that were found. The search stops where more would change nothing.
    pub(crate) fast: Vec<FastPair>,
    /// The bodies that get soft CCD.
    pub(crate) bodies: Map<BodyId, ()>,
    /// Why they are not planned.
    pub(crate) reasons: Reasons,
}

impl Heap {
    /// Adds bodies, and makes it take at least so many substeps.
    pub(crate) fn add(&mut self, steps: u32, bodies: impl IntoIterator<Item = BodyId>) {
        self.steps = self.steps.max(steps);
        bodies.into_iter().for_each(|body| _ = self.bodies.insert(body, ()));
    }

    /// A body that meets only a mesh is left to Rapier's CCD. Soft CCD would make contacts with all the triangles around.
    pub(crate) fn add_pair(&mut self, world: &impl View, pair: Pair) {
        if !pair.iter().any(|&one| world.is_level_mesh(one)) {
            self.add(0, world.dynamic_parents(pair));
        }
    }

    /// Whether every body gets more than Rapier's own step. One step for a pile past its own `budget` is not more.
    pub(crate) fn takes_the_whole_world(&self) -> bool {
        self.steps > 1
            || self.reasons.contains(Reason::WorldBudget)
            || self.reasons.contains(Reason::Multibody)
    }
}

/// Its soft CCD lasts for the whole run, and is undone with it.
pub(crate) struct HeapSteps<'a> {
    heap: &'a Heap,
    is_side_world: bool,
    state: HeapState,
    kinematic_speed: KinematicSpeed,
    soft_ccd: Option<HeapSoftCcd>,
    kinematic_ccd: Option<KinematicCcd>,
    joint_damping: Option<JointDamping>,
}

impl<'a> HeapSteps<'a> {
    pub(crate) fn new(heap: &'a Heap, is_side_world: bool) -> Self {
        let (kinematic_speed, soft_ccd, kinematic_ccd, joint_damping) = Default::default();
        Self {
            heap,
            is_side_world,
            state: HeapState::new(heap.steps, is_side_world),
            kinematic_speed,
            soft_ccd,
            kinematic_ccd,
            joint_damping,
        }
    }
}

impl<W: World> StepPolicy<W> for HeapSteps<'_> {
    fn prepare(
        &mut self,
        world: &mut W,
        tick: TickContext,
        Caches { broad_phase, seams, .. }: &mut Caches,
        horizon: Horizon,
        run: &mut Run,
    ) -> Prepared {
        let input = HeapInput {
            time_left: horizon.time,
            steps_taken: run.steps,
            has_soft_bodies: world.has_soft_bodies(),
            pressing_speed: self
                .heap
                .takes_the_whole_world()
                .then(|| self.kinematic_speed.get(world).unwrap_or(0.0)),
        };
        let plan;
        (plan, self.state) = plan_heap_step(tick, world.parameters(), self.state, input);
        if let Some(soft_ccd) = &self.soft_ccd {
            soft_ccd.before_later_step(world, &plan.parameters);
        } else {
            run.capped = true;
            run.note_cuts(&self.heap.fast);
            self.soft_ccd =
                Some(HeapSoftCcd::apply(world, &self.heap.bodies, &self.heap.fast, &plan.parameters));
        }
        self.kinematic_ccd = Some(KinematicCcd::apply(world, &self.kinematic_speed));
        let usual = tick.usual_solver_substep(world.parameters());
        self.joint_damping =
            plan.damps_joints.then(|| JointDamping::apply(world, &plan.parameters, usual, None));
        let bodies = if self.is_side_world && run.steps == 0 {
            broad_phase.refresh(world, horizon);
            Bodies::Awake
        } else {
            Bodies::AsBefore
        };
        seams.refresh(world, tick, broad_phase, bodies, plan.parameters.dt);
        // The pairs are those from the start of the tick.
        Prepared { parameters: plan.parameters, has_pairs: true, is_planned: false, checked: plan.checked }
    }

    fn after_step(&mut self, world: &mut W) {
        self.joint_damping.take().undo(world);
        self.kinematic_ccd.take().undo(world);
    }

    fn check(&mut self, world: &W, tick: TickContext, caches: &mut Caches, span: Span) -> (Findings, bool) {
        let length = span.end - span.start;
        let mut findings =
            Findings { missed: find_leaks(world, tick, &caches.starts, length), ..Findings::default() };
        if self.state.checks_joints() {
            let loose = TickContext { tolerances: tick.limb_tolerances(), ..tick };
            findings.strained =
                strained_bodies(world, loose, &caches.starts, (Joints::All, &mut caches.marks), &|_| false);
        }
        let retries = self.state.retries(&findings.missed, !findings.strained.is_empty(), length);
        (findings, retries)
    }
}

impl<W: World> Workaround<W> for HeapSteps<'_> {
    fn undo(self, world: &mut W) {
        self.soft_ccd.undo(world);
    }
}
