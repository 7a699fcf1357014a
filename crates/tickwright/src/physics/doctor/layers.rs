//! `one-way-layer` and `unused-layer`.

use super::super::engine::changed_colliders;
use super::super::{Map, Party};
use super::dim::rapier::prelude::*;
use super::{Finding, RuleCheck, TrialRun};
use crate::tuning::{Rule, Severity};

pub(super) struct Groups<'a> {
    names: &'a [String],
    /// Each pair of memberships and filter that was seen, with a collider that has it: one that moves, if any does.
    seen: Map<(u32, u32), (Party, bool)>,
    used: u32,
}

impl<'a> Groups<'a> {
    pub(super) fn new(run: &TrialRun, names: &'a [String]) -> Self {
        let mut groups = Self { names, seen: Map::default(), used: 0 };
        run.world.colliders.iter().for_each(|(handle, _)| groups.add_collider(run, handle));
        groups
    }

    fn add_collider(&mut self, run: &TrialRun, handle: ColliderHandle) {
        let Some(collider) = run.world.colliders.get(handle) else { return };
        let InteractionGroups { memberships, filter, test_mode } = collider.collision_groups();
        if memberships == Group::ALL {
            return;
        }
        self.used |= memberships.bits();
        let moves = run.view().body_of(collider).is_some_and(|body| !body.is_fixed());
        let key = (memberships.bits(), filter.bits());
        if test_mode == InteractionTestMode::And && self.seen.get(&key).is_none_or(|seen| moves && !seen.1) {
            self.seen.insert(key, (Party::of(&run.world.colliders, handle), moves));
        }
    }

    /// The name of the first layer in a mask.
    fn name(&self, mask: u32) -> String {
        let index = mask.trailing_zeros() as usize;
        self.names.get(index).cloned().unwrap_or_else(|| format!("GROUP_{}", index + 1))
    }
}

impl RuleCheck for Groups<'_> {
    fn before_tick(&mut self, run: &TrialRun) {
        changed_colliders(run.view(), |handle| self.add_collider(run, handle));
    }

    fn findings(&self, run: &TrialRun) -> Vec<Finding> {
        let mut one_way = Map::default();
        for (&(own, wants), &(asker, asker_moves)) in &self.seen {
            for (&(theirs, allows), &(refuser, refuser_moves)) in &self.seen {
                // A filter that lets in all, or all but a few, leaves the choice to the other side.
                let asks = wants & theirs != 0 && wants.count_ones() <= 24;
                if asks && own != 0 && own != theirs && allows & own == 0 && (asker_moves || refuser_moves) {
                    one_way.entry((self.name(own), self.name(wants & theirs))).or_insert([asker, refuser]);
                }
            }
        }
        let one_way = one_way.into_iter().map(|((asker, refuser), parties)| {
            let [a, b] = parties.map(|party| run.party_name(party));
            Finding {
                proof: None,
                rule: Rule::OneWayLayer,
                severity: Severity::Warning,
                message: format!("layer `{asker}` lists `{refuser}`, which does not list it back: `{a}` and `{b}` never collide"),
                fix: format!("add `{asker}` to what `{refuser}` collides with, or take `{refuser}` off the list of `{asker}`"),
                bodies: vec![a, b],
                value: 1.0,
                limit: 2.0,
                unit: "directions",
            }
        });
        let unused = self.names.iter().enumerate().filter(|(index, _)| self.used >> index & 1 == 0).map(
            |(_, name)| Finding {
                proof: None,
                rule: Rule::UnusedLayer,
                severity: Severity::Note,
                message: format!("no collider was in layer `{name}`"),
                fix: format!("put the colliders that it was meant for in `{name}`, or remove it"),
                bodies: Vec::new(),
                value: 0.0,
                limit: 1.0,
                unit: "colliders",
            },
        );
        one_way.chain(unused).collect()
    }
}
