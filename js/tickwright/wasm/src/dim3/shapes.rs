//! The shapes that are built in another way in two dimensions.

use super::dim::parry;
use super::scene::numbers::indices;
use super::scene::shapes::lean::{Core, Lean};
use crate::exchange::Input;
use parry::math::Vector;
use parry::shape::{Cone, ConvexPolyhedron, Cylinder, HeightField, Shape, ShapeType};
use parry::utils::Array2;

pub(super) fn height_field(scale: Vector, input: &mut Input) -> Option<HeightField> {
    let (rows, heights) = (input.word() as usize, input.list(Input::number));
    let columns = heights.len().checked_div(rows)?;
    (rows > 1 && columns > 1 && rows * columns == heights.len())
        .then(|| HeightField::new(Array2::new(rows, columns, heights), scale))
}

pub(super) fn hull(points: Vec<Vector>, input: &mut Input) -> Option<Core> {
    let indices = indices(input, &points)?;
    Some(Box::new(ConvexPolyhedron::from_convex_mesh(points, &indices)?))
}

/// A cylinder or a cone.
pub(super) fn turned(cone: bool, [half_height, radius]: [f32; 2], border: f32) -> Option<Box<dyn Shape>> {
    let cylinder = Cylinder { half_height, radius };
    let (core, kind): (Core, _) = if cone {
        (Box::new(Cone { half_height, radius }), ShapeType::Cone)
    } else {
        (Box::new(cylinder), ShapeType::Cylinder)
    };
    Some(Lean::convex(core, border, cylinder.local_bounding_sphere(), kind))
}
