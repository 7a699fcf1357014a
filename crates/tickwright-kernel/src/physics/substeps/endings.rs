//! Ends the bodies that the game has set to end at an impact: projectiles that are spent, and bodies that break.

use super::dim::parry::math::Vector;
use super::engine::{Body, BodyEdit, ContactSample, ContactVisitor, Joint, Velocity, World};
use super::events::{Event, EventKind};
use crate::sort;
use crate::{BodyId, Map, Owner, Pair};

/// Follows those bodies through a tick.
#[derive(Default)]
pub(crate) struct Endings {
    /// The velocities from before the step, where an impulse may have to be given back.
    before: Map<BodyId, Velocity>,
    /// The impulse that each has had from each other owner so far, so that what breaks does not depend on the substeps.
    given: Map<(BodyId, Owner), f32>,
}

impl Endings {
    pub(crate) fn before_step(&mut self, world: &impl World) {
        self.before.clear();
        if world.bodies_with_options().any(|(_, options)| options.breaks_at.is_finite()) {
            world.visit_maybe_awake(|body| _ = self.before.insert(body, world.body(body).velocity()));
        }
    }

    /// Disables the bodies that ended in the step, and gives their events. A pair that `is_in_side_world` does not count.
    pub(crate) fn after_step(
        &mut self,
        world: &mut impl World,
        is_in_side_world: &dyn Fn(&Event) -> bool,
    ) -> Vec<Event> {
        // Each with the share of the step's impulse that its striker keeps.
        let mut endings = Vec::new();
        let can_end =
            world.bodies_with_options().filter(|(_, own)| own.ends_at_first_hit || own.breaks_at.is_finite());
        for (body, options) in can_end {
            let totals = hits(world, body).into_iter().filter(|hit| !is_in_side_world(hit)).map(|hit| {
                let total = self.given.entry((body, hit.b.owner())).or_default();
                *total += hit.impulse;
                (hit, *total)
            });
            let Some((hit, total)) = totals.max_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
            if total > options.breaks_at {
                let share = 1.0 - (total - options.breaks_at) / hit.impulse;
                endings.push((Event { kind: EventKind::Broke, impulse: total, ..hit }, share));
            } else if options.ends_at_first_hit {
                endings.push((hit, 1.0));
            }
        }
        if endings.is_empty() {
            return Vec::new();
        }
        sort::stable_by(&mut endings, |(a, _), (b, _)| a.a.collider.cmp(&b.a.collider));
        for (ending, share) in endings.iter().filter(|(ending, _)| ending.kind == EventKind::Broke) {
            self.give_back(world, ending, *share);
        }
        endings
            .iter()
            .filter_map(|(ending, _)| ending.a.body)
            .for_each(|body| world.edit(body, BodyEdit::Disable));
        endings.into_iter().map(|(ending, _)| ending).collect()
    }

    /// Leaves the striker, and what is jointed to it, only `share` of what the impact did to them.
    fn give_back(&self, world: &mut impl World, broke: &Event, share: f32) {
        let mut struck: Vec<_> = broke.b.body.into_iter().collect();
        let mut next = 0;
        while let Some(&id) = struck.get(next) {
            next += 1;
            if !world.body(id).is_dynamic() || Some(id) == broke.a.body {
                continue;
            }
            let (before, now) =
                (self.before.get(&id).copied().unwrap_or_default(), world.body(id).velocity());
            world.edit(id, BodyEdit::Velocity(before + (now - before) * share));
            for other in world
                .attached_joints(id)
                .filter(|(_, joint)| joint.has_acted())
                .flat_map(|(_, joint)| joint.bodies())
            {
                if !struck.contains(&other) {
                    struck.push(other);
                }
            }
        }
    }
}

/// What each other owner gave to a body in the last step, as `Spent` events.
fn hits(world: &impl World, id: BodyId) -> Vec<Event> {
    let body = world.body(id);
    let mut hits = Hits { world, body: id, found: Vec::new() };
    if body.is_enabled() && !(body.is_dynamic() && body.is_sleeping()) {
        body.colliders().for_each(|collider| world.visit_contacts_of(collider, &mut hits));
    }
    hits.found
}

struct Hits<'a, W> {
    world: &'a W,
    body: BodyId,
    found: Vec<Event>,
}

impl<W: World> ContactVisitor for Hits<'_, W> {
    fn skips(&self, _: Pair) -> bool {
        false
    }

    fn see(&mut self, sample: ContactSample, point: impl FnOnce() -> Vector) {
        let ContactSample { parties: [a, b], impulse, normal, touching } = sample;
        let ([a, b], normal) = if a.body == Some(self.body) { ([a, b], normal) } else { ([b, a], -normal) };
        // Where neither is dynamic, a touch is a hit with no impulse.
        let is_unsolved = || self.world.dynamic_parents([a.collider, b.collider]).next().is_none();
        if let Some(hit) = self.found.iter_mut().find(|hit| hit.b.owner() == b.owner()) {
            hit.impulse += impulse;
        } else if impulse > 0.0 || (touching && is_unsolved()) {
            self.found.push(Event { impulse, ..Event::new(EventKind::Spent, [a, b], point(), normal) });
        }
    }
}
