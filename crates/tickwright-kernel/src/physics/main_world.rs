//! The three ways in which the main world takes a tick: one step, a heap's equal substeps, or a policy's substeps.

use super::checks::{Findings, Joints, check_step};
use super::crashes::{Candidates, GroupEvents, Groups, Results, TickStart, Uncopyable, regroup, run_groups};
use super::engine::{Body, MainWorld, StepOptions, World};
use super::observer::{EventState, MainObserver, SideWorlds};
use super::pairs::solidity::least_steps;
use super::substeps::*;
use super::workarounds::Workaround;
use super::workarounds::stale_contacts::{forget_last_impacts, forget_loads};
use crate::constants::{HEAP_STALE_KICK, STALE_KICK};
use crate::plan::step::PlanState;
use crate::settings::TickContext;
use crate::{Policy, Reason, Reasons, TickReport};

/// A tick in progress.
pub(super) struct Tick<'a, W> {
    pub(super) world: &'a mut W,
    pub(super) context: TickContext<'a>,
    pub(super) caches: &'a mut Caches,
    pub(super) candidates: &'a mut Candidates,
    pub(super) events: &'a mut EventState,
    pub(super) report: &'a mut TickReport,
}

/// Whether any body can be rewound and copied to a side world. A multibody or a soft body can't.
fn is_all_rigid(world: &impl World) -> bool {
    !world.has_soft_bodies() && world.multibody_links().next().is_none()
}

