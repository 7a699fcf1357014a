//! Runs one group through the tick in a world of its own, built from the main world's state alone.

use super::broad_phase::BroadPhase;
use super::dim::parry::math::Vector;
use super::engine::*;
use super::events::{Event, EventImpulses, Relay};
use super::groups::Group;
use super::outcome::{JournalEntry, Outcome};
use super::pairs::assemblies::{has_limb, is_limb};
use super::start::TickStart;
use super::substeps::{Caches, Heap, HeapSteps, Planned, Run, Span, StepObserver, StepPolicy, through_tick};
use super::workarounds::stale_contacts::forget_stale_ghosts;
use crate::plan::heap::side_heap_steps;
use crate::plan::step::{PlanState, RunBounds};
use crate::settings::TickContext;
use crate::sort;
use crate::tolerances::FastPair;
use crate::{BodyId, ColliderId, JointId, Map, Pair, Party, StepParameters};

pub(super) fn run_in_side_world<W: MainWorld>(
    start: TickStart<W>,
    group: &Group,
    bounds: RunBounds,
) -> Outcome<W::Contacts> {
    let (world, list) = (start.world, &copy_list(start.world, group));
    let parties: Vec<_> = list.colliders.iter().map(|&(collider, _)| world.party(collider)).collect();
    let mut paths = Map::default();
    for &Party { collider, .. } in
        parties.iter().filter(|party| world.dynamic_parent(party.collider).is_some())
    {
        paths.insert(collider, vec![(0.0, world.collider(collider).pose())]);
    }
    let (bodies, joints, journal) = Default::default();
    let outcome = Outcome {
        run: Run::default(),
        parties,
        bodies,
        joints,
        paths,
        journal,
        impulses: EventImpulses::default(),
    };
    let observer = SideObserver {
        outcome,
        tracks_touches: start.tick.settings.events,
        relays: world.has_event_handler(),
    };
    world.in_side_world(list, GroupRun { tick: start.tick, group, list, bounds, observer })
}

fn copy_list(world: &impl View, group: &Group) -> CopyList {
    let mut bodies = Map::default();
    let mut copy_of = |body: BodyId| BodyId::at(bodies.insert_full(body, ()).0);
    let mut colliders = group.scenery.clone();
    for &member in &group.members {
        copy_of(member);
        colliders.extend(world.body(member).colliders().filter(|&one| world.collider(one).is_live()));
    }
    sort::distinct(&mut colliders);
    let colliders =
        colliders.into_iter().map(|one| (one, world.collider(one).parent().map(&mut copy_of))).collect();
    let mut joints = Map::default();
    for (id, joint) in group.members.iter().flat_map(|&member| world.live_joints(member)) {
        joints.insert(id, joint.bodies().map(&mut copy_of));
    }
    CopyList { bodies: bodies.into_keys().collect(), colliders, joints: joints.into_iter().collect() }
}

struct GroupRun<'a, C> {
    tick: TickContext<'a>,
    group: &'a Group,
    list: &'a CopyList,
    bounds: RunBounds,
    observer: SideObserver<C>,
}

impl<C> SideTask<C> for GroupRun<'_, C> {
    type Output = Outcome<C>;

    fn run(self, side: &mut impl World<Contacts = C>) -> Outcome<C> {
        let Self { tick, group, list, bounds, mut observer } = self;
        let heap;
        let policy: &mut dyn StepPolicy<_> = if group.planned || group.exempt {
            let first_step = group.first_step.unwrap_or(f32::INFINITY);
            &mut Planned::new(
                tick,
                PlanState::for_side_world(tick, side.parameters(), bounds, first_step, group.strained),
            )
        } else {
            heap = as_a_heap(side, tick, &observer.outcome.parties, &group.unplanned, bounds.allowance);
            &mut HeapSteps::new(&heap, true)
        };
        let run = through_tick(side, tick, &mut Caches::default(), policy, &mut observer);

        let state = |(place, &body): (usize, &BodyId)| {
            let copy = side.body(BodyId::at(place));
            BodyState { body, pose: copy.pose(), velocity: copy.velocity() }
        };
        let original = |copy: JointId| list.joints[copy.place()].0;
        let joints =
            side.joints().filter_map(|(copy, joint)| Some((original(copy), joint.load()?))).collect();
        Outcome {
            run,
            bodies: group.members.iter().enumerate().map(state).collect(),
            joints,
            ..observer.outcome
        }
    }
}

