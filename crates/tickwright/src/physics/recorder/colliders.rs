//! A collider, but for its shape, as a list of fields, and back.

use super::dim::rapier::prelude::*;
use super::numbers::{self, place, pose};
use crate::recording::entry::{ColliderField, Combine, Groups};
use crate::recording::values::Real;

pub(super) type Description = [ColliderField; 13];

const RULES: [(CoefficientCombineRule, Combine); 6] = [
    (CoefficientCombineRule::Average, Combine::Average),
    (CoefficientCombineRule::Min, Combine::Min),
    (CoefficientCombineRule::Multiply, Combine::Multiply),
    (CoefficientCombineRule::Max, Combine::Max),
    (CoefficientCombineRule::ClampedSum, Combine::ClampedSum),
    (CoefficientCombineRule::GeometricMean, Combine::GeometricMean),
];

const PAIRINGS: [ActiveCollisionTypes; 6] = [
    ActiveCollisionTypes::DYNAMIC_DYNAMIC,
    ActiveCollisionTypes::DYNAMIC_KINEMATIC,
    ActiveCollisionTypes::DYNAMIC_FIXED,
    ActiveCollisionTypes::KINEMATIC_KINEMATIC,
    ActiveCollisionTypes::KINEMATIC_FIXED,
    ActiveCollisionTypes::FIXED_FIXED,
];

const HOOKS: [ActiveHooks; 3] = [
    ActiveHooks::FILTER_CONTACT_PAIRS,
    ActiveHooks::FILTER_INTERSECTION_PAIR,
    ActiveHooks::MODIFY_SOLVER_CONTACTS,
];

/// A bit for each of `flags` that is set, from the lowest.
fn bits<T: Copy>(flags: &[T], is_set: impl Fn(T) -> bool) -> u8 {
    (0..flags.len()).filter(|&bit| is_set(flags[bit])).map(|bit| 1 << bit).sum()
}

fn flags<T: Copy + FromIterator<T>>(flags: &[T], bits: u8) -> T {
    (0..flags.len()).filter(|bit| bits >> bit & 1 == 1).map(|bit| flags[bit]).collect()
}

pub(super) fn describe(collider: &Collider) -> Description {
    let combine = |rule| RULES.iter().find(|pair| pair.0 == rule).map_or(Combine::Average, |pair| pair.1);
    let groups = |groups: InteractionGroups| Groups {
        memberships: groups.memberships.bits(),
        filter: groups.filter.bits(),
        either: groups.test_mode == InteractionTestMode::Or,
    };
    [
        ColliderField::Parent(collider.parent().map(RigidBodyHandle::into_raw_parts)),
        ColliderField::Pose(place(collider.position_wrt_parent().unwrap_or(collider.position()))),
        ColliderField::Mass(numbers::mass(&collider.mass_properties())),
        ColliderField::Sensor(collider.is_sensor()),
        ColliderField::Enabled(!super::world::is_disabled_itself(collider)),
        ColliderField::Friction(Real(collider.friction()), combine(collider.friction_combine_rule())),
        ColliderField::Restitution(
            Real(collider.restitution()),
            combine(collider.restitution_combine_rule()),
        ),
        ColliderField::CollisionGroups(groups(collider.collision_groups())),
        ColliderField::SolverGroups(groups(collider.solver_groups())),
        ColliderField::Pairings(bits(&PAIRINGS, |pairing| {
            collider.active_collision_types().contains(pairing)
        })),
        ColliderField::Skin(Real(collider.contact_skin())),
        ColliderField::UserData(collider.user_data),
        ColliderField::Hooks(bits(&HOOKS, |hook| collider.active_hooks().contains(hook))),
    ]
}

/// Sets any field but the parent, which is the set's to change.
pub(crate) fn set(collider: &mut Collider, field: ColliderField) {
    let rule = |combine| RULES.iter().find(|pair| pair.1 == combine).map(|pair| pair.0).unwrap_or_default();
    let groups = |groups: Groups| {
        let mode = if groups.either { InteractionTestMode::Or } else { InteractionTestMode::And };
        InteractionGroups::new(groups.memberships.into(), groups.filter.into(), mode)
    };
    match field {
        ColliderField::Parent(_) => {}
        ColliderField::Pose(place) if collider.parent().is_some() => {
            collider.set_position_wrt_parent(pose(place))
        }
        ColliderField::Pose(place) => collider.set_position(pose(place)),
        ColliderField::Mass(mass) => collider.set_mass_properties(numbers::mass_properties(mass)),
        ColliderField::Sensor(sensor) => collider.set_sensor(sensor),
        ColliderField::Enabled(enabled) => collider.set_enabled(enabled),
        ColliderField::Friction(amount, combine) => {
            collider.set_friction(amount.0);
            collider.set_friction_combine_rule(rule(combine));
        }
        ColliderField::Restitution(amount, combine) => {
            collider.set_restitution(amount.0);
            collider.set_restitution_combine_rule(rule(combine));
        }
        ColliderField::CollisionGroups(own) => collider.set_collision_groups(groups(own)),
        ColliderField::SolverGroups(own) => collider.set_solver_groups(groups(own)),
        ColliderField::Pairings(bits) => collider.set_active_collision_types(flags(&PAIRINGS, bits)),
        ColliderField::Skin(skin) => collider.set_contact_skin(skin.0),
        ColliderField::UserData(data) => collider.user_data = data,
        ColliderField::Hooks(bits) => collider.set_active_hooks(flags(&HOOKS, bits)),
    }
}
