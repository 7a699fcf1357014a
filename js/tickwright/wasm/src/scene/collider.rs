//! A collider, and which pairs Rapier lets touch. The tests follow its narrow phase, which offers no way to ask.

use std::rc::Rc;

use super::body::{DYNAMIC, FIXED, Row};
use super::dim::{self, parry};
use super::planner::{Extent, Motion, Mover};
use super::{Scene, numbers};
use crate::exchange::Reader;
use parry::bounding_volume::Aabb;
use parry::math::Pose;
use parry::shape::Shape;

/// The values of `Traits::ccd`, but for the one that turns it off.
const CCD_ALL: u32 = 0;
const CCD_LEVEL: u32 = 1;

pub(super) struct Collider {
    pub(super) shape: Rc<dyn Shape>,
    pub(super) extent: Extent,
    pub(super) traits: Traits,
    /// Whether it was made or edited since the last survey.
    pub(super) changed: bool,
    /// The first listing of near pairs that it can be in.
    pub(super) born: u32,
    /// Whether it is in the tree of still colliders.
    pub(super) planted: bool,
    /// The rest is as of the last survey. An active collider was awake or changed.
    pub(super) active: bool,
    pub(super) pose: Pose,
    pub(super) aabb: Aabb,
    pub(super) swift: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    pub(super) body: Option<u32>,
    pub(super) enabled: bool,
    pub(super) sensor: bool,
    ccd: u32,
    collision_groups: u32,
    solver_groups: u32,
    collision_types: u32,
    pub(super) skin: f32,
    /// From its body, or from the origin if it has none.
    pub(super) offset: Pose,
}

impl Traits {
    #[inline(never)]
    pub(super) fn read(input: &mut Reader, rows: &[Row]) -> Self {
        let mut traits = Self {
            body: Some(input.word()).filter(|&body| body != u32::MAX),
            enabled: input.word() != 0,
            sensor: input.word() != 0,
            ccd: input.word(),
            collision_groups: input.word(),
            solver_groups: input.word(),
            collision_types: input.word(),
            skin: input.number(),
            offset: numbers::pose(input.numbers()),
        };
        // A collider of a fixed body stays where the game puts it, whatever its offset says.
        if let Some(body) = traits.body.filter(|_| input.word() != 0) {
            let (parent, placed) = (numbers::pose(rows[body as usize].pose), numbers::pose(input.numbers()));
            let due = parent * traits.offset;
            let turn = dim::spin_rate(dim::turn_between(due.rotation, placed.rotation));
            if due.translation.distance(placed.translation) + turn > 1e-4 {
                traits.offset = parent.inv_mul(&placed);
            }
        }
        traits
    }
}

impl Collider {
    pub(super) fn new(shape: Rc<dyn Shape>, born: u32) -> Self {
        Self {
            extent: Extent::of(&*shape),
            shape,
            traits: Traits::default(),
            changed: true,
            born,
            planted: false,
            active: false,
            pose: Pose::IDENTITY,
            aabb: Aabb::new_invalid(),
            swift: false,
        }
    }

    pub(super) fn moving(&self, pose: Pose, motion: Motion) -> Mover<'_> {
        Mover::new(&*self.shape, self.extent, self.traits.skin, pose, motion)
    }
}

/// rapier.js keeps memberships in the high half of a word, and the filter in the low one.
fn groups_agree(a: u32, b: u32) -> bool {
    (a >> 16) & b != 0 && (b >> 16) & a != 0
}

impl Scene {
    pub(super) fn collider(&self, id: u32) -> Option<&Collider> {
        self.colliders.get(id as usize)?.as_ref()
    }

    pub(super) fn both(&self, [a, b]: [u32; 2]) -> Option<[&Collider; 2]> {
        Some([self.collider(a)?, self.collider(b)?])
    }

    /// A collider on its way, as it was surveyed.
    pub(super) fn mover<'a>(&self, collider: &'a Collider) -> Mover<'a> {
        let motion = collider.traits.body.map(|body| self.bodies[body as usize].motion);
        collider.moving(collider.pose, motion.unwrap_or_default())
    }

    /// Where a collider is by its body's row, which after a step is later than the survey.
    pub(super) fn pose_now(&self, collider: &Collider) -> Pose {
        let Traits { body, offset, .. } = collider.traits;
        body.map_or(offset, |body| numbers::pose(self.rows[body as usize].pose) * offset)
    }

    fn kind(&self, collider: &Collider) -> u32 {
        collider.traits.body.map_or(FIXED, |body| self.rows[body as usize].kind as u32)
    }

    pub(super) fn is_level(&self, collider: &Collider) -> bool {
        self.kind(collider) == FIXED
    }

    /// Whether the narrow phase looks at the pair at all.
    pub(super) fn notice(&self, [a, b]: [&Collider; 2]) -> bool {
        let (kind_a, kind_b, a, b) = (self.kind(a), self.kind(b), &a.traits, &b.traits);
        let kinds = (1 << (kind_a * 4 + kind_b)) | (1 << (kind_b * 4 + kind_a));
        (a.body.is_none() || a.body != b.body)
            && groups_agree(a.collision_groups, b.collision_groups)
            && (a.collision_types | b.collision_types) & kinds != 0
    }

    /// Whether the solver would push the two apart.
    pub(super) fn collide(&self, pair: [&Collider; 2]) -> bool {
        let [a, b] = pair.map(|collider| &collider.traits);
        let excused = |(a, b): (u32, u32)| self.excused.binary_search(&[a.min(b), a.max(b)]).is_ok();
        !a.sensor
            && !b.sensor
            && groups_agree(a.solver_groups, b.solver_groups)
            && pair.iter().any(|collider| self.kind(collider) == DYNAMIC)
            && self.notice(pair)
            && !a.body.zip(b.body).is_some_and(excused)
    }

    /// Whether each asks to be kept solid against the other.
    pub(super) fn ask_to_be_solid(&self, [a, b]: [&Collider; 2]) -> bool {
        let asks = |own: &Collider, other| {
            own.traits.ccd == CCD_ALL || (own.traits.ccd == CCD_LEVEL && self.is_level(other))
        };
        asks(a, b) && asks(b, a)
    }
}
