//! Follows the solid pairs that the solver leaves alone, such as a kinematic bullet and a kinematic player.
//!
//! No step is cut for them, so Rapier's narrow phase sees them only if they overlap as a step starts.

use super::dim::{parry, rapier::prelude::*};
use super::events::{Event, EventKind, Party, Relay, Sighting, Timeline, Touches};
use super::planner::{self, Key};
use super::rules::Rules;
use super::run::Span;
use super::survey::{self, Survey, id, touch_unsolved};
use super::witness::Elsewhere;
use super::world::{View, WorldParts, collider_pose, is_live};

/// The pairs that may meet in this step, each collider with where it was before it.
#[derive(Clone, Default)]
pub(super) struct Unsolved(Vec<[(ColliderHandle, Pose); 2]>);

/// The moment at which such a pair came to touch.
pub(super) struct Hit {
    time: f32,
    parties: [Party; 2],
    /// The colliders' poses then.
    poses: [Pose; 2],
}

fn pose(world: View, handle: ColliderHandle) -> Option<Pose> {
    let collider = world.colliders.get(handle)?;
    let body = world.body_of(collider);
    is_live(collider, body).then(|| collider_pose(collider, body))
}

impl Unsolved {
    pub(super) fn before_step(&mut self, world: View, survey: Option<&Survey>) {
        self.0.clear();
        let start = |&[a, b]: &[ColliderHandle; 2]| Some([(a, pose(world, a)?), (b, pose(world, b)?)]);
        self.0.extend(survey.into_iter().flat_map(Survey::unsolved).filter_map(start));
    }

    /// The step's hits, in the order that they happened.
    pub(super) fn after_step(
        &self,
        world: &WorldParts,
        rules: Rules,
        elsewhere: Option<&dyn Elsewhere>,
        span: Span,
    ) -> Vec<Hit> {
        let view = world.view();
        let hit = |starts: &[(ColliderHandle, Pose); 2]| {
            let pair = starts.map(|(collider, _)| collider);
            let ends = [pose(view, pair[0])?, pose(view, pair[1])?];
            let parties = pair.map(|one| Party::of(view.colliders, one));
            let straight: [[Key; 2]; 2] = [0, 1].map(|i| [(span.start, starts[i].1), (span.end, ends[i])]);
            let keys =
                [0, 1].map(|i| elsewhere.and_then(|groups| groups.keys(parties[i])).unwrap_or(&straight[i]));
            let (a, b) = (survey::path(view, pair[0], keys[0])?, survey::path(view, pair[1], keys[1])?);
            // A touch must be deeper than the sweep's error, or a body that passes close would make one.
            let precision = rules.limits.tolerance / 32.0;
            let (time, poses) = a.legs(b).find_map(|leg| {
                let [a, b] = &leg.movers;
                let time = planner::meeting(a, b, -2.0 * precision, precision, leg.length)?.time;
                Some((leg.start + time, [a.pose_at(time), b.pose_at(time)]))
            })?;
            // What overlapped from the start is the narrow phase's to tell.
            (time > span.start).then_some(Hit { time, parties, poses })
        };
        let touching =
            self.0.iter().filter(|pair| touch_unsolved(view, rules.hooks, pair.map(|(one, _)| one)));
        let mut hits: Vec<_> = touching.filter_map(hit).collect();
        let order = |hit: &Hit| hit.parties.map(|party| id(party.collider));
        hits.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(order(a).cmp(&order(b))));
        hits
    }
}

impl Hit {
    /// Gives its events, and ends a projectile that ends at its first hit.
    pub(super) fn tell(
        &self,
        world: &mut WorldParts,
        rules: Rules,
        touches: &mut Touches,
        timeline: &mut Timeline,
        relay: &mut Relay,
    ) {
        let Self { time, parties, .. } = *self;
        let pair = parties.map(|party| party.collider);
        if pair.iter().any(|&one| pose(world.view(), one).is_none()) {
            return;
        }
        let (point, normal) = self.contact(world.view(), rules);
        if rules.settings.events {
            touches.see(Sighting { parties, touching: true, impulse: 0.0, normal }, || point, time, timeline);
        }
        if let Some(handler) = rules.handler {
            let mut contacts = ContactPair::default();
            [contacts.collider1, contacts.collider2] = pair;
            relay.announce_pair(world, handler, pair, &contacts);
        }
        if pair.iter().any(|&one| world.view().dynamic_parent(one).is_some()) {
            return;
        }
        for (own, normal) in [(0, normal), (1, -normal)] {
            let (a, b) = (parties[own], parties[1 - own]);
            if let Some(body) = a.body.filter(|_| rules.overrides.body(a.body).ends_at_first_hit) {
                let offset = world.colliders[a.collider].position_wrt_parent().copied().unwrap_or_default();
                world.bodies[body].set_position(self.poses[own] * offset.inverse(), false);
                world.bodies[body].set_enabled(false);
                let kind = EventKind::Spent;
                timeline.push_impact(
                    time,
                    Event { kind, a, b, tick: 0, point, normal, impulse: 0.0, replayed: false },
                );
            }
        }
    }

    /// The point of the touch, and the normal from the first side to the second.
    fn contact(&self, world: View, rules: Rules) -> (Vector, Vector) {
        let [a, b] = self.parties.map(|party| &world.colliders[party.collider]);
        let within = rules.limits.prediction + a.contact_skin() + b.contact_skin();
        let [from, to] = self.poses.map(|pose| pose.translation);
        match parry::query::contact(&self.poses[0], a.shape(), &self.poses[1], b.shape(), within) {
            Ok(Some(contact)) => (contact.point1.midpoint(contact.point2), contact.normal1),
            _ => (from.midpoint(to), (to - from).normalize_or_zero()),
        }
    }
}
