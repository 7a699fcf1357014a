//! Pairs that are about to meet too fast for the policy and the CCD modes in force.

use super::super::dim::kernel::broad_phase::{BroadPhase, Horizon};
use super::super::dim::kernel::toi::{self, SweptShape};
use super::super::dim::rapier::prelude::*;
use super::super::engine::{Engine, Id, collide};
use super::super::tuning::thickness;
use super::super::{Map, Party};
use super::TrialRun;
use crate::{Ccd, Policy};
use tickwright_kernel::{Tolerances, constants::MAX_TURN};

/// Lengths are in metres.
pub(crate) struct Hazard {
    /// The faster side first.
    pub(crate) pair: [Party; 2],
    pub(crate) speed: f32,
    /// How far the pair closes in a step.
    pub(crate) travel: f32,
    /// Half the thickness of the thicker side.
    pub(crate) limit: f32,
    /// Whether a step can take one's middle past the other's.
    pub(crate) passes: bool,
    /// The side whose `Ccd` leaves out a pair that the policy would keep solid, and whether by its layer.
    pub(crate) opted_out: Option<(Party, bool)>,
}

#[derive(Default)]
pub(crate) struct Hazards {
    broad_phase: BroadPhase,
    pub(crate) worst: Map<[Option<RigidBodyHandle>; 2], Hazard>,
    /// Whether any pair closed faster than one step's contacts hold. Planned policies are not asked.
    pub(crate) saw_fast_pair: bool,
}

impl Hazards {
    /// Looks at the tick that is about to run.
    pub(crate) fn scan(&mut self, run: &TrialRun) {
        let (world, settings, overrides) = (run.view(), run.ticker.settings(), run.ticker.overrides());
        let planned = run.is_planned();
        if planned
            && overrides.layers.not_all == 0
            && overrides.bodies.values().all(|body| body.ccd == Ccd::All)
        {
            return;
        }
        let (unit, prediction) = (run.unit(), world.parameters.prediction_distance());
        let tolerances = Tolerances::new(settings.tolerance * unit, prediction);
        let engine = &Engine::new(world, overrides, None);
        self.broad_phase.refresh(engine, Horizon { tolerances, time: run.dt, spin_cap: MAX_TURN / run.dt });
        let is_safe = |a: &SweptShape, b: &SweptShape| toi::is_trivially_safe(a, b, tolerances, run.dt);
        self.broad_phase.visit_pairs(engine, is_safe, |pair, [a, b]| {
            let pair: [ColliderHandle; 2] = pair.map(Id::handle);
            let colliders = pair.map(|collider| &world.colliders[collider]);
            let bodies = colliders.map(|collider| world.body_of(collider));
            let level = pair.map(|collider| world.is_level(collider));
            let opted_out = (0..2).find_map(|own| {
                let leaves_out = |ccd| ccd == Ccd::Off || ccd == Ccd::Level && !level[1 - own];
                let by_layer = leaves_out(overrides.layers.of(colliders[own]));
                (by_layer || leaves_out(overrides.body(colliders[own].parent()).ccd))
                    .then(|| (Party::of(world.colliders, pair[own]), by_layer))
            });
            if planned && opted_out.is_none() || !collide(world, run.game.hooks(), pair) {
                return;
            }
            let Some(impact) = toi::time_of_impact(a, b, 0.0, tolerances.tolerance / 8.0, run.dt) else {
                return;
            };
            let whole = impact.closing_speed * run.dt;
            self.saw_fast_pair |= whole > tolerances.prediction + tolerances.tolerance;
            let steps = match settings.policy {
                Policy::Fixed(steps) => steps,
                Policy::Uniform if opted_out.is_none() => settings.uniform_max_steps,
                _ => 1,
            };
            // Rapier sweeps any fast body against the level, and a body with its CCD flag against one without.
            let [flag_a, flag_b] = bodies.map(|body| body.is_some_and(RigidBody::is_ccd_enabled));
            let swept = !planned
                && world.parameters.max_ccd_substeps > 0
                && (level.contains(&true) || flag_a != flag_b);
            let predicted = bodies.iter().flatten().any(|body| body.soft_ccd_prediction() >= whole);
            let [half_a, half_b] = colliders.map(|collider| thickness(collider, world.parameters) / 2.0);
            let (travel, limit) = (whole / steps as f32, half_a.max(half_b).max(tolerances.prediction));
            let key = colliders.map(Collider::parent);
            if swept
                || predicted
                || travel <= limit
                || self.worst.get(&key).is_some_and(|old| old.travel * unit >= travel)
            {
                return;
            }
            let mut pair = pair.map(|collider| Party::of(world.colliders, collider));
            if a.motion.velocity.length() < b.motion.velocity.length() {
                pair.reverse();
            }
            let hazard = Hazard {
                pair,
                speed: impact.closing_speed / unit,
                travel: travel / unit,
                limit: limit / unit,
                passes: travel > half_a + half_b,
                opted_out: opted_out.filter(|_| planned),
            };
            self.worst.insert(key, hazard);
        });
    }
}
