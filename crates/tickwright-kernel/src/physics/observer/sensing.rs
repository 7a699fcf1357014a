//! Follows the pairs with a sensor through a step of the main world, along the paths really travelled.

use super::broad_phase::BroadPhase;
use super::dim::parry::math::Pose;
use super::engine::{Collider, World};
use super::events::{Passage, Relay, Sensors, Timeline};
use super::pairs::sense;
use super::side_worlds::{SideWorlds, live_pose, straight, way};
use super::substeps::Span;
use crate::settings::TickContext;
use crate::sort;
use crate::{ColliderId, Map, Pair, StepParameters};

#[derive(Clone, Default)]
pub(crate) struct Sensing {
    pub(crate) sensors: Sensors,
    /// Pairs that a sensor may see in this step.
    pub(crate) pairs: Vec<Pair>,
    /// Where their colliders were before it.
    starts: Map<ColliderId, Pose>,
    /// With no broad phase there are no paths, and the engine's word is taken.
    follows_paths: bool,
    /// Whether the game's handler may have to be sent crossings.
    relays: bool,
    /// Whether Rapier's own CCD sends it those that this step's dynamic bodies make.
    swept_by_engine: bool,
}

impl Sensing {
    pub(super) fn before_step(
        &mut self,
        world: &impl World,
        tick: TickContext,
        broad_phase: Option<&BroadPhase>,
        parameters: &StepParameters,
    ) {
        self.relays = world.has_event_handler() && broad_phase.is_some();
        self.swept_by_engine = parameters.ccd_substeps > 0;
        let broad_phase = broad_phase.filter(|_| tick.settings.events || self.relays);
        self.follows_paths = broad_phase.is_some();
        self.starts.clear();
        let Some(broad_phase) = broad_phase else { return self.pairs.clear() };
        self.pairs.extend(broad_phase.sensed());
        for collider in self.pairs.iter().copied().chain(world.sensor_pairs()).flatten() {
            live_pose(world, collider).into_iter().for_each(|pose| _ = self.starts.insert(collider, pose));
        }
    }

    /// Adds pairs that the broad phase could not foresee, each collider with where it was before the step.
    pub(super) fn add_pairs(&mut self, pairs: &[[(ColliderId, Pose); 2]]) {
        if self.follows_paths {
            self.pairs.extend(pairs.iter().map(|pair| pair.map(|(collider, _)| collider)));
            pairs.iter().flatten().for_each(|&(collider, pose)| _ = self.starts.insert(collider, pose));
        }
    }

    pub(super) fn after_step(
        &mut self,
        world: &impl World,
        tick: TickContext,
        side_worlds: Option<&dyn SideWorlds>,
        span: Span,
        timeline: &mut Timeline,
    ) {
        if !tick.settings.events && !self.relays {
            return;
        }
        let mut pairs = std::mem::take(&mut self.pairs);
        pairs.extend(world.sensor_pairs());
        // The sensor goes first.
        let order = |one: ColliderId| (!world.collider(one).is_sensor(), one);
        pairs.iter_mut().filter(|[a, b]| order(*a) > order(*b)).for_each(|pair| pair.reverse());
        sort::distinct(&mut pairs);
        pairs.dedup();
        for pair in pairs.drain(..).filter(|&pair| sense(world, pair)) {
            self.follow(world, tick, side_worlds, span, pair);
        }
        self.pairs = pairs;
        self.sensors.finish_step(span.start, timeline);
    }

    fn follow(
        &mut self,
        world: &impl World,
        tick: TickContext,
        side_worlds: Option<&dyn SideWorlds>,
        span: Span,
        pair: Pair,
    ) {
        let (parties, now) = (pair.map(|one| world.party(one)), pair.map(|one| world.collider(one).pose()));
        let (mut passed, mut is_inside_at_an_end) = (false, false);
        let mut see = |passage: Passage| {
            (passed, is_inside_at_an_end) = (true, is_inside_at_an_end || passage.ends().contains(&true));
            if tick.settings.events {
                self.sensors.see(parties[0], parties[1], now[1].translation, passage);
            }
        };
        let straight = [0, 1].map(|i| straight(span, *self.starts.get(&pair[i]).unwrap_or(&now[i]), now[i]));
        let keys = [0, 1].map(|i| way(side_worlds, parties[i], &straight[i]));
        if !self.follows_paths || keys.iter().all(|keys| keys.len() == 2 && keys[0].1 == keys[1].1) {
            if world.is_intersecting(pair) {
                see(Passage::THROUGHOUT);
            }
        } else if let Some((a, b)) = world.path(pair[0], keys[0]).zip(world.path(pair[1], keys[1])) {
            Passage::along([a, b], tick.tolerance(), &|poses| world.intersects_at(pair, poses), &mut see);
        }
        let is_unseen = || {
            !self.swept_by_engine || side_worlds.is_some_and(|side_worlds| side_worlds.has_either(parties))
        };
        if self.relays && passed && !is_inside_at_an_end && is_unseen() {
            Relay::report_crossing(world, pair);
        }
    }
}