/// Sets up the equal substeps of a group that is not planned. It borrows a heap's way of stepping, and is no part of
/// the main world's heap. `fast` has the main world's ids.
fn as_a_heap(
    side: &impl View,
    tick: TickContext,
    parties: &[Party],
    fast: &[FastPair],
    allowance: f32,
) -> Heap {
    let copy_of =
        |one: ColliderId| parties.binary_search_by_key(&one, |party| party.collider).ok().map(ColliderId::at);
    let copy =
        |fast: &FastPair| Some(FastPair { pair: [copy_of(fast.pair[0])?, copy_of(fast.pair[1])?], ..*fast });
    let (mut heap, fast): (Heap, Vec<_>) = (Heap::default(), fast.iter().filter_map(copy).collect());
    let limbs = side.bodies().filter(|&body| side.body(body).is_dynamic() && is_limb(side, body));
    heap.add(side_heap_steps(tick, &fast, allowance), limbs);
    fast.iter().filter(|fast| !has_limb(side, fast.pair)).for_each(|fast| heap.add_pair(side, fast.pair));
    Heap { fast, ..heap }
}

struct SideObserver<C> {
    outcome: Outcome<C>,
    tracks_touches: bool,
    /// Whether the game's handler may have to be sent what happens here.
    relays: bool,
}

impl<W: World> StepObserver<W> for SideObserver<W::Contacts> {
    fn take_step(
        &mut self,
        world: &mut W,
        _: Option<&BroadPhase>,
        parameters: &StepParameters,
        options: StepOptions,
        _: Span,
    ) {
        // The velocities are the run's result, so they are read after even a whole tick's step.
        world.step(parameters, StepOptions { is_whole_tick: false, ..options });
    }

    fn after_step(&mut self, world: &mut W, span: Span, endings: &[Event]) {
        let Outcome { parties, paths, journal, impulses, .. } = &mut self.outcome;
        for (place, party) in parties.iter().enumerate() {
            if let Some(path) = paths.get_mut(&party.collider) {
                path.push((span.end, world.collider(ColliderId::at(place)).pose()));
            }
        }
        if self.relays {
            impulses.add_step(world, &|collider| parties[collider.place()]);
        }
        if self.tracks_touches {
            world.visit_contacts(&mut Journal { world, parties, journal, time: span.start });
        }
        for ending in endings {
            let event = Event {
                a: parties[ending.a.collider.place()],
                b: parties[ending.b.collider.place()],
                ..*ending
            };
            journal.push(JournalEntry::Ending { time: span.start, event });
        }
        journal.push(JournalEntry::StepEnd { time: span.end });
        forget_stale_ghosts(world, &mut Relay::default());
    }
}

struct Journal<'a, W> {
    world: &'a W,
    parties: &'a [Party],
    journal: &'a mut Vec<JournalEntry>,
    time: f32,
}

impl<W: View> ContactVisitor for Journal<'_, W> {
    fn skips(&self, pair: Pair) -> bool {
        self.world.dynamic_parents(pair).next().is_none()
    }

    fn see(&mut self, sample: ContactSample, point: impl FnOnce() -> Vector) {
        let parties = sample.parties.map(|party| self.parties[party.collider.place()]);
        self.journal.push(JournalEntry::Contact {
            time: self.time,
            sample: ContactSample { parties, ..sample },
            point: point(),
        });
    }
}
