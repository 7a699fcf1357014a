//! What a game has decided for the moment of impact: projectiles that end, and bodies that break.

use super::Map;
use super::dim::rapier::prelude::*;
use super::events::{Event, EventKind, Party, Sighting, contact_point};
use super::rules::Overrides;
use super::survey::{id, stirred_bodies};
use super::world::WorldParts;

/// A `Spent` or `Broke` event, by the handles of the world that was stepped.
pub(super) type Impact = Event;

/// The velocities from before a step, where a blow may have to be given back.
pub(super) struct Impacts(Map<RigidBodyHandle, RigidBodyVelocity<f32>>);

impl Impacts {
    pub(super) fn before_step(world: &WorldParts, overrides: &Overrides) -> Self {
        let mut before = Map::default();
        if overrides.bodies.values().any(|settings| settings.breaks_at.is_finite()) {
            stirred_bodies(world.view(), |handle, body| _ = before.insert(handle, *body.vels()));
        }
        Self(before)
    }

    /// Disables the bodies that ended or broke in the step.
    pub(super) fn after_step(self, world: &mut WorldParts, overrides: &Overrides) -> Vec<Impact> {
        let mut impacts = Vec::new();
        for (&body, settings) in &overrides.bodies {
            if (settings.ends_at_first_hit || settings.breaks_at.is_finite())
                && let Some(blow) = hardest_blow(world, body)
            {
                if blow.impulse > settings.breaks_at {
                    impacts.push(Impact { kind: EventKind::Broke, ..blow });
                } else if settings.ends_at_first_hit {
                    impacts.push(blow);
                }
            }
        }
        impacts.sort_unstable_by_key(|impact| id(impact.a.collider));
        for impact in impacts.iter().filter(|impact| impact.kind == EventKind::Broke) {
            self.give_back(world, impact, overrides.body(impact.a.body).breaks_at / impact.impulse);
        }
        for body in impacts.iter().filter_map(|impact| impact.a.body) {
            world.bodies[body].set_enabled(false);
        }
        impacts
    }

    /// Leaves the striker, and what is jointed to it, only `share` of what the blow did to them.
    fn give_back(&self, world: &mut WorldParts, impact: &Impact, share: f32) {
        let mut struck: Vec<_> = impact.b.body.into_iter().collect();
        let mut next = 0;
        while let Some(&handle) = struck.get(next) {
            next += 1;
            if !world.bodies[handle].is_dynamic() || Some(handle) == impact.a.body {
                continue;
            }
            let before = self.0.get(&handle).copied().unwrap_or_default();
            let body = &mut world.bodies[handle];
            body.set_vels(before + (*body.vels() - before) * share, false);
            for (a, b, ..) in world.impulse_joints.attached_enabled_joints(handle) {
                let other = if a == handle { b } else { a };
                if !struck.contains(&other) {
                    struck.push(other);
                }
            }
        }
    }
}

/// The most that any one other body gave to `handle` in the last step.
fn hardest_blow(world: &WorldParts, handle: RigidBodyHandle) -> Option<Impact> {
    let body = world
        .bodies
        .get(handle)
        .filter(|body| body.is_enabled() && !(body.is_dynamic() && body.is_sleeping()))?;
    let mut blows: Vec<Impact> = Vec::new();
    for pair in body.colliders().iter().flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider))
    {
        let Some(Sighting { parties, impulse, normal, .. }) = Sighting::of(pair, world.bodies, 0.0) else {
            continue;
        };
        let ([a, b], normal) = if parties[0].body == Some(handle) {
            (parties, normal)
        } else {
            ([parties[1], parties[0]], -normal)
        };
        let same = |other: Party| if b.body.is_some() { other.body == b.body } else { other == b };
        if let Some(blow) = blows.iter_mut().find(|blow| same(blow.b)) {
            blow.impulse += impulse;
        } else if impulse > 0.0 {
            blows.push(Event {
                replayed: false,
                kind: EventKind::Spent,
                a,
                b,
                tick: 0,
                point: contact_point(pair, world.bodies),
                normal,
                impulse,
            });
        }
    }
    blows.into_iter().max_by(|a, b| a.impulse.total_cmp(&b.impulse))
}
