//! Adds up what caused the work of a run's ticks.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::dim::rapier::prelude::*;
use super::report::Charge;
use super::{AsWorld, Map, Party, Report};
use crate::Reason;
use crate::tuning::{Cause, Profile};
use tickwright_kernel::Owner;

/// How many causes of each sort a profile lists.
const LISTED: usize = 10;

/// When it knows this many pairs, it forgets the cheaper half.
const KEPT: usize = 4096;

/// What a collider counts as among the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    /// The first of its groups.
    Layer(u32),
    Dynamic,
    Kinematic,
    Level,
}

impl Kind {
    fn of(bodies: &RigidBodySet, collider: &Collider) -> Self {
        let groups = collider.collision_groups().memberships;
        match collider.parent().and_then(|body| bodies.get(body)) {
            _ if !groups.is_all() && !groups.is_empty() => Self::Layer(groups.bits().trailing_zeros()),
            Some(body) if body.is_dynamic() => Self::Dynamic,
            Some(body) if body.is_kinematic() => Self::Kinematic,
            _ => Self::Level,
        }
    }

    fn name(self, layers: &[impl AsRef<str>]) -> String {
        match self {
            Self::Layer(bit) => layers
                .get(bit as usize)
                .map_or_else(|| format!("GROUP_{}", bit + 1), |name| name.as_ref().into()),
            Self::Dynamic => "(dynamic)".into(),
            Self::Kinematic => "(kinematic)".into(),
            Self::Level => "(level)".into(),
        }
    }
}

/// The work that one pair, or one side alone, has caused.
#[derive(Clone, Copy, Debug)]
struct PairCost {
    /// The sides of its dearest charge.
    costliest: Charge,
    work: f64,
    ticks: u64,
    last_tick: u64,
}

#[derive(Clone, Debug)]
struct PairCosts<Side>(Map<(Side, Option<Side>), PairCost>);

impl<Side> Default for PairCosts<Side> {
    fn default() -> Self {
        Self(Map::default())
    }
}

impl<Side: Copy + Ord + Hash> PairCosts<Side> {
    fn add(&mut self, [a, b]: [Side; 2], charge: Charge, tick: u64) {
        if self.0.len() >= KEPT {
            self.0.sort_by(|_, a, _, b| b.work.total_cmp(&a.work));
            self.0.truncate(KEPT / 2);
        }
        let key = (a.min(b), (charge.pair[0] != charge.pair[1]).then_some(a.max(b)));
        let cost =
            self.0.entry(key).or_insert(PairCost { costliest: charge, work: 0.0, ticks: 0, last_tick: 0 });
        cost.work += f64::from(charge.work);
        cost.ticks += u64::from(std::mem::replace(&mut cost.last_tick, tick) != tick);
        if charge.work > cost.costliest.work {
            cost.costliest = charge;
        }
    }

    fn costliest_first(&self) -> impl Iterator<Item = ((Side, Option<Side>), PairCost)> {
        let all = self.0.clone().sorted_by(|_, a, _, b| b.work.total_cmp(&a.work));
        all.filter(|(_, cost)| cost.work > 0.0).take(LISTED)
    }
}

/// Follows a game's ticks, and reports which pairs of layers and of bodies caused their work.
///
/// ```
/// use tickwright::dim3::{Profiler, Ticker, rapier::prelude::*};
///
/// let (mut world, mut ticker, mut profiler) = (PhysicsWorld::default(), Ticker::default(), Profiler::default());
/// world.insert_collider(ColliderBuilder::cuboid(5.0, 0.5, 5.0), None);
/// world.insert(RigidBodyBuilder::dynamic().translation(Vector::Y * 9.0), ColliderBuilder::ball(0.5));
/// for _ in 0..120 {
///     let report = ticker.tick(&mut world);
///     profiler.add(&mut world, &report);
/// }
/// let profile = profiler.profile(&["cars", "debris"], |party| format!("{:?}", party.body));
/// assert_eq!((&*profile.layers[0].a, profile.layers[0].b.as_deref()), ("(dynamic)", Some("(level)")));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Profiler {
    ticks: u64,
    cut_ticks: u64,
    /// The work of one plain step for each tick, and that beyond it.
    plain: f64,
    pub(super) extra: f64,
    worst_plain: f32,
    /// The most work in a tick, and its number.
    worst: (f32, u64),
    reasons: BTreeMap<Reason, u64>,
    layers: PairCosts<Kind>,
    bodies: PairCosts<Owner>,
}

impl Profiler {
    /// Adds a tick. Call it before the game removes what was hit, or that is left out of the layers.
    pub fn add(&mut self, world: &mut impl AsWorld, report: &Report) {
        let world = world.parts();
        self.add_in(world.bodies, world.colliders, report);
    }

    pub(super) fn add_in(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet, report: &Report) {
        let data = report.data();
        let plain = data.awake.max(1) as f32;
        (self.ticks, self.cut_ticks) = (self.ticks + 1, self.cut_ticks + u64::from(report.is_cut()));
        (self.plain, self.extra) = (self.plain + f64::from(plain), self.extra + f64::from(data.work));
        self.worst_plain = self.worst_plain.max(plain);
        if plain + data.work > self.worst.0 {
            self.worst = (plain + data.work, report.tick());
        }
        report.reasons().for_each(|reason| *self.reasons.entry(reason).or_default() += 1);
        for &charge in &data.charges {
            self.bodies.add(charge.pair.map(Party::owner), charge, self.ticks);
            if let [Some(a), Some(b)] = charge.pair.map(|party| colliders.get(party.collider)) {
                self.layers.add([a, b].map(|one| Kind::of(bodies, one)), charge, self.ticks);
            }
        }
    }

    /// The run so far. `layers` names Rapier's groups, in their order, and `name` names a side of a pair.
    pub fn profile(&self, layers: &[impl AsRef<str>], name: impl Fn(Party) -> String) -> Profile {
        let cause =
            |a, b, cost: PairCost| Cause { a, b, share: (cost.work / self.extra) as f32, ticks: cost.ticks };
        let by_layer = |((a, b), cost): ((Kind, Option<Kind>), _)| {
            cause(a.name(layers), b.map(|b| b.name(layers)), cost)
        };
        let by_body = |((_, b), cost): ((Owner, Option<Owner>), PairCost)| {
            let [first, second] = cost.costliest.pair;
            cause(name(first), b.map(|_| name(second)), cost)
        };
        Profile {
            ticks: self.ticks,
            cut_ticks: self.cut_ticks,
            cost: 1.0 + (self.extra / self.plain.max(1.0)) as f32,
            worst_cost: (self.worst.0 / self.worst_plain).max(1.0),
            worst_tick: self.worst.1,
            reasons: self.reasons.clone(),
            layers: self.layers.costliest_first().map(by_layer).collect(),
            bodies: self.bodies.costliest_first().map(by_body).collect(),
        }
    }

    /// The largest charge of the costliest pair of layers.
    pub(super) fn costliest(&self) -> Option<Charge> {
        Some(self.layers.costliest_first().next()?.1.costliest)
    }
}
