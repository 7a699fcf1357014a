//! The ranges of numbers. They keep every product that Rapier forms, such as an inertia, within an `f32`.

use super::fault::{Check, fault, require};
use crate::{Axis, Dimensions, Rotation, Vector};

#[derive(Clone, Copy)]
pub(super) struct Range(f32, f32);

/// The least size of a shape.
pub(crate) const SMALLEST: f32 = 1e-6;

pub(super) const SIZE: Range = Range(SMALLEST, 1e6);
pub(super) const LENGTH: Range = Range(0.0, 1e6);
/// Positions, velocities and angles.
pub(super) const PLACE: Range = Range(-1e7, 1e7);
pub(super) const MASS: Range = Range(1e-12, 1e18);
pub(super) const FORCE: Range = Range(-1e18, 1e18);
pub(super) const STRENGTH: Range = Range(0.0, 1e18);
pub(super) const COEFFICIENT: Range = Range(0.0, 1e6);

impl Range {
    pub fn number(self, key: &'static str, value: f32) -> Check {
        let Self(min, max) = self;
        if (min..=max).contains(&value) {
            return Ok(());
        }
        let wanted = match value {
            _ if !value.is_finite() => "a finite number".to_owned(),
            _ if value > max => format!("at most {max:e}"),
            _ if min == 0.0 => "zero or more".to_owned(),
            _ if min > 0.0 && value <= 0.0 => "above zero".to_owned(),
            _ => format!("at least {min:e}"),
        };
        Err(fault(key, format_args!("must be {wanted}, not {value:?}")))
    }

    pub fn all(self, key: &'static str, values: impl IntoIterator<Item = f32>) -> Check {
        values.into_iter().try_for_each(|value| self.number(key, value))
    }

    /// As [`number`](Self::number), where an infinite value stands for no limit.
    pub fn or_unlimited(self, key: &'static str, value: f32) -> Check {
        if value == f32::INFINITY { Ok(()) } else { self.number(key, value) }
    }

    pub fn vector(self, key: &'static str, vector: Vector, dimensions: Dimensions) -> Check {
        self.all(key, vector)?;
        require(dimensions == Dimensions::Three || vector[2] == 0.0, key, "must have no z in two dimensions")
    }

    /// A spin or a torque.
    pub fn turning(self, key: &'static str, vector: Vector, dimensions: Dimensions) -> Check {
        self.all(key, vector)?;
        let fits = dimensions == Dimensions::Three || vector[..2] == [0.0; 2];
        require(fits, key, "must lie along z in two dimensions")
    }
}

fn has_length(key: &'static str, values: &[f32]) -> Check {
    require(values.iter().any(|value| value.abs() > 1e-6), key, "must not be all zeros")
}

pub(super) fn direction(key: &'static str, vector: Vector, dimensions: Dimensions) -> Check {
    PLACE.vector(key, vector, dimensions)?;
    has_length(key, &vector)
}

pub(super) fn rotation(key: &'static str, rotation: Rotation, dimensions: Dimensions) -> Check {
    match rotation {
        Rotation::Angle(angle) => PLACE.number(key, angle),
        Rotation::Quaternion(parts) => {
            require(dimensions == Dimensions::Three, key, "must be an angle in two dimensions")?;
            PLACE.all(key, parts)?;
            has_length(key, &parts)
        }
    }
}

pub(super) fn axes(key: &'static str, axes: &[Axis], dimensions: Dimensions) -> Check {
    let in_plane = axes.iter().all(|axis| matches!(axis, Axis::X | Axis::Y | Axis::TurnZ));
    require(
        dimensions == Dimensions::Three || in_plane,
        key,
        "may name only x, y and turn_z in two dimensions",
    )
}

pub(super) fn count(key: &'static str, value: u32, min: u32, max: u32) -> Check {
    require((min..=max).contains(&value), key, format_args!("must be from {min} to {max}, not {value}"))
}

pub(super) fn min_steps(steps: u32) -> Check {
    count("min_steps", steps, 1, 1024)
}
