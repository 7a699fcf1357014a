//! Rapier's values as the page's.

use super::library::rapier::prelude::{Rotation, Vector};
use crate::looks::Point;

pub(super) fn point(vector: Vector) -> Point {
    vector.into()
}

pub(super) fn spin(spin: Vector) -> Point {
    spin.into()
}

pub(super) fn quaternion(rotation: Rotation) -> [f32; 4] {
    rotation.to_array()
}
