//! Serves a game's own Rapier event handler, as if every tick were one step.

use std::sync::atomic::{AtomicBool, Ordering};

use super::dim::{parry, rapier::prelude::*};
use super::survey::id;
use super::world::WorldParts;
use super::{Map, pair_impulse};

type Pair = [ColliderHandle; 2];
type PairTest<'a> = dyn Fn([Option<RigidBodyHandle>; 2]) -> bool + Sync + 'a;

fn sorted(a: ColliderHandle, b: ColliderHandle) -> Pair {
    if id(a) < id(b) { [a, b] } else { [b, a] }
}

/// The impulses of a cut tick, summed for each pair of colliders that asks for events.
#[derive(Clone, Default)]
pub(crate) struct Blows(Map<Pair, Blow>);

#[derive(Clone)]
struct Blow {
    /// The pair as it was in its hardest step.
    hardest: ContactPair,
    peak: f32,
    total: f32,
}

impl Blows {
    /// Adds the last step of a world. `rename` gives a copy of a pair the game's own handles.
    pub(crate) fn add_step(&mut self, world: &WorldParts, rename: impl Fn(ColliderHandle) -> super::Party) {
        let asks =
            |handle| world.colliders.get(handle).is_some_and(|collider| !collider.active_events().is_empty());
        let awake = |handle| {
            world.view().dynamic_parent(handle).is_some_and(|body| !world.bodies[body].is_sleeping())
        };
        for pair in world.narrow_phase.contact_pairs() {
            let (impulse, handles) = (pair_impulse(pair), [pair.collider1, pair.collider2]);
            if impulse <= 0.0 || !handles.into_iter().any(asks) || !handles.into_iter().any(awake) {
                continue;
            }
            let [a, b] = handles.map(&rename);
            let fresh = || Blow { hardest: ContactPair::default(), peak: 0.0, total: 0.0 };
            let blow = self.0.entry(sorted(a.collider, b.collider)).or_insert_with(fresh);
            blow.total += impulse;
            if impulse > blow.peak {
                blow.peak = impulse;
                (blow.hardest.collider1, blow.hardest.collider2) = (a.collider, b.collider);
                blow.hardest.contacts = pair.contacts.clone();
                for manifold in manifolds_mut(&mut blow.hardest) {
                    (manifold.data.rigid_body1, manifold.data.rigid_body2) = (a.body, b.body);
                }
            }
        }
    }
}

fn manifolds_mut(pair: &mut ContactPair) -> impl Iterator<Item = &mut ContactManifold> {
    let rigid = match &mut pair.contacts {
        PairContacts::Rigid(rigid) => Some(rigid),
        PairContacts::Soft { .. } => None,
    };
    rigid.into_iter().flat_map(|rigid| rigid.manifolds.iter_mut().chain(&mut rigid.solver_clusters))
}

/// The main world's narrow phase never sees a bounce that begins and ends inside a cut tick, so the relay
/// announces it, and sees to it that each `Started` gets one `Stopped`.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Relay {
    /// Pairs whose `Started` came from here and not from Rapier.
    #[serde(with = "crate::wire::pairs")]
    announced: Map<Pair, ()>,
    /// Pairs that were over their force threshold before this tick. Only such a copy can say so again.
    #[serde(skip)]
    pressing: Map<Pair, ContactPair>,
    /// Pairs that have had this tick's force event, from a step that was then taken back.
    #[serde(skip)]
    told: Map<Pair, ()>,
}

