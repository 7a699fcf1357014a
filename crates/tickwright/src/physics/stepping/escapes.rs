//! Finds what a group's bodies came near that its side world did not hold.

use super::crashes::{Crashes, Start};
use super::dim::{parry, rapier::prelude::*};
use super::planner::{self, Key, Path};
use super::survey::{self, id};
use parry::bounding_volume::BoundingVolume;
use parry::partitioning::{Bvh, BvhBuildStrategy};

/// A member's collider came near `other`, so its group must grow and run again.
pub(super) struct Escape {
    pub(super) member: ColliderHandle,
    pub(super) other: ColliderHandle,
    /// How far the member went in the tick.
    pub(super) travel: f32,
    /// Whether the two would be seen to overlap.
    pub(super) deep: bool,
}

/// Looks at the groups that have `just_run`. Adds to `sensed` the pairs of a member and what it may have sensed
/// or been sensed by.
pub(super) fn find(
    start: Start,
    crashes: &Crashes,
    just_run: &[bool],
    sensed: &mut Vec<[ColliderHandle; 2]>,
) -> Vec<Escape> {
    let Start { world, rules, survey } = start;
    let mut members = Vec::new();
    for (group, outcome) in
        crashes.groups.iter().enumerate().filter_map(|(i, group)| Some((i, group.outcome.as_ref()?)))
    {
        for (&collider, keys) in &outcome.paths {
            members.extend(survey::path(world, collider, keys).map(|path| (group, collider, path)));
        }
    }
    let boxes: Vec<_> =
        members.iter().map(|(.., path)| path.swept_box(rules.limits.prediction / 2.0)).collect();
    // The members of one group have met in their side world, which tells nothing of sensors.
    let may_meet = members
        .iter()
        .any(|&(group, collider, _)| group != members[0].0 || world.colliders[collider].is_sensor());
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, if may_meet { &boxes } else { &[] });

    let (mut escapes, mut near) = (Vec::new(), Vec::new());

    for (&(group, member, path), aabb) in members.iter().zip(&boxes).filter(|(member, _)| just_run[member.0])
    {
        let mut check = |other: ColliderHandle, other_path: Option<Path>, held: bool| {
            let pair = [member, other];
            if pair.iter().any(|&one| world.colliders[one].is_sensor()) {
                sensed.push(pair);
            } else if !held
                && rules.asks_for_ccd(world, pair)
                && let Some(other_path) =
                    other_path.filter(|&other| meet(start, path, other, rules.limits.prediction / 2.0))
            {
                let deep = meet(start, path, other_path, -2.0 * rules.limits.tolerance);
                escapes.push(Escape { member, other, travel: path.length(), deep });
            }
        };
        survey.within(
            world,
            aabb,
            |other| crashes.group_of(world.colliders[other].parent()).is_none(),
            &mut near,
        );
        for &other in &near {
            let Some(mover) = survey.mover(world, other) else { continue };
            let keys: [Key; 2] = [(0.0, mover.pose), (rules.dt, mover.pose_at(rules.dt))];
            let held =
                crashes.groups[group].scenery.binary_search_by_key(&id(other), |&held| id(held)).is_ok();
            check(other, survey::path(world, other, &keys), held);
        }
        for other in tree
            .intersect_aabb(aabb)
            .map(|other| other as usize)
            .filter(|&other| boxes[other].intersects(aabb))
        {
            let (other_group, other, other_path) = members[other];
            if id(other) > id(member) || !just_run[other_group] {
                check(other, Some(other_path), other_group == group);
            }
        }
    }
    escapes.sort_unstable_by_key(|escape| (id(escape.member), id(escape.other)));
    escapes
}

fn meet(start: Start, a: Path, b: Path, distance: f32) -> bool {
    let limits = start.rules.limits;
    a.legs(b).any(|leg| {
        let [a, b] = &leg.movers;
        planner::meeting(a, b, distance, limits.tolerance / 8.0, leg.length).is_some()
            || planner::has_custom_pieces(a, b, leg.length, distance.max(0.0))
    })
}
