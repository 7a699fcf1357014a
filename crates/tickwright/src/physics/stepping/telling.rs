//! Brings what happened in side worlds to the tick's report and events.

use super::crashes::Crashes;
use super::dim::rapier::prelude::*;
use super::events::Touches;
use super::planner::Key;
use super::report::{Charge, Facts};
use super::rules::Rules;
use super::side_world::{Entry, Outcome};
use super::survey::id;
use super::witness::{Elsewhere, Ledgers};
use super::world::WorldParts;

/// Reports the groups' steps and events. Gives their touches, which the main world's step must not end.
pub(super) fn tell(crashes: &Crashes, ledgers: &mut Ledgers, facts: &mut Facts) -> Vec<Touches> {
    let ran = |body| crashes.group_of(body).filter(|&group| crashes.groups[group].outcome.is_some());
    let mut apart = ledgers.touches.split(crashes.groups.len(), |[a, b]| ran(a.body).or(ran(b.body)));
    let timeline = &mut ledgers.timeline;
    for (group, touches) in crashes.groups.iter().zip(&mut apart) {
        let Some(outcome) = &group.outcome else { continue };
        outcome.run.report(facts, group.work, |collider| outcome.parties[id(collider)]);
        group.limit.into_iter().for_each(|reason| facts.cap(reason));
        if outcome.run.cuts.is_empty() {
            let first = outcome.parties.iter().find(|party| party.body == group.first);
            facts.charges.extend(first.map(|&party| Charge { pair: [party; 2], work: group.work }));
        }
        facts.steps = facts.steps.max(group.steps);
        if group.steps > 1 {
            facts.grouped.extend(&group.members);
        }
        for entry in &outcome.journal {
            match *entry {
                Entry::Seen { time, sighting, point } => touches.see(sighting, || point, time, timeline),
                Entry::Impact { time, impact } => timeline.push_impact(time, impact),
                Entry::StepEnd { time } => touches.finish_step(time, timeline, |_| false),
            }
        }
    }
    apart
}

pub(super) fn finish(
    world: &WorldParts,
    rules: Rules,
    crashes: &Crashes,
    ledgers: &mut Ledgers,
    apart: Vec<Touches>,
) {
    apart.into_iter().for_each(|touches| ledgers.touches.absorb(touches));
    if let Some(handler) = rules.handler {
        for outcome in crashes.outcomes() {
            ledgers.relay.announce(world, handler, &outcome.blows);
            ledgers.relay.report_forces(world, handler, &outcome.blows, rules.dt);
        }
        ledgers.relay.after_cut();
    }
}

impl Crashes {
    pub(super) fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.groups.iter().filter_map(|group| group.outcome.as_ref())
    }

    fn outcome_of(&self, body: Option<RigidBodyHandle>) -> Option<&Outcome> {
        self.groups[self.group_of(body)?].outcome.as_ref()
    }
}

impl Elsewhere for Crashes {
    fn has_any(&self) -> bool {
        self.has_members()
    }

    fn has_either(&self, bodies: [Option<RigidBodyHandle>; 2]) -> bool {
        bodies.into_iter().any(|body| self.outcome_of(body).is_some())
    }

    fn keys(&self, party: super::events::Party) -> Option<&[Key]> {
        self.outcome_of(party.body)?.paths.get(&party.collider).map(Vec::as_slice)
    }
}
