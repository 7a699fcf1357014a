//! A tick under the default policy, `Local`, from top to bottom.
//!
//! ```text
//! 1 prepare ─ 2 broad phase ─ 3 triage ─ 4 crash groups ─ 5 main world ─ 6 report
//!                                        │ in side worlds   │ one step and its check,
//!                                        │ until none grows │ or a heap's equal substeps
//! ```
//!
//! In a calm tick, triage finds no fast pair, there are no groups, and the main world takes Rapier's one step.

use super::broad_phase::Horizon;
use super::crashes::{Candidates, TickStart, Uncopyable, Verdict, gather_groups, run_groups, triage};
use super::dim;
use super::engine::{Body, BodyEdit, MainWorld, View};
use super::events::{Event, Relay, Sensors, Touches};
use super::main_world::Tick;
use super::observer::{EventState, SideWorlds};
use super::seams::Bodies;
use super::substeps::Caches;
use super::workarounds::Workaround;
use super::workarounds::quarantine::Quarantine;
use super::workarounds::stale_contacts::forget_reshaped_contacts;
use crate::budget::Budget;
use crate::settings::TickContext;
use crate::{BodyId, Policy, TickReport, TickSettings};

/// Runs the ticks of one world. Nothing that it keeps from tick to tick affects how bodies move.
#[derive(Clone, Default)]
pub struct Stepper {
    caches: Caches,
    candidates: Candidates,
    events: EventState,
    report: TickReport,
}

impl Stepper {
    /// Runs a tick of `dt` seconds. Its `number` must differ from the last one's. Take its events next.
    pub fn tick(
        &mut self,
        world: &mut impl MainWorld,
        settings: &TickSettings,
        dt: f32,
        number: u64,
    ) -> &TickReport {
        let Self { caches, candidates, events, report } = self;
        report.reset();
        events.timeline.start(number);
        let policy = match settings.policy {
            _ if dt <= 0.0 => Policy::Plain,
            // Substeps of uneven length throw a soft body about.
            Policy::Adaptive if world.has_soft_bodies() => Policy::Local,
            policy => policy,
        };
        let context = TickContext::new(settings, world.parameters(), dt);
        let mut tick = Tick { world, context, caches, candidates, events, report };

        // 1. Prepare: take in what the game has done since the last tick.
        let quarantine = tick.prepare(policy);

        // 2 to 5. Only the local policy has side worlds. It falls back on substeps for the whole world where a small world
        // has a crash that can't be copied.
        if policy != Policy::Local || tick.run_locally().is_err() {
            tick.take_policy_steps(policy);
        }

        // 6. Report.
        quarantine.undo(world);
        events.relay.end_tick();
        report.not_finite.append(&mut events.not_finite);
        report.sort();
        debug_assert!(report.steps >= 1 && (!report.capped || report.reasons.bits() != 0));
        report
    }
}

impl<W: MainWorld> Tick<'_, W> {
    /// Rapier takes in most edits only as its step begins, which is too late for the plan.
    fn prepare(&mut self, policy: Policy) -> Option<Quarantine> {
        if policy != Policy::Plain {
            self.world.wake_jointed_bodies();
        }
        self.report.awake = count_awake(self.world, &mut self.caches.marks);
        (policy != Policy::Plain).then(|| {
            let quarantine = Quarantine::apply(self.world, &mut self.report.not_finite);
            turn_kinematics_the_short_way(self.world);
            self.world.update_masses();
            forget_reshaped_contacts(self.world, &mut self.events.relay);
            quarantine
        })
    }

    fn run_locally(&mut self) -> Result<(), Uncopyable> {
        let tick = self.context;
        let budget = Budget::new(tick.settings, self.report.awake, self.world.joint_count());

        // 2. Broad phase: the pairs that may meet, less those that a cheap bound shows to be safe for one step. The
        // seams that bodies are on are found first, since a flush piece's edge is nothing to hit.
        self.caches.broad_phase.refresh(self.world, Horizon::whole_tick(tick));
        let Caches { broad_phase, seams, .. } = &mut *self.caches;
        seams.refresh(self.world, tick, broad_phase, Bodies::Moving, tick.dt);
        let start = TickStart { world: &*self.world, tick, broad_phase, seams };
        self.candidates.refresh(start, budget);

        // 3. Triage: the time of impact says which pairs are fast, and the budget which of their islands are planned.
        // The rest take equal substeps: in side worlds if they are a small part of the world, and else as the heap.
        let mut verdict = triage(start, budget, self.candidates);

        // 4. Crash groups: each takes the whole tick in a side world, in substeps. The main world is not changed yet.
        let mut groups = gather_groups(start, budget, &mut verdict);
        let Verdict { planned, unplanned, mut heap, .. } = verdict;
        if groups.has_members() {
            // A group that can't be copied makes the whole world take planned substeps. Where those would cost too
            // much, or throw a soft body about, the group is dissolved instead, and left to the main world.
            let may_dissolve =
                self.world.has_soft_bodies() || heap.steps > 0 || budget.is_heap(self.report.awake, 1);
            let sensed = &mut self.events.sensing.pairs;
            let capped = self.world.with_side_worlds(|world| {
                let start = TickStart { world, tick, broad_phase, seams };
                run_groups(start, &mut groups, &mut heap, may_dissolve, sensed)
            });
            self.report.cap(capped.inspect_err(|_| sensed.clear())?);
        }

        // 5. Main world: it takes its steps with the groups held out, and then gets their results. Bodies that fail the
        // check of its one step become new groups. If they are too many, that step is taken back and they are a heap.
        if heap.steps == 0 {
            self.take_one_step(&mut groups, &mut heap);
        }
        if heap.steps > 0 {
            let all = planned.iter().chain(&unplanned);
            heap.fast
                .extend(all.filter(|fast| !groups.has_either(fast.pair.map(|one| self.world.party(one)))));
            self.take_heap_steps(&groups, heap);
        }
        Ok(())
    }
}

