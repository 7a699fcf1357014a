//! Finds which bodies a crash involves, from contacts, joints and bounds alone.

use super::Map;
use super::dim::rapier::prelude::*;
use super::fast_pairs::FastPair;
use super::world::View;

/// Dynamic bodies that touch, are jointed or may meet, with a fast pair among them.
#[derive(Default)]
pub(super) struct Island {
    pub(super) bodies: Vec<RigidBodyHandle>,
    pub(super) fast: Vec<FastPair>,
    /// What those cost to plan, in pairs of convex shapes.
    pub(super) weight: usize,
    /// The steps that it would need as a heap.
    pub(super) heap_steps: u32,
    /// The mass of its heaviest body.
    pub(super) mass: f32,
    /// Whether it is planned whatever that costs.
    pub(super) exempt: bool,
}

pub(super) struct Islands<'a> {
    pub(super) all: Vec<Island>,
    owners: Map<RigidBodyHandle, usize>,
    world: View<'a>,
    narrow_phase: &'a NarrowPhase,
    /// The pairs of bodies that may meet, each both ways round, in order.
    links: Vec<[RigidBodyHandle; 2]>,
}

impl<'a> Islands<'a> {
    pub(super) fn new(
        world: View<'a>,
        narrow_phase: &'a NarrowPhase,
        may_meet: impl Iterator<Item = [ColliderHandle; 2]>,
    ) -> Self {
        let bodies = may_meet.filter_map(|[a, b]| world.dynamic_parent(a).zip(world.dynamic_parent(b)));
        let mut links: Vec<_> = bodies.flat_map(|(a, b)| [[a, b], [b, a]]).collect();
        links.sort_unstable_by_key(|link| link.map(place));
        Self { all: Vec::new(), owners: Map::default(), world, narrow_phase, links }
    }

    pub(super) fn of(&self, body: RigidBodyHandle) -> Option<&Island> {
        Some(&self.all[*self.owners.get(&body)?])
    }

    /// The place in `all` of the island that a body is in, which is searched out if it is new.
    pub(super) fn around(
        &mut self,
        body: RigidBodyHandle,
        is_exempt: impl Fn(RigidBodyHandle) -> bool,
    ) -> usize {
        let index = *self.owners.entry(body).or_insert(self.all.len());
        if index == self.all.len() {
            let mut island = Island { bodies: vec![body], ..Island::default() };
            let mut next = 0;
            while let Some(&body) = island.bodies.get(next) {
                next += 1;
                island.mass = island.mass.max(self.world.bodies[body].mass());
                island.exempt |= is_exempt(body);
                for other in neighbours(self.world, self.narrow_phase, &self.links, body) {
                    self.owners.entry(other).or_insert_with(|| {
                        island.bodies.push(other);
                        index
                    });
                }
            }
            island.bodies.sort_unstable_by_key(|&body| place(body));
            self.all.push(island);
        }
        index
    }
}

fn neighbours(
    world: View,
    narrow_phase: &NarrowPhase,
    links: &[[RigidBodyHandle; 2]],
    body: RigidBodyHandle,
) -> impl Iterator<Item = RigidBodyHandle> {
    let first = links.partition_point(|link| place(link[0]) < place(body));
    let linked = links[first..].iter().take_while(move |link| link[0] == body).map(|link| link[1]);
    let jointed = world.live_joints(body).flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
    let touching = world.bodies[body].colliders().iter().flat_map(move |&own| {
        let pairs = narrow_phase.contact_pairs_with(own).filter(|pair| pair.has_any_active_contact());
        let others =
            pairs.map(move |pair| if pair.collider1 == own { pair.collider2 } else { pair.collider1 });
        others.filter_map(move |other| world.colliders.get(other)?.parent())
    });
    let moves = move |&other: &RigidBodyHandle| {
        other != body && world.bodies.get(other).is_some_and(|other| other.is_dynamic() && other.is_enabled())
    };
    linked.chain(jointed).chain(touching).filter(moves)
}

fn place(body: RigidBodyHandle) -> u32 {
    body.into_raw_parts().0
}
