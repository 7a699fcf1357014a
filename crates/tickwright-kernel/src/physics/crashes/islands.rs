//! Finds which bodies a crash involves, from contacts, joints and bounds alone.

use super::engine::{Body, Collider, World};
use crate::sort;
use crate::tolerances::FastPair;
use crate::{BodyId, Map, Pair};

/// Dynamic bodies that touch, are jointed or may meet, with a fast pair among them.
#[derive(Default)]
pub(super) struct Island {
    pub(super) bodies: Vec<BodyId>,
    pub(super) fast: Vec<FastPair>,
    /// What those cost to plan, in pairs of convex shapes.
    pub(super) weight: usize,
    /// The substeps that it would need as a heap.
    pub(super) heap_steps: u32,
    /// The mass of its heaviest body.
    pub(super) mass: f32,
    /// Whether it is planned whatever that costs.
    pub(super) exempt: bool,
}

pub(super) struct Islands {
    pub(super) all: Vec<Island>,
    owners: Map<BodyId, usize>,
    /// The pairs of bodies that may meet, each both ways round, in order.
    links: Vec<[BodyId; 2]>,
}

impl Islands {
    pub(super) fn new(world: &impl World, may_meet: impl Iterator<Item = Pair>) -> Self {
        let bodies = may_meet.filter_map(|[a, b]| world.dynamic_parent(a).zip(world.dynamic_parent(b)));
        let mut links: Vec<_> = bodies.flat_map(|(a, b)| [[a, b], [b, a]]).collect();
        sort::distinct(&mut links);
        Self { all: Vec::new(), owners: Map::default(), links }
    }

    pub(super) fn of(&self, body: BodyId) -> Option<&Island> {
        Some(&self.all[*self.owners.get(&body)?])
    }

    /// The place in `all` of the island that a body is in, which is searched out if it is new.
    pub(super) fn around(
        &mut self,
        world: &impl World,
        body: BodyId,
        is_exempt: impl Fn(BodyId) -> bool,
    ) -> usize {
        let index = *self.owners.entry(body).or_insert(self.all.len());
        if index == self.all.len() {
            let mut island = Island { bodies: vec![body], ..Island::default() };
            let mut next = 0;
            while let Some(&body) = island.bodies.get(next) {
                next += 1;
                island.mass = island.mass.max(world.body(body).mass());
                island.exempt |= is_exempt(body);
                visit_neighbours(world, &self.links, body, &mut |other| {
                    if world.body(other).is_dynamic() && world.body(other).is_enabled() {
                        self.owners.entry(other).or_insert_with(|| {
                            island.bodies.push(other);
                            index
                        });
                    }
                });
            }
            sort::distinct(&mut island.bodies);
            self.all.push(island);
        }
        index
    }
}

/// It may visit the body itself too.
fn visit_neighbours(world: &impl World, links: &[[BodyId; 2]], body: BodyId, visit: &mut dyn FnMut(BodyId)) {
    let first = links.partition_point(|link| link[0] < body);
    links[first..].iter().take_while(|link| link[0] == body).for_each(|link| visit(link[1]));
    world.jointed_to(body).for_each(&mut *visit);
    for own in world.body(body).colliders() {
        let others = world.contact_pairs_of(own).map(|[a, b]| if a == own { b } else { a });
        others.filter_map(|other| world.collider(other).parent()).for_each(&mut *visit);
    }
}
