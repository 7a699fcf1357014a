//! Reads one of Rapier's contact pairs after a step.

use super::dim::kernel::engine::ContactSample;
use super::dim::rapier::prelude::*;
use super::ids::Handle;
use super::parts::WorldParts;
use tickwright_kernel::{Pair, Party};

#[inline]
pub(super) fn ids(pair: &ContactPair) -> Pair {
    [pair.collider1.id(), pair.collider2.id()]
}

/// A collider's pairs that have contacts for the solver, and whose other side has not been removed.
pub(super) fn touching<'a>(
    world: &'a WorldParts,
    collider: ColliderHandle,
) -> impl Iterator<Item = &'a ContactPair> {
    let stands = |pair: &&ContactPair| {
        [pair.collider1, pair.collider2].iter().all(|&one| world.colliders.contains(one))
    };
    world
        .narrow_phase
        .contact_pairs_with(collider)
        .filter(|pair| pair.has_any_active_contact())
        .filter(stands)
}

/// `None` unless the pair had an impulse, or is within `slop`.
#[inline]
pub(super) fn sample(pair: &ContactPair, bodies: &RigidBodySet, slop: f32) -> Option<ContactSample> {
    let (impulse, manifold) = strongest(pair)?;
    let mut touching = impulse > 0.0;
    if !touching {
        let mut gap = f32::INFINITY;
        for ManifoldContact { data, contact } in contacts(pair) {
            let (a, b) = data.solver_contact_world_points(contact, bodies);
            gap = gap.min((b - a).dot(data.normal));
            touching |= contact.dist <= 0.0;
        }
        if gap > slop {
            return None;
        }
    }
    let parties = [
        Party { body: manifold.rigid_body1.map(Handle::id), collider: pair.collider1.id() },
        Party { body: manifold.rigid_body2.map(Handle::id), collider: pair.collider2.id() },
    ];
    Some(ContactSample { parties, touching, impulse, normal: manifold.normal })
}

struct ManifoldContact<'a> {
    data: &'a ContactManifoldData,
    contact: &'a SolverContact,
}

fn contacts(pair: &ContactPair) -> impl Iterator<Item = ManifoldContact<'_>> {
    let manifolds = pair.solver_manifolds().iter().map(|manifold| &manifold.data);
    manifolds
        .flat_map(|data| data.solver_contacts.iter().map(move |contact| ManifoldContact { data, contact }))
}

/// The impulse at each contact that the solver saw. Other points keep one from some earlier step.
fn impulses(manifold: &ContactManifold) -> impl Iterator<Item = (&SolverContact, f32)> {
    let solved = manifold.data.solver_flags.contains(SolverFlags::COMPUTE_RIGID_IMPULSES);
    manifold.data.solver_contacts.iter().map(move |contact| {
        let point = manifold.points.get((contact.contact_id[0] & !NEW_CONTACT_BIT) as usize);
        (contact, point.filter(|_| solved).map_or(0.0, |point| point.data.impulse))
    })
}

/// The pair's impulse in the last step, and the manifold that took most of it.
#[inline]
fn strongest(pair: &ContactPair) -> Option<(f32, &ContactManifoldData)> {
    let mut total = 0.0;
    let mut best: Option<(f32, &ContactManifoldData)> = None;
    for manifold in
        pair.solver_manifolds().iter().filter(|manifold| !manifold.data.solver_contacts.is_empty())
    {
        let data = &manifold.data;
        let impulse: f32 = if data.solver_contacts.len() == manifold.points.len()
            && data.solver_flags.contains(SolverFlags::COMPUTE_RIGID_IMPULSES)
        {
            manifold.points.iter().map(|point| point.data.impulse).sum()
        } else {
            impulses(manifold).map(|(_, impulse)| impulse).sum()
        };
        total += impulse;
        if best.is_none_or(|(most, _)| impulse > most) {
            best = Some((impulse, &manifold.data));
        }
    }
    Some((total, best?.1))
}

pub(super) fn pair_impulse(pair: &ContactPair) -> f32 {
    strongest(pair).map_or(0.0, |(impulse, _)| impulse)
}

/// The centre of a pair's pressure, or its deepest point where there was none.
pub(super) fn contact_point(pair: &ContactPair, bodies: &RigidBodySet) -> Vector {
    let point = |data: &ContactManifoldData, contact| {
        let (a, b) = data.solver_contact_world_points(contact, bodies);
        a.midpoint(b)
    };
    let total = pair_impulse(pair);
    if total > 0.0 {
        let weighed = |manifold| {
            impulses(manifold).map(|(contact, impulse)| point(&manifold.data, contact) * (impulse / total))
        };
        return pair.solver_manifolds().iter().flat_map(weighed).sum();
    }
    let deepest = contacts(pair).min_by(|a, b| a.contact.dist.total_cmp(&b.contact.dist));
    deepest.map_or(Vector::ZERO, |deepest| point(deepest.data, deepest.contact))
}
