//! What the kernel reads of a mirror.

use super::dim::kernel::engine::{Body, Collider, Joint, Velocity, View};
use super::dim::parry::math::Vector;
use super::dim::parry::partitioning::Bvh;
use super::mirror::{JointData, Mirror};
use crate::imports;
use tickwright_kernel::{BodyId, BodyOptions, Ccd, ColliderId, JointId, Pair, StepParameters};

/// The bits of rapier.js's `ActiveHooks`.
const FILTERS_CONTACTS: u32 = 1;
const FILTERS_INTERSECTIONS: u32 = 2;

impl Mirror {
    fn asks_for(&self, pair: Pair, hook: u32) -> bool {
        self.has_hooks && pair.iter().any(|&one| self.data(one).traits.hooks & hook != 0)
    }
}

impl View for Mirror {
    fn gravity(&self) -> Vector {
        self.gravity
    }

    fn parameters(&self) -> &StepParameters {
        &self.parameters
    }

    fn body(&self, body: BodyId) -> impl Body {
        self.body_ref(body)
    }

    fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.bodies.iter().filter_map(|body| body.id)
    }

    fn active_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.active.iter().copied()
    }

    fn active_count(&self) -> usize {
        self.active.len()
    }

    fn visit_changed_bodies(&self, visit: impl FnMut(BodyId)) {
        self.edited_sleepers.iter().copied().for_each(visit);
    }

    fn collider(&self, collider: ColliderId) -> impl Collider<'_> {
        self.collider_ref(collider)
    }

    fn collider_at(&self, index: u32) -> Option<ColliderId> {
        Some(self.colliders.get(index as usize)?.as_ref()?.id)
    }

    fn tree(&self) -> &Bvh {
        &self.tree.bvh
    }

    fn visit_changed_colliders(&self, visit: impl FnMut(ColliderId)) {
        self.stale.iter().copied().for_each(visit);
    }

    /// Rapier's flags have a bit for each two kinds, in a row of four for each.
    fn collision_types_match(&self, pair: Pair) -> bool {
        let [a, b] = pair.map(|one| &self.data(one).traits);
        let [kind_a, kind_b] =
            [a, b].map(|one| one.parent.map_or(1, |body| self.rows[body.place()].kind as u32 % 4));
        (a.collision_types | b.collision_types) & (1 << (kind_a * 4 + kind_b) | 1 << (kind_b * 4 + kind_a))
            != 0
    }

    fn joint_count(&self) -> usize {
        self.joints.len()
    }

    fn attached_joints(&self, body: BodyId) -> impl Iterator<Item = (JointId, impl Joint)> {
        self.links[body.place()].joints.iter().map(|&place| (self.joints[place].id, &self.joints[place]))
    }

    fn multibody(&self, body: BodyId) -> Option<(u32, usize)> {
        self.links[body.place()].multibody
    }

    /// rapier.js shows only the one on the body.
    fn link_velocity(&self, _: BodyId) -> Option<Velocity> {
        None
    }

    fn joints_forbid_contacts(&self, [a, b]: [BodyId; 2]) -> bool {
        let links = &self.links[a.place()];
        let forbids = |joint: &JointData| !joint.contacts_enabled && joint.bodies.contains(&b);
        links.joints.iter().any(|&place| forbids(&self.joints[place])) || links.excuses(b)
    }

    fn has_hooks(&self) -> bool {
        self.has_hooks
    }

    fn filter_contacts(&self, pair @ [a, b]: Pair) -> Option<bool> {
        let flags = if self.asks_for(pair, FILTERS_CONTACTS) {
            imports::filter_contacts(a.index, b.index)
        } else {
            1
        };
        (flags >= 0).then_some(flags & 1 != 0)
    }

    fn filter_intersection(&self, pair @ [a, b]: Pair) -> bool {
        !self.asks_for(pair, FILTERS_INTERSECTIONS) || imports::filter_intersection(a.index, b.index)
    }

    fn body_options(&self, body: BodyId) -> BodyOptions {
        self.body_ref(body).options()
    }

    /// The kernel looks here for bodies that are stiff or can end, which the package does not offer.
    fn bodies_with_options(&self) -> impl Iterator<Item = (BodyId, BodyOptions)> {
        std::iter::empty()
    }

    fn joints_with_min_steps(&self) -> impl Iterator<Item = (impl Joint, u32)> {
        std::iter::empty::<(&JointData, u32)>()
    }

    fn layer_ccd(&self, _: ColliderId) -> Ccd {
        Ccd::All
    }
}
