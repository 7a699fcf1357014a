//! The local policy: planned steps for each crash group in a side world, and one step for the main world, or a few if it
//! has a heap.

use super::budget::Budget;
use super::crashes::{Crashes, Start};
use super::dim::rapier::prelude::*;
use super::dispatcher::SharedNarrowPhase;
use super::fast_pairs::FastPair;
use super::forecast::Findings;
use super::group_runs::{self, Uncopyable};
use super::heap::{Heap, HeapSteps, outruns_equal_steps};
use super::impacts::Impacts;
use super::report::Facts;
use super::rules::Rules;
use super::run::{self, Caches, Run, Span, Witness, retry_length};
use super::stale_contacts::{forget_heap_impacts, forget_last_impacts, forget_loads};
use super::strain::bodies_at_risk;
use super::triage::{self, Verdict};
use super::witness::{Elsewhere, Ledgers, MainWitness};
use super::world::{View, WorldParts};
use super::write_back::{Held, Moved};
use super::{Map, piles, telling};
use crate::reason::{Reason, Reasons};

pub(super) fn tick(
    world: &mut WorldParts,
    rules: Rules,
    caches: &mut Caches,
    ledgers: &mut Ledgers,
    facts: &mut Facts,
) -> Result<(), Uncopyable> {
    let survey = &mut caches.survey;
    survey.refresh(world.view(), rules.whole_tick());
    let start = Start { world: world.view(), rules, survey };
    let budget = Budget::of(rules.settings, world.view(), facts.awake);
    caches.suspects.refresh(start, world.narrow_phase, budget);
    let Verdict { planned, rough, exempt, mut heap, stands_out } =
        triage::judge(start, world.narrow_phase, budget, &caches.suspects);
    let mut crashes = Crashes::new(if stands_out { budget } else { budget.after(heap.steps) });
    planned.iter().for_each(|fast| _ = gather(start, &mut crashes, fast, true, &exempt));
    rough.iter().for_each(|fast| _ = gather(start, &mut crashes, fast, false, &exempt));
    gather_stiff(start, &mut crashes);
    piles::prepare(start, &mut crashes, &planned, &mut heap);
    if heap.steps > 0 && budget.plans_limbs {
        gather_at_risk(start, &mut crashes);
    }
    if crashes.has_members() {
        // Steps of uneven length throw a soft body about, so the whole world is never planned while it has one.
        let may_dissolve = !world.soft_bodies.is_empty() || heap.steps > 0 || budget.is_heap(facts.awake, 1);
        let capped = SharedNarrowPhase::lend(world, |world, narrow_phase| {
            let (start, sensed) = (Start { world: world.view(), rules, survey }, &mut ledgers.sensing.pairs);
            group_runs::run(start, world, narrow_phase, &mut crashes, &mut heap, may_dissolve, sensed)
        })
        .inspect_err(|_| ledgers.sensing.pairs.clear())?;
        capped.iter().for_each(|reason| facts.cap(reason));
    }
    let mut tick = Tick { world, rules, caches, ledgers, facts, crashes, heap };
    if tick.heap.steps == 0 {
        tick.take_one_step();
    }
    if tick.heap.steps > 0 {
        let is_left = |fast: &&FastPair| {
            !tick.crashes.has_either(fast.pair.map(|one| tick.world.colliders[one].parent()))
        };
        tick.heap.fast.extend(planned.iter().chain(&rough).filter(is_left));
        tick.take_heap_steps();
    }
    Ok(())
}

/// A tick whose crash groups have run, and whose main world has yet to.
struct Tick<'a, 'w> {
    world: &'a mut WorldParts<'w>,
    rules: Rules<'a>,
    caches: &'a mut Caches,
    ledgers: &'a mut Ledgers,
    facts: &'a mut Facts,
    crashes: Crashes,
    heap: Heap,
}

impl Tick<'_, '_> {
    /// Gives what the groups moved, and keeps that out of the main world's solver.
    fn hold_groups(&mut self) -> (Moved, Held) {
        let moved = Moved::by(self.world.view(), self.rules, &self.crashes);
        let relay = self.rules.handler.and(Some(&mut self.ledgers.relay));
        forget_loads(self.world, moved.changes(self.world.bodies).into_iter(), relay);
        let held = Held::out_of_the_step(self.world, &self.crashes, &moved);
        (moved, held)
    }

