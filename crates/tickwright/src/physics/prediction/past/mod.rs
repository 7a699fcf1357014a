//! The ticks that a client can go back to, at a cost that follows what it simulates.
//!
//! A tick keeps only the bodies and joints that changed in it. Going back writes those into the world, as a game might, and
//! leaves Rapier's contacts as they are. A change of **structure**, such as a spawn, can't be undone that way, so its tick keeps a
//! snapshot of the whole world: a **keyframe**. Going back across one restores the keyframe before it, and then writes the bodies.
//!
//! A world that is hardly larger than what is awake keeps a keyframe of every tick, and so replays bit for bit.

mod saved;
mod structure;

use std::collections::VecDeque;

use super::super::ticker::Memory;
use super::super::{AsWorld, Snapshot, Ticker};
use super::dim::kernel::net::State;
use super::dim::rapier::prelude::*;
use super::engine::{self, changed_bodies, maybe_awake_bodies};
use super::states::{put_state, state_of};
use super::world::{self, View, WorldParts};
use super::{Map, dim};
use saved::{SavedBody, SavedJoint};
use tickwright_kernel::net::Journal;

/// A world is small if it has no more bodies and colliders than this many for each awake body, and this many more.
const SMALL_PER_BODY: usize = 4;
const SMALL: usize = 32;
/// It may have this many more for each body in a pile, whose step costs more and whose replay gains most from old contacts.
const SMALL_PER_PILED_BODY: usize = 32;

struct Moment<G> {
    tick: u64,
    game: G,
    ticker: Memory,
}

pub(super) struct Past<G> {
    /// One for each tick, the oldest first.
    moments: VecDeque<Moment<G>>,
    /// The first is no later than the oldest moment.
    keyframes: VecDeque<Snapshot>,
    /// One that is not here has not changed since it was first in a keyframe.
    bodies: Journal<RigidBodyHandle, SavedBody>,
    joints: Journal<ImpulseJointHandle, SavedJoint>,
    /// Each with the type that it has when it is simulated. They have no past, and stay as they are in a rollback.
    proxies: Map<RigidBodyHandle, RigidBodyType>,
    former_proxies: Map<RigidBodyHandle, RigidBodyType>,
    /// What may have changed since the last moment.
    touched: Vec<RigidBodyHandle>,
    is_restructured: bool,
}

impl<G> Default for Past<G> {
    fn default() -> Self {
        Self {
            moments: VecDeque::new(),
            keyframes: VecDeque::new(),
            bodies: Journal::default(),
            joints: Journal::default(),
            proxies: Map::default(),
            former_proxies: Map::default(),
            touched: Vec::new(),
            is_restructured: false,
        }
    }
}

impl<G: Clone> Past<G> {
    /// The first and the last tick that are kept.
    pub(super) fn span(&self) -> Option<(u64, u64)> {
        Some((self.moments.front()?.tick, self.moments.back()?.tick))
    }

    /// The game may have restored a snapshot in which a body was still a proxy.
    pub(super) fn clear(&mut self, bodies: &mut RigidBodySet) {
        for (&body, &own_type) in
            self.former_proxies.iter().filter(|(body, _)| !self.proxies.contains_key(*body))
        {
            if bodies.get(body).is_some_and(|body| body.body_type() == RigidBodyType::KinematicPositionBased)
            {
                bodies[body].set_body_type(own_type, true);
            }
        }
        *self = Self {
            proxies: std::mem::take(&mut self.proxies),
            former_proxies: std::mem::take(&mut self.former_proxies),
            ..Self::default()
        };
    }

    pub(super) fn game(&self, tick: u64) -> Option<&G> {
        Some(&self.moments.get(tick.checked_sub(self.span()?.0)? as usize)?.game)
    }

    pub(super) fn state(&self, body: RigidBodyHandle, tick: u64) -> Option<State> {
        let in_a_keyframe = || self.keyframes.iter().rfind(|frame| frame.tick() <= tick)?.bodies().get(body);
        self.bodies.at(body, tick).map(|saved| saved.state).or_else(|| in_a_keyframe().map(state_of))
    }

    /// The type that a proxy has when it is simulated.
    pub(super) fn proxy_type(&self, body: RigidBodyHandle) -> Option<RigidBodyType> {
        self.proxies.get(&body).copied()
    }