impl<W: MainWorld> Tick<'_, W> {
    /// Takes one step beside the groups, and checks it. Each miss becomes a group, and the rest of the world keeps its step bit
    /// for bit. If the misses are too many for that, the step is taken back and they are left in the `heap`.
    pub(super) fn take_one_step(&mut self, groups: &mut Groups<W::Contacts>, heap: &mut Heap) {
        let tick = self.context;
        let parameters = tick.calm_step(
            self.world.parameters(),
            self.candidates.has_custom_shape || !is_all_rigid(self.world),
        );
        let span = Span { start: 0.0, end: tick.dt, is_whole_tick: true };
        let mut results = Results::of(self.world, tick, groups);
        let mut endings = Endings::default();

        let hold_out = results.hold_out(self.world, tick.dt, groups, &mut self.events.relay, false);
        endings.before_step(self.world);
        self.caches.starts.before_step(self.world);
        let mut observer = MainObserver::new(self.events, tick, groups.side_worlds());
        let options =
            StepOptions { is_whole_tick: true, seams: self.caches.seams.if_any(), ..StepOptions::default() };
        observer.take_step(self.world, Some(&self.caches.broad_phase), &parameters, options, span);
        hold_out.undo(self.world);

        let joints = if groups.budget.plans_limbs { Joints::Flung } else { Joints::FlungWithoutLimbs };
        let Caches { starts, marks, .. } = self.caches;
        starts.suspect(self.world, &self.candidates.pushed);
        let findings = check_step(self.world, tick, starts, tick.dt, (joints, marks), &|body| {
            groups.group_of(Some(body)).is_some()
        });
        observer.after_check(self.world, span, &findings, findings.is_bad());
        let redone = if findings.is_bad() { self.redo_in_side_worlds(groups, heap, &findings) } else { None };
        if heap.steps > 0 {
            heap.fast.extend(&findings.missed);
            return self.caches.starts.rewind(self.world);
        }
        let was_redone = redone.map(|redone| results = redone).is_some();

        let group_events = GroupEvents::replay(groups, self.events, self.report);
        let mut run = Run { steps: 1, ..Run::default() };
        run.note_cuts(&findings.missed);
        run.report_main_world(self.report, self.world);
        let ended = endings.after_step(self.world, &|hit| groups.has_either([hit.a, hit.b]));
        results.write_back(self.world, &parameters, groups);
        MainObserver::new(self.events, tick, groups.side_worlds()).after_step(self.world, span, &ended);
        group_events.merge(self.world, tick.dt, groups, self.events);
        if was_redone {
            // The step that those bodies did not keep has left its impulses on their contacts.
            let changes =
                self.caches.starts.velocity_changes(self.world, self.report.grouped.iter().copied());
            forget_loads(self.world, &mut self.events.relay, &changes, STALE_KICK);
            forget_last_impacts(self.world, &mut self.events.relay, &self.report.cuts);
        }
    }

    /// Makes groups of what the step missed, and runs them from the start of the tick. Gives the results of all groups, or
    /// `None` if the step must stand as it is.
    fn redo_in_side_worlds(
        &mut self,
        groups: &mut Groups<W::Contacts>,
        heap: &mut Heap,
        findings: &Findings,
    ) -> Option<Results> {
        let (tick, Caches { broad_phase, seams, starts, .. }) = (self.context, &mut *self.caches);
        let before = (!is_all_rigid(self.world)).then(|| groups.clone());
        let redone = self.world.with_scratch_bodies(|world| {
            starts.rewind(world);
            world.with_side_worlds(|world| {
                broad_phase.follow_rewind(world);
                let start = TickStart { world, tick, broad_phase, seams };
                regroup(start, groups, findings);
                let capped = run_groups(start, groups, heap, false, &mut self.events.sensing.pairs)?;
                Ok::<_, Uncopyable>((Results::of(world, tick, groups), capped))
            })
        });
        match redone {
            Ok((results, capped)) if heap.steps == 0 || before.is_none() => {
                self.report.cap(capped);
                Some(results)
            }
            // A multibody or a soft body can't be put back. Rapier's CCD was on in the step.
            _ => {
                before.into_iter().for_each(|before| *groups = before);
                *heap = Heap::default();
                self.report.cap(Reasons::of(if self.world.has_soft_bodies() {
                    Reason::SoftBody
                } else {
                    Reason::Multibody
                }));
                None
            }
        }
    }

    /// Takes a heap's equal substeps beside the groups.
    pub(super) fn take_heap_steps(&mut self, groups: &Groups<W::Contacts>, mut heap: Heap) {
        let Self { world, context: tick, caches, events, report, .. } = self;
        let (world, tick) = (&mut **world, *tick);
        let results = Results::of(world, tick, groups);
        let hold_out = results.hold_out(world, tick.dt, groups, &mut events.relay, true);
        if world.has_soft_bodies() {
            (heap.steps, heap.reasons) = (1, Reasons::of(Reason::SoftBody));
        }
        heap.bodies.retain(|&body, ()| {
            groups.group_of(Some(body)).is_none() && world.body(body).soft_body().is_none()
        });

        let group_events = GroupEvents::replay(groups, events, report);
        let mut policy = HeapSteps::new(&heap, false);
        let mut observer = MainObserver::new(events, tick, groups.side_worlds()).with_straight_paths();
        let run = through_tick(world, tick, caches, &mut policy, &mut observer);
        observer.finish(world);
        policy.undo(world);
        hold_out.undo(world);

        if run.steps > 1 {
            // The last substep has one solver substep, and so ends on its impacts.
            let changes = caches.starts.velocity_changes(world, heap.bodies.keys().copied());
            forget_loads(world, &mut events.relay, &changes, HEAP_STALE_KICK);
        }
        report.whole_world = run.steps > 1 || heap.takes_the_whole_world();
        report.cap(heap.reasons);
        run.report_main_world(report, world);
        results.write_back(world, &tick.calm_step(world.parameters(), false), groups);
        group_events.merge(world, tick.dt, groups, events);
    }

    /// Takes a policy's substeps, with no side worlds. For the local policy they are planned ones.
    pub(super) fn take_policy_steps(&mut self, policy: Policy) {
        let Self { world, context: tick, caches, events, report, .. } = self;
        let (world, tick) = (&mut **world, *tick);
        let least = least_steps(world);
        let step_policy: &mut dyn StepPolicy<W> = match policy {
            Policy::Plain => &mut Equal::plain(),
            Policy::Fixed(steps) => &mut Equal::new(steps.max(least)),
            Policy::Uniform => &mut Uniform::new(least),
            Policy::Adaptive | Policy::Local => {
                &mut Planned::new(tick, PlanState::for_main_world(tick, world.parameters(), least))
            }
        };
        let mut observer = MainObserver::new(events, tick, None);
        let run = through_tick(world, tick, caches, step_policy, &mut observer);
        observer.finish(world);

        run.report_main_world(report, world);
        if run.capped {
            report.cap(Reasons::of(Reason::MaxSteps));
        }
        report.whole_world = run.steps > 1;
        if !report.whole_world {
            return;
        }
        report.reasons.add(if policy == Policy::Local { Reason::Multibody } else { Reason::Policy });
        if run.checked {
            // The last substep may have held an impact that caused no cut: between an assembly's parts, or down a stack.
            let changes = caches.starts.velocity_changes(world, world.active_bodies());
            forget_loads(world, &mut events.relay, &changes, STALE_KICK);
        }
        if matches!(policy, Policy::Local | Policy::Adaptive) {
            forget_last_impacts(world, &mut events.relay, &report.cuts);
        }
    }
}
