//! What a game has decided for the moment of impact: projectiles that end, and bodies that break.

use super::Map;
use super::dim::rapier::prelude::*;
use super::events::{Event, EventKind, Party, Sighting, contact_point};
use super::rules::Overrides;
use super::survey::{id, stirred_bodies};
use super::world::WorldParts;

/// A `Spent` or `Broke` event, by the handles of the world that was stepped.
pub(super) type Impact = Event;

/// A body that can end or break, and the body or the lone collider that pushes on it.
type Struck = (RigidBodyHandle, Result<RigidBodyHandle, ColliderHandle>);

/// Follows the bodies that can end or break through a tick.
#[derive(Default)]
pub(super) struct Impacts {
    /// The velocities from before the step, where an impulse may have to be given back.
    before: Map<RigidBodyHandle, RigidBodyVelocity<f32>>,
    /// The impulses of the tick so far, so that what breaks does not depend on how the tick is cut.
    given: Map<Struck, f32>,
}

impl Impacts {
    pub(super) fn before_step(&mut self, world: &WorldParts, overrides: &Overrides) {
        self.before.clear();
        if overrides.bodies.values().any(|settings| settings.breaks_at.is_finite()) {
            stirred_bodies(world.view(), |handle, body| _ = self.before.insert(handle, *body.vels()));
        }
    }

    /// Disables the bodies that ended or broke in the step. Pairs whose step was taken `elsewhere` do not count.
    pub(super) fn after_step(
        &mut self,
        world: &mut WorldParts,
        overrides: &Overrides,
        elsewhere: impl Fn([Option<RigidBodyHandle>; 2]) -> bool,
    ) -> Vec<Impact> {
        // Each with the share of the step's impulse that its striker keeps.
        let mut impacts = Vec::new();
        for (&body, settings) in &overrides.bodies {
            if !settings.ends_at_first_hit && !settings.breaks_at.is_finite() {
                continue;
            }
            let hits = hits(world, body).into_iter().filter(|hit| !elsewhere([hit.a.body, hit.b.body]));
            let totals = hits.map(|hit| {
                let total = self.given.entry((body, hit.b.body.ok_or(hit.b.collider))).or_default();
                *total += hit.impulse;
                (hit, *total)
            });
            let Some((hit, total)) = totals.max_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
            if total > settings.breaks_at {
                let share = 1.0 - (total - settings.breaks_at) / hit.impulse;
                impacts.push((Impact { kind: EventKind::Broke, impulse: total, ..hit }, share));
            } else if settings.ends_at_first_hit {
                impacts.push((hit, 1.0));
            }
        }
        impacts.sort_unstable_by_key(|(impact, _)| id(impact.a.collider));
        for (impact, share) in impacts.iter().filter(|(impact, _)| impact.kind == EventKind::Broke) {
            self.give_back(world, impact, *share);
        }
        for body in impacts.iter().filter_map(|(impact, _)| impact.a.body) {
            world.bodies[body].set_enabled(false);
        }
        impacts.into_iter().map(|(impact, _)| impact).collect()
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
            let before = self.before.get(&handle).copied().unwrap_or_default();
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

/// What each other body gave to `handle` in the last step. Where neither is dynamic, a touch is a hit of no impulse.
fn hits(world: &WorldParts, handle: RigidBodyHandle) -> Vec<Impact> {
    let mut blows: Vec<Impact> = Vec::new();
    let is_stirred = |body: &&RigidBody| body.is_enabled() && !(body.is_dynamic() && body.is_sleeping());
    let Some(body) = world.bodies.get(handle).filter(is_stirred) else { return blows };
    for pair in body.colliders().iter().flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider))
    {
        let Some(Sighting { parties, impulse, normal, touching }) = Sighting::of(pair, world.bodies, 0.0)
        else {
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
        } else if impulse > 0.0
            || (touching && !body.is_dynamic() && world.view().dynamic_parent(b.collider).is_none())
        {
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
    blows
}