    /// Takes the step and checks it. If what it missed is a heap, the step is taken back.
    fn take_one_step(&mut self) {
        let (mut moved, held) = self.hold_groups();
        let Self { world, rules, caches, ledgers, facts, crashes, heap } = self;
        let rules = *rules;
        let parameters =
            rules.calm_step(world.parameters, caches.suspects.custom_shape || !world.is_all_copyable());
        let span = Span { start: 0.0, end: rules.dt, whole: true };
        let mut impacts = Impacts::default();
        impacts.before_step(world, rules.overrides);
        caches.forecast.before_step(world);
        caches.voxels.before_step(world);
        let mut witness = MainWitness::new(ledgers, rules).leaving_out(crashes);
        witness.take_step(world, Some(&caches.survey), &parameters, rules.hooks.unwrap_or(&()), span);
        held.release(world);

        let is_grouped = |body| crashes.group_of(Some(body)).is_some();
        caches.forecast.doubt(world.view(), &caches.suspects.pushed);
        let findings = caches.forecast.check(world, rules, rules.dt, crashes.budget.joints(), is_grouped);
        witness.checked(world, span, &findings, findings.is_bad());
        let (mut in_place, mut redid) = (Run { steps: 1, ..Run::default() }, false);
        if findings.is_bad() {
            let before = (!world.is_all_copyable()).then(|| crashes.clone());
            match redo(world, rules, caches, crashes, heap, &findings, &mut ledgers.sensing.pairs) {
                Ok((_, capped)) if heap.steps > 0 && before.is_none() => {
                    capped.iter().for_each(|reason| facts.cap(reason));
                    heap.fast.extend(&findings.missed);
                    return caches.forecast.rewind(world.islands, world.bodies);
                }
                Ok((redone, capped)) if heap.steps == 0 => {
                    capped.iter().for_each(|reason| facts.cap(reason));
                    (moved, redid) = (redone, true);
                }
                // A multibody or a soft body can't be put back, so the step stands. Rapier's CCD was on in it.
                _ => {
                    before.into_iter().for_each(|before| *crashes = before);
                    *heap = Heap::default();
                    facts.cap(if world.soft_bodies.is_empty() {
                        Reason::Multibody
                    } else {
                        Reason::SoftBody
                    });
                }
            }
            for missed in &findings.missed {
                in_place.note_cut(missed.pair, missed.stride.closing_speed);
            }
        }

        let apart = crashes.has_members().then(|| telling::tell(crashes, ledgers, facts));
        in_place.report_whole(facts, world.colliders);
        let ended = impacts.after_step(world, rules.overrides, |bodies| crashes.has_either(bodies));
        moved.write_back(world, &parameters, crashes);
        MainWitness::new(ledgers, rules).leaving_out(crashes).after_step(world, span, &ended);
        if let Some(apart) = apart {
            telling::finish(world, rules, crashes, ledgers, apart);
        }
        if redid {
            // The step that was taken back has left its impulses on the contacts.
            let changes = caches.forecast.changes(world.view(), facts.grouped.iter().copied());
            forget_loads(world, changes.into_iter(), rules.handler.and(Some(&mut ledgers.relay)));
            forget_last_impacts(world, &facts.cuts, rules.handler.and(Some(&mut ledgers.relay)));
        }
    }

    fn take_heap_steps(&mut self) {
        let (moved, held) = self.hold_groups();
        let Self { world, rules, caches, ledgers, facts, crashes, heap } = self;
        let (rules, held) = (*rules, held.where_they_start(world, &moved));
        if !world.soft_bodies.is_empty() {
            (heap.steps, heap.reasons) = (1, Reasons::default());
            heap.reasons.add(Reason::SoftBody);
        }
        heap.bodies.retain(|&body, ()| {
            crashes.group_of(Some(body)).is_none() && world.bodies[body].soft_body().is_none()
        });
        let apart = crashes.has_members().then(|| telling::tell(crashes, ledgers, facts));
        let mut pace = HeapSteps::new(heap);
        let mut witness = MainWitness::new(ledgers, rules).leaving_out(crashes).with_straight_paths();
        let run = run::through_tick(world, rules, caches, &mut pace, &mut witness);
        witness.finish(world);
        pace.finish(world);
        held.release(world);
        facts.whole_world = run.steps > 1 || heap.is_whole();
        if run.steps > 1 {
            let changes = caches.forecast.changes(world.view(), heap.bodies.keys().copied());
            forget_heap_impacts(world, changes.into_iter(), rules.handler.and(Some(&mut ledgers.relay)));
        }
        heap.reasons.iter().for_each(|reason| facts.cap(reason));
        run.report_whole(facts, world.colliders);
        moved.write_back(world, &rules.calm_step(world.parameters, false), crashes);
        if let Some(apart) = apart {
            telling::finish(world, rules, crashes, ledgers, apart);
        }
    }
}

