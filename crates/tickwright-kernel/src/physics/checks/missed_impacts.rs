//! The full check of a step: each body that ends off its forecast is swept along the way that it really went.

use super::broad_phase::overlapping;
use super::dim::{self, parry::math::Pose};
use super::engine::{Body, Collider, Velocity, World};
use super::pairs::pushes::is_let_through;
use super::pairs::solidity::{has_ordinary_limb, may_cut};
use super::start_states::StartStates;
use super::strain::{Joints, strained_bodies};
use super::toi;
use crate::constants::{MAX_TURN, OFF_COURSE_LEAST, OFF_COURSE_RADIUS};
use crate::ids::ordered;
use crate::settings::TickContext;
use crate::tolerances::FastPair;
use crate::{BodyId, ColliderId, threads};

/// The fewest bodies that are worth a thread.
const GRAIN: usize = 256;

/// What the check of a step found.
#[derive(Default)]
pub(crate) struct Findings {
    /// The pairs that sank too deep, in order, each with the limit that it should have had.
    pub(crate) missed: Vec<FastPair>,
    /// A body of each assembly whose joints were pulled apart.
    pub(crate) strained: Vec<BodyId>,
    /// The pairs with a sensor that a body off its forecast may have made, with where each collider started.
    pub(crate) sensed: Vec<[(ColliderId, Pose); 2]>,
}

impl Findings {
    /// Whether the step must be taken again.
    pub(crate) fn is_bad(&self) -> bool {
        !(self.missed.is_empty() && self.strained.is_empty())
    }

    fn append(&mut self, other: Self) {
        self.missed.extend(other.missed);
        self.sensed.extend(other.sensed);
    }
}

type BodyTest<'a> = dyn Fn(BodyId) -> bool + Sync + 'a;

/// Checks the step of `time` that the world has just taken, but for the bodies that are `excused`. `seen` is a buffer.
pub(crate) fn check_step(
    world: &impl World,
    tick: TickContext,
    starts: &StartStates,
    time: f32,
    (joints, seen): (Joints, &mut Vec<bool>),
    excused: &BodyTest,
) -> Findings {
    let strained = strained_bodies(world, tick, starts, (joints, seen), excused);
    let mut findings = Findings { strained, ..Findings::default() };
    let sweep = Sweep { tick, starts, time, plans_limbs: joints != Joints::FlungWithoutLimbs, excused };
    let check = |&id: &BodyId, findings: &mut Findings| {
        let body = world.body(id);
        let needs_a_look =
            |start| starts.is_suspect(id) || is_off_course(body, start, tick.tolerance(), time);
        if body.is_dynamic() && starts.of(id).is_some_and(needs_a_look) && !excused(id) {
            body.colliders().for_each(|collider| sweep.along_its_way(world, collider, findings));
        }
    };
    threads::gather(
        world.active_bodies(),
        (world.active_count(), GRAIN),
        &mut findings,
        check,
        Findings::append,
    );
    FastPair::sort(&mut findings.missed);
    findings.missed.dedup_by_key(|missed| missed.pair);
    findings
}

struct Sweep<'a> {
    tick: TickContext<'a>,
    starts: &'a StartStates,
    time: f32,
    plans_limbs: bool,
    excused: &'a BodyTest<'a>,
}

impl Sweep<'_> {
    fn along_its_way(&self, world: &impl World, collider: ColliderId, findings: &mut Findings) {
        let Self { tick, starts, time, .. } = *self;
        let Some(keys) = starts.keys(world, collider, time) else { return };
        let Some(path) = world.path(collider, &keys) else { return };
        let around = path.swept_box(0.0);
        for other in overlapping(world.tree(), around).filter(|&other| other != collider.index) {
            let Some(other) = world.collider_at(other) else { continue };
            let Some(other_keys) = starts.keys(world, other, time) else { continue };
            let pair = ordered([collider, other]);
            if pair.iter().any(|&one| world.collider(one).is_sensor()) {
                findings.sensed.push([(collider, keys[0].1), (other, other_keys[0].1)]);
            } else if !world.collider(other).parent().is_some_and(self.excused)
                && may_cut(world, tick, pair)
                && !is_let_through(world, pair)
                && let Some(other_path) = world.path(other, &other_keys)
                // The tree's boxes have slack that depends on history.
                && other_path.shape.compute_aabb(&other_keys[1].1).intersection(&around).is_some()
            {
                let paths = if pair[0] == collider { [path, other_path] } else { [other_path, path] };
                let is_loose = !self.plans_limbs && has_ordinary_limb(world, tick, pair);
                let tolerances = if is_loose { tick.limb_tolerances() } else { tick.tolerances };
                for leg in paths[0].legs(paths[1]) {
                    let limit = toi::missed_impact(&leg.shapes[0], &leg.shapes[1], tolerances, time);
                    findings.missed.extend(limit.map(|limit| FastPair { pair, limit }));
                }
            }
        }
    }
}

/// Whether any point of a body has ended further from where its velocity would have taken it than the tolerance, or than
/// a small body can bear.
#[inline]
fn is_off_course(body: impl Body, (pose, velocity): (Pose, Velocity), tolerance: f32, time: f32) -> bool {
    let (radius, rotation) = (body.radius(), body.pose().rotation);
    let allowed = tolerance.min(radius * OFF_COURSE_RADIUS).max(tolerance * OFF_COURSE_LEAST);
    let shift =
        (body.center_of_mass() - pose * body.local_center_of_mass() - velocity.linear * time).length();
    let forecast_turn = dim::spin_rate(velocity.angular) * time;
    if shift + (forecast_turn + dim::turn_bound(pose.rotation, rotation)) * radius <= allowed {
        return false;
    }
    let slowed = if body.allows_fast_rotation() { 1.0 } else { (MAX_TURN / forecast_turn).min(1.0) };
    let forecast = dim::rotation(velocity.angular * (time * slowed)) * pose.rotation;
    shift + dim::turn_bound(forecast, rotation) * radius > allowed
}
