//! Takes a world through one tick, under each policy.

mod assemblies;
mod bounce;
mod budget;
mod carry;
mod correction;
mod crashes;
mod dispatcher;
mod dominance;
mod edits;
mod equal;
mod escapes;
mod fast_pairs;
mod forecast;
mod group_runs;
mod heap;
mod impacts;
mod islands;
mod joint_error;
mod joint_loads;
mod joint_rate;
mod kinematic_ccd;
mod leaks;
mod local;
mod piles;
mod planned;
mod pushes;
mod quarantine;
mod rules;
mod run;
mod sensing;
mod side_hooks;
mod side_world;
mod soft_ccd;
mod solver;
mod stale_contacts;
mod step_count;
mod strain;
mod suspects;
mod telling;
mod triage;
mod unsolved;
mod voxels;
mod witness;
mod write_back;

use super::dim::{self, rapier::prelude::*};
use super::report::{self, Facts};
use super::survey;
use super::world::{self, WorldParts};
use super::{Map, Touch, events, planner};
use crate::{Policy, Reason, Settings};
use equal::{Equal, Uniform};
use planned::Planned;
use rules::Rules;
use run::{Caches, Pace};
use witness::{Ledgers, MainWitness};

pub(super) use joint_loads::clear_joint_loads;
pub(super) use rules::{Callbacks, Overrides};

/// All that is kept from tick to tick. Only the overrides affect how bodies move.
#[derive(Clone, Default)]
pub(super) struct Stepper {
    pub(super) overrides: Overrides,
    caches: Caches,
    ledgers: Ledgers,
}

/// What a stepper keeps that is more than a saving of work.
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Memory {
    overrides: Overrides,
    touches: events::Touches,
    sensors: events::Sensors,
    relay: events::Relay,
}

impl Stepper {
    pub(super) fn memory(&self) -> Memory {
        let Ledgers { touches, sensing, relay, .. } = &self.ledgers;
        let overrides = self.overrides.clone();
        Memory { overrides, touches: touches.clone(), sensors: sensing.sensors.clone(), relay: relay.clone() }
    }

    pub(super) fn remember(&mut self, memory: &Memory) {
        (self.caches.forecast, self.caches.voxels) = Default::default();
        self.overrides.clone_from(&memory.overrides);
        self.ledgers.touches.clone_from(&memory.touches);
        self.ledgers.sensing.sensors.clone_from(&memory.sensors);
        self.ledgers.relay.clone_from(&memory.relay);
    }

    pub(super) fn tick(
        &mut self,
        world: &mut WorldParts,
        settings: &Settings,
        dt: f32,
        callbacks: Callbacks,
        facts: &mut Facts,
    ) {
        self.overrides.drop_removed(world.view());
        self.ledgers.timeline.start(facts.tick);
        let rules = Rules::new(world.parameters, settings, &self.overrides, callbacks, dt);
        let (caches, ledgers) = (&mut self.caches, &mut self.ledgers);
        let policy = match settings.policy {
            _ if dt <= 0.0 => Policy::Plain,
            // Steps of uneven length throw a soft body about.
            Policy::Adaptive if !world.soft_bodies.is_empty() => Policy::Local,
            policy => policy,
        };
        if policy != Policy::Plain {
            edits::wake_jointed(world);
        }
        facts.awake = survey::count_awake(world.view(), &mut caches.counted);
        let held = (policy != Policy::Plain).then(|| quarantine::screen(world, &mut facts.not_finite));
        if policy != Policy::Plain {
            carry::turn_kinematics_the_short_way(world);
            edits::update_masses(world);
            edits::forget_reshaped_contacts(world, callbacks.handler.and(Some(&mut ledgers.relay)));
        }
        let is_whole = policy != Policy::Local || local::tick(world, rules, caches, ledgers, facts).is_err();
        if is_whole {
            let least = self.overrides.least_steps(world.view());
            let pace: &mut dyn Pace = match policy {
                Policy::Plain => &mut Equal::plain(),
                Policy::Fixed(steps) => &mut Equal::new(steps.max(least)),
                Policy::Uniform => &mut Uniform::new(least),
                Policy::Adaptive | Policy::Local => {
                    &mut Planned::for_main_world(world.parameters, rules, least)
                }
            };
            let mut witness = MainWitness::new(ledgers, rules);
            let run = run::through_tick(world, rules, caches, pace, &mut witness);
            witness.finish(world);
            facts.whole_world = run.steps > 1;
            if facts.whole_world {
                facts.reasons.add(if policy == Policy::Local { Reason::Multibody } else { Reason::Policy });
            }
            if run.capped {
                facts.cap(Reason::MaxSteps);
            }
            run.report_whole(facts, world.colliders);
            if facts.whole_world && run.checked {
                // The last step may have held an impact that caused no cut: between an assembly's parts, or down a stack.
                let changes = caches.forecast.changes(world.view(), world.islands.active_bodies());
                let relay = callbacks.handler.and(Some(&mut ledgers.relay));
                stale_contacts::forget_loads(world, changes.into_iter(), relay);
            }
        }
        held.into_iter().for_each(|joints| joints.release(world));
        facts.not_finite.append(&mut self.ledgers.not_finite);
        facts.not_finite.sort_unstable_by_key(|body| body.into_raw_parts());
        facts.not_finite.dedup();
        let pair = |cut: &report::Cut| [cut.a.collider, cut.b.collider].map(survey::id);
        facts
            .cuts
            .sort_unstable_by(|a, b| pair(a).cmp(&pair(b)).then(b.closing_speed.total_cmp(&a.closing_speed)));
        facts.cuts.dedup_by_key(|cut| pair(cut));
        if is_whole && facts.whole_world && matches!(policy, Policy::Local | Policy::Adaptive) {
            stale_contacts::forget_last_impacts(
                world,
                &facts.cuts,
                callbacks.handler.and(Some(&mut self.ledgers.relay)),
            );
        }
        facts.events.extend(self.ledgers.timeline.in_order());
    }

    /// What a tick's callback may change, and what it may read.
    pub(super) fn lend(&mut self) -> (&mut Overrides, &events::Touches) {
        (&mut self.overrides, &self.ledgers.touches)
    }

    pub(super) fn touches(&self) -> impl Iterator<Item = Touch> {
        self.ledgers.touches.iter()
    }

    pub(super) fn touch(&self, a: RigidBodyHandle, b: RigidBodyHandle) -> Option<Touch> {
        self.ledgers.touches.between(a, b)
    }

    pub(super) fn forget_touches(&mut self) {
        (self.ledgers.touches, self.ledgers.sensing) = Default::default();
    }
}
