//! Finds what a group's bodies came near that its side world did not hold.

use super::dim::parry;
use super::engine::{Collider, View};
use super::groups::Groups;
use super::pairs::solidity::asks_for_ccd;
use super::start::TickStart;
use super::toi::{self, Key, Path};
use crate::constants::{DEEP_OVERLAP, PRECISION};
use crate::sort;
use crate::{ColliderId, Pair};
use parry::bounding_volume::BoundingVolume;
use parry::partitioning::{Bvh, BvhBuildStrategy};

/// A member's collider came near `other`, so its group must grow and run again.
pub(super) struct Escape {
    pub(super) member: ColliderId,
    pub(super) other: ColliderId,
    /// How far the member went in the tick.
    pub(super) travel: f32,
    /// Whether the two would be seen to overlap.
    pub(super) is_deep: bool,
}

/// Looks at the groups that have `just_run`. Adds to `sensed` the pairs of a member and what it may have sensed or been
/// sensed by.
pub(super) fn find_escapes<C>(
    start: TickStart<impl View>,
    groups: &Groups<C>,
    just_run: &[bool],
    sensed: &mut Vec<Pair>,
) -> Vec<Escape> {
    let TickStart { world, tick, broad_phase, .. } = start;
    let mut members = Vec::new();
    for (group, outcome) in groups.outcomes.iter().enumerate() {
        for (&collider, keys) in outcome.iter().flat_map(|outcome| &outcome.paths) {
            members.extend(world.path(collider, keys).map(|path| (group, collider, path)));
        }
    }
    let near_enough = tick.tolerances.prediction / 2.0;
    let boxes: Vec<_> = members.iter().map(|(.., path)| path.swept_box(near_enough)).collect();
    // The members of one group have met in their side world, which says nothing of sensors.
    let may_meet = members
        .iter()
        .any(|&(group, collider, _)| group != members[0].0 || world.collider(collider).is_sensor());
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, if may_meet { &boxes } else { &[] });

    let (mut escapes, mut near) = (Vec::new(), Vec::new());
    for (&(group, member, path), aabb) in members.iter().zip(&boxes).filter(|(member, _)| just_run[member.0])
    {
        let mut check = |other: ColliderId, other_path: Option<Path>, is_held: bool| {
            let pair = [member, other];
            if pair.iter().any(|&one| world.collider(one).is_sensor()) {
                sensed.push(pair);
            } else if !is_held
                && asks_for_ccd(world, pair)
                && let Some(other_path) =
                    other_path.filter(|&other| meet(path, other, near_enough, tick.tolerance()))
            {
                let is_deep = meet(path, other_path, -DEEP_OVERLAP * tick.tolerance(), tick.tolerance());
                escapes.push(Escape { member, other, travel: path.length(), is_deep });
            }
        };
        broad_phase.within(
            world,
            aabb,
            &|other| groups.group_of(world.collider(other).parent()).is_none(),
            &mut near,
        );
        for &other in &near {
            let Some(shape) = start.swept(other) else { continue };
            let keys: [Key; 2] = [(0.0, shape.pose), (tick.dt, shape.pose_at(tick.dt))];
            check(other, world.path(other, &keys), groups.all[group].scenery.binary_search(&other).is_ok());
        }
        for other in tree
            .intersect_aabb(aabb)
            .map(|other| other as usize)
            .filter(|&other| boxes[other].intersects(aabb))
        {
            let (other_group, other, other_path) = members[other];
            if other > member || !just_run[other_group] {
                check(other, Some(other_path), other_group == group);
            }
        }
    }
    sort::stable_by(&mut escapes, |a, b| (a.member, a.other).cmp(&(b.member, b.other)));
    escapes
}

fn meet(a: Path, b: Path, distance: f32, tolerance: f32) -> bool {
    a.legs(b).any(|leg| {
        let [a, b] = &leg.shapes;
        toi::time_of_impact(a, b, distance, tolerance * PRECISION, leg.length).is_some()
            || toi::has_custom_pieces(a, b, leg.length, distance.max(0.0))
    })
}
