//! The shapes that are built in another way in three dimensions.

use super::dim::parry;
use super::scene::shapes::lean::Core;
use crate::exchange::Input;
use parry::math::Vector;
use parry::shape::{ConvexPolygon, HeightField, Shape};

pub(super) fn height_field(scale: Vector, input: &mut Input) -> Option<HeightField> {
    let (_rows, heights) = (input.word(), input.list(Input::number));
    (heights.len() > 1).then(|| HeightField::new(heights, scale))
}

pub(super) fn hull(points: Vec<Vector>, input: &mut Input) -> Option<Core> {
    let _triangles = input.word();
    Some(Box::new(ConvexPolygon::from_convex_polyline_unmodified(points)?))
}

/// There are no cylinders or cones.
pub(super) fn turned(_cone: bool, _sizes: [f32; 2], _border: f32) -> Option<Box<dyn Shape>> {
    None
}
