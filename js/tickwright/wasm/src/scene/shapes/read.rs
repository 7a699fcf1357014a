//! Reads a shape as `src/mirror/shapes.ts` writes it: a kind, and then its numbers.

use std::sync::Arc;

use super::dim::parry;
use super::lean::{Core, Lean};
use super::numbers::{self, indices, points};
use super::own;
use super::parts::{List, Parts};
use crate::exchange::Input;
use parry::bounding_volume::BoundingSphere;
use parry::bounding_volume::details::point_cloud_bounding_sphere;
use parry::math::Vector;
use parry::shape::{Ball, Capsule, Cuboid, HalfSpace, Segment, Shape, ShapeType, Triangle};

const BALL: u32 = 0;
const CUBOID: u32 = 1;
const CAPSULE: u32 = 2;
const SEGMENT: u32 = 3;
const TRIANGLE: u32 = 4;
const HALF_SPACE: u32 = 5;
const POLYLINE: u32 = 6;
const MESH: u32 = 7;
const COMPOUND: u32 = 8;
const VOXELS: u32 = 9;
const HEIGHT_FIELD: u32 = 10;
const HULL: u32 = 11;
const CYLINDER: u32 = 12;
const CONE: u32 = 13;

/// `None` for a shape that is empty or not finite, which is left to Rapier.
pub(crate) fn read(input: &mut Input) -> Option<Arc<dyn Shape>> {
    let shape = boxed(input)?;
    let ball = shape.compute_local_bounding_sphere();
    (ball.center.is_finite() && ball.radius >= 0.0).then(|| shape.into())
}

fn boxed(input: &mut Input) -> Option<Box<dyn Shape>> {
    let (kind, border) = (input.word(), input.number());
    let vector = |input: &mut Input| numbers::vector(input.numbers());
    let rounded = |core: Core, ball: BoundingSphere| Lean::convex(core, border, ball, ShapeType::Custom);
    let parts = |list| Parts::new(list).map(Lean::parts);
    Some(match kind {
        BALL => Box::new(Ball::new(input.number())),
        CUBOID => {
            let cuboid = Cuboid::new(vector(input));
            if border > 0.0 {
                rounded(Box::new(cuboid), cuboid.local_bounding_sphere())
            } else {
                Box::new(cuboid)
            }
        }
        CAPSULE => Box::new(Capsule::new_y(input.number(), input.number())),
        SEGMENT => Box::new(Segment::new(vector(input), vector(input))),
        TRIANGLE => {
            let flat = Triangle::new(vector(input), vector(input), vector(input));
            if border > 0.0 { rounded(Box::new(flat), flat.local_bounding_sphere()) } else { Box::new(flat) }
        }
        HALF_SPACE => Box::new(HalfSpace::new(vector(input).try_normalize()?)),
        POLYLINE => {
            let points = points(input)?;
            let indices = indices(input, &points)?;
            parts(List::Segments(points, indices))?
        }
        MESH => {
            let points = points(input)?;
            let indices = indices(input, &points)?;
            parts(List::Triangles(points, indices))?
        }
        COMPOUND => {
            let mut shapes = Vec::new();
            for _ in 0..input.word() {
                shapes.push((numbers::pose(input.numbers()), boxed(input)?));
            }
            parts(List::Shapes(shapes))?
        }
        VOXELS => {
            let size: Vector = vector(input);
            let cell =
                |input: &mut Input| Vector::from_array(std::array::from_fn(|_| input.word() as i32 as f32));
            parts(List::Cells(input.list(|input| (cell(input) + 0.5) * size), Cuboid::new(size / 2.0)))?
        }
        HEIGHT_FIELD => Box::new(own::height_field(vector(input), input)?),
        HULL => {
            let points = points(input)?;
            let ball = point_cloud_bounding_sphere(&points);
            rounded(own::hull(points, input)?, ball)
        }
        CYLINDER | CONE => own::turned(kind == CONE, input.numbers(), border)?,
        _ => return None,
    })
}
