//! Rapier's values as the page's, which have three dimensions.

use super::library::rapier::prelude::{Rotation, Vector};
use crate::looks::Point;

pub(super) fn point(vector: Vector) -> Point {
    [vector.x, vector.y, 0.0]
}

pub(super) fn spin(spin: f32) -> Point {
    [0.0, 0.0, spin]
}

pub(super) fn quaternion(rotation: Rotation) -> [f32; 4] {
    let (sin, cos) = (rotation.angle() / 2.0).sin_cos();
    [0.0, 0.0, sin, cos]
}