/// How many bodies are awake, which sets the budget. The engine's own count will not do: some ways to wake a body add to it
/// at once, and others only in the next step, so a replay's would differ from its game's. `counted` is a buffer.
fn count_awake(world: &impl View, counted: &mut Vec<bool>) -> usize {
    let mark = |counted: &mut Vec<bool>, body: BodyId, is_counted: bool| {
        counted.resize(counted.len().max(body.place() + 1), false);
        std::mem::replace(&mut counted[body.place()], is_counted)
    };
    let mut count = world.active_count();
    counted.clear();
    world.visit_changed_bodies(|body| {
        if counted.is_empty() {
            world.active_bodies().for_each(|active| _ = mark(counted, active, true));
        }
        let is_awake = world.body(body).is_awake();
        count = count + usize::from(is_awake) - usize::from(mark(counted, body, is_awake));
    });
    count
}

/// Where a turning platform's angle wraps, its target's quaternion changes sign. Rapier would then give it nearly a full turn
/// of spin for the tick, and throw its riders off.
fn turn_kinematics_the_short_way(world: &mut impl MainWorld) {
    let mut wrapped = Vec::new();
    world.visit_edited_bodies(|id| {
        let body = world.body(id);
        let facing = || dim::facing(body.pose().rotation, body.target().rotation);
        if body.is_driven() && facing() != body.pose().rotation {
            wrapped.push((id, facing(), body.target()));
        }
    });
    for (body, rotation, target) in wrapped {
        world.edit(body, BodyEdit::Rotation(rotation));
        world.edit(body, BodyEdit::Target(target));
    }
}

/// What a [`Stepper`] must have after a rollback to give the same events.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Memory {
    /// What touches what.
    pub touches: Touches,
    sensors: Sensors,
    relay: Relay,
}

impl Stepper {
    /// The last tick's events, in the order that they happened. They can be taken once.
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.timeline.in_order()
    }

    /// What touches what after the last tick.
    pub fn touches(&self) -> &Touches {
        &self.events.touches
    }

    /// Forgets all touches and all that is in sensors, with no events.
    pub fn forget_touches(&mut self) {
        (self.events.touches, self.events.sensing) = Default::default();
    }

    /// For a snapshot.
    pub fn memory(&self) -> Memory {
        let EventState { touches, sensing, relay, .. } = &self.events;
        Memory { touches: touches.compact_copy(), sensors: sensing.sensors.clone(), relay: relay.clone() }
    }

    /// Goes back to a snapshot's memory.
    pub fn restore(&mut self, memory: &Memory) {
        self.caches.starts = Default::default();
        self.restore_events(memory);
    }

    /// As [`restore`](Self::restore), for a world whose bodies were only moved back, as a game might move them.
    pub fn restore_events(&mut self, memory: &Memory) {
        self.events.touches.clone_from(&memory.touches);
        self.events.sensing.sensors.clone_from(&memory.sensors);
        self.events.relay.clone_from(&memory.relay);
    }
}