    pub(super) fn make_proxy(&mut self, handle: RigidBodyHandle, body: &mut RigidBody) {
        self.proxies.entry(handle).or_insert(body.body_type());
        self.bodies.remove(handle);
        body.set_body_type(RigidBodyType::KinematicPositionBased, true);
    }

    pub(super) fn make_simulated(&mut self, handle: RigidBodyHandle, body: &mut RigidBody, state: &State) {
        body.set_body_type(self.proxies.swap_remove(&handle).unwrap_or(body.body_type()), false);
        put_state(body, state);
        self.former_proxies.insert(handle, body.body_type());
        self.bodies.reset(handle, SavedBody::of(body));
    }

    /// Looks at the game's changes, which Rapier forgets in its step. Gives the bodies that are in no keyframe yet, in the order
    /// in which they were made.
    pub(super) fn note_changes(&mut self, world: View) -> Vec<RigidBodyHandle> {
        let (Some(last), mut new) = (self.keyframes.back(), Map::default()) else { return Vec::new() };
        maybe_awake_bodies(world, |handle, body| {
            if !(self.proxies.contains_key(&handle)
                && body.body_type() == RigidBodyType::KinematicPositionBased)
            {
                self.touched.push(handle);
            }
        });
        self.is_restructured = self.is_restructured || structure::is_restructured(world, last);
        if self.is_restructured {
            changed_bodies(world.bodies, |handle, _| {
                new.extend((!last.bodies().contains(handle)).then_some((handle, ())))
            });
        }
        new.into_keys().collect()
    }

    /// Keeps the tick that the world is at. That may be the last that was kept, which it then replaces.
    pub(super) fn save(&mut self, world: &mut impl AsWorld, ticker: &mut Ticker, game: &G) {
        let tick = ticker.ticks();
        self.record(&mut world.parts(), tick);
        if self.is_restructured || self.keyframes.is_empty() || self.is_copied_whole(world.parts(), ticker) {
            self.keyframes.pop_back_if(|last| last.tick() == tick);
            self.keyframes.push_back(ticker.save(world));
        }
        self.moments.pop_back_if(|last| last.tick == tick);
        self.moments.push_back(Moment { tick, game: game.clone(), ticker: ticker.memory(world) });
        self.is_restructured = false;
        self.touched.clear();
    }

    /// Whether every tick needs a keyframe, or can afford one.
    fn is_copied_whole(&self, world: WorldParts, ticker: &Ticker) -> bool {
        let excess = (world.bodies.len() + world.colliders.len())
            .saturating_sub(SMALL + SMALL_PER_BODY * self.touched.len());
        let piled = || self.touched.iter().filter(|&&body| is_in_a_pile(&world, body)).count();
        (excess <= SMALL_PER_PILED_BODY * self.touched.len() && excess <= SMALL_PER_PILED_BODY * piled())
            || world.multibody_joints.multibodies().next().is_some()
            || !world.soft_bodies.is_empty()
            || ticker.is_recorded()
    }

    fn record(&mut self, world: &mut WorldParts, tick: u64) {
        self.note_changes(world.view());
        self.touched.sort_unstable_by_key(|body| body.into_raw_parts());
        self.touched.dedup();
        let Some(last) = self.keyframes.back() else { return };
        for &handle in &self.touched {
            let Some(body) = world.bodies.get(handle) else { continue };
            if let Some(own_type) = self.proxies.get_mut(&handle) {
                // The game has changed its type. That holds once it is simulated.
                *own_type = body.body_type();
                world.bodies[handle].set_body_type(RigidBodyType::KinematicPositionBased, true);
                continue;
            }
            let (saved, in_keyframe) = (SavedBody::of(body), || last.bodies().get(handle).map(SavedBody::of));
            let before = || self.bodies.at(handle, tick).copied().or_else(in_keyframe);
            self.is_restructured |= !body.is_dynamic() && before().is_some_and(|before| before.has_a_force());
            self.bodies.record(handle, tick, saved, in_keyframe);
            self.is_restructured |= !structure::has_same_joints(world.view(), last, handle);
            for (_, _, key, joint) in world.impulse_joints.attached_joints(handle) {
                self.joints
                    .record(key, tick, SavedJoint::of(joint), || last.joints().get(key).map(SavedJoint::of));
            }
        }
    }

