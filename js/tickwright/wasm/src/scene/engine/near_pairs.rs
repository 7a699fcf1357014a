//! Finds which pairs may touch after a step. Asking rapier.js about a pair is slow, so this spares most of the asking.

use super::dim::kernel::broad_phase::overlapping;
use super::dim::kernel::engine::{Collider, View};
use super::dim::kernel::{pairs, toi};
use super::dim::parry::bounding_volume::{Aabb, BoundingVolume};
use super::dim::parry::math::{DIM, Pose, Vector};
use super::dim::parry::query::details::distance_support_map_support_map;
use super::dim::{self};
use super::mirror::{ColliderData, KnownGap, Mirror};
use tickwright_kernel::{ColliderId, Pair};

/// How near a pair is after a step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nearness {
    /// Within the slop.
    Close,
    /// It may have been that close within the step.
    Near,
    Far,
}

impl Mirror {
    /// The colliders whose boxes are within `margin` of one's own.
    pub(super) fn neighbours(&self, own: ColliderId, margin: f32) -> impl Iterator<Item = ColliderId> {
        let Aabb { mins, maxs } = self.data(own).aabb;
        let around = Aabb::new(mins - margin, maxs + margin);
        let others = overlapping(self.tree(), around).filter(move |&other| other != own.index);
        others
            .filter_map(|other| self.collider_at(other))
            .filter(move |&other| self.data(other).aabb.intersects(&around))
    }

    /// Whether the engine makes contacts between two colliders.
    pub(super) fn makes_contacts(&self, pair: Pair) -> bool {
        !pair.iter().any(|&one| self.data(one).traits.sensor) && pairs::make_contacts(self, pair)
    }

    /// The pairs with an awake body whose boxes are near enough for contacts, in order, each with how near it is.
    pub(super) fn near_pairs(&self, skips: &dyn Fn(Pair) -> bool) -> Vec<(Pair, Nearness)> {
        let (margin, mut keys) =
            (self.last_step.prediction_distance().max(self.parameters.slop()), Vec::new());
        for &own in self.active.iter().flat_map(|body| &self.links[body.place()].colliders) {
            let is_awake = |one: ColliderId| {
                self.data(one).traits.parent.is_some_and(|body| self.bodies[body.place()].awake)
            };
            let others = self.neighbours(own, margin).filter(|&other| other > own || !is_awake(other));
            let pairs = others.map(|other| [own.min(other), own.max(other)]);
            let wanted = pairs.filter(|&pair| !skips(pair) && self.makes_contacts(pair));
            keys.extend(wanted.map(|[a, b]| (a.place() as u64) << 32 | b.place() as u64));
        }
        // A heap has thousands, which sort far quicker as numbers.
        keys.sort_unstable();
        let pairs = keys
            .into_iter()
            .filter_map(|key| Some([self.collider_at((key >> 32) as u32)?, self.collider_at(key as u32)?]));
        let Ok(mut gaps) = self.gaps.lock() else { return Vec::new() };
        let mut known = std::mem::take(&mut *gaps).into_iter().peekable();
        let with_nearness = |pair| {
            while known.next_if(|known| known.pair < pair).is_some() {}
            (pair, self.nearness(pair, known.next_if(|known| known.pair == pair), &mut gaps))
        };
        pairs.map(with_nearness).collect()
    }

    pub(super) fn nearness(&self, pair: Pair, known: Option<KnownGap>, kept: &mut Vec<KnownGap>) -> Nearness {
        let [a, b] = pair.map(|one| self.collider_ref(one));
        let [large, small] = if a.data.extent.radius >= b.data.extent.radius { [a, b] } else { [b, a] };
        let relative = large.pose().inv_mul(&small.pose());
        let [large_before, small_before] = [large, small].map(|one| {
            let offset = one.data.traits.offset;
            one.parent().map_or(offset, |body| self.bodies[body.place()].before_step.0 * offset)
        });
        // A speculative contact acts a step ahead, so twice as far.
        let slop = self.parameters.slop();
        let marks = [slop, slop + 2.0 * drift(small.data, &large_before.inv_mul(&small_before), &relative)];
        let by_face =
            face_gap(large.data, small.data, &relative).filter(|&(gap, is_exact)| is_exact || gap > marks[1]);
        let gap = by_face.map(|(gap, _)| gap).unwrap_or_else(|| {
            let holds = |known: &KnownGap| {
                let error = 2.0 * drift(small.data, &known.relative, &relative);
                marks.iter().all(|mark| (known.gap - mark).abs() > error) && known.gap.is_finite()
            };
            let found = known.filter(holds).unwrap_or_else(|| KnownGap {
                pair,
                relative,
                gap: gap(large.data, small.data, &relative, 2.0 * marks[1]),
            });
            kept.push(found);
            found.gap
        });
        match (gap <= marks[0], gap <= marks[1]) {
            (true, _) => Nearness::Close,
            (false, true) => Nearness::Near,
            (false, false) => Nearness::Far,
        }
    }
}

/// The gap between two colliders, or less of an overlap than they have. It is infinite if it is known only to be over `within`.
fn gap(large: &ColliderData, small: &ColliderData, relative: &Pose, within: f32) -> f32 {
    let (a, b) = (large.at(Pose::IDENTITY), small.at(*relative));
    // The depth of an overlap takes far longer to find than a distance.
    match [a.shape, b.shape].map(|shape| shape.as_polygonal_feature_map()) {
        [Some((core_a, border_a)), Some((core_b, border_b))] => {
            distance_support_map_support_map(relative, core_a, core_b) - border_a - border_b - a.skin - b.skin
        }
        _ => toi::gap(&a, &b, within).unwrap_or(f32::INFINITY),
    }
}

/// The gap from a box's face to a convex shape, and whether the shape's nearest point is before that face. If it is not, the
/// true gap may be wider.
fn face_gap(owner: &ColliderData, other: &ColliderData, relative: &Pose) -> Option<(f32, bool)> {
    let (half, support) = (owner.shape.as_cuboid()?.half_extents, other.shape.as_support_map()?);
    let centre = relative * other.extent.centre;
    let axis = (centre.abs() - half).max_position();
    let mut normal = Vector::ZERO;
    normal[axis] = centre[axis].signum();
    let nearest = support.support_point(relative, -normal);
    let gap = nearest.dot(normal) - half[axis] - owner.traits.skin - other.traits.skin;
    Some((gap, (0..DIM).all(|i| i == axis || nearest[i].abs() <= half[i]) && gap > -half[axis]))
}

/// How far any point of a collider is between two of its poses.
fn drift(collider: &ColliderData, from: &Pose, to: &Pose) -> f32 {
    let arm = collider.extent.centre.length() + collider.extent.radius;
    from.translation.distance(to.translation) + dim::turn_bound(from.rotation, to.rotation) * arm
}
