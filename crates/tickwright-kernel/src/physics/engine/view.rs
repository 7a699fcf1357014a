//! What is read of a world.

use super::body::{Body, Velocity};
use super::collider::Collider;
use super::dim::parry::math::Vector;
use super::dim::parry::partitioning::Bvh;
use super::dim::parry::shape::ShapeType;
use super::joint::Joint;
use super::toi::{Extent, Key, Path};
use crate::{BodyId, BodyOptions, Ccd, ColliderId, JointId, MaybeSync, Pair, Party, StepParameters};

/// A world's bodies, colliders and joints, with the game's hooks and settings for them.
pub trait View: MaybeSync {
    /// In the world's units a second squared.
    fn gravity(&self) -> Vector;
    /// The world's own parameters.
    fn parameters(&self) -> &StepParameters;

    /// A body that is in the world.
    fn body(&self, body: BodyId) -> impl Body;
    /// All bodies, in order.
    fn bodies(&self) -> impl Iterator<Item = BodyId>;
    /// The bodies that were awake after the last step.
    fn active_bodies(&self) -> impl Iterator<Item = BodyId>;
    /// How many those are.
    fn active_count(&self) -> usize;
    /// Visits the bodies that may have been moved or woken without `active_bodies` showing it, some perhaps twice.
    fn visit_changed_bodies(&self, visit: impl FnMut(BodyId));

    /// A collider that is in the world.
    fn collider(&self, collider: ColliderId) -> impl Collider<'_>;
    /// The collider that has this index now.
    fn collider_at(&self, index: u32) -> Option<ColliderId>;
    /// A box around each enabled collider, by its index. The boxes may have slack, and the layout may depend on history.
    fn tree(&self) -> &Bvh;
    /// Visits the colliders that may not be as `tree` has them, removed ones too, some perhaps twice.
    fn visit_changed_colliders(&self, visit: impl FnMut(ColliderId));
    /// Whether the engine makes contacts between these two, given the kinds of their bodies.
    fn collision_types_match(&self, pair: Pair) -> bool;

    /// How many impulse joints there are.
    fn joint_count(&self) -> usize;
    /// A body's impulse joints, whether they act or not.
    fn attached_joints(&self, body: BodyId) -> impl Iterator<Item = (JointId, impl Joint)>;
    /// A number for the multibody that a body is a link of, and how many links that has.
    fn multibody(&self, body: BodyId) -> Option<(u32, usize)>;
    /// A link's velocity, where the one on its body is from before the last step's impacts.
    fn link_velocity(&self, body: BodyId) -> Option<Velocity>;
    /// Whether a joint between two bodies, or their multibody, turns off their contacts.
    fn joints_forbid_contacts(&self, bodies: [BodyId; 2]) -> bool;

    /// Whether the game has given hooks.
    fn has_hooks(&self) -> bool;
    /// The game's answer for a pair of solids: `None` for no contacts, and else whether they give impulses.
    fn filter_contacts(&self, pair: Pair) -> Option<bool>;
    /// The game's answer for a pair with a sensor.
    fn filter_intersection(&self, pair: Pair) -> bool;

    /// A body's settings.
    fn body_options(&self, body: BodyId) -> BodyOptions;
    /// The bodies whose settings are not the defaults.
    fn bodies_with_options(&self) -> impl Iterator<Item = (BodyId, BodyOptions)>;
    /// The joints that ask for a least number of steps, with that number.
    fn joints_with_min_steps(&self) -> impl Iterator<Item = (impl Joint, u32)>;
    /// What a collider's groups let it be kept solid against.
    fn layer_ccd(&self, collider: ColliderId) -> Ccd;

    /// Whether a collider is in the world.
    #[inline]
    fn has_collider(&self, collider: ColliderId) -> bool {
        self.collider_at(collider.index) == Some(collider)
    }

    /// A collider with its body.
    #[inline]
    fn party(&self, collider: ColliderId) -> Party {
        Party { body: self.collider(collider).parent(), collider }
    }

    /// The body that a collider is on, if forces move it.
    #[inline]
    fn dynamic_parent(&self, collider: ColliderId) -> Option<BodyId> {
        self.collider(collider).parent().filter(|&body| self.body(body).is_dynamic())
    }

    /// The same for both sides of a pair.
    #[inline]
    fn dynamic_parents(&self, pair: Pair) -> impl Iterator<Item = BodyId> {
        pair.into_iter().filter_map(|one| self.dynamic_parent(one))
    }

    /// Whether a collider is part of the fixed geometry.
    #[inline]
    fn is_level(&self, collider: ColliderId) -> bool {
        self.collider(collider).parent().is_none_or(|body| self.body(body).is_fixed())
    }

    /// Whether it is a mesh, a line, a height field or voxels of that.
    fn is_level_mesh(&self, collider: ColliderId) -> bool {
        use ShapeType::{HeightField, Polyline, TriMesh, Voxels};
        matches!(self.collider(collider).shape().shape_type(), HeightField | Polyline | TriMesh | Voxels)
            && self.is_level(collider)
    }

    /// Whether a collider is a soft body's surface, or rides on one.
    #[inline]
    fn is_soft(&self, collider: ColliderId) -> bool {
        self.collider(collider).parent().is_some_and(|body| self.body(body).soft_body().is_some())
    }

    /// Whether a joint will act in the next step.
    #[inline]
    fn is_joint_live(&self, joint: impl Joint) -> bool {
        joint.is_switched_on() && joint.bodies().iter().all(|&body| self.body(body).is_enabled())
    }

    /// The joints of a body that will.
    #[inline]
    fn live_joints(&self, body: BodyId) -> impl Iterator<Item = (JointId, impl Joint)> {
        self.attached_joints(body).filter(|&(_, joint)| self.is_joint_live(joint))
    }

    /// The body at the other end of each of those.
    #[inline]
    fn jointed_to(&self, body: BodyId) -> impl Iterator<Item = BodyId> {
        self.live_joints(body)
            .map(move |(_, joint)| joint.bodies())
            .map(move |[a, b]| if a == body { b } else { a })
    }

    /// Visits every body that may be awake, some perhaps twice.
    #[inline]
    fn visit_maybe_awake(&self, mut visit: impl FnMut(BodyId)) {
        self.active_bodies().for_each(&mut visit);
        self.visit_changed_bodies(visit);
    }

    /// A collider's way through the given poses. `None` if it is gone, or one of them is not finite.
    fn path<'a>(&'a self, id: ColliderId, keys: &'a [Key]) -> Option<Path<'a>> {
        let collider =
            (self.has_collider(id) && keys.iter().all(|key| key.1.is_finite())).then(|| self.collider(id))?;
        let pivot = match collider.parent().zip(collider.offset()) {
            Some((body, offset)) => offset.inverse_transform_point(self.body(body).local_center_of_mass()),
            None => Vector::ZERO,
        };
        let shape = collider.shape();
        Some(Path { shape, extent: Extent::of(shape), skin: collider.skin(), pivot, keys })
    }
}