    /// Takes the world and the ticker back to a tick that is kept, and gives the game as it was. The drawing of `others` is
    /// smoothed too, since they may be corrected though they have not moved.
    pub(super) fn rewind(
        &mut self,
        world: &mut impl AsWorld,
        ticker: &mut Ticker,
        tick: u64,
        others: impl Iterator<Item = RigidBodyHandle>,
    ) -> Option<G> {
        self.record(&mut world.parts(), ticker.ticks() + 1);
        while self.moments.pop_back_if(|moment| moment.tick > tick).is_some() {}
        let mut is_whole = self.is_restructured || self.is_copied_whole(world.parts(), ticker);
        while self.keyframes.pop_back_if(|frame| frame.tick() > tick).is_some() {
            is_whole = true;
        }
        self.is_restructured = false;
        self.touched.clear();
        let (moment, keyframe) = (self.moments.back()?, self.keyframes.back()?);
        let parts = world.parts();
        let proxies = self.proxies.keys().take(if is_whole { usize::MAX } else { 0 });
        let proxies: Vec<_> =
            proxies.filter_map(|&body| Some((body, SavedBody::of(parts.bodies.get(body)?)))).collect();
        let smoothed = self.bodies.recent().chain(others);
        ticker.roll_back_to_memory(world, &moment.ticker, is_whole.then_some(keyframe), smoothed);

        let mut world = world.parts();
        self.bodies.rewind(tick, |body, saved| put_body(&mut world, body, saved));
        self.joints.rewind(tick, |joint, saved| put_joint(&mut world, joint, saved));
        if is_whole {
            self.proxies.retain(|&body, _| world.bodies.contains(body));
            proxies.iter().for_each(|(body, saved)| put_body(&mut world, *body, saved));
            self.bodies.latest().for_each(|(body, saved)| put_body(&mut world, body, saved));
            self.joints.latest().for_each(|(joint, saved)| put_joint(&mut world, joint, saved));
        }
        Some(moment.game.clone())
    }

    /// Drops the ticks before one, but never the last.
    pub(super) fn forget_before(&mut self, tick: u64) {
        let Some(tick) = self.span().map(|(_, last)| tick.min(last)) else { return };
        while self.moments.pop_front_if(|moment| moment.tick < tick).is_some() {}
        self.bodies.forget_before(tick);
        self.joints.forget_before(tick);
        let stale = self.keyframes.partition_point(|frame| frame.tick() <= tick).saturating_sub(1);
        if self.keyframes.drain(..stale).count() > 0 {
            let frames = &self.keyframes;
            self.bodies.retain(|body| frames.iter().any(|frame| frame.bodies().contains(body)));
            self.joints.retain(|joint| frames.iter().any(|frame| frame.joints().contains(joint)));
            for types in [&mut self.proxies, &mut self.former_proxies] {
                types.retain(|&body, _| frames.iter().any(|frame| frame.bodies().contains(body)));
            }
        }
    }
}

/// Whether a body touches more than one dynamic collider.
fn is_in_a_pile(world: &WorldParts, body: RigidBodyHandle) -> bool {
    let is_dynamic =
        |one: ColliderHandle| world.colliders.contains(one) && world.view().dynamic_parent(one).is_some();
    let colliders = world.bodies.get(body).into_iter().flat_map(RigidBody::colliders);
    let pairs = colliders.flat_map(|&own| world.narrow_phase.contact_pairs_with(own));
    let mut touching = pairs.filter(|pair| {
        pair.has_any_active_contact() && is_dynamic(pair.collider1) && is_dynamic(pair.collider2)
    });
    touching.nth(1).is_some()
}

/// A body is borrowed only if it must change, since Rapier looks again at each that was.
fn put_body(world: &mut WorldParts, handle: RigidBodyHandle, saved: &SavedBody) {
    if world.bodies.get(handle).is_some_and(|body| SavedBody::of(body) != *saved) {
        saved.put_into(&mut world.bodies[handle]);
        world.refresh_colliders(handle, world.parameters);
    }
}

fn put_joint(world: &mut WorldParts, handle: ImpulseJointHandle, saved: &SavedJoint) {
    if world.impulse_joints.get(handle).is_some_and(|joint| SavedJoint::of(joint) != *saved) {
        world.impulse_joints.get_mut(handle, false).into_iter().for_each(|joint| saved.put_into(joint));
    }
}
