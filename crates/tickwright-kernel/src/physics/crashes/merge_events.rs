//! Brings what happened in side worlds to the tick's report and events.

use super::engine::World;
use super::events::Touches;
use super::groups::Groups;
use super::observer::EventState;
use super::outcome::JournalEntry;
use crate::{Charge, TickReport};

/// The touches of each group, kept apart while the main world's steps are observed, since those must not end them.
#[must_use]
pub(crate) struct GroupEvents(Vec<Touches>);

impl GroupEvents {
    /// Reports the groups' substeps, and turns their journals into events.
    pub(crate) fn replay<C>(groups: &Groups<C>, events: &mut EventState, report: &mut TickReport) -> Self {
        if !groups.has_members() {
            return Self(Vec::new());
        }
        let ran = |body| groups.group_of(body).filter(|&group| groups.outcomes[group].is_some());
        let mut apart = events.touches.split(groups.all.len(), &|[a, b]| ran(a.body).or(ran(b.body)));
        for ((group, outcome), touches) in groups.all.iter().zip(&groups.outcomes).zip(&mut apart) {
            let Some(outcome) = outcome else { continue };
            outcome.run.report(report, group.work, &|collider| outcome.parties[collider.place()]);
            report.cap(group.capped_by);
            if outcome.run.cuts.is_empty() {
                let first = outcome.parties.iter().find(|party| party.body == group.first);
                report.charges.extend(first.map(|&party| Charge { pair: [party; 2], work: group.work }));
            }
            report.steps = report.steps.max(group.steps);
            if group.steps > 1 {
                report.grouped.extend(&group.members);
            }
            for entry in &outcome.journal {
                match *entry {
                    JournalEntry::Contact { time, sample, point } => {
                        touches.see(sample, || point, time, &mut events.timeline)
                    }
                    JournalEntry::Ending { time, event } => events.timeline.push_ending(time, event),
                    JournalEntry::StepEnd { time } => {
                        touches.finish_step(time, &mut events.timeline, &|_| false)
                    }
                }
            }
        }
        Self(apart)
    }

    /// Puts the touches back, and sends the game's handler what the main world did not see.
    pub(crate) fn merge<W: World>(
        self,
        world: &W,
        dt: f32,
        groups: &Groups<W::Contacts>,
        events: &mut EventState,
    ) {
        self.0.into_iter().for_each(|touches| events.touches.absorb(touches));
        for (_, outcome) in groups.finished() {
            events.relay.report_starts(world, &outcome.impulses);
            events.relay.report_forces(world, &outcome.impulses, dt);
        }
    }
}
