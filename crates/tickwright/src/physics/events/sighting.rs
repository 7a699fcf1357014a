//! Reads one of Rapier's contact pairs after a step.

use super::Party;
use super::dim::rapier::prelude::*;

/// A pair that touches, or is near enough for a touch to last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub(crate) parties: [Party; 2],
    /// Whether it is enough to begin a touch.
    pub(crate) touching: bool,
    pub(crate) impulse: f32,
    pub(crate) normal: Vector,
}

impl Sighting {
    /// `slop` is the gap over which a touch ends. Without it, a body at rest would flicker.
    #[inline]
    pub(crate) fn of(pair: &ContactPair, bodies: &RigidBodySet, slop: f32) -> Option<Self> {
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
            Party { body: manifold.rigid_body1, collider: pair.collider1 },
            Party { body: manifold.rigid_body2, collider: pair.collider2 },
        ];
        Some(Self { parties, touching, impulse, normal: manifold.normal })
    }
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

pub(crate) fn pair_impulse(pair: &ContactPair) -> f32 {
    strongest(pair).map_or(0.0, |(impulse, _)| impulse)
}

/// The centre of a pair's pressure, or its deepest point where there was none.
pub(crate) fn contact_point(pair: &ContactPair, bodies: &RigidBodySet) -> Vector {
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
