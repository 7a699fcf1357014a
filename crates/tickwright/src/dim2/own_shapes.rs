//! The shapes that only two dimensions have, as a recording's and back.

use rapier2d::parry::shape::{ConvexPolygon, HeightField, SharedShape, TypedShape};
use rapier2d::prelude::Vector;

use super::physics::recorder::numbers::{rounded, triple, vector};
use crate::recording::shape::{Convex, Shape};
use crate::recording::values::Real;

pub(super) fn describe_convex(shape: TypedShape) -> Option<(Convex, Option<f32>)> {
    let polygon = |own: &ConvexPolygon| Convex::Polygon(own.points().iter().copied().map(triple).collect());
    match shape {
        TypedShape::ConvexPolygon(own) => Some((polygon(own), None)),
        TypedShape::RoundConvexPolygon(round) => {
            Some((polygon(&round.inner_shape), Some(round.border_radius)))
        }
        _ => None,
    }
}

pub(super) fn build_convex(convex: &Convex, rounding: Option<f32>) -> Option<SharedShape> {
    let Convex::Polygon(points) = convex else { return None };
    let points = points.iter().copied().map(vector).collect();
    Some(rounded(ConvexPolygon::from_convex_polyline_unmodified(points)?, rounding))
}

pub(super) fn describe_field(field: &HeightField) -> Shape {
    Shape::HeightField {
        rows: 1,
        heights: field.heights().iter().copied().map(Real).collect(),
        scale: triple(field.scale()),
        cells: (0..field.num_cells()).map(|cell| field.is_segment_removed(cell).into()).collect(),
        flags: 0,
    }
}

pub(super) fn build_field(
    rows: usize,
    heights: Vec<f32>,
    scale: Vector,
    cells: &[u8],
    _flags: u32,
) -> Option<HeightField> {
    let mut field = (rows == 1).then(|| HeightField::new(heights, scale))?;
    cells.iter().enumerate().for_each(|(cell, &removed)| field.set_segment_removed(cell, removed != 0));
    Some(field)
}
