//! Follows the solid pairs that the solver leaves alone, such as a kinematic bullet and a kinematic player.
//!
//! No substep is taken for them, so the engine's narrow phase sees them only if they overlap as a step starts.

use super::broad_phase::BroadPhase;
use super::dim::parry::math::{Pose, Vector};
use super::engine::{BodyEdit, Collider, ContactSample, View, World};
use super::events::{Event, EventKind, Relay, Timeline, Touches};
use super::pairs::touch_unsolved;
use super::side_worlds::{SideWorlds, live_pose, straight, way};
use super::substeps::Span;
use super::toi;
use crate::constants::{EVENT_DEPTH, EVENT_PRECISION};
use crate::settings::TickContext;
use crate::sort;
use crate::{ColliderId, Pair, Party};

/// The pairs that may meet in this step, each collider with where it was before it.
#[derive(Clone, Default)]
pub(super) struct Unsolved(Vec<[(ColliderId, Pose); 2]>);

/// The moment at which such a pair came to touch.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    time: f32,
    parties: [Party; 2],
    /// The colliders' poses then.
    poses: [Pose; 2],
}

impl Unsolved {
    pub(super) fn before_step(&mut self, world: &impl View, broad_phase: Option<&BroadPhase>) {
        self.0.clear();
        let start = |&[a, b]: &Pair| Some([(a, live_pose(world, a)?), (b, live_pose(world, b)?)]);
        self.0.extend(broad_phase.into_iter().flat_map(BroadPhase::unsolved).filter_map(start));
    }

    /// The step's hits, in the order that they happened.
    pub(super) fn hits(
        &self,
        world: &impl View,
        tick: TickContext,
        side_worlds: Option<&dyn SideWorlds>,
        span: Span,
    ) -> Vec<Hit> {
        let hit = |starts: &[(ColliderId, Pose); 2]| {
            let pair =
                Some(starts.map(|(collider, _)| collider)).filter(|&pair| touch_unsolved(world, pair))?;
            let (parties, ends) =
                (pair.map(|one| world.party(one)), [live_pose(world, pair[0])?, live_pose(world, pair[1])?]);
            let straight = [0, 1].map(|i| straight(span, starts[i].1, ends[i]));
            let [a, b] = [0, 1].map(|i| world.path(pair[i], way(side_worlds, parties[i], &straight[i])));
            let precision = tick.tolerance() * EVENT_PRECISION;
            let (time, poses) = a?.legs(b?).find_map(|leg| {
                let [a, b] = &leg.shapes;
                let time = toi::time_of_impact(a, b, -EVENT_DEPTH * precision, precision, leg.length)?.time;
                Some((leg.start + time, [a.pose_at(time), b.pose_at(time)]))
            })?;
            // What overlapped from the start is the narrow phase's to report.
            (time > span.start).then_some(Hit { time, parties, poses })
        };
        let mut hits: Vec<_> = self.0.iter().filter_map(hit).collect();
        sort::stable_by(&mut hits, |a, b| a.time.total_cmp(&b.time).then(a.pair().cmp(&b.pair())));
        hits
    }
}

impl Hit {
    fn pair(&self) -> Pair {
        self.parties.map(|party| party.collider)
    }

    /// Gives its events, and ends a projectile that ends at its first hit.
    pub(super) fn report(
        &self,
        world: &mut impl World,
        tick: TickContext,
        touches: &mut Touches,
        timeline: &mut Timeline,
        relay: &mut Relay,
    ) {
        let (Self { time, parties, .. }, pair) = (*self, self.pair());
        if pair.iter().any(|&one| live_pose(world, one).is_none()) {
            return;
        }
        let (point, normal) = self.contact(world, tick);
        if tick.settings.events {
            touches.see(
                ContactSample { parties, touching: true, impulse: 0.0, normal },
                || point,
                time,
                timeline,
            );
        }
        if world.has_event_handler() {
            relay.report_start(world, pair, None);
        }
        if world.dynamic_parents(pair).next().is_some() {
            return;
        }
        for (own, normal) in [(0, normal), (1, -normal)] {
            if let Some(body) = parties[own].body.filter(|&body| world.body_options(body).ends_at_first_hit) {
                let offset = world.collider(pair[own]).offset().unwrap_or_default();
                world.edit(body, BodyEdit::Pose(self.poses[own] * offset.inverse()));
                world.edit(body, BodyEdit::Disable);
                timeline.push_ending(
                    time,
                    Event::new(EventKind::Spent, [parties[own], parties[1 - own]], point, normal),
                );
            }
        }
    }

    /// The point of the touch, and the normal from the first side to the second.
    fn contact(&self, world: &impl World, tick: TickContext) -> (Vector, Vector) {
        let [skin_a, skin_b] = self.pair().map(|one| world.collider(one).skin());
        let [from, to] = self.poses.map(|pose| pose.translation);
        let found = world.contact_at(self.pair(), self.poses, tick.tolerances.prediction + skin_a + skin_b);
        found.unwrap_or((from.midpoint(to), (to - from).normalize_or_zero()))
    }
}
