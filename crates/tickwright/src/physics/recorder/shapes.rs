//! Parry's shapes as a recording's, and back. Those that only one dimension has are in its `own_shapes`.

use super::dim::parry::math::IVector;
use super::dim::parry::shape::{self as parry, CompoundFlags, PolylineFlags, TypedShape};
use super::dim::rapier::prelude::*;
use super::numbers::{place, pose, rounded, triple, vector};
use super::own_shapes;
use crate::recording::shape::{Convex, Shape};
use crate::recording::values::{Real, Triple};

fn triples(points: &[Vector]) -> Vec<Triple> {
    points.iter().copied().map(triple).collect()
}

fn vectors(points: &[Triple]) -> Vec<Vector> {
    points.iter().copied().map(vector).collect()
}

/// `None` for a custom shape.
pub(super) fn describe(shape: &dyn parry::Shape) -> Option<Shape> {
    Some(match shape.as_typed_shape() {
        TypedShape::HalfSpace(half) => Shape::HalfSpace(triple(half.normal)),
        TypedShape::Compound(compound) => {
            let part = |(pose, shape): &(Pose, SharedShape)| {
                describe_convex(&**shape).map(|(convex, rounding)| (place(pose), convex, rounding))
            };
            let parts = compound.shapes().iter().map(part).collect::<Option<_>>()?;
            Shape::Compound { parts, smooth: compound.flags().contains(CompoundFlags::FIX_INTERNAL_EDGES) }
        }
        TypedShape::TriMesh(mesh) => Shape::Mesh {
            vertices: triples(mesh.vertices()),
            triangles: mesh.indices().to_vec(),
            flags: mesh.flags().bits().into(),
        },
        TypedShape::Polyline(line) => Shape::Polyline {
            vertices: triples(line.vertices()),
            segments: line.indices().to_vec(),
            flags: line.flags().bits().into(),
        },
        TypedShape::HeightField(field) => own_shapes::describe_field(field),
        TypedShape::Voxels(voxels) => {
            let filled = voxels.voxels().filter(|voxel| !voxel.state.is_empty()).map(|voxel| {
                let place = voxel.grid_coords.to_array();
                std::array::from_fn(|axis| place.get(axis).copied().unwrap_or(0))
            });
            Shape::Voxels { size: triple(voxels.voxel_size()), filled: filled.collect() }
        }
        _ => describe_convex(shape).map(|(convex, rounding)| Shape::Convex(convex, rounding))?,
    })
}

fn describe_convex(shape: &dyn parry::Shape) -> Option<(Convex, Option<Real>)> {
    let triangle = |triangle: &Triangle| Convex::Triangle(triangle.vertices().map(triple));
    let (convex, rounding) = match shape.as_typed_shape() {
        TypedShape::Ball(ball) => (Convex::Ball(Real(ball.radius)), None),
        TypedShape::Cuboid(cuboid) => (Convex::Box(triple(cuboid.half_extents)), None),
        TypedShape::RoundCuboid(round) => {
            (Convex::Box(triple(round.inner_shape.half_extents)), Some(round.border_radius))
        }
        TypedShape::Capsule(Capsule { segment, radius }) => {
            (Convex::Capsule([segment.a, segment.b].map(triple), Real(*radius)), None)
        }
        TypedShape::Segment(segment) => (Convex::Segment([segment.a, segment.b].map(triple)), None),
        TypedShape::Triangle(own) => (triangle(own), None),
        TypedShape::RoundTriangle(round) => (triangle(&round.inner_shape), Some(round.border_radius)),
        other => own_shapes::describe_convex(other)?,
    };
    Some((convex, rounding.map(Real)))
}

/// The shape must be sound. `None` for one that this dimension lacks, or that Parry refuses.
pub(crate) fn build(shape: &Shape) -> Option<SharedShape> {
    Some(match shape {
        Shape::Like(_) => return None,
        Shape::Convex(convex, rounding) => build_convex(convex, *rounding)?,
        Shape::HalfSpace(normal) => SharedShape::halfspace(vector(*normal)),
        Shape::Compound { parts, smooth } => {
            let parts = parts
                .iter()
                .map(|(place, convex, rounding)| Some((pose(*place), build_convex(convex, *rounding)?)));
            let flags = if *smooth { CompoundFlags::FIX_INTERNAL_EDGES } else { CompoundFlags::empty() };
            SharedShape::new(Compound::with_flags(parts.collect::<Option<_>>()?, flags, None))
        }
        Shape::Mesh { vertices, triangles, flags } => {
            let flags = TriMeshFlags::from_bits_truncate(*flags as _);
            SharedShape::trimesh_with_flags(vectors(vertices), triangles.clone(), flags).ok()?
        }
        Shape::Polyline { vertices, segments, flags } => {
            let flags = PolylineFlags::from_bits_truncate(*flags as _);
            SharedShape::new(Polyline::with_flags(vectors(vertices), Some(segments.clone()), flags))
        }
        Shape::HeightField { rows, heights, scale, cells, flags } => {
            let heights = heights.iter().map(|height| height.0).collect();
            SharedShape::new(own_shapes::build_field(*rows as usize, heights, vector(*scale), cells, *flags)?)
        }
        Shape::Voxels { size, filled } => {
            let filled: Vec<_> = filled.iter().map(|place| IVector::from_slice(place)).collect();
            (vector(*size).min_element() > 0.0).then(|| SharedShape::voxels(vector(*size), &filled))?
        }
    })
}

fn build_convex(convex: &Convex, rounding: Option<Real>) -> Option<SharedShape> {
    let rounding = rounding.map(|radius| radius.0);
    Some(match *convex {
        Convex::Ball(radius) => SharedShape::ball(radius.0),
        Convex::Box(half) => rounded(Cuboid::new(vector(half)), rounding),
        Convex::Capsule([a, b], radius) => SharedShape::capsule(vector(a), vector(b), radius.0),
        Convex::Segment([a, b]) => SharedShape::segment(vector(a), vector(b)),
        Convex::Triangle([a, b, c]) => rounded(Triangle::new(vector(a), vector(b), vector(c)), rounding),
        _ => own_shapes::build_convex(convex, rounding)?,
    })
}

pub(super) fn can_hold(shape: &dyn parry::Shape) -> bool {
    describe(shape).is_some_and(|shape| shape.is_sound())
}
