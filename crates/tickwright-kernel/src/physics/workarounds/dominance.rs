//! Lets a dominant body strike another.
//!
//! Rapier's solver takes a dominant body to be at rest, so one that moves runs through whatever it hits. For the step of
//! an impact it is made kinematic, which is just as unyielding and does have a velocity.

use super::Workaround;
use super::engine::{Body, BodyEdit, BodyKind, Velocity, World};
use super::pairs::assemblies::is_free;
use crate::tolerances::FastPair;
use crate::{BodyId, Pair};

#[must_use]
pub(crate) struct Dominance {
    /// Each such body, its dominance group, and that of what it strikes, which it has for the step.
    unyielding: Vec<(BodyId, i8, i8)>,
    dt: f32,
}

impl Dominance {
    pub(crate) fn apply(world: &mut impl World, fast: &[FastPair], dt: f32) -> Self {
        let unyielding = strikers(world, fast);
        for &(body, _, lower) in &unyielding {
            world.edit(body, BodyEdit::Kind(BodyKind::KinematicByVelocity));
            world.edit(body, BodyEdit::Dominance(lower));
        }
        Self { unyielding, dt }
    }
}

fn strikers(world: &impl World, fast: &[FastPair]) -> Vec<(BodyId, i8, i8)> {
    let rank = |collider| world.dynamic_parent(collider).map(|body| (body, world.body(body).dominance()));
    let impacts = || {
        fast.iter()
            .filter(|fast| fast.limit.is_impact)
            .flat_map(|&FastPair { pair: [a, b], .. }| [[a, b], [b, a]])
    };
    let dominant = |[own, other]: Pair| rank(own).zip(rank(other)).filter(|(own, other)| own.1 > other.1);
    let mut strikers: Vec<(BodyId, i8, i8)> = Vec::new();
    for ((body, group), (_, lower)) in impacts().filter_map(dominant) {
        // One that is itself struck in this step, or is jointed, has to yield to that.
        let is_struck =
            impacts().any(|pair| world.dynamic_parent(pair[0]) == Some(body) && dominant(pair).is_none());
        let moves = world.body(body).velocity() != Velocity::default();
        if !is_struck && moves && is_free(world, body) && strikers.iter().all(|known| known.0 != body) {
            strikers.push((body, group, lower));
        }
    }
    strikers
}

impl<W: World> Workaround<W> for Dominance {
    fn undo(self, world: &mut W) {
        for (id, group, _) in self.unyielding {
            world.edit(id, BodyEdit::Kind(BodyKind::Dynamic));
            world.edit(id, BodyEdit::Dominance(group));
            // It felt no force while it was kinematic.
            let body = world.body(id);
            let impulse = BodyEdit::Impulse(
                (body.force() + body.weight(world.gravity())) * self.dt,
                body.torque() * self.dt,
            );
            world.edit(id, impulse);
        }
    }
}