impl Relay {
    /// The handler to give to a step of the main world. Force events of the pairs that `is_cut` are held back, and
    /// so are the sensors that Rapier's CCD finds for a pair that `is_elsewhere`.
    pub(crate) fn filter<'a>(
        &'a self,
        handler: &'a dyn EventHandler,
        is_cut: &'a PairTest,
        is_elsewhere: &'a PairTest,
    ) -> impl EventHandler + 'a {
        Filter { relay: self, handler, is_cut, is_elsewhere, false_crossing: AtomicBool::new(false) }
    }

    pub(crate) fn before_cut(&mut self, world: &WorldParts) {
        let pairs = world.narrow_phase.contact_pairs().filter(|pair| is_pressing(pair));
        self.pressing.extend(pairs.map(|pair| (sorted(pair.collider1, pair.collider2), pair.clone())));
    }

    /// After a step of the main world: what it now touches is Rapier's to end, and the rest ends here.
    pub(crate) fn after_step(&mut self, world: &WorldParts, handler: &dyn EventHandler) {
        for ([a, b], ()) in self.announced.drain(..) {
            if !in_contact(world, a, b) {
                let removed = !(world.colliders.contains(a) && world.colliders.contains(b));
                let flags = if removed { CollisionEventFlags::REMOVED } else { CollisionEventFlags::empty() };
                let mut pair = ContactPair::default();
                (pair.collider1, pair.collider2) = (a, b);
                handler.handle_collision_event(
                    world.bodies,
                    world.colliders,
                    CollisionEvent::Stopped(a, b, flags),
                    Some(&pair),
                );
            }
        }
    }

    /// Tells of blows in a side world that the main world did not see.
    pub(crate) fn announce(&mut self, world: &WorldParts, handler: &dyn EventHandler, blows: &Blows) {
        for (&[a, b], blow) in &blows.0 {
            self.announce_pair(world, handler, [a, b], &blow.hardest);
        }
    }

    /// Tells of a touch that the main world did not see.
    pub(crate) fn announce_pair(
        &mut self,
        world: &WorldParts,
        handler: &dyn EventHandler,
        [a, b]: Pair,
        contacts: &ContactPair,
    ) {
        if asks(world, [a, b], ActiveEvents::COLLISION_EVENTS)
            && !in_contact(world, a, b)
            && self.announced.insert([a, b], ()).is_none()
        {
            let event = CollisionEvent::Started(a, b, CollisionEventFlags::empty());
            handler.handle_collision_event(world.bodies, world.colliders, event, Some(contacts));
        }
    }

    /// Takes over a touch whose `Started` Rapier gave, and which it is about to forget.
    pub(crate) fn take_over(&mut self, world: &WorldParts, [a, b]: Pair) {
        if asks(world, [a, b], ActiveEvents::COLLISION_EVENTS) {
            self.announced.insert(sorted(a, b), ());
        }
    }

    /// Notes the pairs whose force events Rapier gave in a step that is being taken back.
    pub(crate) fn note_told(&mut self, world: &WorldParts) {
        let told =
            world.narrow_phase.contact_pairs().filter(|pair| pair_impulse(pair) > 0.0 && is_pressing(pair));
        self.told.extend(told.map(|pair| (sorted(pair.collider1, pair.collider2), ())));
    }

    /// Gives each pair one force event, for the whole tick of `dt`.
    pub(crate) fn report_forces(
        &self,
        world: &WorldParts,
        handler: &dyn EventHandler,
        blows: &Blows,
        dt: f32,
    ) {
        for (key, blow) in &blows.0 {
            let force = blow.total / dt;
            let passes = |&handle: &ColliderHandle| {
                let collider = &world.colliders[handle];
                collider.active_events().contains(ActiveEvents::CONTACT_FORCE_EVENTS)
                    && force > collider.contact_force_event_threshold()
            };
            if key.iter().any(passes) && !self.told.contains_key(key) {
                let mut pair = self.pressing.get(key).cloned().unwrap_or_default();
                (pair.collider1, pair.collider2) = (blow.hardest.collider1, blow.hardest.collider2);
                pair.contacts = blow.hardest.contacts.clone();
                let scale = blow.total / pair.total_impulse_magnitude();
                for point in manifolds_mut(&mut pair).flat_map(|manifold| &mut manifold.points) {
                    point.data.impulse *= scale;
                }
                handler.handle_contact_force_event(dt, world.bodies, world.colliders, &pair, force);
            }
        }
    }

    pub(crate) fn after_cut(&mut self) {
        self.pressing.clear();
        self.told.clear();
    }

    /// Tells of a collider that went right through a sensor between two steps, as Rapier's own CCD would.
    pub(crate) fn report_crossing(world: &WorldParts, handler: &dyn EventHandler, [a, b]: Pair) {
        if asks(world, [a, b], ActiveEvents::COLLISION_EVENTS) {
            for event in [CollisionEvent::Started, CollisionEvent::Stopped] {
                handler.handle_collision_event(
                    world.bodies,
                    world.colliders,
                    event(a, b, CollisionEventFlags::SENSOR),
                    None,
                );
            }
        }
    }
}

/// Whether a pair was over its force threshold in its last step.
fn is_pressing(pair: &ContactPair) -> bool {
    !ContactForceEvent::from_contact_pair(1.0, pair, 0.0).started
}

fn asks(world: &WorldParts, pair: Pair, events: ActiveEvents) -> bool {
    pair.iter()
        .filter_map(|&handle| world.colliders.get(handle))
        .any(|one| one.active_events().contains(events))
}

fn in_contact(world: &WorldParts, a: ColliderHandle, b: ColliderHandle) -> bool {
    world.narrow_phase.contact_pair(a, b).is_some_and(ContactPair::has_any_active_contact)
}

struct Filter<'a> {
    relay: &'a Relay,
    handler: &'a dyn EventHandler,
    is_cut: &'a PairTest<'a>,
    is_elsewhere: &'a PairTest<'a>,
    /// Whether the last event was held back, and its `Stopped`, which comes next, must be too.
    false_crossing: AtomicBool,
}

impl Filter<'_> {
    /// Rapier's CCD tells of the sensors on a body's straight way, which a body in a crash group did not take.
    fn is_false_crossing(&self, colliders: &ColliderSet, event: CollisionEvent) -> bool {
        if event.stopped() {
            return self.false_crossing.swap(false, Ordering::Relaxed);
        }
        let [a, b] = [event.collider1(), event.collider2()].map(|handle| &colliders[handle]);
        let is_false = event.sensor()
            && (self.is_elsewhere)([a.parent(), b.parent()])
            && parry::query::intersection_test(a.position(), a.shape(), b.position(), b.shape())
                .is_ok_and(|found| !found.intersecting);
        self.false_crossing.store(is_false, Ordering::Relaxed);
        is_false
    }
}

impl EventHandler for Filter<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let is_repeat = event.started()
            && self.relay.announced.contains_key(&sorted(event.collider1(), event.collider2()));
        if !self.is_false_crossing(colliders, event) && !is_repeat {
            self.handler.handle_collision_event(bodies, colliders, event, pair);
        }
    }

    fn handle_contact_force_event(
        &self,
        dt: f32,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        pair: &ContactPair,
        force: f32,
    ) {
        if !(self.is_cut)([pair.collider1, pair.collider2].map(|handle| colliders[handle].parent())) {
            self.handler.handle_contact_force_event(dt, bodies, colliders, pair, force);
        }
    }

    fn handle_soft_body_tear_event(&self, soft_bodies: &SoftBodySet, event: &SoftBodyTearEvent) {
        self.handler.handle_soft_body_tear_event(soft_bodies, event);
    }
}
