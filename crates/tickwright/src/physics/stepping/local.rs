//! The local policy: planned steps for each crash group in a side world, and one step for the main world.

use super::crashes::{Crashes, Start};
use super::dim::rapier::prelude::*;
use super::dispatcher::SharedNarrowPhase;
use super::events::Party;
use super::fast_pairs::{FastPair, find_fast};
use super::forecast::Findings;
use super::group_runs::{self, Uncopyable};
use super::impacts::Impacts;
use super::report::Facts;
use super::rules::Rules;
use super::run::{Caches, Run, Span, Witness, retry_length};
use super::soft_ccd::SoftCcd;
use super::stale_contacts::{forget_last_impacts, forget_loads};
use super::strain::Joints;
use super::witness::{Elsewhere, Ledgers, MainWitness};
use super::world::{View, WorldParts};
use super::write_back::{Held, Moved};
use super::{piles, telling};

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
    let (mut fast, mut crashes) = (Vec::new(), Crashes::default());
    let surroundings = find_fast(start.world, rules, survey, rules.dt, &[], &mut fast);
    gather(start, &mut crashes, &fast);
    gather_stiff(start, &mut crashes);
    let mild = piles::prepare(start, &mut crashes, &fast);
    if crashes.has_members() {
        facts.capped = SharedNarrowPhase::lend(world, |world, narrow_phase| {
            let start = Start { world: world.view(), rules, survey };
            // Steps of uneven length throw a soft body about, so the whole world is never cut while it has one.
            let may_dissolve = !world.soft_bodies.is_empty();
            group_runs::run(
                start,
                world,
                narrow_phase,
                &mut crashes,
                may_dissolve,
                &mut ledgers.sensing.pairs,
            )
        })
        .inspect_err(|_| ledgers.sensing.pairs.clear())?;
    }

    let checked = mild.is_empty();
    let ccd = !checked || surroundings.custom_shape || !world.is_all_copyable();
    let parameters = rules.calm_step(world.parameters, ccd);
    let span = Span { start: 0.0, end: rules.dt, whole: true };
    let mut moved = Moved::by(world.view(), rules, &crashes);
    forget_loads(world, moved.changes(world.bodies).into_iter(), rules.handler.and(Some(&mut ledgers.relay)));
    let held = Held::out_of_the_step(world, &crashes, &moved);
    let mut soft_ccd = SoftCcd::default();
    let mut in_place = Run { steps: 1, capped: !mild.is_empty(), ..Run::default() };
    for FastPair { pair, stride } in mild {
        soft_ccd.want(pair);
        in_place.note_cut(pair, stride.closing_speed);
    }
    soft_ccd.lend(world, &parameters);
    let mut impacts = Impacts::default();
    impacts.before_step(world, rules.overrides);
    if checked {
        caches.forecast.before_step(world);
    }
    caches.voxels.before_step(world);
    let mut witness = MainWitness::new(ledgers, rules).leaving_out(&crashes);
    witness.take_step(world, Some(&caches.survey), &parameters, rules.hooks.unwrap_or(&()), span);
    soft_ccd.take_back(world);
    held.release(world);

    let mut redid = false;
    if checked {
        let is_grouped = |body| crashes.group_of(Some(body)).is_some();
        let findings = caches.forecast.check(world.view(), rules, rules.dt, Joints::Flung, is_grouped);
        witness.checked(world, span, &findings, findings.is_bad());
        if findings.is_bad() {
            let sensed = &mut ledgers.sensing.pairs;
            let before = (!world.is_all_copyable()).then(|| crashes.clone());
            match redo(world, rules, caches, &mut crashes, &findings, sensed) {
                Ok((redone, capped)) => (moved, facts.capped, redid) = (redone, facts.capped || capped, true),
                Err(Uncopyable) => (crashes, facts.capped) = (before.unwrap_or(crashes), true),
            }
            findings
                .missed
                .iter()
                .for_each(|missed| in_place.note_cut(missed.pair, missed.stride.closing_speed));
        }
    }

    let apart = crashes.has_members().then(|| telling::tell(&crashes, ledgers, facts));
    in_place.report(facts, |collider| Party::of(world.colliders, collider));
    let ended = impacts.after_step(world, rules.overrides, |bodies| crashes.has_either(bodies));
    moved.write_back(world, &parameters, &crashes);
    MainWitness::new(ledgers, rules).leaving_out(&crashes).after_step(world, span, &ended);
    if let Some(apart) = apart {
        telling::finish(world, rules, &crashes, ledgers, apart);
    }
    if redid {
        forget_last_impacts(world, &facts.cuts, rules.handler.and(Some(&mut ledgers.relay)));
    }
    Ok(())
}

/// Makes crash groups of the pairs that the main world's step missed and the joints that it strained, and runs them from the start of the tick. That
/// start is a copy of the bodies, so that the rest of the world keeps its step bit for bit. Gives what they moved, and
/// whether one was capped.
fn redo(
    world: &mut WorldParts,
    rules: Rules,
    Caches { survey, forecast, .. }: &mut Caches,
    crashes: &mut Crashes,
    findings: &Findings,
    sensed: &mut Vec<[ColliderHandle; 2]>,
) -> Result<(Moved, bool), Uncopyable> {
    let mut bodies = world.bodies.clone();
    forecast.rewind(world.islands, &mut bodies);
    SharedNarrowPhase::lend(world, |world, narrow_phase| {
        let rewound = View { bodies: &bodies, ..world.view() };
        survey.refresh(rewound, rules.whole_tick());
        let start = Start { world: rewound, rules, survey };
        for missed in findings.missed.chunks(1) {
            let group = gather(start, crashes, missed);
            let group = &mut crashes.groups[group];
            group.first_step =
                group.first_step.into_iter().chain(retry_length(missed, rules.dt)).reduce(f32::min);
            (group.steps, group.outcome) = (group.steps.max(1), None);
        }
        for &body in &findings.strained {
            let group = crashes.new_group();
            let group = crashes.enlist(start, group, body, 0.0);
            let group = &mut crashes.groups[group];
            (group.crashing, group.strained, group.steps, group.outcome) =
                (true, true, group.steps.max(1), None);
        }
        let capped = group_runs::run(start, world, narrow_phase, crashes, false, sensed)?;
        Ok((Moved::by(rewound, rules, crashes), capped))
    })
}

/// Puts each pair's bodies in a group. Gives the last pair's.
fn gather(start: Start, crashes: &mut Crashes, fast: &[FastPair]) -> usize {
    let Start { world, rules, survey } = start;
    let mut group = 0;
    for FastPair { pair, stride } in fast {
        group = crashes.new_group();
        for &collider in pair {
            if let Some((body, mover)) = world.dynamic_parent(collider).zip(survey.mover(world, collider)) {
                // A first guess, which only saves runs: what it misses is found afterwards.
                let margin = (stride.closing_speed * rules.dt).min(mover.extent.radius) / 4.0;
                group = crashes.enlist(start, group, body, margin);
            }
        }
        crashes.groups[group].scenery.extend(pair.iter().filter(|&&one| world.dynamic_parent(one).is_none()));
        crashes.groups[group].crashing = true;
    }
    group
}

/// Puts each awake body that asks for more than one step in a group.
fn gather_stiff(start: Start, crashes: &mut Crashes) {
    for (body, _) in start.rules.overrides.stiff(start.world) {
        if !start.world.bodies[body].is_sleeping() && crashes.group_of(Some(body)).is_none() {
            let group = crashes.new_group();
            crashes.enlist(start, group, body, 0.0);
        }
    }
}
