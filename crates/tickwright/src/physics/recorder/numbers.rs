//! Rapier's vectors, poses, masses and rounded shapes, to and from a recording's.

use std::mem::discriminant;

use super::dim::parry::shape as parry;
use super::dim::{self, rapier::prelude::*};
use crate::recording::entry::{Fields, Mass};
use crate::recording::values::{Place, Real, Triple};

pub(crate) fn padded<const N: usize>(numbers: &[f32]) -> [Real; N] {
    std::array::from_fn(|place| Real(numbers.get(place).copied().unwrap_or(0.0)))
}

pub(crate) fn triple(vector: Vector) -> Triple {
    padded(&vector.to_array())
}

pub(crate) fn vector(triple: Triple) -> Vector {
    Vector::from_slice(&triple.map(|number| number.0))
}

pub(crate) fn spin_triple(spin: AngVector) -> Triple {
    padded(&dim::spin_numbers(spin))
}

pub(crate) fn spin(triple: Triple) -> AngVector {
    dim::spin_from(&triple.map(|number| number.0))
}

pub(crate) fn place(pose: &Pose) -> Place {
    Place { position: triple(pose.translation), rotation: padded(&dim::rotation_numbers(pose.rotation)) }
}

pub(crate) fn pose(place: Place) -> Pose {
    Pose::from_parts(vector(place.position), dim::rotation_from(&place.rotation.map(|number| number.0)))
}

pub(crate) fn mass(mass: &MassProperties) -> Mass {
    Mass {
        frame: place(&Pose::from_parts(mass.local_com, dim::inertia_axes(mass))),
        inverse_mass: Real(mass.inv_mass),
        inverse_inertia: spin_triple(mass.inv_principal_inertia),
    }
}

pub(crate) fn mass_properties(mass: Mass) -> MassProperties {
    let frame = pose(mass.frame);
    let mut properties = dim::with_inertia_axes(frame.rotation);
    properties.local_com = frame.translation;
    properties.inv_mass = mass.inverse_mass.0;
    properties.inv_principal_inertia = spin(mass.inverse_inertia);
    properties
}

pub(crate) fn rounded<S: parry::Shape>(inner_shape: S, radius: Option<f32>) -> SharedShape
where
    RoundShape<S>: parry::Shape,
{
    match radius {
        Some(border_radius) => SharedShape::new(RoundShape { inner_shape, border_radius }),
        None => SharedShape::new(inner_shape),
    }
}

/// The fields that differ between two descriptions of one thing.
pub(super) fn changed<T: Copy + PartialEq>(before: &[T], now: &[T]) -> Fields<T> {
    Box::new(before.iter().zip(now).filter(|(before, now)| before != now).map(|(_, now)| *now).collect())
}

/// Puts each change in the place of the field of its kind.
pub(super) fn patch<T: Copy>(fields: &mut [T], changes: &[T]) {
    for change in changes {
        if let Some(field) = fields.iter_mut().find(|field| discriminant(*field) == discriminant(change)) {
            *field = *change;
        }
    }
}
