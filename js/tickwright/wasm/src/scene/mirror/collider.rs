//! A mirrored collider.

use std::sync::Arc;

use super::body::BodyData;
use super::dim::kernel::engine::Collider;
use super::dim::kernel::toi::{Extent, Motion, SweptShape};
use super::dim::parry::bounding_volume::Aabb;
use super::dim::parry::math::Pose;
use super::dim::parry::shape::Shape;
use super::{dim, numbers};
use crate::exchange::Input;
use crate::layout::Row;
use tickwright_kernel::{BodyId, ColliderId};

/// Rapier's default `ActiveCollisionTypes`: a dynamic body with any other.
const USUAL_COLLISION_TYPES: u32 = 0b1111;

/// In the world's units or radians. A collider of a fixed body that is further from where its offset puts it has been moved.
const MISPLACED: f32 = 1e-4;

#[derive(Clone)]
pub(crate) struct ColliderData {
    pub(crate) id: ColliderId,
    pub(crate) shape: Arc<dyn Shape>,
    pub(crate) extent: Extent,
    pub(crate) traits: Traits,
    /// Its box in the tree, with its skin.
    pub(crate) aabb: Aabb,
}

/// All of a collider but its shape.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    pub(crate) parent: Option<BodyId>,
    pub(crate) enabled: bool,
    pub(crate) sensor: bool,
    collision_groups: u32,
    solver_groups: u32,
    pub(crate) collision_types: u32,
    /// rapier.js's `ActiveHooks` and `ActiveEvents`.
    pub(crate) hooks: u32,
    events: u32,
    force_threshold: f32,
    pub(crate) skin: f32,
    friction: f32,
    restitution: f32,
    /// From its body, or from the origin if it has none.
    pub(crate) offset: Pose,
}

impl Traits {
    /// As `src/mirror/collider-traits.ts` writes them.
    pub(crate) fn read(input: &mut Input, bodies: &[BodyData], rows: &[Row]) -> Self {
        let mut traits = Self {
            parent: bodies.get(input.word() as usize).and_then(|body| body.id),
            enabled: input.flag(),
            sensor: input.flag(),
            collision_groups: input.word(),
            solver_groups: input.word(),
            collision_types: input.word(),
            hooks: input.word(),
            events: input.word(),
            force_threshold: input.number(),
            skin: input.number(),
            friction: input.number(),
            restitution: input.number(),
            offset: numbers::pose(input.numbers()),
        };
        // A collider of a fixed body stays where the game puts it, whatever its offset says.
        if let Some(body) = traits.parent.filter(|_| input.flag()) {
            let (parent, placed) = (numbers::pose(rows[body.place()].pose), numbers::pose(input.numbers()));
            let due = parent * traits.offset;
            let turn = dim::spin_rate(dim::turn_between(due.rotation, placed.rotation));
            if due.translation.distance(placed.translation) + turn > MISPLACED {
                traits.offset = parent.inv_mul(&placed);
            }
        }
        traits
    }
}

impl ColliderData {
    /// Its shape, standing at a pose.
    pub(crate) fn at(&self, pose: Pose) -> SweptShape<'_> {
        SweptShape::new(&*self.shape, self.extent, self.traits.skin, pose, Motion::default())
    }
}

/// rapier.js keeps memberships in the high half of a word, and the filter in the low one.
fn groups_match(a: u32, b: u32) -> bool {
    (a >> 16) & b != 0 && (b >> 16) & a != 0
}

#[derive(Clone, Copy)]
pub(crate) struct ColliderRef<'a> {
    pub(crate) data: &'a ColliderData,
    pub(crate) bodies: &'a [BodyData],
    pub(crate) rows: &'a [Row],
}

impl<'a> Collider<'a> for ColliderRef<'a> {
    fn shape(self) -> &'a dyn Shape {
        &*self.data.shape
    }

    fn parent(self) -> Option<BodyId> {
        self.data.traits.parent
    }

    fn offset(self) -> Option<Pose> {
        self.parent().map(|_| self.data.traits.offset)
    }

    #[inline(never)]
    fn pose(self) -> Pose {
        let offset = self.data.traits.offset;
        self.parent().map_or(offset, |body| self.bodies[body.place()].pose * offset)
    }

    fn is_enabled(self) -> bool {
        self.data.traits.enabled && self.parent().is_none_or(|body| self.rows[body.place()].enabled != 0.0)
    }

    /// The package enables a body's colliders as it reads the body.
    fn is_live(self) -> bool {
        self.is_enabled()
    }

    fn is_sensor(self) -> bool {
        self.data.traits.sensor
    }

    fn skin(self) -> f32 {
        self.data.traits.skin
    }

    fn friction(self) -> f32 {
        self.data.traits.friction
    }

    fn restitution(self) -> f32 {
        self.data.traits.restitution
    }

    fn layers(self) -> u32 {
        Some(self.data.traits.collision_groups >> 16).filter(|&layers| layers != 0xffff).unwrap_or(u32::MAX)
    }

    fn collision_groups_match(self, other: Self) -> bool {
        groups_match(self.data.traits.collision_groups, other.data.traits.collision_groups)
    }

    fn solver_groups_match(self, other: Self) -> bool {
        groups_match(self.data.traits.solver_groups, other.data.traits.solver_groups)
    }

    fn has_unusual_collision_types(self) -> bool {
        self.data.traits.collision_types & !USUAL_COLLISION_TYPES != 0
    }

    /// rapier.js has no such hook.
    fn has_contact_hook(self) -> bool {
        false
    }

    fn wants_collision_events(self) -> bool {
        self.data.traits.events & 1 != 0
    }

    fn force_threshold(self) -> Option<f32> {
        (self.data.traits.events & 2 != 0).then_some(self.data.traits.force_threshold)
    }
}