/// Makes crash groups of the pairs that the main world's step missed and the joints that it strained, and runs them from the start of the tick. That
/// start is a copy of the bodies, so that the rest of the world keeps its step bit for bit. Gives what they moved, and
/// why any was capped.
fn redo(
    world: &mut WorldParts,
    rules: Rules,
    Caches { survey, forecast, .. }: &mut Caches,
    crashes: &mut Crashes,
    heap: &mut Heap,
    findings: &Findings,
    sensed: &mut Vec<[ColliderHandle; 2]>,
) -> Result<(Moved, Reasons), Uncopyable> {
    let mut bodies = world.bodies.clone();
    forecast.rewind(world.islands, &mut bodies);
    SharedNarrowPhase::lend(world, |world, narrow_phase| {
        let rewound = View { bodies: &bodies, ..world.view() };
        survey.follow_step(rewound);
        let start = Start { world: rewound, rules, survey };
        for missed in &findings.missed {
            let group = gather(start, crashes, missed, true, &Map::default());
            let group = &mut crashes.groups[group];
            group.first_step =
                group.first_step.into_iter().chain(retry_length(&[*missed], rules.dt)).reduce(f32::min);
            (group.steps, group.outcome) = (group.steps.max(1), None);
        }
        for &body in &findings.strained {
            let group = crashes.new_group();
            let group = crashes.enlist(start, group, body, 0.0);
            let group = &mut crashes.groups[group];
            (group.crashing, group.planned, group.strained) = (true, true, true);
            (group.steps, group.outcome) = (group.steps.max(1), None);
        }
        let capped = group_runs::run(start, world, narrow_phase, crashes, heap, false, sensed)?;
        Ok((Moved::by(rewound, rules, crashes), capped))
    })
}

/// Puts a pair's bodies in a group, and gives that.
fn gather(
    start: Start,
    crashes: &mut Crashes,
    fast: &FastPair,
    is_afforded: bool,
    exempt: &Map<RigidBodyHandle, ()>,
) -> usize {
    let (Start { world, rules, survey }, FastPair { pair, stride }) = (start, fast);
    let mut index = crashes.new_group();
    for &collider in pair {
        if let Some((body, mover)) = world.dynamic_parent(collider).zip(survey.mover(world, collider)) {
            crashes.groups[index].exempt |= exempt.contains_key(&body);
            // A first guess, which only saves runs: what it misses is found afterwards.
            let margin = (stride.closing_speed * rules.dt).min(mover.extent.radius) / 4.0;
            index = crashes.enlist(start, index, body, margin);
        }
    }
    let is_rough = !is_afforded || crashes.budget.is_rough(world, rules, *pair);
    // A shot would tear a limb off in equal steps.
    let is_planned = !is_rough || (is_afforded && outruns_equal_steps(rules, fast));
    let group = &mut crashes.groups[index];
    group.scenery.extend(pair.iter().filter(|&&one| world.dynamic_parent(one).is_none()));
    (group.crashing, group.planned) = (true, group.planned || is_planned);
    group.rough.extend(is_rough.then_some(*fast));
    index
}

/// Puts each awake body that asks for more than one step in a group.
fn gather_stiff(start: Start, crashes: &mut Crashes) {
    for (body, _) in start.rules.overrides.stiff(start.world) {
        if !start.world.bodies[body].is_sleeping() {
            let group = crashes.group_of(Some(body)).unwrap_or_else(|| crashes.new_group());
            let stiff = &mut crashes.groups[group];
            (stiff.planned, stiff.exempt, stiff.overgrown) = (true, true, false);
            crashes.enlist(start, group, body, 0.0);
        }
    }
}

/// A heap's steps are not checked for strained joints, so an assembly that may get them gets a side world, whose steps are.
fn gather_at_risk(start: Start, crashes: &mut Crashes) {
    for body in bodies_at_risk(start.world, start.rules) {
        if crashes.group_of(Some(body)).is_none() {
            let group = crashes.new_group();
            (crashes.groups[group].crashing, crashes.groups[group].planned) = (true, true);
            crashes.enlist(start, group, body, 0.0);
        }
    }
}
